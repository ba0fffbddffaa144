//! A set of cells for large boards, in memory that does not grow with the board's area.

use super::Cell;

/// A sorted list of cells, which may be of a board of any size.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct SparseCells {
    /// From 0, in reading order, and each once.
    cells: Vec<(u32, u32)>,
    /// The cell that needs the widest board, counted from 1. A cell in row or column 0 is further than any other.
    pub furthest: (u64, u64),
    /// A cell that was listed twice.
    pub repeated: Option<Cell>,
}

/// From rows and columns that count from 1. Use the set only after checking that `furthest` is on the board.
impl FromIterator<(u64, u64)> for SparseCells {
    fn from_iter<Listed: IntoIterator<Item = (u64, u64)>>(listed: Listed) -> Self {
        let (mut furthest, mut reach) = ((1, 1), 0);
        let from_zero = |cell: (u64, u64)| {
            let (row, column) = (cell.0.wrapping_sub(1), cell.1.wrapping_sub(1));
            if row.max(column) > reach {
                (furthest, reach) = (cell, row.max(column));
            }
            (row as u32, column as u32)
        };
        let mut cells: Vec<(u32, u32)> = listed.into_iter().map(from_zero).collect();
        cells.sort_unstable();
        let repeated = cells.array_windows().find(|[first, second]| first == second);
        let repeated = repeated.map(|&[(row, column), _]| (row as usize, column as usize));
        cells.dedup();
        Self { cells, furthest, repeated }
    }
}

impl SparseCells {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn contains(&self, (row, column): Cell) -> bool {
        self.cells.binary_search(&(row as u32, column as u32)).is_ok()
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().map(|&(row, column)| (row as usize, column as usize))
    }
}
