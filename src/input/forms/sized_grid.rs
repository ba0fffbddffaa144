//! n, and then its cells on any number of lines, as in Lanqiao's 2n-queens.
//!
//! ```text
//! 3
//! 1 0 1
//! 1 1 1
//! 1 1 1
//! ```

use super::data::{Data, TextPuzzle, nothing_after};
use crate::input::fault::Fault;
use crate::input::fragment::Fragment;
use crate::input::grid::{GridReader, Legend};
use crate::input::numbers::read_side;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    if data.legend == Legend::Regions {
        return Err(Fault::new("regions have a parser of their own"));
    }
    let mut reader = GridReader::new(data.legend);
    let (n, side) = start(data.first_line(), &mut reader)?;
    let mut lines = data.lines().skip(1).peekable();
    let is_another_n = |line: &Fragment<'_>| is_small_number(*line) && !data.legend.knows_all(line.text);
    while let Some(line) = lines.next_if(|line| !is_another_n(line)) {
        reader.push(line)?;
    }
    let grid = reader.finish(Some(side)).map_err(|fault| fault.or_at(n.span()))?;
    nothing_after(lines, "the grid").map(|()| vec![TextPuzzle::drawn(grid, n)])
}

/// Reads n and any cells that follow it on its line.
pub fn start<'a>(line: Fragment<'a>, reader: &mut GridReader) -> Result<(Fragment<'a>, usize), Fault> {
    let (n, cells) = line.first_and_rest();
    let side = read_side(n)?;
    // Failing here leaves a row such as `1 0 1` to the parsers that can say more about it.
    if side == 1 && cells.symbols().nth(1).is_some() {
        return Err(n.fault("the grid is too long: 1×1 needs 1 cell"));
    }
    reader.push(cells).map(|()| (n, side))
}

pub fn is_small_number(line: Fragment<'_>) -> bool {
    line.text.len() <= 2 && line.text.parse::<u8>().is_ok()
}
