//! The forms that draw their cells: a bare grid, n and a grid, and a list of those.

use super::data::{Data, Parsed, is_small_number, nothing_after, read_list};
use super::level;
use crate::input::basics::{Fault, Fragment, MAX_PUZZLES_IN_FILE, read_side};
use crate::input::boards::Board;

use crate::input::grid::{Grid, GridReader, Legend};
use crate::input::keys::Settings;
use rayon::prelude::*;

/// About so much of a list of cases is read by one thread at a time.
const PIECE_BYTES: usize = 1 << 20;

/// A square of cells, as in CSES 1624. Each line is a row, unless the header gives n.
pub fn bare(data: Data<'_>) -> Parsed {
    // `format: grid` covers regions too.
    if data.legend == Legend::Regions {
        return level::parse(data);
    }
    let (first, mut reader) = (data.first_line(), GridReader::new(data.legend));
    let is_size = |letter: char| "-23456789".contains(letter) && !data.legend.knows(letter);
    // A fault with no place leaves `-8`, `8.5` or `65` to the parsers that can say more about it.
    if first.text.starts_with(is_size) && first.text.trim_start_matches('-').starts_with(char::is_numeric) {
        return Err(Fault::new("the data starts with a size"));
    }
    data.lines().try_for_each(|line| reader.push(line))?;
    Ok(vec![Board::drawn(reader.finish(data.side()?)?, first)])
}

/// n, and then its cells on any number of lines, as in Lanqiao's 2n-queens.
pub fn sized(data: Data<'_>) -> Parsed {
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
    nothing_after(lines, "the grid").map(|()| vec![Board::drawn(grid, n)])
}

/// Several grids, each after its n, and then `0`, as in UVa 11195. Each n starts a line.
pub fn cases(data: Data<'_>) -> Parsed {
    // A long file is cut before lines that look like an n. If every piece is whole cases, reading it in one go would
    // give the same. Otherwise that is done, and finds the fault.
    let (mut rest, mut pieces) = (data.text, Vec::new());
    let is_n = |line: &Fragment<'_>| line.text.trim().parse::<u8>().is_ok_and(|n| n > 1);
    while let Some(n) =
        rest.part(&rest.text[rest.text.ceil_char_boundary(PIECE_BYTES)..]).lines().skip(1).find(is_n)
    {
        pieces.push((Data { text: rest.part(&rest.text[..n.at - rest.at]), ..data }, false));
        rest = rest.starting_at(n);
    }
    if pieces.is_empty() || rayon::current_thread_index().is_none() || rayon::current_num_threads() == 1 {
        return read_list(next_case(data, true, false));
    }
    pieces.push((Data { text: rest, ..data }, true));
    let read: Result<Vec<_>, Fault> =
        pieces.into_par_iter().map(|(piece, is_last)| read_list(next_case(piece, is_last, false))).collect();
    match read.map(|pieces| Vec::from_par_iter(pieces.into_par_iter().flatten_iter())) {
        Ok(whole) if whole.len() <= MAX_PUZZLES_IN_FILE => Ok(whole),
        _ => read_list(next_case(data, true, false)),
    }
}

/// Reads some cases of a file's text again, this time with their grids.
pub fn with_grids(cases: &[Board], text: &str, settings: Settings) -> Vec<Board> {
    let at = cases[0].span.as_ref().map_or(0, |span| span.start);
    let (text, legend) = (Fragment { text: &text[at..], at }, settings.legend());
    let mut next = next_case(Data { text, legend, settings, n: None, n_at: None }, false, true);
    cases.iter().map(|_| next().ok().flatten().expect("this case has been read before")).collect()
}

/// Gives the cases one by one. Only the last piece of a file ends with `0`.
fn next_case(data: Data<'_>, is_last: bool, has_grids: bool) -> impl FnMut() -> Result<Option<Board>, Fault> {
    let (mut lines, mut reader) = (data.lines(), GridReader::new(data.legend));
    // Levels are read line by line, and keep their grids, since titles and comments are compared with those.
    let is_level = data.legend == Legend::Regions;
    move || {
        let line = match lines.next() {
            None if is_last => return Err(data.cut_short("the list of cases is not ended by `0`")),
            None => return Ok(None),
            Some(line) if line.text == "0" && is_last => {
                return nothing_after(&mut lines, "the `0` that ends the cases").map(|()| None);
            }
            Some(line) => line,
        };
        let (n, side) = start(line, &mut reader)?;
        let after = data.text.starting_at(n.end()).text;
        let below = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n")).filter(|_| !is_level);
        let case =
            |grid: Option<Box<Grid>>| Board { n: side as u64, grid, span: Some(n.span()), details: None };
        if let Some(rest) = below.and_then(|below| reader.take_square(data.text.part(below), side)) {
            lines = Data { text: rest, ..data }.lines();
            return Ok(Some(case(has_grids.then(|| reader.grid(side, true).into()))));
        }
        let mut is_below_row = false;
        while reader.cells < side * side {
            // A lone number below whole rows is the next n or the end, and never a missing cell.
            let is_next_case = |line: &Fragment<'_>| side > 2 && is_below_row && is_small_number(*line);
            let Some(row) = lines.next().filter(|line| !is_next_case(line)) else { break };
            let before = reader.cells;
            reader.push(row)?;
            is_below_row = reader.cells > before + 1;
        }
        let grid = reader.finish(Some(side)).map_err(|fault| fault.or_at(n.span()))?;
        Ok(Some(case((has_grids || is_level).then(|| grid.into()))))
    }
}

/// Reads n and any cells that follow it on its line.
fn start<'a>(line: Fragment<'a>, reader: &mut GridReader<'a>) -> Result<(Fragment<'a>, usize), Fault> {
    let (n, cells) = line.first_and_rest();
    let side = read_side(n)?;
    // Failing here leaves a row such as `1 0 1` to the parsers that can say more about it.
    if side == 1 && cells.symbols().nth(1).is_some() {
        return Err(n.fault("the grid is too long: 1×1 needs 1 cell"));
    }
    reader.push(cells).map(|()| (n, side))
}
