//! An open board's n; for k-queens, also its k.
//!
//! ```text
//! 8
//! ```

use super::data::{Data, TextBoard, TextPuzzle, is_zeros_and_ones, nothing_after};
use crate::input::fault::Fault;
use crate::input::fragment::Fragment;
use crate::input::numbers::read_number;
use crate::puzzle::Variant;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    let mut tokens = data.tokens().peekable();
    let n = tokens.next().unwrap_or(data.text.end());
    let mut puzzle = TextPuzzle::open(n)?;
    if let Some(k) = tokens.next_if(|&second| is_k(data, n, second)) {
        puzzle.board = TextBoard::Open { k: Some(read_number("k", k)?) };
    }
    nothing_after(tokens, "the size").map(|()| vec![puzzle])
}

/// Where a key already gives k, `8` above `0` is a list of one size and `1 0` is a grid.
fn is_k(data: Data<'_>, n: Fragment<'_>, second: Fragment<'_>) -> bool {
    let is_on_line_of_n = second.at < data.first_line().span().end;
    let is_grid = n.text == "1" && is_zeros_and_ones(second.text);
    data.variant == Some(Variant::KQueens)
        && (data.is_named || data.k.is_none() || is_on_line_of_n && !is_grid)
}
