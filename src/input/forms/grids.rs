//! The forms that draw their cells: a bare grid, n and a grid, and a list of those.

use super::data::{Data, Parsed, TextPuzzle, is_small_number, nothing_after, read_list};
use super::level;
use crate::input::basics::{Fault, Fragment, MAX_PUZZLES_IN_FILE, read_side};
use crate::input::grid::{GridReader, Legend};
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
    Ok(vec![TextPuzzle::drawn(reader.finish(data.side()?)?, first)])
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
    nothing_after(lines, "the grid").map(|()| vec![TextPuzzle::drawn(grid, n)])
}

/// Several grids, each after its n, and then `0`, as in UVa 11195. Each n starts a line.
pub fn cases(data: Data<'_>) -> Parsed {
    // A long file is cut before lines that look like an n. If every piece is whole cases, reading it in one go would
    // give the same. Otherwise that is done, and finds the fault.
    let next_cut = |&at: &usize| {
        let rest = data.text.part(&data.text.text[data.text.text.ceil_char_boundary(at + PIECE_BYTES)..]);
        let is_n = |line: &Fragment<'_>| line.text.trim().parse::<u8>().is_ok_and(|n| n > 1);
        Some(rest.lines().skip(1).find(is_n)?.at - data.text.at)
    };
    let cuts: Vec<usize> = std::iter::successors(Some(0), next_cut).chain([data.text.text.len()]).collect();
    let piece = |cut: &[usize]| {
        cases_in(
            Data { text: data.text.part(&data.text.text[cut[0]..cut[1]]), ..data },
            cut[1] == data.text.text.len(),
        )
    };
    let is_shared = cuts.len() > 2 && rayon::current_thread_index().is_some();
    let pieces =
        is_shared.then(|| cuts.par_windows(2).map(piece).collect::<Result<Vec<_>, Fault>>().ok()).flatten();
    let whole = pieces.map(|pieces| pieces.into_par_iter().flatten_iter().collect::<Vec<TextPuzzle>>());
    whole.filter(|whole| whole.len() <= MAX_PUZZLES_IN_FILE).map_or_else(|| cases_in(data, true), Ok)
}

/// Only the last piece of a file ends with `0`.
fn cases_in(data: Data<'_>, is_last: bool) -> Parsed {
    let (mut lines, mut reader) = (data.lines(), GridReader::new(data.legend));
    read_list(|| {
        let line = match lines.next() {
            None if is_last => return Err(data.cut_short("the list of cases is not ended by `0`")),
            None => return Ok(None),
            Some(line) if line.text == "0" && is_last => {
                return nothing_after(&mut lines, "the `0` that ends the cases").map(|()| None);
            }
            Some(line) => line,
        };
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

/// Reads n and any cells that follow it on its line.
fn start<'a>(line: Fragment<'a>, reader: &mut GridReader) -> Result<(Fragment<'a>, usize), Fault> {
    let (n, cells) = line.first_and_rest();
    let side = read_side(n)?;
    // Failing here leaves a row such as `1 0 1` to the parsers that can say more about it.
    if side == 1 && cells.symbols().nth(1).is_some() {
        return Err(n.fault("the grid is too long: 1×1 needs 1 cell"));
    }
    reader.push(cells).map(|()| (n, side))
}
