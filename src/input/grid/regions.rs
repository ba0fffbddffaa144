//! Grids whose cells name regions.

use super::drawn::Grid;
use super::legend::Legend;
use super::reader::GridReader;
use crate::board::{Cell, neighbours};
use crate::input::fault::{Fault, quoted};
use crate::input::fragment::Fragment;
use crate::puzzle::Puzzle;
use std::collections::HashSet;

/// A cell is one character, as in `AABB` or `AA BB`; or, where only that makes a square, a whole
/// token, as in `9 10 10`. No grid can be read both ways with different results, since each way
/// needs n² cells.
pub fn read<'a>(
    lines: impl Iterator<Item = Fragment<'a>> + Clone,
    side: Option<usize>,
) -> Result<Grid, Fault> {
    let mut reader = GridReader::new(Legend::Regions);
    let by_character =
        lines.clone().try_for_each(|line| reader.push(line)).and_then(|()| reader.finish(side));
    by_character.or_else(|fault| {
        let mut reader = GridReader::new(Legend::Regions);
        let mut has_long_names = false;
        let by_token = lines.clone().try_for_each(|line| {
            let is_separated = !line.first_and_rest().1.text.is_empty();
            has_long_names |= is_separated && line.tokens().any(|token| token.symbols().nth(1).is_some());
            reader.push_regions(line, line.tokens().map(without_zero_fraction))
        });
        if has_long_names { by_token.and_then(|()| reader.finish(side)) } else { Err(fault) }
    })
}

/// A region is whatever no border parts. They are named A to Z in reading order, and then by number.
/// `in_rows` says of each two cells beside each other, in reading order, whether a border is between them.
pub fn within_borders(side: usize, in_rows: &[bool], has_border_below: impl Fn(Cell) -> bool) -> Grid {
    let is_border = |first: Cell, second: Cell| match first.min(second) {
        (row, column) if first.0 == second.0 => in_rows[row * (side - 1) + column],
        upper => has_border_below(upper),
    };
    let (mut numbers, mut names, mut to_visit) = (vec![0; side * side], Vec::new(), Vec::new());
    for start in 0..side * side {
        if numbers[start] > 0 {
            continue;
        }
        names.push(('A'..='Z').nth(names.len()).map_or_else(|| (names.len() + 1).to_string(), String::from));
        numbers[start] = names.len();
        to_visit.push((start / side, start % side));
        while let Some(cell) = to_visit.pop() {
            for next in neighbours(side, cell) {
                if numbers[next.0 * side + next.1] == 0 && !is_border(cell, next) {
                    numbers[next.0 * side + next.1] = names.len();
                    to_visit.push(next);
                }
            }
        }
    }
    Grid::of_regions(side, numbers.into_iter().map(|number| &names[number - 1]))
}

/// A spreadsheet may save region 3 as `3.0`.
fn without_zero_fraction(token: Fragment<'_>) -> Fragment<'_> {
    token.text.strip_suffix(".0").filter(|whole| !whole.is_empty()).map_or(token, |whole| token.part(whole))
}

/// Whether a grid that starts with this row is meant as regions, though nothing says so.
pub fn is_row_of_letters(row: Fragment<'_>) -> bool {
    row.symbols().nth(1).is_some() && row.symbols().all(|symbol| symbol.text.starts_with(char::is_alphabetic))
}

/// Where nothing sets a variant, a grid that is not one of cells is read as regions if it has n
/// different letters.
pub fn check_letters(grid: &Grid) -> Result<(), Fault> {
    let mut names = grid.regions().into_iter().flatten();
    let checked = match names.find(|name| !name.parse().is_ok_and(char::is_alphabetic)) {
        Some(odd) => Err(Fault::new(format!("{} stands in a grid of letters", quoted(odd)))),
        None => check_number(grid),
    };
    checked.map_err(|fault| {
        fault.hint("if the letters are free cells and queens, name them with `free` and `queen`")
    })
}

/// The fault to give where nothing sets a variant, if the lines are n rows of n different numbers. They are not
/// read as regions unasked, since a slip in a grid of 0 and 1 or in a list of sizes can look the same.
pub fn level_of_digits<'a>(
    lines: impl Iterator<Item = Fragment<'a>> + Clone,
    legend: Legend,
) -> Option<Fault> {
    let first = lines.clone().next()?;
    let has_size = first.symbols().nth(2).is_none();
    let grid = read(lines.skip(has_size.into()), None)
        .ok()
        .filter(|grid| grid.side() > 2 && grid.is_all_digits())?;
    let is_level = check_number(&grid).is_ok() && !grid.regions()?.all(|name| legend.knows_all(name));
    is_level.then(|| {
        first
            .fault("this looks like a region level, with digits for the regions' names")
            .hint("if it is one, set `variant` to region-queens; if not, set the variant that it has")
    })
}

pub fn check_number(grid: &Grid) -> Result<(), Fault> {
    let names: HashSet<&str> = grid.regions().into_iter().flatten().collect();
    if names.len() == grid.side() {
        return Ok(());
    }
    Err(Fault::new(format!(
        "a {0}×{0} grid of regions needs {0} different symbols, but has {1}",
        grid.side(),
        names.len()
    )))
}

/// The name of the first region that is in several pieces. Cells that only touch at a corner are apart.
pub fn first_disconnected(puzzle: &Puzzle) -> Option<&str> {
    let (regions, side) = (&puzzle.regions, puzzle.n as usize);
    let (mut reached, mut to_visit, mut filled) = (vec![false; regions.len()], Vec::new(), 0_u64);
    for (start, &region) in regions.iter().enumerate() {
        if reached[start] {
            continue;
        }
        if filled >> region & 1 == 1 {
            return Some(&puzzle.region_names[usize::from(region)]);
        }
        filled |= 1 << region;
        to_visit.push((start / side, start % side));
        while let Some(cell) = to_visit.pop() {
            for (row, column) in neighbours(side, cell) {
                if regions[row * side + column] == region
                    && !std::mem::replace(&mut reached[row * side + column], true)
                {
                    to_visit.push((row, column));
                }
            }
        }
    }
    None
}
