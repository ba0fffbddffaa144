//! The top of the core's search tree, one node at a time: what is cut into units, and sampled for an estimate.

use crate::board::{Cell, Symmetry, ones};
use crate::rules::Reach;

/// A partial placement.
#[derive(Clone)]
pub struct Partial {
    /// Each row's free cells. A row that has its queen has none.
    pub free: Vec<u64>,
    /// How many queens are still to be placed.
    pub queens: usize,
    /// How many solutions each one below this node stands for.
    pub weight: u64,
    /// Rows and columns that still need a queen, although others may stay empty. They are the edges of a frame.
    pub needed_rows: u64,
    pub needed_columns: u64,
    pub next: Next,
}

/// How a node is split into its children.
#[derive(Clone)]
pub enum Next {
    /// By the smallest rectangle that holds all the queens.
    Frames,
    /// By the queens on sets of cells that this group maps to themselves, within a frame of this height and width.
    Orbits(Vec<Symmetry>, [usize; 2]),
    /// By the next queen.
    Queen,
}

impl Partial {
    pub fn new(free: &[u64], queens: usize) -> Self {
        Self { free: free.to_vec(), queens, weight: 1, needed_rows: 0, needed_columns: 0, next: Next::Queen }
    }

    pub fn is_free(&self, (row, column): Cell) -> bool {
        self.free[row] >> column & 1 == 1
    }

    /// `reaches` is by the two rows.
    pub fn with_queen(&self, (row, column): Cell, reaches: &[Vec<Reach>]) -> Self {
        let mut free: Vec<u64> =
            self.free.iter().zip(&reaches[row]).map(|(free, reach)| free & !reach.of(1 << column)).collect();
        free[row] = 0;
        let (needed_rows, needed_columns) =
            (self.needed_rows & !(1 << row), self.needed_columns & !(1 << column));
        Self {
            free,
            queens: self.queens - 1,
            weight: self.weight,
            needed_rows,
            needed_columns,
            next: Next::Queen,
        }
    }

    /// False if too few rows or columns have a free cell, or one that is needed has none.
    pub fn is_alive(&self) -> bool {
        let rows = self.free.iter().rev().fold(0, |rows, &free| rows << 1 | u64::from(free != 0));
        let columns = self.free.iter().fold(0, |columns, free| columns | free);
        [(rows, self.needed_rows), (columns, self.needed_columns)].iter().all(|&(open, needed)| {
            needed & !open == 0 && (needed.count_ones()..=open.count_ones()).contains(&(self.queens as u32))
        })
    }

    /// The free cells of a row or column that needs a queen, if there is such a line.
    pub fn needed_line(&self) -> Option<Vec<Cell>> {
        let of_row = |row: usize| ones(self.free[row]).map(|column| (row, column)).collect();
        let of_column = |column: usize| {
            (0..self.free.len()).map(|row| (row, column)).filter(|&cell| self.is_free(cell)).collect()
        };
        ones(self.needed_rows).next().map(of_row).or_else(|| ones(self.needed_columns).next().map(of_column))
    }
}
