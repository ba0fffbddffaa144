//! Checks that the lines of a grid make a square.

use crate::input::basics::{Fault, Fragment};
use std::ops::Range;

/// One line of a grid.
pub struct GridLine {
    span: Range<usize>,
    cells: usize,
    /// The line is `0` alone, which also ends a list of cases.
    is_zero: bool,
}

impl GridLine {
    /// `None` if the line has no cells.
    #[inline]
    pub fn of(line: Fragment<'_>, cells: usize) -> Option<Self> {
        (cells > 0).then(|| line.trimmed()).map(|line| Self {
            span: line.span(),
            cells,
            is_zero: line.text == "0",
        })
    }
}

/// The grid's side. Where that is `given`, the cells may lie on any number of lines; otherwise each
/// line is a row.
pub fn square_side(lines: &[GridLine], given: Option<usize>) -> Result<usize, Fault> {
    let side = given.or_else(|| commonest_width(lines)).ok_or_else(|| Fault::new("the grid is empty"))?;
    let (cells, needed) = (lines.iter().map(|line| line.cells).sum::<usize>(), side * side);
    let length = if cells < needed { "short" } else { "long" };

    let must_be_rows =
        || given.is_none() || is_drawn_in_rows(lines, side) && (cells != needed || hides_damage(lines, side));
    let odd_row = (1..).zip(lines).find(|(_, line)| line.cells != side);
    if let Some((number, line)) = odd_row.filter(|_| must_be_rows()) {
        let cause = format!("row {number} has {} cells; the others have {side}", line.cells);
        let fault = Fault::new(cause).or_at(line.span.clone());
        return Err(if cells == needed { fault } else { fault.hint(format!("the grid is too {length}")) });
    }
    if cells != needed {
        let cause =
            format!("the grid is too {length}: it has {cells} cells, and {side}×{side} needs {needed}");
        return Err(Fault::new(cause).or_at(lines.last().map(|line| line.span.clone())));
    }
    Ok(side)
}

fn commonest_width(lines: &[GridLine]) -> Option<usize> {
    let mut widths: Vec<usize> = lines.iter().map(|line| line.cells).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(usize::eq);
    runs.max_by_key(|run| (run.len(), run[0] == lines.len())).map(|run| run[0])
}

/// Whether most lines are whole rows, as opposed to cells that were wrapped at any width.
fn is_drawn_in_rows(lines: &[GridLine], side: usize) -> bool {
    2 * lines.iter().filter(|line| line.cells == side).count() >= lines.len()
}

/// The total can come right by accident: a row gains the cell that another lost, or the `0` that
/// ends a list of cases makes up for a lost cell.
///
/// ```text
/// 11111      1111
/// 111        111
/// 1111       1111
/// 1111       1111
///            0
/// ```
fn hides_damage(lines: &[GridLine], side: usize) -> bool {
    let mut column = 0;
    let runs_into_next_row = |line: &GridLine| {
        let (start, end) = (column, column + line.cells);
        column = end % side;
        let is_whole_rows = start == 0 && column == 0;
        end > side && !is_whole_rows
    };
    lines.iter().any(runs_into_next_row) || lines.last().is_some_and(|line| line.is_zero)
}
