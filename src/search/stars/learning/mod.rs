//! Solves Star Battle by clause learning, as a SAT solver does. It works on any side, and does not get lost
//! when the cause of a failure lies far from where the search starts. But each solution costs it
//! microseconds.
//!
//! `model` translates the level into `limits`, which are cardinality constraints. `trail` propagates them,
//! `descent` makes the decisions and analyses conflicts, and `lessons` holds the learnt clauses.

mod descent;
mod lessons;
mod limits;
mod model;
mod trail;

use super::Visit;
use crate::board::Cells;
use crate::search::stars::StarBoard;
use crate::search::tree::Tree;
use crate::search::{MOST_PARTS, Machine, Preparation, Search, StopCheck, Stopped, Task, power};
use descent::Descent;
use limits::{Fact, Limits};
use model::star_on;
use std::cell::Cell;
use trail::{NO_REASON, Trail};

/// The time to translate a level, for each cell.
const SETUP_NANOSECONDS: usize = 600;
/// A probe cannot tell what learning will save. So the estimate comes from a trial of this length.
const TRIAL_NANOSECONDS: f64 = 5e7;
/// A trial that finds this many solutions is taken as a fair sample of one corner of the tree. Each guess
/// above that corner multiplies the time by about `SOLUTIONS_PER_GUESS`.
const FAIR_SAMPLE: u64 = 100;
const SOLUTIONS_PER_GUESS: f64 = 6.0;
/// What a level that outlasts the trial is taken to need, apart from its solutions.
const PROOF_NANOSECONDS: f64 = 1e9;
/// Each unit has to learn its clauses again, so units are long. Only the time for enumerating solutions is
/// divided among them, as a hard proof takes many times as long in parts.
const UNIT_NANOSECONDS: f64 = 2e8;

pub struct Learning {
    side: usize,
    stars: usize,
    limits: Limits,
}

impl Learning {
    pub fn new(board: &StarBoard) -> Self {
        Self { side: board.side(), stars: board.stars, limits: model::limits(board) }
    }

    pub fn into_task(self) -> Task {
        let spent = Cell::new(0.0);
        let is_spent = |nanoseconds: f64| spent.replace(nanoseconds) > TRIAL_NANOSECONDS;
        let (mut found, mut guesses_above) = (0, self.cells());
        let mut note = |_: &Trail, settled: usize| {
            guesses_above = if found > 0 { guesses_above.min(settled) } else { guesses_above };
            found += 1;
            Ok(())
        };
        let trial =
            StopCheck::new(&|| Ok(())).until(is_spent, |stop| self.below(&self.root(), stop, &mut note));
        let nanoseconds = match trial {
            Ok(Some(())) => spent.get() + (SETUP_NANOSECONDS * self.cells()) as f64,
            _ if found < FAIR_SAMPLE => PROOF_NANOSECONDS,
            _ => PROOF_NANOSECONDS + TRIAL_NANOSECONDS * power(SOLUTIONS_PER_GUESS, guesses_above.min(200)),
        };
        let units = (((nanoseconds - PROOF_NANOSECONDS) / UNIT_NANOSECONDS) as u64).clamp(1, MOST_PARTS);
        Task { units, ..Task::of_tree("learning.1", nanoseconds, self) }
    }

    pub fn each_solution(&self, stop: &mut StopCheck<'_>, visit: &mut Visit<'_>) -> Result<(), Stopped> {
        self.below(&self.root(), stop, &mut |trail, _| {
            let stars = (0..self.cells()).filter(|&cell| trail.holds(star_on(cell)));
            visit(&Cells::of(self.side, stars.map(|cell| (cell / self.side, cell % self.side))))
        })
    }

    fn cells(&self) -> usize {
        self.side * self.side
    }

    fn below(
        &self,
        node: &Option<Trail>,
        stop: &mut StopCheck<'_>,
        visit: &mut dyn FnMut(&Trail, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        stop.poll(SETUP_NANOSECONDS * self.cells())?;
        node.clone().map_or(Ok(()), |trail| {
            Descent::new(&self.limits, trail, self.cells()).each_solution(stop, visit)
        })
    }

    fn count(&self, node: &Option<Trail>, stop: &mut StopCheck<'_>) -> Result<u128, Stopped> {
        let mut total = 0;
        self.below(node, stop, &mut |_, _| {
            total += 1;
            Ok(())
        })?;
        Ok(total)
    }

    /// The limit of the unfinished row, column or region that has the fewest cells to spare.
    fn tightest(&self, trail: &Trail) -> Option<u32> {
        let unfinished =
            (0..3 * self.side as u32).map(|group| 2 * group).filter(|&limit| trail.room(limit) > 0);
        unfinished.min_by_key(|&limit| trail.room(limit ^ 1))
    }
}

/// The tree that units are cut from, which learns nothing. A node is `None` if it has no solution.
impl Tree for Learning {
    type Node = Option<Trail>;

    fn root(&self) -> Option<Trail> {
        Trail::new(&self.limits)
    }

    fn is_leaf(&self, node: &Option<Trail>) -> bool {
        node.as_ref().is_some_and(|trail| self.tightest(trail).is_none())
    }

    /// One for each cell that may have the next star of the tightest group.
    fn push_children(&self, node: &Option<Trail>, children: &mut Vec<Option<Trail>>) -> usize {
        let with = |mut trail: Trail, fact: Fact| {
            if trail.is_unknown(fact) {
                trail.add(fact, NO_REASON);
            }
            (trail.holds(fact) && trail.follow(&self.limits).is_ok()).then_some(trail)
        };
        let Some((trail, limit)) = node.as_ref().and_then(|trail| Some((trail, self.tightest(trail)?)))
        else {
            return 0;
        };
        let (mut rest, mut tried) = (node.clone(), 0);
        for star in self.limits.facts_of(limit).filter(|&star| trail.is_unknown(star)) {
            let Some(without_earlier) = rest else { break };
            children.extend(with(without_earlier.clone(), star).map(Some));
            (rest, tried) = (with(without_earlier, star ^ 1), tried + 1);
        }
        tried
    }
}

impl Search for Learning {
    /// A copy of the trail's values and room for each guess, and about as much again for the lessons.
    fn unit_bytes(&self, _: &Machine) -> usize {
        2 * self.side * self.stars * (self.limits.variables + size_of_val(self.limits.room.as_slice()))
    }

    fn prepare<'a>(&'a self, units: u64, _: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(Box::new(move |unit, stop| {
            self.count_part(unit, units, stop, |node, stop| self.count(node, stop))
        }))
    }
}
