//! A level of region-queens, with or without its n. A grid of n different letters needs no variant.
//!
//! ```text
//! AABB        1 1 2 2
//! CABB        10 1 2 2
//! CCDB        10 10 4 2
//! CDDD        10 4 4 4
//! ```
//!
//! Star Battle's files give the stars too: on a line below n, or as in `10 10 2`.

use super::data::{Data, TextPuzzle};
use super::sized_grid::is_small_number;
use crate::input::fault::Fault;
use crate::input::fragment::Fragment;
use crate::input::grid::{Legend, regions};
use crate::input::numbers::{read_side, read_stars};

pub fn parse(data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    if data.legend == Legend::Regions {
        return read(data);
    }
    if let Some((_, _, mut rows)) = star_header(data).filter(|_| data.variant.is_none() && data.k.is_none()) {
        // Its own lines say that it is a level, so the regions may be digits. A grid of cells has too few kinds.
        let is_level = |level: &TextPuzzle| {
            level.n > 3 && level.grid().is_some_and(|grid| regions::check_number(grid).is_ok())
        };
        let is_cells = rows.clone().flat_map(Fragment::tokens).all(|token| data.legend.knows_all(token.text));
        let levels = read(data);
        if !is_cells
            && (rows.next().is_some_and(regions::is_row_of_letters)
                || levels.as_ref().is_ok_and(|levels| levels.iter().all(is_level)))
        {
            return levels;
        }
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
    let bare = regions::read(data.lines(), data.side()?);
    if let Some((n, stars, rows)) = star_header(data).filter(|_| bare.is_err()) {
        let grid = regions::read(rows, Some(read_side(n)?)).map_err(|fault| fault.or_at(n.span()))?;
        return Ok(vec![TextPuzzle::starred(grid, Some(read_stars(stars)?), n)]);
    }
    let grid = match bare {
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

/// The n, the stars and the rows, if the data starts as a file of Star Battle does.
fn star_header(
    data: Data<'_>,
) -> Option<(Fragment<'_>, Fragment<'_>, impl Iterator<Item = Fragment<'_>> + Clone)> {
    let mut rows = data.lines();
    let (n, stars) = match rows.next()?.tokens().take(4).collect::<Vec<_>>()[..] {
        [n] => (n, rows.next()?),
        [n, again, stars] if n.text == again.text => (n, stars),
        _ => return None,
    };
    // `2` above `12` and `12` has a row where the stars would be, and a grid may have one cell on each line.
    let is_row = |line: Fragment<'_>| line.symbols().nth(2).is_some();
    let is_stars = stars.text.len() <= 2 && stars.text.parse::<i8>().is_ok();
    (is_small_number(n) && is_stars && rows.clone().next().is_some_and(is_row)).then_some((n, stars, rows))
}
