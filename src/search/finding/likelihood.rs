//! Guesses how likely each cell is to hold a queen, so that the likeliest are tried first.
//!
//! This is belief propagation. Each row, column and diagonal tells each of its cells how much room the
//! line's other cells leave for it, and a cell's odds are the product of what it is told. So a cell gains
//! where its row has few other good cells, and loses where its diagonals are wanted elsewhere. A wrong
//! guess costs only time.

use crate::board::{Cell, MAX_SIDE};
use crate::rules::Board;

const ROUNDS: usize = 12;
/// The weight of a line that must have a queen being left empty. Zero would divide by zero.
const NEVER_EMPTY: f64 = 1e-9;

/// The odds of each usable cell, in reading order.
pub fn odds(board: &Board) -> Vec<f64> {
    let (side, cells): (usize, Vec<Cell>) = (board.side(), board.usable.iter().collect());
    let lines_of = |(row, column): Cell| [row, column, row + column, side + row - column];
    let weights_of_empty = [NEVER_EMPTY, NEVER_EMPTY, 1.0, 1.0];
    let families = if board.rules.regions().is_some() { 2 } else { 4 };
    let mut told = vec![[1.0; 4]; cells.len()];
    for family in (0..families).cycle().take(ROUNDS * families) {
        let mut totals = [0.0; 2 * MAX_SIDE];
        for (&cell, told) in cells.iter().zip(&mut told) {
            // For now, what the cell's other lines tell it.
            told[family] = 1.0;
            told[family] = told.iter().product();
            totals[lines_of(cell)[family]] += told[family];
        }
        for (&cell, told) in cells.iter().zip(&mut told) {
            let others: f64 = totals[lines_of(cell)[family]] - told[family];
            told[family] = 1.0 / (weights_of_empty[family] + others);
        }
    }
    told.iter().map(|told| told.iter().product()).collect()
}
