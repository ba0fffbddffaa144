//! Estimates the search tree of a small board by a formula, since sampling it would cost as much as the
//! count.
//!
//! The formula assumes that the queens above a row are spread evenly. A free cell of the row is safe if their
//! columns miss it and so do their diagonals, half of which come from each side. On random boards this gives
//! the number of nodes in the plain search's tree to within a factor of two or three.

use super::tree::Size;
use crate::rules::{Board, Rule, with_rule};

/// The errors multiply with each row, and from here on most counts are long enough to pay for a probe.
const WIDEST_SIDE: usize = 16;
/// The last rows are harder than the formula assumes: from n = 11 on, open boards have about half the
/// solutions that it predicts.
const SOLUTIONS_PER_LEAF: f64 = 0.55;

/// For full placements by the plain search. `None` if the board needs a probe, as regions do: their shapes matter.
pub fn rough_size(board: &Board) -> Option<Size> {
    let side = board.side();
    if !(2..=WIDEST_SIDE).contains(&side) || board.rules.regions().is_some() {
        return None;
    }
    // How many cells a queen attacks so many rows below it, on average and apart from its column.
    let mut reach = [0.0; WIDEST_SIDE];
    with_rule!(&board.rules, rule => for (down, reach) in reach.iter_mut().enumerate().take(side).skip(1) {
        let attacked = (1..side).filter(|&across| rule.attack((0, 0), (down, across)).is_some());
        *reach = attacked.map(|across| 2 * (side - across)).sum::<usize>() as f64 / side as f64;
    });
    // A fixed queen's row has one cell, and its attacks are gone from the other rows already.
    let rows = board.usable.rows();
    let is_loose = |row: &usize| rows[*row].count_ones() != 1;
    let loose_rows = (0..side).filter(is_loose).count() as f64;
    let mut size = Size { nodes: 0.0, leaves: 1.0 };
    for (placed, row) in (0..side).filter(is_loose).enumerate() {
        let attacks: f64 = (0..row).filter(is_loose).map(|above| reach[row - above]).sum();
        let missed_from_one_side = (1.0 - attacks / (2 * side - 2) as f64).max(0.0);
        let safe = (1.0 - placed as f64 / loose_rows) * missed_from_one_side * missed_from_one_side;
        size.leaves *= f64::from(rows[row].count_ones()) * safe;
        size.nodes += size.leaves;
    }
    Some(Size { leaves: size.leaves * SOLUTIONS_PER_LEAF, ..size })
}
