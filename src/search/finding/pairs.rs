//! Finds placements of 2n-queens: for each solution of the black queens, those of the white ones on the rest.

use super::full::FullSearch;
use super::quota::Quota;
use crate::board::{Cell, Symmetry};
use crate::puzzle::Placement;
use crate::rules::Board;
use crate::search::{Machine, StopCheck, Stopped};

/// The time that the first search for the white queens may take.
const FIRST_PATIENCE_NANOSECONDS: f64 = 1e7;
const WHITE_START_NANOSECONDS: usize = 500;

/// The ordered pairs of full placements that share no cell, up to the quota's limit.
pub fn pairs(
    board: &Board,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    let columns = board.usable.image(Symmetry::Transpose);
    if board.usable.rows().iter().chain(columns.rows()).any(|line| line.count_ones() < 2) {
        return Ok(0);
    }
    // A black solution may leave a board that is very hard and has no solution, so a long search for white is
    // cut short. If that leaves too few pairs, everything is searched again with a longer limit.
    let search = FullSearch::new(board, machine);
    let mut patience = FIRST_PATIENCE_NANOSECONDS.min(machine.cutoffs.longest_list as f64);
    loop {
        let mut was_cut_short = false;
        let found = quota.of(|quota| {
            search.find(&[], stop, &mut |black, stop| {
                let is_spent = |spent: f64| spent > patience;
                if stop.until(is_spent, |stop| find_white(&search, black, quota, stop))?.is_none() {
                    was_cut_short = true;
                    patience *= 2.0;
                }
                Ok(())
            })
        })?;
        if found == quota.limit || !was_cut_short {
            return Ok(found);
        }
    }
}

fn find_white(
    search: &FullSearch<'_>,
    black: &[u8],
    quota: &mut Quota<'_>,
    stop: &mut StopCheck<'_>,
) -> Result<(), Stopped> {
    stop.poll(WHITE_START_NANOSECONDS)?;
    let taken: Vec<Cell> = black.iter().map(|&column| usize::from(column) - 1).enumerate().collect();
    search.find(&taken, stop, &mut |white, _| quota.show_and_add(&|| Placement::of(&[black, white])))
}
