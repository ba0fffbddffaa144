//! n-queens on a board too wide for masks, in memory that grows with the side.
//!
//! The fixed queens leave some rows and columns open. Up to 64 of them are a small board for the other
//! searches (`open.rs`), and more are filled by a local search (`local.rs`) or, failing that, by a
//! slow complete one (`tightest.rs`).

mod local;
mod open;
mod stairs;
mod tightest;

#[cfg(test)]
mod tests;

pub use open::OpenLines;

use super::finding::{self, Quota};
use super::{Machine, StopCheck, Stopped};
use crate::board::MAX_SIDE;
use crate::puzzle::Placement;
use crate::random::Random;
use crate::search::lines::Lines;

/// The length of each search's first turn: a fixed time, plus a time for each open row.
const FIRST_TURN_NANOSECONDS: f64 = 2e7;
const FIRST_TURN_NANOSECONDS_PER_ROW: f64 = 300.0;
const LIFTING_NANOSECONDS_PER_ROW: usize = 15;

/// Counts the ways to complete the board, up to the quota's limit. It returns less only if that is proved, so with many
/// open rows it may run until it is stopped.
pub fn find(
    open: &OpenLines<'_>,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    if open.rows() <= MAX_SIDE {
        return find_exactly(open, quota, machine, stop);
    }
    let mut random = Random::new(0, 0);
    let mut patience = FIRST_TURN_NANOSECONDS + FIRST_TURN_NANOSECONDS_PER_ROW * open.rows() as f64;
    loop {
        for turn in [Turn::Shuffled, Turn::Stairs, Turn::Tightest] {
            let search = |stop: &mut StopCheck<'_>| match turn {
                Turn::Tightest => quota.of(|quota| tightest::find(open, quota, stop)),
                _ => find_locally(open, turn, quota, &mut random, machine, stop),
            };
            if let Some(found) = stop.until(|spent| spent > patience, search)? {
                return Ok(found);
            }
        }
        patience *= 2.0;
    }
}

/// Each of the searches can settle boards that the others cannot, so they take turns, which grow longer.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    /// The local search from a random start. Nearly every board ends here.
    Shuffled,
    Stairs,
    Tightest,
}

fn find_locally(
    open: &OpenLines<'_>,
    turn: Turn,
    quota: &mut Quota<'_>,
    random: &mut Random,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let mut columns = if turn == Turn::Stairs { stairs::continued(open) } else { open.columns.clone() };
    if turn == Turn::Shuffled {
        random.shuffle(&mut columns);
    }
    if !local::fill(open, &mut columns, random, stop)? {
        return Ok(0);
    }
    quota.show(&|| open.completed(columns.iter().copied()));
    // For more solutions, lift 64 queens and count the ways to put them back. There are usually very many.
    let mut found = 1;
    while found < quota.limit {
        stop.poll(open.side() * LIFTING_NANOSECONDS_PER_ROW)?;
        found = find_exactly(&open.some_lifted(&columns, random), quota, machine, stop)?;
    }
    Ok(quota.limit)
}

fn find_exactly(
    open: &OpenLines<'_>,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let board = open.small_board();
    stop.poll(Lines::setup_nanoseconds(&board) as usize)?;
    let limit = quota.limit;
    let on_large_board = |&column: &u64| open.columns[column as usize - 1];
    let mut pass_on = |small: &dyn Fn() -> Placement| {
        quota.show(&|| open.completed(small().columns().iter().map(on_large_board)))
    };
    finding::placements(&board, board.side(), &mut Quota::new(limit, Some(&mut pass_on)), machine, stop)
}
