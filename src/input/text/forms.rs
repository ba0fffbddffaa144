//! A reader for each of the judges' forms. Each takes the lines of data, of which there is one at least.

use super::Item;
use crate::input::MAX_PUZZLES_IN_FILE;
use crate::input::draft::too_many_puzzles;
use crate::input::fault::{Flaw, quoted};
use crate::input::grid::{GridReader, Legend, Piece, checked_side};
use crate::input::settings::parse_number;

pub trait Lines<'a>: Iterator<Item = Piece<'a>> + Clone {}
impl<'a, T: Iterator<Item = Piece<'a>> + Clone> Lines<'a> for T {}

pub fn number(noun: &str, token: Piece<'_>) -> Result<u64, Flaw> {
    parse_number(noun, token.text).map_err(|flaw| flaw.or_at(token.span()))
}

fn side(token: Piece<'_>) -> Result<usize, Flaw> {
    checked_side(number("n", token)?).map_err(|flaw| flaw.or_at(token.span()))
}

fn nothing_after<'a>(mut rest: impl Iterator<Item = Piece<'a>>, what: &str) -> Result<(), Flaw> {
    rest.next().map_or(Ok(()), |extra| Err(extra.flaw(format!("{} stands after {what}", quoted(extra.text)))))
}

fn not_ended(last: Option<Piece<'_>>, list: &str, end: &str) -> Flaw {
    Flaw::new(last.map(Piece::span), format!("the list of {list} is not ended by `{end}`"))
        .hint("the file may have been cut short")
}

/// Reads a list twice: first holding nothing, so that one that is too long is refused cheaply.
fn list(
    mut read: impl FnMut(&mut dyn FnMut(Item) -> Result<(), Flaw>) -> Result<(), Flaw>,
) -> Result<Vec<Item>, Flaw> {
    let mut count = 0;
    read(&mut |_| {
        count += 1;
        if count > MAX_PUZZLES_IN_FILE { Err(too_many_puzzles()) } else { Ok(()) }
    })?;
    let mut items = Vec::with_capacity(count);
    read(&mut |item| {
        items.push(item);
        Ok(())
    })?;
    if items.is_empty() { Err(Flaw::new(None, "the list ends before its first puzzle")) } else { Ok(items) }
}

/// n, or n and k.
pub fn size<'a>(lines: impl Lines<'a>, takes_k: bool) -> Result<Vec<Item>, Flaw> {
    let mut tokens = lines.flat_map(Piece::tokens);
    let Some(n) = tokens.next() else { return Ok(Vec::new()) };
    let k = if takes_k { tokens.next().map(|k| number("k", k)).transpose()? } else { None };
    let item = Item { n: number("n", n)?, k, span: n.span(), ..Item::default() };
    nothing_after(tokens, "the size").map(|()| vec![item])
}

/// n, then its cells.
pub fn sized_grid<'a>(mut lines: impl Lines<'a>, legend: Legend) -> Result<Vec<Item>, Flaw> {
    let Some((n, rest)) = lines.next().map(Piece::first_and_rest) else { return Ok(Vec::new()) };
    let side = side(n)?;
    let mut item = bare_grid(std::iter::once(rest).chain(lines), legend, Some(side))
        .map_err(|flaw| flaw.or_at(n.span()))?;
    item[0].span = n.span();
    Ok(item)
}

/// Cells alone.
pub fn bare_grid<'a>(
    mut lines: impl Lines<'a>,
    legend: Legend,
    side: Option<usize>,
) -> Result<Vec<Item>, Flaw> {
    let span = lines.clone().next().map(Piece::span).unwrap_or_default();
    let mut reader = GridReader::new(legend);
    lines.try_for_each(|line| reader.push(line))?;
    let grid = reader.finish(side)?;
    Ok(vec![Item { n: grid.side as u64, grid: Some(grid), span, ..Item::default() }])
}

/// UVa 11195: each n starts a line, and each grid ends one.
pub fn cases<'a>(all_lines: impl Lines<'a>, legend: Legend) -> Result<Vec<Item>, Flaw> {
    // Far quicker than reading the grids of a file that has too many.
    let is_size =
        |line: &Piece<'_>| line.text.len() <= 2 && line.text.contains(|digit| ('2'..='9').contains(&digit));
    if all_lines.clone().filter(is_size).nth(MAX_PUZZLES_IN_FILE).is_some() {
        return Err(too_many_puzzles());
    }
    list(|add| {
        let mut lines = all_lines.clone().peekable();
        while let Some(line) = lines.next() {
            if line.text == "0" {
                return nothing_after(lines, "the `0` that ends the cases");
            }
            let (n, rest) = line.first_and_rest();
            let (side, mut reader) = (side(n)?, GridReader::new(legend));
            reader.push(rest)?;
            let mut last_width = 0;
            // A lone number below whole rows is the next n or the end, and never a missing cell.
            let is_next = |line: &Piece<'_>, last_width: usize| {
                side > 2 && last_width > 1 && line.text.len() <= 2 && line.text.parse::<u8>().is_ok()
            };
            while let Some(row) =
                lines.next_if(|line| reader.cells() < side * side && !is_next(line, last_width))
            {
                last_width = row.cells();
                reader.push(row)?;
            }
            let grid = reader.finish(Some(side)).map_err(|flaw| flaw.or_at(n.span()))?;
            add(Item { n: side as u64, grid: Some(grid), span: n.span(), ..Item::default() })?;
        }
        Err(not_ended(all_lines.clone().last(), "cases", "0"))
    })
}

/// HDU 2553.
pub fn sizes<'a>(all_lines: impl Lines<'a>) -> Result<Vec<Item>, Flaw> {
    list(|add| {
        let mut lines = all_lines.clone();
        while let Some(line) = lines.next() {
            match number("n", line)? {
                0 => return nothing_after(lines, "the `0` that ends the sizes"),
                n => add(Item { n, span: line.span(), ..Item::default() })?,
            }
        }
        Err(not_ended(all_lines.clone().last(), "sizes", "0"))
    })
}

/// Kattis holeynqueensbatman.
pub fn holes<'a>(all_lines: impl Lines<'a>) -> Result<Vec<Item>, Flaw> {
    list(|add| {
        let mut tokens = all_lines.clone().flat_map(Piece::tokens);
        loop {
            let mut next =
                || tokens.next().ok_or_else(|| not_ended(all_lines.clone().last(), "boards", "0 0"));
            let (first, second) = (next()?, next()?);
            let (n, holes) = (number("n", first)?, number("the number of holes", second)?);
            if (n, holes) == (0, 0) {
                return nothing_after(tokens, "the `0 0` that ends the boards");
            }
            side(first)?;
            if holes > n * n {
                return Err(second.flaw(format!("a {n}×{n} board cannot have {holes} holes")));
            }
            let mut line = || {
                let token = next()?;
                let off_board = || {
                    token.flaw(format!("a hole is off the board: rows and columns count from 0 to {}", n - 1))
                };
                Some(number("a row or column", token)?)
                    .filter(|&line| line < n)
                    .map(|line| line + 1)
                    .ok_or_else(off_board)
            };
            let blocked = (0..holes).map(|_| Ok((line()?, line()?))).collect::<Result<_, Flaw>>()?;
            add(Item { n, blocked, span: first.span(), ..Item::default() })?;
        }
    })
}
