//! Estimates the time for counting pairs, once the solutions are listed.

use crate::search::binomial;

/// No board that can be listed is worth sorting by more rows.
const MOST_SORTED_ROWS: usize = 12;
/// Measured times for one member of a list: a fixed time, and one for each of its rows.
const MEMBER_NANOSECONDS: f64 = 2.0;
const MEMBER_ROW_NANOSECONDS: f64 = 1.2;
/// Measured times for testing one member against a bitset: a fixed time, and one for each of its rows.
const BITSET_NANOSECONDS: f64 = 2.0;
const BITSET_ROW_NANOSECONDS: f64 = 0.5;
const SOLUTIONS_PER_BITSET: f64 = 512.0;
/// Sorting by a row splits a list as if evenly over this fraction of the free columns.
const USED_FRACTION_OF_COLUMNS: f64 = 0.8;

/// The least cost of sorting by some number of rows, and then using bitsets.
pub fn pairing_nanoseconds(side: usize, solutions: f64, symmetries: usize) -> f64 {
    let (mut list_length, mut least) = (solutions, f64::INFINITY);
    for sorted_rows in 0..side.min(MOST_SORTED_ROWS) {
        // The mean number of rows below the last of those that were sorted by.
        let rows = (side - sorted_rows) as f64 / (sorted_rows + 1) as f64;
        let bitsets = list_length / SOLUTIONS_PER_BITSET / symmetries as f64;
        let member = MEMBER_NANOSECONDS
            + MEMBER_ROW_NANOSECONDS * rows
            + bitsets * (BITSET_NANOSECONDS + BITSET_ROW_NANOSECONDS * rows);
        least = least.min(binomial(side, sorted_rows) as f64 * solutions * member);
        list_length /= (side - sorted_rows) as f64 * USED_FRACTION_OF_COLUMNS;
    }
    least
}
