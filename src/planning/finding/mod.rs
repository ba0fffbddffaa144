//! *Finding* answers "are there at least N solutions?" by searching for solutions one by one, with no plan.
//! `docs/internals/finding.md` explains it.
//!
//! It runs on the caller's thread, within the machine's `bytes_per_thread`. Its result is always the count or
//! the limit, whichever is less, so the order of the search does not affect it.

mod witnesses;

pub use witnesses::{can_be_witnessed, count_witnesses};

use super::plan::{Method, Plan};
use super::planner::Planner;
use super::{large, position, stars};
use crate::board::MAX_SIDE;
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::search::finding::{self, Listener, Quota};
use crate::search::{self, Machine, StopCheck, Stopped};
use std::cell::LazyCell;

/// Finding seldom takes less than this for each solution.
const SOLUTION_NANOSECONDS: f64 = 20.0;
/// A search that ends sooner than this is not worth planning a count for.
const UNPLANNED_NANOSECONDS: f64 = 2e7;
const FEW_SOLUTIONS: u64 = 1000;
/// A planned count can use every thread and be saved, and finding cannot. So finding gives up once it has
/// taken both this long and `FRACTION_OF_COUNT` of the plan's estimate.
const SHORT_NANOSECONDS: f64 = 2e9;
const FRACTION_OF_COUNT: f64 = 1.0 / 64.0;
/// A count that verifies what was found may take this long.
const SECOND_OPINION_NANOSECONDS: f64 = 6e10;
/// When the local search of a large board gives up: after a fixed time, plus a time for each row.
const LOCAL_NANOSECONDS: f64 = 1e10;
const LOCAL_NANOSECONDS_PER_ROW: f64 = 5e3;

/// What decides how soon finding gives up.
#[derive(Clone, Copy, Default)]
pub struct Urgency {
    /// A planned count would have no advantage, since it too would run on one thread and not be saved.
    pub is_alone: bool,
    /// The user has set a timeout, or has asked for work of any length.
    pub may_go_on_for_ever: bool,
}

impl Planner {
    /// Whether to try finding before making a plan. The answer is no if a formula gives the count, or if the
    /// user asked for a method that can finish it.
    pub fn should_find(self, puzzle: &Puzzle, asked: Method) -> bool {
        self.by(puzzle, Method::Formula).is_none()
            && self.by(puzzle, asked).is_none_or(|plan| plan.nanoseconds > super::HOPELESS_NANOSECONDS)
    }

    /// The count or `limit`, whichever is less. `None` if finding gave up, either because a planned count is
    /// now the better way or because a large board took too long. If `first` is given, it receives the first
    /// solution.
    pub fn find(
        self,
        puzzle: &Puzzle,
        limit: u64,
        urgency: Urgency,
        first: Option<&mut Option<Placement>>,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<Option<u64>, Stopped> {
        let patience = LazyCell::new(|| match puzzle.is_large() && large::open_rows(puzzle) > MAX_SIDE {
            true if urgency.may_go_on_for_ever => f64::INFINITY,
            true => LOCAL_NANOSECONDS + LOCAL_NANOSECONDS_PER_ROW * puzzle.n as f64,
            false => patience_beside(puzzle, &self.plan(puzzle, Method::Auto), limit, urgency.is_alone),
        });
        // With several stars, making a plan is slow, and the plan is quicker only when many solutions are
        // wanted.
        let unplanned = if puzzle.stars() > 1 && limit <= FEW_SOLUTIONS {
            SHORT_NANOSECONDS
        } else {
            UNPLANNED_NANOSECONDS
        };
        let is_spent = |spent: f64| spent > unplanned && spent > *patience;
        stop.until(is_spent, |stop| match first {
            Some(first) => {
                let mut keep = |solution: &dyn Fn() -> Placement| _ = first.get_or_insert_with(solution);
                find(puzzle, limit, Some(&mut keep), &with_fixed_order(machine), stop)
            }
            None => find(puzzle, limit, None, machine, stop),
        })
    }

    /// A plan to verify finding with, which shares little code with it. `None` if that would take far too
    /// long.
    pub fn second_opinion_on_finding(self, puzzle: &Puzzle) -> Option<Plan> {
        let plan = match stars::board(puzzle) {
            Some(board) => self.by(puzzle, stars::unused_in_finding(&board))?,
            None => self.plan(puzzle, Method::Auto),
        };
        let plan = if plan.method == Method::Lines { self.second_opinion(puzzle, &plan)? } else { plan };
        Some(plan).filter(|plan| plan.nanoseconds < SECOND_OPINION_NANOSECONDS)
    }
}

/// How long to go on finding, when this plan could count instead.
fn patience_beside(puzzle: &Puzzle, plan: &Plan, limit: u64, is_alone: bool) -> f64 {
    let until_shared = SHORT_NANOSECONDS.max(plan.nanoseconds * FRACTION_OF_COUNT);
    // These methods search the same tree as finding does, and no faster. At this point, finding for Star
    // Battle uses the clause-learning search.
    let same_tree: &[Method] =
        if puzzle.stars() > 1 { &[Method::Learning] } else { &[Method::Plain, Method::Lines] };
    match same_tree.contains(&plan.method) {
        true if is_alone => f64::INFINITY,
        true => until_shared,
        false if plan.nanoseconds <= limit as f64 * SOLUTION_NANOSECONDS => 0.0,
        false => until_shared.min(plan.nanoseconds),
    }
}

impl Plan {
    /// If some of the blocks add up to this, the count is at least `limit`. `None` if a block's sum can be
    /// negative.
    pub fn sum_that_proves(&self, limit: u64) -> Option<i128> {
        let only_adds = self.method != Method::Pairs && !self.parts.is_empty();
        only_adds.then(|| i128::from(limit) * i128::from(self.divisor))
    }
}

/// Up to `limit` different solutions, for a small limit. They have not been checked.
pub fn find_solutions(
    puzzle: &Puzzle,
    limit: usize,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<Vec<Placement>, Stopped> {
    let mut found = Vec::new();
    let mut keep = |solution: &dyn Fn() -> Placement| {
        let solution = (found.len() < limit).then(solution);
        found.extend(solution.filter(|solution| !found.contains(solution)));
    };
    find(puzzle, limit as u64, Some(&mut keep), &with_fixed_order(machine), stop).map(|_| found)
}

/// A machine on which finding meets solutions in the same order as on any other. With little memory it would
/// not restart, and so would meet another solution first.
fn with_fixed_order(machine: &Machine) -> Machine {
    super::machine(machine.backend, super::DEFAULT_MAX_MEMORY, 1)
}

fn find(
    puzzle: &Puzzle,
    limit: u64,
    listener: Option<&mut Listener<'_>>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let mut listener = listener.map(|listener| {
        |solution: &dyn Fn() -> Placement| listener(&|| position::with_fixed(puzzle, solution()))
    });
    let quota = &mut Quota::new(limit, listener.as_mut().map(|listener| listener as &mut Listener<'_>));
    if let Some(board) = stars::board(puzzle) {
        return search::stars::find(&board, quota, stop);
    }
    match (puzzle.side(), puzzle.variant.goal()) {
        _ if position::is_known_unsolvable(puzzle) => Ok(0),
        (Some(side), _) if !puzzle.is_full() => position::loose_queens(puzzle, side)
            .map_or(Ok(0), |(board, queens)| finding::placements(&board, queens, quota, machine, stop)),
        (Some(side), Goal::Placements) => {
            finding::placements(&position::board(puzzle, side), side, quota, machine, stop)
        }
        (Some(side), Goal::TwoColours) => {
            finding::pairs(&position::board(puzzle, side), quota, machine, stop)
        }
        (Some(side), Goal::Classes) => finding::classes(
            &position::board(puzzle, side),
            &position::class_symmetries(puzzle),
            quota,
            machine,
            stop,
        ),
        (None, _) if puzzle.is_large() => {
            large::open_lines(puzzle).map_or(Ok(0), |open| search::large::find(&open, quota, machine, stop))
        }
        // A formula counts a few queens on an open board, so only one solution is ever wanted: 2 4 6 0 0 …
        (None, _) => {
            let column = |row: u64| if row <= puzzle.k { 2 * row } else { 0 };
            quota.show(&|| Placement { colours: vec![(1..=puzzle.n).map(column).collect()] });
            Ok(1)
        }
    }
}

#[cfg(test)]
mod tests;
