//! n, and then the column of each row's fixed queen, from 1, or 0 for an empty row. Once or several times.
//!
//! ```text
//! 7
//! 4 0 0 0 0 2 0
//! ```

use super::data::{Data, Parsed, read_list};
use crate::board::SharedCells;
use crate::input::basics::{Fault, read_large_side, read_number};
use crate::input::boards::Board;

const OUT_OF_STEP: &str = "the board before this has too many or too few columns";

pub fn parse(data: Data<'_>) -> Parsed {
    let is_one_line = data.lines().nth(1).is_none();
    let mut tokens = data.lines().flat_map(|line| line.tokens().map(move |token| (token, line))).peekable();
    read_list(|| {
        let Some((first, line)) = tokens.next() else { return Ok(None) };
        if first.at != line.at && !is_one_line {
            return Err(first.fault(OUT_OF_STEP));
        }
        let (n, mut shares_lines) = (read_large_side(first)?, false);
        let queen_of = |row: u64| {
            let too_few = || data.cut_short(format!("the last board has {} of its {n} columns", row - 1));
            let (token, line) = tokens.next().ok_or_else(too_few)?;
            // Below `2 0 0`, a lone `4` is the next board's n, and not the column that this one lacks.
            let stands_alone = token.text.len() == line.text.len();
            if stands_alone && shares_lines && tokens.peek().is_some() {
                return Err(token.fault(OUT_OF_STEP));
            }
            shares_lines |= !stands_alone;
            let column = read_number("a column", token)?;
            let cause = || format!("column {column} is off the board: columns count from 1 to {n}");
            if column <= n { Ok((row, column)) } else { Err(token.fault(cause())) }
        };
        let queens = (1..=n).map(queen_of).filter(|queen| !matches!(queen, Ok((_, 0))));
        let queens = queens.collect::<Result<_, Fault>>()?;
        Ok(Some(Board::open(first)?.with_cells(SharedCells::None, queens)))
    })
}
