//! The rows and columns of a large board that its fixed queens leave open, and which of their cells are free.

use crate::board::{Cell, Cells, MAX_SIDE, SparseCells};
use crate::puzzle::Placement;
use crate::random::Random;
use crate::rules::{Board, Rules, Spread};
use crate::search::{StopCheck, Stopped};
use fixedbitset::FixedBitSet;

/// Which cells are neither blocked nor on a diagonal of a queen.
#[derive(Clone)]
pub(super) struct FreeCells<'a> {
    side: usize,
    blocked: Option<&'a SparseCells>,
    rising: FixedBitSet,
    falling: FixedBitSet,
}

impl FreeCells<'_> {
    /// Measured time for a look at one cell.
    pub fn look_nanoseconds(&self) -> usize {
        if self.blocked.is_some() { 15 } else { 5 }
    }

    #[inline(always)]
    pub fn contains(&self, row: u32, column: u32) -> bool {
        let (row, column) = (row as usize, column as usize);
        !(self.rising.contains(row + column) | self.falling.contains(self.side + row - column))
            && self.blocked.is_none_or(|blocked| !blocked.contains((row, column)))
    }

    /// Places a queen, or lifts it.
    #[inline(always)]
    pub fn flip(&mut self, row: u32, column: u32) {
        let (row, column) = (row as usize, column as usize);
        self.rising.toggle(row + column);
        self.falling.toggle(self.side + row - column);
    }
}

pub struct OpenLines<'a> {
    /// Each row's column from 1, or 0 if it is open.
    pub(super) fixed: Vec<u32>,
    /// From 0 and in ascending order.
    pub(super) rows: Vec<u32>,
    pub(super) columns: Vec<u32>,
    pub(super) free: FreeCells<'a>,
}

impl<'a> OpenLines<'a> {
    /// `None` if two of the fixed queens attack each other.
    pub fn new(
        side: usize,
        queens: impl Iterator<Item = Cell>,
        blocked: Option<&'a SparseCells>,
    ) -> Option<Self> {
        let mut free = FreeCells {
            side,
            blocked,
            rising: FixedBitSet::with_capacity(2 * side),
            falling: FixedBitSet::with_capacity(2 * side),
        };
        let (mut fixed, mut taken, mut clash) = (vec![0; side], FixedBitSet::with_capacity(side), false);
        queens.for_each(|(row, column)| {
            clash |= (fixed[row] > 0)
                | taken.put(column)
                | free.rising.put(row + column)
                | free.falling.put(side + row - column);
            fixed[row] = column as u32 + 1;
        });
        if clash {
            return None;
        }
        // The searches need at least one open row. So lift the first queen, which can only go back to the
        // same cell.
        if !fixed.contains(&0) {
            let column = std::mem::take(&mut fixed[0]) - 1;
            taken.remove(column as usize);
            free.flip(0, column);
        }
        let (rows, columns) =
            (those(side, |row| fixed[row] == 0), those(side, |column| !taken.contains(column)));
        Some(Self { fixed, rows, columns, free })
    }

    pub fn side(&self) -> usize {
        self.fixed.len()
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The open rows and columns as a small board. There must be at most 64 of them.
    pub fn small_board(&self) -> Board {
        let mask_of = |&row: &u32| {
            self.columns
                .iter()
                .rfold(0, |mask, &column| mask << 1 | u64::from(self.free.contains(row, column)))
        };
        let usable: Cells = self.rows.iter().map(mask_of).collect();
        Board { usable, rules: Rules::Spread(Spread::new(&self.rows, &self.columns)) }
    }

    /// Whether an open row or column has no free cell.
    pub fn has_dead_line(&self, stop: &mut StopCheck<'_>) -> Result<bool, Stopped> {
        let mut has_dead = |is_free: &dyn Fn(usize, usize) -> bool| {
            // Each line starts where the last found a cell, as the cells before that tend to be taken.
            let mut start = 0;
            for line in 0..self.rows() {
                let mut crossings = (start..self.rows()).chain(0..start).enumerate();
                let Some((looks, found)) = crossings.find(|&(_, crossing)| is_free(line, crossing)) else {
                    return Ok(true);
                };
                stop.poll((looks + 1) * self.free.look_nanoseconds())?;
                start = found;
            }
            Ok(false)
        };
        let is_free = |row: usize, column: usize| self.free.contains(self.rows[row], self.columns[column]);
        Ok(has_dead(&is_free)? || has_dead(&|column, row| is_free(row, column))?)
    }

    /// The whole solution, given each open row's column from 0.
    pub(super) fn completed(&self, open_columns: impl Iterator<Item = u32>) -> Placement {
        let mut columns: Vec<u64> = self.fixed.iter().copied().map(u64::from).collect();
        for (&row, column) in self.rows.iter().zip(open_columns) {
            columns[row as usize] = u64::from(column) + 1;
        }
        Placement { colours: vec![columns] }
    }

    /// The board on which all the queens of this solution are fixed, except for 64 random ones.
    pub(super) fn some_lifted(&self, open_columns: &[u32], random: &mut Random) -> Self {
        let mut columns = self.completed(open_columns.iter().copied()).colours.remove(0);
        let mut lifted = 0;
        while lifted < MAX_SIDE {
            let row = self.rows[random.below(self.rows())];
            lifted += usize::from(std::mem::take(&mut columns[row as usize]) > 0);
        }
        let queens = columns.iter().enumerate().filter(|(_, column)| **column > 0);
        Self::new(columns.len(), queens.map(|(row, &column)| (row, column as usize - 1)), self.free.blocked)
            .expect("the queens of a solution do not attack each other")
    }
}

/// The numbers below `bound` that are wanted. The loop has no branch, as it could not be predicted.
fn those(bound: usize, is_wanted: impl Fn(usize) -> bool) -> Vec<u32> {
    let (mut numbers, mut count) = (vec![0; bound], 0);
    for number in 0..bound {
        numbers[count] = number as u32;
        count += usize::from(is_wanted(number));
    }
    numbers.truncate(count);
    numbers
}
