//! Finds placements of fewer queens than there are rows.
//!
//! Any row or column may stay empty here, so the search decides one cell at a time whether it has a queen. It
//! takes that cell from the line with the fewest free cells, and backtracks when too few rows or columns have
//! any left.

use super::quota::Quota;
use super::restarts::search_all;
use crate::board::{Cell, Cells, MAX_SIDE, Symmetry, ones};
use crate::puzzle::Placement;
use crate::rules::Board;
use crate::search::{Machine, StopCheck, Stopped};
use std::cell::OnceCell;

/// Measured time of a step, for each row of the board.
const STEP_ROW_NANOSECONDS: usize = 8;

struct Remainder {
    /// The free cells as masks: the rows, and then the columns.
    lines: Vec<u64>,
    queens_left: usize,
    /// Each row's column from 1, or 0.
    placed: [u8; MAX_SIDE],
}

impl Remainder {
    fn placed_with(&self, (row, column): Cell) -> [u8; MAX_SIDE] {
        let mut placed = self.placed;
        placed[row] = column as u8 + 1;
        placed
    }
}

fn rows_and_columns(cells: &Cells) -> Vec<u64> {
    [cells.rows(), cells.image(Symmetry::Transpose).rows()].concat()
}

pub fn find(
    board: &Board,
    queens: usize,
    quota: &mut Quota<'_>,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<(), Stopped> {
    let side = board.side();
    let root =
        Remainder { lines: rows_and_columns(&board.usable), queens_left: queens, placed: [0; MAX_SIDE] };
    if queens == 0 {
        return quota.show_and_add(&|| Placement::of(&[&root.placed[..side]]));
    }
    // By cell, made when first needed: the cells that a queen there does not attack.
    let peaceful: Vec<OnceCell<Vec<u64>>> = vec![OnceCell::new(); side * side];
    let depth = |remainder: &Remainder| queens - remainder.queens_left;
    search_all(root, queens, machine, depth, |mut remainder, turn, forks| {
        stop.poll(side * STEP_ROW_NANOSECONDS)?;
        if remainder.queens_left == 1 {
            add_last_queen(&remainder, quota)?;
        } else if let Some((row, column)) = next_cell(&remainder.lines, remainder.queens_left) {
            remainder.lines[row] &= !(1 << column);
            remainder.lines[side + column] &= !(1 << row);
            let left = peaceful[row * side + column]
                .get_or_init(|| rows_and_columns(&board.holding((row, column)).usable));
            let with_queen = Remainder {
                lines: remainder.lines.iter().zip(left).map(|(line, left)| line & left).collect(),
                queens_left: remainder.queens_left - 1,
                placed: remainder.placed_with((row, column)),
            };
            forks.extend([remainder, with_queen]);
        }
        Ok(turn.steps_left - 1)
    })
}

/// Each free cell completes a placement.
fn add_last_queen(remainder: &Remainder, quota: &mut Quota<'_>) -> Result<(), Stopped> {
    let rows = &remainder.lines[..remainder.lines.len() / 2];
    if quota.listener.is_some() {
        for (row, &free) in rows.iter().enumerate() {
            ones(free).for_each(|column| {
                quota.show(&|| Placement::of(&[&remainder.placed_with((row, column))[..rows.len()]]))
            });
        }
    }
    quota.add(rows.iter().map(|free| u64::from(free.count_ones())).sum())
}

/// `None` if there is no room for the queens.
fn next_cell(lines: &[u64], queens: usize) -> Option<Cell> {
    // Where lines are to spare, leaving this one empty is one more choice.
    let tightest = |lines: &[u64]| -> Option<(u32, usize, usize)> {
        let spare = lines.iter().filter(|&&cells| cells != 0).count().checked_sub(queens)?;
        let open = lines.iter().enumerate().filter(|(_, cells)| **cells != 0);
        let (line, cells) = open.min_by_key(|(_, cells)| cells.count_ones())?;
        Some((cells.count_ones() + u32::from(spare > 0), line, cells.trailing_zeros() as usize))
    };
    let (rows, columns) = lines.split_at(lines.len() / 2);
    let ((in_row, row, its_column), (in_column, column, its_row)) = (tightest(rows)?, tightest(columns)?);
    Some(if in_row <= in_column { (row, its_column) } else { (its_row, column) })
}
