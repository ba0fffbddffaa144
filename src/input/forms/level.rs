//! A region level, with or without its n. A grid of n different letters needs no variant.
//!
//! ```text
//! AABB        1 1 2 2
//! CABB        10 1 2 2
//! CCDB        10 10 4 2
//! CDDD        10 4 4 4
//! ```

use super::data::{Data, Parsed, is_small_number};
use crate::input::basics::{Fault, Fragment, read_side};
use crate::input::boards::Board;
use crate::input::grid::{Grid, Legend, regions};

pub fn parse(data: Data<'_>) -> Parsed {
    let first_line = data.first_line();
    let grid = if data.legend == Legend::Regions {
        grid(data)
    } else {
        let (n, rest) = first_line.first_and_rest();
        let rows =
            std::iter::once(if is_small_number(n) { rest } else { first_line }).chain(data.lines().skip(1));
        if !regions::is_letters(rows.filter(|row| !row.text.is_empty()), data.settings) {
            return Err(Fault::new("the data is not a grid of letters"));
        }
        grid(data).and_then(regions::checked_letters)
    };
    Ok(vec![Board::drawn(grid.map_err(|fault| fault.or_at(first_line.span()))?, first_line)])
}

/// Reads the data as regions, whatever its symbols are.
pub fn grid(data: Data<'_>) -> Result<Grid, Fault> {
    let data = Data { legend: Legend::Regions, ..data };
    let (n, rest) = data.first_line().first_and_rest();
    match regions::read(data.lines(), data.side()?) {
        Err(as_bare) if is_small_number(n) => {
            let cells = std::iter::once(rest).chain(data.lines().skip(1));
            let sized = read_side(n).and_then(|side| regions::read(cells, Some(side)));
            // A number with more on its line is most likely a region.
            sized.map_err(|as_sized| if rest.text.is_empty() { as_sized } else { as_bare })
        }
        bare => bare,
    }
}

/// Splits a level that has numbers above it into n, its stars or number of regions, and its rows. The numbers
/// are on a line each, or on one line as in `10 10 2` and `10 10`.
pub fn with_header(data: Data<'_>) -> Option<(Fragment<'_>, Fragment<'_>, Fragment<'_>)> {
    let mut lines = data.lines();
    let (n, number) = match lines.next()?.tokens().take(4).collect::<Vec<_>>()[..] {
        [n] => (n, lines.next()?),
        [n, number] if n.text == number.text => (n, number),
        [n, again, number] if n.text == again.text => (n, number),
        _ => return None,
    };
    // `2` above `12` and `12` has a row where the number would be, and a grid may have one cell on each line.
    let is_header = is_small_number(n) && number.text.len() <= 2 && number.text.parse::<i8>().is_ok();
    let rows = data.from(lines.next().filter(|row| is_header && row.symbols().nth(2).is_some())?);
    // These numbers show that it is a level, so its regions may be digits.
    let is_sized = |grid: &Grid| grid.side() > 3 && n.text.parse() == Ok(grid.side());
    let is_level = match data.legend {
        Legend::Regions => regions::read(data.lines(), data.side().ok()?).is_err(),
        _ if regions::is_letters(rows.lines(), data.settings) => true,
        _ => grid(rows).is_ok_and(|grid| is_sized(&grid) && regions::may_be_level(&grid, data.settings)),
    };
    is_level.then_some((n, number, rows.text))
}
