//! A grid from a spreadsheet, in which an empty field is a free cell.
//!
//! ```text
//! 4,,,,
//! ,,x,,
//! ,,,,
//! Q,,,,
//! ,,,,
//! ```
//!
//! The other forms ignore empty fields. That is right only where those fields are a margin.

use super::data::{Data, Reading, is_small_number};
use super::form::Form;
use crate::input::basics::{Fault, Fragment, checked_side, read_side};
use crate::input::boards::Board;
use crate::input::comments::without_comment;
use crate::input::grid::{Grid, GridReader, Legend, MOST_CELLS, Meaning};
use std::collections::BTreeSet;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
const EMPTY_FIELDS: &str = "an empty field is a free cell; with n above the rows, those past n are padding";
const ONLY_FREE_MARKS: &str = "the only marks in this sheet are free cells, as its empty fields are";
const NAME_THE_MARKS: &str =
    "if they are queens, name their symbol with `queen`; if they are blocked, write `x`";

/// A field that is not empty, with its row and column.
type Mark<'a> = (usize, usize, Fragment<'a>);

struct Sheet<'a> {
    /// The number of fields in each row below n.
    widths: Vec<usize>,
    marks: Vec<Mark<'a>>,
    /// How many of the marks are free cells.
    free_marks: usize,
}

/// Chooses between the sheet that the data may be, and `plain`, which the other forms made of it.
pub fn reconsider(data: Data<'_>, plain: Reading) -> Reading {
    let form = plain.as_ref().ok().map(|(form, _)| *form);
    let may_be_sheet = form.is_none_or(|form| [Form::GRID, Form::SIZE, Form::SIZES].contains(&form))
        && data.settings.form.is_none_or(|form| form == Form::GRID)
        && data.legend != Legend::Regions;
    let first = data.first_line();
    let has_n = is_small_number(first) && (first.text.len() > 1 || !data.legend.knows_all(first.text));
    let given = if has_n { read_side(first).map(Some) } else { data.side() };
    // If n is given and all n² cells are written out, any empty field is padding.
    if !may_be_sheet || form == Some(Form::GRID) && given != Ok(None) {
        return plain;
    }
    let Some(sheet) = fields(data, has_n.then_some(first.at)) else { return plain };
    let (marks, free_marks) = (&sheet.marks, sheet.free_marks);
    let is_margin = fill_a_rectangle(marks) && (free_marks > 0 || marks.is_empty());
    match (given.and_then(|given| read(data, &sheet, given)), plain) {
        (_, plain @ Ok(_)) if form == Some(Form::GRID) && is_margin => plain,
        (Ok(grid), _) if (1..=grid.side()).contains(&free_marks) && free_marks == marks.len() => {
            Err(first.fault(ONLY_FREE_MARKS).hint(NAME_THE_MARKS))
        }
        (Ok(grid), _) => Ok((Form::GRID, vec![Board::drawn(grid, first)])),
        (Err(_), plain) if is_margin || form.is_some_and(|form| form != Form::GRID) => plain,
        (Err(fault), _) => Err(fault.hint(EMPTY_FIELDS)),
    }
}

/// `None` unless the data is a sheet with empty fields.
fn fields(data: Data<'_>, n_at: Option<usize>) -> Option<Sheet<'_>> {
    let is_row = |line: &Fragment<'_>| match line.trimmed().text {
        _ if Some(line.at) <= n_at => false,
        "" => line.text.contains(DELIMITERS),
        _ => !without_comment(*line, data.legend).text.is_empty(),
    };
    let rows = data.text.lines().filter(is_row);
    let is_used =
        |mark: char| data.text.text.contains(mark) && rows.clone().any(|row| row.text.contains(mark));
    let delimiter = DELIMITERS.into_iter().find(|&mark| is_used(mark))?;
    let (mut widths, mut marks, mut free_marks) = (Vec::new(), Vec::new(), 0);
    let is_free = |symbol: char| data.legend.meaning(symbol) == Some(Meaning::Free);
    for (row, line) in rows.enumerate() {
        let fields = line.before("//").text.split(delimiter).map(|field| line.part(field).trimmed());
        widths.push(fields.clone().count());
        for (column, field) in fields.enumerate().filter(|(_, field)| !field.text.is_empty()) {
            if field.symbols().nth(1).is_some() || marks.len() > MOST_CELLS {
                return None;
            }
            marks.push((row, column, field));
            free_marks += usize::from(field.text.starts_with(is_free));
        }
    }
    (widths.iter().sum::<usize>() > marks.len()).then_some(Sheet { widths, marks, free_marks })
}

/// Whether every row that has marks has them in the same stretch of columns.
fn fill_a_rectangle(marks: &[Mark<'_>]) -> bool {
    let columns: BTreeSet<usize> = marks.iter().map(|mark| mark.1).collect();
    let has_gap =
        columns.first().zip(columns.last()).is_some_and(|(first, last)| last - first >= columns.len());
    !has_gap && marks.chunk_by(|first, second| first.0 == second.0).all(|row| row.len() == columns.len())
}

/// If the side is `given`, empty fields past it are padding. Otherwise the sheet must be a square.
fn read(data: Data<'_>, sheet: &Sheet<'_>, given: Option<usize>) -> Result<Grid, Fault> {
    let Sheet { widths, marks, free_marks } = sheet;
    let side = given.map_or_else(|| checked_side(widths.len() as u64), Ok)?;
    // Where free cells are written out, a row that is shorter than the first has lost one.
    let least = if *free_marks > 0 && given.is_some() { widths[0].max(side) } else { side };
    let is_odd = |&width: &usize| width < least || given.is_none() && width > side;
    if let Some((row, width)) = (1..=side).zip(widths).find(|(_, width)| is_odd(width)) {
        let cause = format!("row {row} has {width} fields, but this {side}×{side} sheet needs {least}");
        return Err(data.first_line().fault(cause));
    }
    let free = data.settings.free.unwrap_or('.').to_string();
    let mut cells = vec![Fragment { text: &free, at: data.first_line().at }; side * side.min(widths.len())];
    for &(row, column, field) in marks {
        let cell = cells.get_mut(row * side + column).filter(|_| column < side);
        *cell.ok_or_else(|| field.fault(format!("this cell is outside the {side}×{side} board")))? = field;
    }
    let mut reader = GridReader::new(data.legend);
    cells.into_iter().try_for_each(|cell| reader.push(cell))?;
    let mut grid = reader.finish(Some(side))?;
    // The symbol that was filled in for the empty fields says nothing about the variant.
    if let Grid::Cells { has_zero_or_one, .. } = &mut grid {
        *has_zero_or_one = marks.iter().any(|mark| ["0", "1"].contains(&mark.2.text));
    }
    Ok(grid)
}
