//! Answers "are there at least N solutions?" without counting them all. `docs/finding.md` has the rules.
//!
//! Finding runs on the caller's thread, within the machine's `bytes_per_thread`. Its result is always the
//! count or the limit, whichever is less, so it depends on no order of search.

mod witnesses;

pub use witnesses::{MOST_WITNESSES, count_witnesses};

use super::plan::{Method, Plan};
use super::planner::Planner;
use super::position;
use crate::puzzle::{Goal, Puzzle};
use crate::search::finding::{self, Quota};
use crate::search::{Machine, StopCheck, Stopped};
use std::cell::OnceCell;

/// Finding seldom takes less than this for each solution.
const SOLUTION_NANOSECONDS: f64 = 20.0;
/// A search that ends sooner than this is not worth planning a count for.
const UNPLANNED_NANOSECONDS: f64 = 2e7;
/// A count can use every thread and be saved. So finding gives up once it has taken both this long and
/// this fraction of the count's time.
const SHORT_NANOSECONDS: f64 = 2e9;
const FRACTION_OF_COUNT: f64 = 1.0 / 64.0;
/// A count that verifies what was found may take this long.
const SECOND_OPINION_NANOSECONDS: f64 = 6e10;

impl Planner {
    /// Whether to try finding before any plan. Not if a formula has the count, or if a method was asked
    /// for that could finish it.
    pub fn should_find(self, puzzle: &Puzzle, asked: Method) -> bool {
        self.by(puzzle, Method::Formula).is_none()
            && self.by(puzzle, asked).is_none_or(|plan| plan.nanoseconds > super::HOPELESS_NANOSECONDS)
    }

    /// The count or `limit`, whichever is less. `None` if finding has taken so long that the puzzle's plan
    /// is the better way. `is_alone` says that the plan too would run on one thread and not be saved.
    pub fn find(
        self,
        puzzle: &Puzzle,
        limit: u64,
        is_alone: bool,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<Option<u64>, Stopped> {
        let patience = OnceCell::new();
        let is_spent = |spent: f64| {
            spent > UNPLANNED_NANOSECONDS
                && spent
                    > *patience
                        .get_or_init(|| patience_beside(&self.plan(puzzle, Method::Auto), limit, is_alone))
        };
        stop.until(is_spent, |stop| find(puzzle, &mut Quota::new(limit, None), machine, stop))
    }

    /// A plan that shares little with finding, unless all such take far too long.
    pub fn second_opinion_on_finding(self, puzzle: &Puzzle) -> Option<Plan> {
        let plan = self.plan(puzzle, Method::Auto);
        let plan = if plan.method == Method::Lines { self.second_opinion(puzzle, &plan)? } else { plan };
        Some(plan).filter(|plan| plan.nanoseconds < SECOND_OPINION_NANOSECONDS)
    }
}

/// How long to go on finding, when this plan could count instead.
fn patience_beside(plan: &Plan, limit: u64, is_alone: bool) -> f64 {
    let until_shared = SHORT_NANOSECONDS.max(plan.nanoseconds * FRACTION_OF_COUNT);
    match plan.method {
        // These go through the same tree as finding does, and no faster.
        Method::Plain | Method::Lines if is_alone => f64::INFINITY,
        Method::Plain | Method::Lines => until_shared,
        _ if plan.nanoseconds <= limit as f64 * SOLUTION_NANOSECONDS => 0.0,
        _ => until_shared.min(plan.nanoseconds),
    }
}

impl Plan {
    /// Once some of the blocks add up to this, the count is at least `limit`. `None` if other blocks
    /// might take away from their sum.
    pub fn sum_that_proves(&self, limit: u64) -> Option<i128> {
        let only_adds = self.method != Method::Pairs && !self.parts.is_empty();
        only_adds.then(|| i128::from(limit) * i128::from(self.divisor))
    }
}

pub fn is_solvable(puzzle: &Puzzle, machine: &Machine, stop: &mut StopCheck<'_>) -> Result<bool, Stopped> {
    Ok(find(puzzle, &mut Quota::new(1, None), machine, stop)? == 1)
}

/// For a board that has a side: a formula counts all others.
fn find(
    puzzle: &Puzzle,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let Some(side) = puzzle.side().filter(|_| !position::is_known_unsolvable(puzzle)) else { return Ok(0) };
    if !puzzle.is_full() {
        let Some((board, queens)) = position::loose_queens(puzzle, side) else { return Ok(0) };
        return finding::placements(&board, queens, quota, machine, stop);
    }
    let board = position::board(puzzle, side);
    match puzzle.variant.goal() {
        Goal::TwoColours => finding::pairs(&board, quota, machine, stop),
        Goal::Classes => finding::classes(&board, &position::class_symmetries(puzzle), quota, machine, stop),
        Goal::Placements => finding::placements(&board, side, quota, machine, stop),
    }
}

#[cfg(test)]
mod tests;
