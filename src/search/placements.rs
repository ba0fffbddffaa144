//! Lists the ways to put one queen on each of some columns of a grid of up to 16 by 16 cells, and
//! groups them by the rows that they use. The join's grids are quadrants of the board, and the colour
//! split's are its lattices.
//!
//! A placement is kept only as a key: the union of the marks that the caller gave its cells.

use super::backend::{MAX_LANES, Word};
use super::{StopCheck, Stopped};
use crate::board::ones;

/// A set of a grid's rows fits 16 bits.
pub const MAX_GRID_SIDE: usize = 16;

/// A column that needs a queen.
#[derive(Clone, Copy)]
pub struct GridColumn {
    /// Its place in the grid, from 0.
    pub position: usize,
    pub usable_rows: u16,
    /// For each row, what a queen there adds to the key.
    pub marks: [u64; MAX_GRID_SIDE],
}

impl GridColumn {
    /// The same column without the cells that a queen in another column attacks.
    pub fn avoiding(self, row: usize, position: usize) -> Self {
        let (queen, distance) = (1_u32 << row, position.abs_diff(self.position));
        let attacked = queen | queen << distance | queen >> distance;
        Self { usable_rows: self.usable_rows & !attacked as u16, ..self }
    }
}

/// The queens placed so far. Shifting either set of diagonals by a column's position gives the rows
/// that they attack there.
#[derive(Clone, Copy, Default)]
struct PartialPlacement {
    rows: u16,
    rising_diagonals: u32,
    falling_diagonals: u32,
    key: u64,
}

impl PartialPlacement {
    /// The rows of `column` for the next queen. If the later columns are too few for the required rows
    /// that are still missing, she must take one of those.
    #[inline(always)]
    fn free_rows(self, column: &GridColumn, required_rows: u16, later_columns: usize) -> u16 {
        let (from_left, from_right) = (column.position, MAX_GRID_SIDE - 1 - column.position);
        let attacked = self.rising_diagonals >> from_left | self.falling_diagonals >> from_right;
        let (free, missing) =
            (column.usable_rows & !self.rows & !attacked as u16, required_rows & !self.rows);
        if missing != 0 && missing.count_ones() as usize > later_columns { free & missing } else { free }
    }

    #[inline(always)]
    fn with_queen(self, row: usize, column: &GridColumn) -> Self {
        let (from_left, from_right) = (column.position, MAX_GRID_SIDE - 1 - column.position);
        Self {
            rows: self.rows | 1 << row,
            rising_diagonals: self.rising_diagonals | 1 << (row + from_left),
            falling_diagonals: self.falling_diagonals | 1 << (row + from_right),
            key: self.key | column.marks[row],
        }
    }
}

/// Placements in the order that they were found, each with its set of rows.
#[derive(Default)]
pub struct Unsorted<K: Word> {
    found: Vec<(u16, K)>,
}

impl<K: Word> Unsorted<K> {
    /// Adds every placement on `columns` that uses all of `required_rows`. The columns may come in any
    /// order, and are filled in that order.
    pub fn list(
        &mut self,
        columns: &[GridColumn],
        required_rows: u16,
        stop: &mut StopCheck<'_>,
    ) -> Result<(), Stopped> {
        if required_rows.count_ones() as usize > columns.len() {
            return Ok(());
        }
        let Some((first, later)) = columns.split_first() else {
            self.found.push((0, K::ZERO));
            return Ok(());
        };
        self.extend(PartialPlacement::default(), first, later, required_rows, stop)
    }

    fn extend(
        &mut self,
        placed: PartialPlacement,
        column: &GridColumn,
        later: &[GridColumn],
        required_rows: u16,
        stop: &mut StopCheck<'_>,
    ) -> Result<(), Stopped> {
        stop.poll(40)?;
        let free = placed.free_rows(column, required_rows, later.len());
        match later {
            [] => self.finish(placed, column, free),
            // Most nodes are here, and the call would cost more than the work.
            [last] => {
                for row in ones(free.into()) {
                    let placed = placed.with_queen(row, column);
                    self.finish(placed, last, placed.free_rows(last, required_rows, 0));
                }
            }
            [next, later @ ..] => {
                for row in ones(free.into()) {
                    self.extend(placed.with_queen(row, column), next, later, required_rows, stop)?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn finish(&mut self, placed: PartialPlacement, last: &GridColumn, free: u16) {
        for row in ones(free.into()) {
            self.found.push((placed.rows | 1 << row, K::truncate(placed.key | last.marks[row])));
        }
    }

    /// Takes the placements out, sorted into `groups` groups by a counting sort. Those whose rows
    /// `group_of` gives a higher number are dropped.
    pub fn sort(&mut self, groups: usize, group_of: impl Fn(u16) -> u16) -> Placements<K> {
        let mut starts = vec![0_u32; groups + 1];
        for (rows, _) in &mut self.found {
            *rows = group_of(*rows).min(groups as u16);
            starts[usize::from(*rows)] += 1;
        }
        let longest_group = starts[..groups].iter().max().map_or(0, |&len| len as usize);
        // Each entry becomes its group's end, and falls back to its start as the group is filled.
        (1..=groups).for_each(|group| starts[group] += starts[group - 1]);
        let mut keys = vec![K::ZERO; self.found.len() + MAX_LANES];
        for (group, key) in self.found.drain(..) {
            starts[usize::from(group)] -= 1;
            keys[starts[usize::from(group)] as usize] = key;
        }
        keys.truncate(starts[groups] as usize + MAX_LANES);
        keys.shrink_to_fit();
        Placements { keys, starts, longest_group }
    }
}

/// The keys of placements, grouped by their rows.
#[derive(Clone, Default)]
pub struct Placements<K: Word> {
    /// Ends in slack for a whole-vector load.
    pub keys: Vec<K>,
    /// Where each group starts, and where the last one ends.
    pub starts: Vec<u32>,
    pub longest_group: usize,
}

impl<K: Word> Placements<K> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.starts[..])
    }

    pub fn is_empty(&self) -> bool {
        self.keys.len() == MAX_LANES
    }
}
