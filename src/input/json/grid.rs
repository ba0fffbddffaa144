//! The grid of a JSON level: a list of rows, one flat list of cells, or one string.

use super::value::{Member, bare, members, string};
use crate::input::basics::{Fault, Fragment, checked_side, quoted};
use crate::input::grid::{GRID_TOO_LARGE, Grid, regions};
use crate::words::counted;

/// Far more bytes than 64×64 cells take, however they are named and indented.
const LONGEST_GRID: usize = 1 << 20;

pub fn read(value: Fragment<'_>) -> Result<Grid, Fault> {
    if value.text.len() > LONGEST_GRID {
        return Err(Fault::new(GRID_TOO_LARGE));
    }
    let names = match string(value) {
        Some(text) if text.trim().contains('\n') => {
            // The string has escapes, so a place in it is no place in the file.
            return regions::read(Fragment::whole(&text).lines(), None)
                .map_err(|it| Fault { span: None, ..it });
        }
        Some(text) => {
            let tokens = Fragment::whole(&text).tokens().count();
            let symbols = Fragment::whole(&text).symbols().count();
            // `AA AB` has as many words as rows, and `1 1 1 10` has a word for each cell.
            cells(&text, tokens > 1 && is_square(tokens) && symbols != tokens * tokens)
        }
        None if value.text.starts_with('[') => of_list(members(value)?)?,
        None => return Err(Fault::new("expected a grid: rows, a flat list or a string")),
    };
    if !is_square(names.len()) {
        return Err(Fault::new(format!("the grid's {} cells make no square", names.len())));
    }
    Ok(Grid::of_regions(checked_side(names.len().isqrt() as u64)?, names))
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn cells(text: &str, has_words: bool) -> Vec<String> {
    let (whole, own) = (Fragment::whole(text.trim()), |cell: Fragment<'_>| cell.text.to_owned());
    if has_words { whole.tokens().map(own).collect() } else { whole.symbols().map(own).collect() }
}

fn of_list(items: Vec<Member<'_>>) -> Result<Vec<String>, Fault> {
    // `["AABB", "AABB", "CCDD", "CDD"]` has a slip in a row, and is not a flat 2×2 grid.
    let is_row = |&(_, item): &Member<'_>| {
        item.text.starts_with('[') || item.text.starts_with('"') && row(item, items.len()).is_ok()
    };
    if !items.iter().any(is_row) {
        return items.iter().map(|&(_, item)| name(item)).collect();
    }
    Ok(items.iter().map(|&(_, item)| row(item, items.len())).collect::<Result<Vec<_>, _>>()?.concat())
}

/// A list of cells, or a string of characters or of words.
fn row(value: Fragment<'_>, side: usize) -> Result<Vec<String>, Fault> {
    let cells = match string(value) {
        Some(text) => cells(&text, Fragment::whole(&text).tokens().count() == side),
        None => members(value)?.into_iter().map(|(_, cell)| name(cell)).collect::<Result<_, _>>()?,
    };
    if cells.len() != side {
        let (rows, cells) = (counted(side, "row"), counted(cells.len(), "cell"));
        return Err(value.fault(format!("the grid has {rows}, but this one has {cells}")));
    }
    Ok(cells)
}

fn name(value: Fragment<'_>) -> Result<String, Fault> {
    let number = || value.text.parse::<f64>().ok().map(|_| bare(value).text.into());
    let name = string(value).filter(|name| !name.is_empty()).or_else(number);
    name.ok_or_else(|| value.fault(format!("a region is a number or a name, not {}", quoted(value.text))))
}
