//! A lattice: the cells whose row has one given parity and whose column has another. It is a grid
//! of its own, on which queens attack each other just as they do on the board.

use super::shares::{LineSet, lines_of_parity};
use crate::board::{Cell, Cells, low_bits, ones};
use crate::search::placements::{GridColumn, MAX_GRID_SIDE};

#[derive(Clone)]
pub struct Lattice {
    side: usize,
    row_parity: usize,
    column_parity: usize,
    /// For each column.
    pub usable_rows: Vec<u16>,
    /// How many of its cells are the only usable one in their row of the board.
    pub fixed_queens: usize,
    /// The fraction of usable cells, on the other rows and columns that have any.
    pub density: f64,
}

/// The sets of rows that a unit counts, in one lattice. Placements on one set are a *group*.
pub struct RowGroups {
    /// For each set of the lattice's rows, its group, or `u16::MAX` if the unit does not count it.
    pub group_of: Vec<u16>,
    /// For each group, its set of rows.
    pub sets: Vec<u16>,
    /// Rows that are in all of the sets, and rows that are in any.
    pub required: u16,
    pub allowed: u16,
}

impl Lattice {
    pub fn new(usable: &Cells, row_parity: usize, column_parity: usize) -> Self {
        let side = usable.side();
        let (rows, columns) = (lines_of_parity(side, row_parity), lines_of_parity(side, column_parity));
        let board_row = |row: usize| usable.rows()[2 * row + row_parity];
        let usable_rows = |column: usize| -> u16 {
            let is_usable = |&row: &usize| board_row(row) >> (2 * column + column_parity) & 1 == 1;
            (0..rows).filter(is_usable).map(|row| 1 << row).sum()
        };
        let usable_rows: Vec<u16> = (0..columns).map(usable_rows).collect();

        let live_rows = usable_rows.iter().fold(0, |any, rows| any | rows);
        let is_fixed = |&row: &usize| board_row(row).is_power_of_two();
        let fixed_rows: u16 = ones(live_rows.into()).filter(is_fixed).map(|row| 1 << row).sum();
        let loose_cells = || usable_rows.iter().map(|rows| (rows & !fixed_rows).count_ones());
        let area =
            (live_rows & !fixed_rows).count_ones() * loose_cells().filter(|&cells| cells > 0).count() as u32;
        let density = f64::from(loose_cells().sum::<u32>()) / f64::from(area.max(1));
        let fixed_queens = fixed_rows.count_ones() as usize;
        Self { side, row_parity, column_parity, usable_rows, fixed_queens, density }
    }

    pub fn rows(&self) -> usize {
        lines_of_parity(self.side, self.row_parity)
    }

    /// The board's cell for the lattice's own row and column.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        (2 * row + self.row_parity, 2 * column + self.column_parity)
    }

    /// The diagonals of one colour are numbered below this.
    pub fn diagonal_numbers(&self) -> usize {
        2 * self.side
    }

    /// The numbers of a cell's two diagonals, which the other lattice of its colour gives them too.
    #[inline(always)]
    pub fn diagonals(&self, row: usize, column: usize) -> [usize; 2] {
        let (row, column) = self.cell(row, column);
        [(row + column) / 2, self.side + (row + self.side - 1 - column) / 2]
    }

    /// The rows of a column that are on the two diagonals of a cell in the colour's other lattice.
    #[inline(always)]
    pub fn rows_attacked(&self, column: usize, (queen_row, queen_column): Cell) -> [Option<usize>; 2] {
        let distance = self.cell(0, column).1.abs_diff(queen_column);
        let below = Some(queen_row + distance).filter(|&row| row < self.side);
        [queen_row.checked_sub(distance), below].map(|row| row.map(|row| row / 2))
    }

    /// Which of `all` lines are this lattice's, when white takes `white`.
    fn own(&self, white: LineSet, all: usize) -> u16 {
        let is_white = self.row_parity == self.column_parity;
        if is_white { white.lines } else { !white.lines & low_bits(all) as u16 }
    }

    /// Its columns when white takes `white`, from the middle of the board outward: a queen in the
    /// middle attacks the most.
    pub fn positions(&self, white: LineSet) -> Vec<usize> {
        let mut positions: Vec<usize> = ones(self.own(white, self.usable_rows.len()).into()).collect();
        positions.sort_by_key(|&position| (2 * self.cell(0, position).1 + 1).abs_diff(self.side));
        positions
    }

    /// `mark` gets the row.
    pub fn column(&self, position: usize, rows: &RowGroups, mark: impl Fn(usize) -> u64) -> GridColumn {
        let mut marks = [0; MAX_GRID_SIDE];
        (0..self.rows()).for_each(|row| marks[row] = mark(row));
        GridColumn { position, usable_rows: self.usable_rows[position] & rows.allowed, marks }
    }

    /// Its columns, for keys that have a bit for each diagonal.
    pub fn columns_marked_by_diagonals(&self, white: LineSet, rows: &RowGroups) -> Vec<GridColumn> {
        let mark =
            |row: usize, position: usize| self.diagonals(row, position).iter().map(|bit| 1 << bit).sum();
        let column = |position: usize| self.column(position, rows, |row| mark(row, position));
        self.positions(white).into_iter().map(column).collect()
    }

    /// A group for each of these sets of white rows, in their order.
    pub fn row_groups(&self, white_sets: &[LineSet]) -> RowGroups {
        let sets: Vec<u16> = white_sets.iter().map(|&white| self.own(white, self.rows())).collect();
        let mut group_of = vec![u16::MAX; 1 << self.rows()];
        (0..).zip(&sets).for_each(|(group, &set)| group_of[usize::from(set)] = group);
        let required = sets.iter().fold(u16::MAX, |all, set| all & set);
        let allowed = sets.iter().fold(0, |any, set| any | set);
        RowGroups { group_of, sets, required, allowed }
    }
}
