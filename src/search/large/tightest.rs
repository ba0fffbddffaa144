//! A complete search of any number of open rows, which branches on the line with the fewest free cells.
//!
//! It is for boards on which most queens are forced, one after another, as the local search would have to
//! guess them all at once. It keeps only each line's number of free cells, so a move costs as many looks
//! as there are rows.

use super::open::{FreeCells, OpenLines};
use crate::search::finding::Quota;
use crate::search::{StopCheck, Stopped};

/// Lines are numbered by their place among the open ones: first the rows, and then the columns.
struct Search<'a, 'b> {
    open: &'a OpenLines<'b>,
    free: FreeCells<'b>,
    /// By column of the board: its line, if it is open.
    line_of_column: Vec<Option<u32>>,
    free_cells: Vec<i32>,
    is_filled: Vec<bool>,
    /// By open row.
    columns: Vec<u32>,
}

/// Adds the ways to complete the board to `quota`.
pub fn find(open: &OpenLines<'_>, quota: &mut Quota<'_>, stop: &mut StopCheck<'_>) -> Result<(), Stopped> {
    let (mut search, rows) = (Search::new(open, stop)?, open.rows());
    // Each queen as the line that was branched on, and the line that crosses it there.
    let mut placed: Vec<(usize, usize)> = Vec::new();
    loop {
        let unfilled = (0..2 * rows).filter(|&line| !search.is_filled[line]);
        let mut next = match unfilled.min_by_key(|&line| search.free_cells[line]) {
            Some(line) => search.next_cell(line, 0),
            None => {
                quota.show_and_add(&|| open.completed(search.columns.iter().copied()))?;
                None
            }
        };
        let cell = loop {
            stop.poll(4 * rows * open.free.look_nanoseconds())?;
            if let Some(cell) = next {
                break cell;
            }
            let Some(last) = placed.pop() else { return Ok(()) };
            search.flip(last);
            next = search.next_cell(last.0, last.1 + 1);
        };
        search.flip(cell);
        placed.push(cell);
    }
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(open: &'a OpenLines<'b>, stop: &mut StopCheck<'_>) -> Result<Self, Stopped> {
        let rows = open.rows();
        let mut free_cells = vec![0; 2 * rows];
        for (line, &row) in open.rows.iter().enumerate() {
            stop.poll(rows * open.free.look_nanoseconds())?;
            for (crossing, &column) in (rows..).zip(&open.columns) {
                let is_free = i32::from(open.free.contains(row, column));
                free_cells[line] += is_free;
                free_cells[crossing] += is_free;
            }
        }
        let mut line_of_column = vec![None; open.side()];
        for (line, &column) in (rows as u32..).zip(&open.columns) {
            line_of_column[column as usize] = Some(line);
        }
        let (is_filled, columns) = (vec![false; 2 * rows], vec![0; rows]);
        Ok(Self { open, free: open.free.clone(), line_of_column, free_cells, is_filled, columns })
    }

    fn is_free(&self, row: usize, column: usize) -> bool {
        !self.is_filled[row]
            && !self.is_filled[column]
            && self.free.contains(self.open.rows[row], self.open.columns[column - self.open.rows()])
    }

    /// The line's first free cell on a line from `first` on.
    fn next_cell(&self, line: usize, first: usize) -> Option<(usize, usize)> {
        let rows = self.open.rows();
        let crossings = if line < rows { first.max(rows)..2 * rows } else { first..rows };
        crossings
            .map(|other| (line, other))
            .find(|&(line, other)| self.is_free(line.min(other), line.max(other)))
    }

    /// Places a queen, or lifts the last one. In both cases the cells that it attacks are counted while it is
    /// off the board.
    fn flip(&mut self, (line, other): (usize, usize)) {
        let (row, column) = (line.min(other), line.max(other));
        let (open, is_lifted) = (self.open, self.is_filled[row]);
        let (board_row, board_column) = (open.rows[row], open.columns[column - open.rows()]);
        let turn_over = |search: &mut Self| {
            search.free.flip(board_row, board_column);
            (search.is_filled[row], search.is_filled[column]) = (!is_lifted, !is_lifted);
        };
        if is_lifted {
            turn_over(self);
        }
        for other_row in (0..open.rows()).filter(|&other_row| other_row != row) {
            let down = open.rows[other_row].abs_diff(board_row);
            for reached in [board_column.wrapping_sub(down), board_column, board_column + down] {
                if let Some(&Some(other_column)) = self.line_of_column.get(reached as usize) {
                    self.count(other_row, other_column as usize, is_lifted);
                }
            }
        }
        (open.rows()..2 * open.rows()).for_each(|other_column| self.count(row, other_column, is_lifted));
        if !is_lifted {
            turn_over(self);
            self.columns[row] = board_column;
        }
    }

    fn count(&mut self, row: usize, column: usize, is_gained: bool) {
        if self.is_free(row, column) {
            self.free_cells[row] += if is_gained { 1 } else { -1 };
            self.free_cells[column] += if is_gained { 1 } else { -1 };
        }
    }
}
