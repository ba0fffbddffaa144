//! Checks that the lines of a grid make a square.

use crate::input::basics::{Fault, Fragment};

/// One line of a grid, and how many cells it has.
pub type GridLine<'a> = (Fragment<'a>, usize);

/// The grid's side. Where that is `given`, the cells may lie on any number of lines; otherwise each
/// line is a row.
pub fn square_side(lines: &[GridLine<'_>], given: Option<usize>) -> Result<usize, Fault> {
    let side = given.or_else(|| commonest_width(lines)).ok_or_else(|| Fault::new("the grid is empty"))?;
    let (cells, needed) = (lines.iter().map(|line| line.1).sum::<usize>(), side * side);
    let length = if cells < needed { "short" } else { "long" };

    let must_be_rows =
        || given.is_none() || is_drawn_in_rows(lines, side) && (cells != needed || hides_damage(lines, side));
    let odd_row = (1..).zip(lines).find(|(_, line)| line.1 != side);
    if let Some((number, (line, width))) = odd_row.filter(|_| must_be_rows()) {
        let cause = format!("row {number} has {width} cells; the others have {side}");
        let fault = line.trimmed().fault(cause);
        return Err(if cells == needed { fault } else { fault.hint(format!("the grid is too {length}")) });
    }
    if cells != needed {
        let cause =
            format!("the grid is too {length}: it has {cells} cells, and {side}×{side} needs {needed}");
        return Err(Fault::new(cause).or_at(lines.last().map(|(line, _)| line.trimmed().span())));
    }
    Ok(side)
}

fn commonest_width(lines: &[GridLine<'_>]) -> Option<usize> {
    let mut widths: Vec<usize> = lines.iter().map(|line| line.1).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(usize::eq);
    runs.max_by_key(|run| (run.len(), run[0] == lines.len())).map(|run| run[0])
}

/// Whether most lines are whole rows, as opposed to cells that were wrapped at any width.
fn is_drawn_in_rows(lines: &[GridLine<'_>], side: usize) -> bool {
    2 * lines.iter().filter(|line| line.1 == side).count() >= lines.len()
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
fn hides_damage(lines: &[GridLine<'_>], side: usize) -> bool {
    let mut column = 0;
    let runs_into_next_row = |&(_, cells): &GridLine<'_>| {
        let (start, end) = (column, column + cells);
        column = end % side;
        let is_whole_rows = start == 0 && column == 0;
        end > side && !is_whole_rows
    };
    lines.iter().any(runs_into_next_row) || lines.last().is_some_and(|(line, _)| line.trimmed().text == "0")
}
