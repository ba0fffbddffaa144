//! Several of "n and m, then m holes", as in Kattis holeynqueensbatman. A hole is a row and a column
//! from 0. `0 0` or the end of the file ends the list.
//!
//! ```text
//! 4 2
//! 0 1
//! 3 3
//! 0 0
//! ```

use super::data::{Data, Parsed, nothing_after, read_list};
use crate::board::SharedCells;
use crate::input::basics::{Fault, read_large_side, read_number};
use crate::input::boards::Board;

pub fn parse(data: Data<'_>) -> Parsed {
    let mut tokens = data.tokens();
    read_list(|| {
        let Some(first) = tokens.next() else { return Ok(None) };
        let mut next =
            || tokens.next().ok_or_else(|| data.cut_short("the last board lacks some of its holes"));
        let (puzzle, second) = (Board::open(first)?, next()?);
        let (n, holes) = (puzzle.n, read_number("the number of holes", second)?);
        if (n, holes) == (0, 0) {
            return nothing_after(&mut tokens, "the `0 0` that ends the boards").map(|()| None);
        }
        read_large_side(first)?;
        if holes > n * n {
            return Err(second.fault(format!("a {n}×{n} board cannot have {holes} holes")));
        }
        let mut row_or_column = || {
            let token = next()?;
            let cause = || format!("a hole is off the board: rows and columns count from 0 to {}", n - 1);
            let from_zero = read_number("a row or column", token)?;
            if from_zero < n { Ok(from_zero + 1) } else { Err(token.fault(cause())) }
        };
        let blocked =
            (0..holes).map(|_| Ok((row_or_column()?, row_or_column()?))).collect::<Result<_, Fault>>()?;
        Ok(Some(puzzle.with_cells(blocked, SharedCells::None)))
    })
}
