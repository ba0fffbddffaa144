//! Enumerates every solution once, and learns a clause from each conflict as a SAT solver does.
//!
//! Solutions are not excluded by blocking clauses, which would pile up. After a solution the last guess is
//! negated instead, and the search never backjumps past it, except to negate an earlier guess in the same
//! way. This is the enumeration of Gebser, Kaufmann, Neumann and Schaub.

use super::lessons::Lessons;
use super::limits::{Fact, Limits};
use super::model::star_on;
use super::trail::{LEARNT, NO_REASON, Reason, Saved, Trail};
use crate::board::MAX_SIDE;
use crate::search::{StopCheck, Stopped};
use std::ops::RangeInclusive;

/// The work for each fact that is found, with its share of the learning.
const FACT_NANOSECONDS: usize = 60;
/// The search starts again, with its lessons, after this many failures; and then after one more each time.
const FIRST_RESTART: usize = 200;
/// Half the lessons are forgotten when there are this many. The number grows by a tenth of its start each time.
const KEPT_LESSONS: RangeInclusive<usize> = 2000..=10_000;
/// Each failure counts this many times as much as the one before.
const BLAME_GROWTH: f32 = 1.12;
/// What a cell's groups count for, beside the first failure.
const FIRST_BLAME: f32 = 0.3;

pub struct Descent<'a> {
    limits: &'a Limits,
    trail: Trail,
    saved: Saved,
    lessons: Lessons,
    /// How many steps of the trail have been propagated through the lessons.
    followed: usize,
    /// How many steps were known before any guess. No lesson needs to mention them.
    given: usize,
    /// Each variable's activity: how much it has been involved in recent failures.
    blame: Vec<f32>,
    /// What the next failure adds to that.
    fresh_blame: f32,
    cells: usize,
    /// Scratch for `learn`: the facts that a failure has been traced to, by variable and as a list.
    is_marked: Vec<bool>,
    marked: Vec<Fact>,
    causes: Vec<Fact>,
}

impl<'a> Descent<'a> {
    /// The first `cells` variables decide all others.
    pub fn new(limits: &'a Limits, trail: Trail, cells: usize) -> Self {
        let crowding: Vec<f32> = limits
            .room
            .chunks(2)
            .map(|room| f32::from(room[0]) / f32::from(room[0] + room[1]).max(1.0))
            .collect();
        let first_blame = |variable: usize| {
            let crowdings = limits.counting(star_on(variable)).map(|limit| crowding[limit as usize / 2]);
            crowdings.map(|crowding| crowding * crowding).sum::<f32>() * FIRST_BLAME
        };
        let given = trail.steps().len();
        let mut blame: Vec<f32> = (0..cells).map(first_blame).collect();
        blame.resize(limits.variables, 0.0);
        Self {
            limits,
            trail,
            saved: Saved::default(),
            lessons: Lessons::new(limits.variables),
            followed: given,
            given,
            blame,
            fresh_blame: 1.0,
            is_marked: vec![false; limits.variables],
            cells,
            causes: vec![0; limits.variables + 1],
            marked: Vec::new(),
        }
    }

    /// `visit` also gets the number of settled guesses: those that stay until everything below them has been
    /// searched.
    pub fn each_solution(
        mut self,
        stop: &mut StopCheck<'_>,
        visit: &mut dyn FnMut(&Trail, usize) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        // The guesses that stay until all below them has been met.
        let mut settled = 0;
        let (mut failures, mut restart_at, mut most_lessons) = (0, FIRST_RESTART, *KEPT_LESSONS.start());
        loop {
            let before = self.followed;
            let followed = self.follow();
            stop.poll(FACT_NANOSECONDS * (self.trail.steps().len() - before + 4))?;
            match followed {
                Err(broken) if self.saved.guesses.len() > settled => {
                    self.learn(broken, settled);
                    failures += 1;
                    continue;
                }
                Err(_) => {}
                Ok(()) => {
                    if self.saved.guesses.is_empty() {
                        self.given = self.trail.steps().len();
                    }
                    if failures >= restart_at {
                        (failures, restart_at) = (0, restart_at + 1);
                        self.keep(settled);
                    }
                    if self.lessons.len() > most_lessons {
                        self.lessons.forget_half(&self.trail);
                        most_lessons = (most_lessons + KEPT_LESSONS.start() / 10).min(*KEPT_LESSONS.end());
                    }
                    if let Some(star) = self.most_blamed() {
                        self.trail.guess(star, &mut self.saved);
                        continue;
                    }
                    visit(&self.trail, settled)?;
                }
            }
            let Some(&last) = self.saved.guesses.last() else { return Ok(()) };
            let (guess, _) = self.trail.steps()[last];
            settled = self.saved.guesses.len() - 1;
            self.keep(settled);
            self.trail.add(guess ^ 1, NO_REASON);
        }
    }

    fn follow(&mut self) -> Result<(), Reason> {
        loop {
            self.trail.follow(self.limits)?;
            let known = self.trail.steps().len();
            if self.followed == known {
                return Ok(());
            }
            for place in std::mem::replace(&mut self.followed, known)..known {
                self.lessons.follow(self.trail.steps()[place].0, &mut self.trail)?;
            }
        }
    }

    fn keep(&mut self, guesses: usize) {
        self.trail.keep(guesses, &mut self.saved);
        self.followed = self.followed.min(self.trail.steps().len());
    }

    fn most_blamed(&self) -> Option<Fact> {
        // Positive floats are ordered as their bits are, and the last of those make room for the cell.
        // So this is a plain maximum, which compiles to vectors.
        const CELL: i32 = (MAX_SIDE * MAX_SIDE - 1) as i32;
        let cells = self.blame[..self.cells].iter().zip(self.trail.unknown()).zip(0..);
        let keys = cells.map(
            |((blame, is_unknown), cell)| if is_unknown { blame.to_bits() as i32 & !CELL | cell } else { -1 },
        );
        let best = keys.fold(-1, i32::max);
        (best >= 0).then(|| star_on((best & CELL) as usize))
    }

    /// Puts in `causes` the facts that made `reason` apply at `place` in the trail, and says how many there are.
    #[inline(always)]
    fn find_causes(&mut self, reason: Reason, place: usize) -> usize {
        let (trail, causes, mut count) = (&self.trail, &mut self.causes[..], 0);
        let mut consider = |fact: Fact| {
            causes[count] = fact;
            count += usize::from(
                trail.holds(fact) & (trail.place(fact) >= self.given) & (trail.place(fact) < place),
            );
        };
        if reason >= LEARNT {
            self.lessons.facts(reason).iter().for_each(|&fact| consider(fact));
        } else {
            self.limits.facts_of(reason).for_each(consider);
        }
        count
    }

    /// Traces the failure back until just one of its causes came after the last guess. Then goes back to
    /// where the others hold, and adds the opposite of that one.
    fn learn(&mut self, broken: Reason, settled: usize) {
        let last_guess = self.saved.guesses[self.saved.guesses.len() - 1];
        let (mut reason, mut place, mut untraced) = (broken, self.trail.steps().len(), 0);
        self.marked.clear();
        let culprit = loop {
            for cause in 0..self.find_causes(reason, place) {
                let fact = self.causes[cause];
                if !std::mem::replace(&mut self.is_marked[fact as usize / 2], true) {
                    self.blame[fact as usize / 2] += self.fresh_blame;
                    self.marked.push(fact);
                    untraced += usize::from(self.trail.place(fact) >= last_guess);
                }
            }
            let steps = &self.trail.steps()[..place];
            let latest = steps.iter().rposition(|&(fact, _)| self.is_marked[fact as usize / 2]);
            place = latest.expect("a failure has a cause since the last guess");
            (reason, untraced) = (steps[place].1, untraced - 1);
            if untraced == 0 {
                break steps[place].0;
            }
        };
        let mut lesson = vec![culprit];
        for marked in 0..self.marked.len() {
            let fact = self.marked[marked];
            if self.trail.place(fact) < last_guess && !self.follows_from_marked(fact) {
                lesson.push(fact);
            }
        }
        self.marked.iter().for_each(|&fact| self.is_marked[fact as usize / 2] = false);
        lesson.sort_unstable_by_key(|&fact| std::cmp::Reverse(self.trail.place(fact)));
        let depth =
            |&fact: &Fact| self.saved.guesses.partition_point(|&guess| guess <= self.trail.place(fact));
        let span = lesson.chunk_by(|first, second| depth(first) == depth(second)).count();
        self.keep(lesson.get(1).map_or(0, depth).max(settled));
        self.trail.add(culprit ^ 1, self.lessons.add(&lesson, span));

        self.fresh_blame *= BLAME_GROWTH;
        if self.fresh_blame > 1e20 {
            self.blame.iter_mut().chain([&mut self.fresh_blame]).for_each(|blame| *blame *= 1e-20);
        }
    }

    /// Whether all the causes of this fact are marked. If so, the lesson does not need it.
    fn follows_from_marked(&mut self, fact: Fact) -> bool {
        let place = self.trail.place(fact);
        let (_, reason) = self.trail.steps()[place];
        reason != NO_REASON && {
            let count = self.find_causes(reason, place);
            self.causes[..count].iter().all(|&cause| self.is_marked[cause as usize / 2])
        }
    }
}
