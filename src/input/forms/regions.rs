//! A level of region-queens, with or without its n. A grid of n different letters needs no variant.
//!
//! ```text
//! AABB        1 1 2 2
//! CABB        10 1 2 2
//! CCDB        10 10 4 2
//! CDDD        10 4 4 4
//! ```

use super::data::{Data, TextPuzzle};
use super::sized_grid::is_small_number;
use crate::input::fault::Fault;
use crate::input::grid::{Legend, regions};
use crate::input::numbers::read_side;

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    if data.legend == Legend::Regions {
        return read(data);
    }
    let (n, rest) = data.first_line().first_and_rest();
    let first_row = if is_small_number(n) { data.lines().nth(1).unwrap_or(rest) } else { data.first_line() };
    let is_cells =
        || data.tokens().skip(usize::from(is_small_number(n))).all(|token| data.legend.knows_all(token.text));
    let may_be_letters =
        data.variant.is_none() && data.k.is_none() && regions::is_row_of_letters(first_row) && !is_cells();
    if !may_be_letters && !data.is_named {
        return Err(Fault::new("the data is not a grid of letters"));
    }
    let puzzles = read(data)?;
    for grid in puzzles.iter().filter_map(TextPuzzle::grid) {
        let checked = if data.is_named { regions::check_number(grid) } else { regions::check_letters(grid) };
        checked.map_err(|fault| fault.or_at(first_row.span()))?;
    }
    Ok(puzzles)
}

pub fn read(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    let data = Data { legend: Legend::Regions, ..data };
    let first_line = data.first_line();
    let (n, rest) = first_line.first_and_rest();
    let grid = match regions::read(data.lines(), data.side()?) {
        Err(as_bare) if is_small_number(n) => {
            let cells = std::iter::once(rest).chain(data.lines().skip(1));
            let sized = read_side(n).and_then(|side| regions::read(cells, Some(side)));
            // A number with more on its line is most likely a region.
            sized.map_err(|as_sized| if rest.text.is_empty() { as_sized } else { as_bare })
        }
        bare => bare,
    };
    Ok(vec![TextPuzzle::drawn(grid.map_err(|fault| fault.or_at(first_line.span()))?, first_line)])
}
