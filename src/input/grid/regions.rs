//! Grids whose cells name regions.

use super::drawn::Grid;
use super::reader::{GRID_TOO_LARGE, MOST_CELLS};
use super::shape::square_side;
use crate::board::{Cell, pieces};
use crate::input::basics::{Fault, Fragment, Lines, quoted};
use crate::input::keys::Settings;
use std::collections::HashSet;

/// A cell is one character, as in `AABB` or `AA BB`; or, where only that makes a square, a whole
/// token, as in `9 10 10`. No grid can be read both ways with different results, since each way
/// needs n² cells.
pub fn read<'a>(lines: impl Lines<'a>, side: Option<usize>) -> Result<Grid, Fault> {
    let has_long_names = |line: Fragment<'_>| line.cells().any(|cell| cell.symbols().nth(1).is_some());
    match read_names(lines.clone(), side, Fragment::symbols) {
        // A spreadsheet may save region 3 as `3.0`.
        Err(_) if lines.clone().take(MOST_CELLS).any(has_long_names) => {
            read_names(lines, side, |line| line.tokens().map(Fragment::without_zero_fraction))
        }
        by_character => by_character,
    }
}

fn read_names<'a, Names: Iterator<Item = Fragment<'a>>>(
    lines: impl Lines<'a>,
    side: Option<usize>,
    names_in: impl Fn(Fragment<'a>) -> Names,
) -> Result<Grid, Fault> {
    let (mut names, mut shape) = (Vec::new(), Vec::new());
    for line in lines {
        let before = names.len();
        names.extend(names_in(line).map(|name| name.text).take(MOST_CELLS + 1));
        if names.len() > MOST_CELLS {
            return Err(line.fault(GRID_TOO_LARGE));
        }
        shape.extend((names.len() > before).then(|| (line, names.len() - before)));
    }
    Ok(Grid::of_regions(square_side(&shape, side)?, names))
}

/// A region is whatever no border parts. They are named A to Z in reading order, and then by number.
/// `in_rows` says of each two cells beside each other, in reading order, whether a border is between them.
pub fn within_borders(side: usize, in_rows: &[bool], has_border_below: impl Fn(Cell) -> bool) -> Grid {
    let is_joined = |first: Cell, second: Cell| match first.min(second) {
        (row, column) if first.0 == second.0 => !in_rows[row * (side - 1) + column],
        upper => !has_border_below(upper),
    };
    let numbers = pieces(side, is_joined);
    let name = |number: usize| ('A'..='Z').nth(number).map_or_else(|| (number + 1).to_string(), String::from);
    let names: Vec<String> = (0..=numbers.iter().copied().max().unwrap_or(0)).map(name).collect();
    Grid::of_regions(side, numbers.into_iter().map(|number| &names[number]))
}

/// Whether the rows are meant as regions although nothing says so: the first is all letters, and they are not cells.
pub fn is_letters<'a>(rows: impl Lines<'a>, settings: Settings) -> bool {
    let is_letters = |row: Fragment<'_>| {
        row.symbols().nth(1).is_some()
            && row.symbols().all(|symbol| symbol.text.starts_with(char::is_alphabetic))
    };
    !settings.has_rules()
        && rows.clone().next().is_some_and(is_letters)
        && !rows.flat_map(Fragment::tokens).all(|token| settings.legend().knows_all(token.text))
}

/// Such a grid is read as a level only if it has n different letters, and nothing else.
pub fn checked_letters(grid: Grid) -> Result<Grid, Fault> {
    let odd = grid.regions().into_iter().flatten().find(|name| !name.parse().is_ok_and(char::is_alphabetic));
    let fault = odd.map(|odd| Fault::new(format!("{} stands in a grid of letters", quoted(odd))));
    let hint = "if the letters are free cells and queens, name them with `free` and `queen`";
    fault.map_or_else(|| check_number(&grid), Err).map(|()| grid).map_err(|fault| fault.hint(hint))
}

/// Whether nothing sets the rules, and the grid has n different symbols that are not all cells.
pub fn may_be_level(grid: &Grid, settings: Settings) -> bool {
    let is_cell = |name: &str| settings.legend().knows_all(name);
    !settings.has_rules() && check_number(grid).is_ok() && !grid.regions().into_iter().flatten().all(is_cell)
}

/// A level of other symbols than letters is read only on request, because a slip in a grid of 0 and 1 or in a list
/// of sizes can look the same.
pub fn refuse_unnamed_level(grid: Result<Grid, Fault>, settings: Settings) -> Result<(), Fault> {
    if !grid.is_ok_and(|grid| grid.side() > 2 && may_be_level(&grid, settings)) {
        return Ok(());
    }
    Err(Fault::new("this looks like a region level whose regions are not named by letters")
        .hint("if it is one, add the line `variant = \"region-queens\"` to the file; if not, name the variant that it has"))
}

pub fn check_number(grid: &Grid) -> Result<(), Fault> {
    let (n, found) = (grid.side(), grid.regions().into_iter().flatten().collect::<HashSet<_>>().len());
    let cause = || format!("a {n}×{n} grid of regions needs {n} different symbols, but has {found}");
    if found == n { Ok(()) } else { Err(Fault::new(cause())) }
}
