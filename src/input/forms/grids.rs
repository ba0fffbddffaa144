//! The forms that draw their cells: a bare grid, n and a grid, and a list of those.

use super::data::{Data, Parsed, is_small_number, nothing_after, read_list};
use super::level;
use crate::input::basics::{Fault, Fragment, read_side};
use crate::input::boards::Board;
use crate::input::grid::{GridReader, Layout, Legend};
use crate::input::keys::Settings;
use std::collections::BTreeMap;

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
    read_list(next_case(data, false))
}

/// Reads some cases of a file's text again, this time with their grids.
pub fn with_grids(cases: &[Board], text: &str, settings: Settings) -> Vec<Board> {
    let at = cases[0].span.as_ref().map_or(0, |span| span.start);
    let (text, legend) = (Fragment { text: &text[at..], at }, settings.legend());
    let mut next = next_case(Data { text, legend, settings, n: None, n_at: None }, true);
    cases.iter().map(|_| next().ok().flatten().expect("this case has been read before")).collect()
}

/// Gives the cases one by one.
fn next_case(data: Data<'_>, has_grids: bool) -> impl FnMut() -> Result<Option<Board>, Fault> {
    let (mut rest, mut reader) = (data.text, GridReader::new(data.legend));
    // They are kept by their first two bytes, which hold the n.
    let mut layouts: BTreeMap<Option<&[u8; 2]>, Layout> = BTreeMap::new();
    move || {
        if let Some(layout) = layouts.get(&rest.text.as_bytes().first_chunk()).filter(|it| it.fits(rest.text))
        {
            let grid = has_grids.then(|| reader.take(rest.text, layout).into());
            let span = Some(rest.at..rest.at + 1 + usize::from(layout.side > 9));
            rest = rest.part(&rest.text[layout.model.len()..]);
            return Ok(Some(Board { n: layout.side as u64, grid, span, details: None }));
        }
        let mut lines = Data { text: rest, ..data }.lines();
        let line = lines.next().ok_or_else(|| data.cut_short("the list of cases is not ended by `0`"))?;
        if line.text == "0" {
            return nothing_after(lines, "the `0` that ends the cases").map(|()| None);
        }
        let (n, side) = start(line, &mut reader)?;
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
        // The first grid is always kept. It shows what kind of file this is, and titles are compared with it.
        let grid = (has_grids || rest.at == data.text.at).then(|| grid.into());
        rest = rest.starting_at(lines.next().unwrap_or(rest.end()));
        let text = &data.text.starting_at(n).text[..rest.at - n.at];
        layouts.extend(
            Layout::of(text, side, data.legend).map(|layout| (text.as_bytes().first_chunk(), layout)),
        );
        Ok(Some(Board { grid, ..Board::open(n)? }))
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
