//! n-queens on a board too wide for masks, in memory that grows with the side.
//!
//! The fixed queens leave some rows and columns open. Up to 64 of them are a small board for the other
//! searches (`open.rs`), and more are filled by a local search (`local.rs`).

mod local;
mod open;

pub use open::OpenLines;

use super::finding::{self, Quota};
use super::{Machine, StopCheck, Stopped};
use crate::board::MAX_SIDE;
use crate::random::Random;
use crate::search::lines::Lines;

const LIFTING_NANOSECONDS_PER_ROW: usize = 15;

/// Makes a solution's columns from 1. That takes a while, so it is done only for those who ask.
pub type LazyColumns<'a> = &'a dyn Fn() -> Vec<u64>;

/// The completions, up to `limit`. It says less only with a proof, so with many open rows it may go on
/// until it is stopped. `hear` is told of all that are counted, and may be told of one twice.
pub fn find(
    mut open: OpenLines<'_>,
    limit: u64,
    hear: &mut dyn FnMut(LazyColumns<'_>),
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    if open.rows() <= MAX_SIDE {
        return find_exactly(&open, limit, hear, machine, stop);
    }
    let mut random = Random::new(0, 0);
    if !local::fill(&mut open, &mut random, stop)? {
        return Ok(0);
    }
    hear(&|| open.solution());
    // A few dozen queens can stand in very many ways while the others stay, and all those ways differ.
    let mut found = 1;
    while found < limit {
        stop.poll(open.side() * LIFTING_NANOSECONDS_PER_ROW)?;
        found = find_exactly(&open.some_lifted(&mut random), limit, hear, machine, stop)?;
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
    let mut witness = |columns: &[u8], _: &[u8]| hear(&|| open.solution_with(columns));
    finding::placements(&board, board.side(), &mut Quota::new(limit, Some(&mut witness)), machine, stop)
}
