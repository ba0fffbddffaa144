//! Star Battle: several stars in each row, column and region, and no two touching.
//!
//! A single star rules out only its neighbours. So this does not implement [`Rule`](super::Rule), and Star
//! Battle has searches of its own.

use crate::board::Cell;

/// Whether two different cells share an edge or a corner.
pub fn touch(first: Cell, second: Cell) -> bool {
    first.0.abs_diff(second.0).max(first.1.abs_diff(second.1)) == 1
}

/// The most stars that each line can have, or 1. No two stars of neighbouring rows are in the same or neighbouring
/// columns, so s stars take 4s − 1 columns. With just that many, both rows would leave the second column empty.
pub fn most_stars(side: u64) -> u64 {
    (side / 4).max(1)
}
