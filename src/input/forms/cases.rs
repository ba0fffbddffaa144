//! Several grids, each after its n, and then `0`, as in UVa 11195. Each n starts a line.
//!
//! ```text
//! 2
//! .*
//! ..
//! 1
//! .
//! 0
//! ```

use super::data::{Data, TextPuzzle, nothing_after, read_list};
use super::sized_grid::{is_small_number, start};
use crate::input::fault::Fault;
use crate::input::fragment::Fragment;
use crate::input::grid::GridReader;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    let (mut lines, mut reader) = (data.lines(), GridReader::new(data.legend));
    read_list(|| {
        let line = lines.next().ok_or_else(|| data.cut_short("the list of cases is not ended by `0`"))?;
        if line.text == "0" {
            return nothing_after(&mut lines, "the `0` that ends the cases").map(|()| None);
        }
        let (n, side) = start(line, &mut reader)?;
        let mut is_below_row = false;
        while reader.cells() < side * side {
            // A lone number below whole rows is the next n or the end, and never a missing cell.
            let is_next_case = |line: &Fragment<'_>| side > 2 && is_below_row && is_small_number(*line);
            let Some(row) = lines.next().filter(|line| !is_next_case(line)) else { break };
            let before = reader.cells();
            reader.push(row)?;
            is_below_row = reader.cells() > before + 1;
        }
        let grid = reader.finish(Some(side)).map_err(|fault| fault.or_at(n.span()))?;
        Ok(Some(TextPuzzle::drawn(grid, n)))
    })
}
