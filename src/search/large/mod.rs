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
use crate::random::Random;
use crate::search::lines::Lines;

/// The length of each search's first turn: a fixed time, plus a time for each open row.
const FIRST_TURN_NANOSECONDS: f64 = 2e7;
const FIRST_TURN_NANOSECONDS_PER_ROW: f64 = 300.0;
const LIFTING_NANOSECONDS_PER_ROW: usize = 15;

/// Builds a solution's columns, from 1. That takes a while on a large board, so it is done only on demand.
pub type LazyColumns<'a> = &'a dyn Fn() -> Vec<u64>;

/// Counts the ways to complete the board, up to `limit`. It returns less only if that is proved, so with many
/// open rows it may run until it is stopped. `hear` is called for every counted solution, perhaps twice.
pub fn find(
    open: OpenLines<'_>,
    limit: u64,
    hear: &mut dyn FnMut(LazyColumns<'_>),
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let open = &open;
    if open.rows() <= MAX_SIDE {
        return find_exactly(open, limit, hear, machine, stop);
    }
    let mut random = Random::new(0, 0);
    let mut patience = FIRST_TURN_NANOSECONDS + FIRST_TURN_NANOSECONDS_PER_ROW * open.rows() as f64;
    loop {
        for turn in [Turn::Shuffled, Turn::Stairs, Turn::Tightest] {
            let search = |stop: &mut StopCheck<'_>| match turn {
                Turn::Tightest => {
                    tightest::find(open, limit, &mut |found| hear(&|| open.completed(found)), stop)
                }
                _ => find_locally(open, turn, limit, hear, &mut random, machine, stop),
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
    limit: u64,
    hear: &mut dyn FnMut(LazyColumns<'_>),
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
    hear(&|| open.completed(&columns));
    // For more solutions, lift 64 queens and count the ways to put them back. There are usually very many.
    let mut found = 1;
    while found < limit {
        stop.poll(open.side() * LIFTING_NANOSECONDS_PER_ROW)?;
        found = find_exactly(&open.some_lifted(&columns, random), limit, hear, machine, stop)?;
    }
    Ok(limit)
}

fn find_exactly(
    open: &OpenLines<'_>,
    limit: u64,
    hear: &mut dyn FnMut(LazyColumns<'_>),
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let board = open.small_board();
    stop.poll(Lines::setup_nanoseconds(&board) as usize)?;
    let on_large_board = |&column: &u8| open.columns[usize::from(column) - 1];
    let mut witness = |columns: &[u8], _: &[u8]| {
        hear(&|| open.completed(&columns.iter().map(on_large_board).collect::<Vec<u32>>()));
    };
    finding::placements(&board, board.side(), &mut Quota::new(limit, Some(&mut witness)), machine, stop)
}
