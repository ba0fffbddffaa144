//! One n on each line, and then `0`, as in HDU 2553. Where the form is named, the `0` may be left out.
//!
//! ```text
//! 8
//! 5
//! 0
//! ```

use super::data::{Data, TextPuzzle, is_zeros_and_ones, nothing_after, read_list};
use crate::input::fault::Fault;
use crate::input::grid::Legend;
use crate::puzzle::Variant;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    if !data.is_named && may_be_a_grid(data) {
        return Err(Fault::new("the data may be a grid"));
    }
    let mut lines = data.lines();
    read_list(|| match lines.next().map(TextPuzzle::open).transpose()? {
        Some(puzzle) if puzzle.n == 0 => {
            nothing_after(&mut lines, "the `0` that ends the sizes").map(|()| None)
        }
        None if !data.is_named => Err(data.cut_short("the list of sizes is not ended by `0`")),
        next => Ok(next),
    })
}

/// A damaged grid of digits is also a column of numbers. Such data is read as sizes only on request.
fn may_be_a_grid(data: Data<'_>) -> bool {
    let Ok(n) = data.first_line().text.parse::<usize>() else { return false };
    let later = data.lines().skip(1).map(|line| line.text);
    // `4` above `1111` `1211` `1111` `1111`
    let has_only_rows = n > 2 && later.clone().all(|line| line.len() == n);
    if has_only_rows || data.legend == Legend::Regions {
        return true;
    }
    if !later.clone().all(is_zeros_and_ones) {
        return false;
    }
    // `4` above `1111` `0`. With few queens, 1111 could be a size, unless it is as long as a row.
    let takes_any_n = data.k.is_some() || data.variant == Some(Variant::TwoQueens);
    let is_row = |line: &str| match line.len() {
        1 => false,
        _ if line.starts_with('0') => true,
        2 => false,
        length => !takes_any_n || length == n,
    };
    // `4` above `1` `1` `1` `0`. If all n² cells are there, both forms fit, and that is reported.
    let cells = later.clone().count();
    let is_cut_short =
        cells > 2 && Some(cells) != n.checked_mul(n) && later.clone().all(|line| line.len() == 1);
    // `1` above `0` is a grid of one blocked cell.
    let is_one_cell = (n, cells) == (1, 1);
    later.clone().any(is_row) || is_cut_short || is_one_cell
}
