//! Plans for levels with several stars, which no other method can count.

use super::plan::{Method, Plan};
use crate::board::Cells;
use crate::puzzle::Puzzle;
use crate::search::StopCheck;
use crate::search::finding::Quota;
use crate::search::stars::{self, Learning, StarBoard, rows};

/// A count by rows that is this short is not worth a trial of learning.
const QUICK_NANOSECONDS: f64 = 2e8;
/// A longer estimate than this for `learning` is extrapolated from a short trial, and can be far too low. The
/// search by rows also enumerates solutions many times as fast. So such an estimate is multiplied by
/// `DOUBT_OF_LONG_ESTIMATES`.
const LONG_NANOSECONDS: f64 = 2e9;
const DOUBT_OF_LONG_ESTIMATES: f64 = 100.0;

/// `None` unless the puzzle has several stars, and they fit.
pub fn board(puzzle: &Puzzle) -> Option<StarBoard> {
    let side = puzzle.side().filter(|_| puzzle.stars() > 1 && !puzzle.is_overfull())?;
    Some(StarBoard {
        stars: puzzle.stars() as usize,
        regions: puzzle.regions.to_vec(),
        blocked: Cells::of(side, puzzle.blocked.iter()),
        fixed: Cells::of(side, puzzle.fixed.iter()),
    })
}

/// `None` if the method cannot count this level. If the stars do not fit, the plan is empty and counts 0.
pub fn by(puzzle: &Puzzle, method: Method) -> Option<Plan> {
    let task = match method {
        Method::Formula | Method::Plain if puzzle.is_overfull() => {
            return Some(Plan::of_parts(method, Vec::new()));
        }
        Method::Plain => rows::task(&board(puzzle)?)?,
        Method::Learning => Learning::new(&board(puzzle)?).into_task(),
        _ => return None,
    };
    Some(Plan::of_parts(method, vec![(1, task)]))
}

pub fn automatic(puzzle: &Puzzle) -> Plan {
    let Some(board) = board(puzzle) else { return Plan::of_parts(Method::Formula, Vec::new()) };
    let learning = || Plan::of_parts(Method::Learning, vec![(1, Learning::new(&board).into_task())]);
    match by(puzzle, Method::Plain) {
        Some(quick) if quick.nanoseconds < QUICK_NANOSECONDS => quick,
        Some(slow) => {
            let other = learning();
            let doubt = if other.nanoseconds > LONG_NANOSECONDS { DOUBT_OF_LONG_ESTIMATES } else { 1.0 };
            if other.nanoseconds * doubt < slow.nanoseconds { other } else { slow }
        }
        None => learning(),
    }
}

/// The method that can verify a search which found every solution: the one that the search did not use.
pub fn unused_in_finding(board: &StarBoard) -> Method {
    let by_rows =
        stars::find_by_rows(board, &mut Quota::new(u64::MAX, None), &mut StopCheck::new(&|| Ok(())));
    if let Ok(Some(_)) = by_rows { Method::Learning } else { Method::Plain }
}
