//! The recursion on agreeing rows, over two lists of solutions that are held in memory.

use super::bitsets::Bitsets;
use super::histogram;
use crate::board::{Cell, MAX_SIDE};
use crate::search::{Machine, Pace, Stopped};

/// Solutions, or their last rows: for each row, every solution's column from 1.
pub type Rows = Vec<Vec<u8>>;

pub struct Lists {
    pub firsts: Rows,
    /// How many solutions each of `firsts` stands for.
    pub weights: Vec<u8>,
    pub seconds: Rows,
    pub second_count: usize,
}

impl Lists {
    pub fn new(rows: usize) -> Self {
        Self {
            firsts: vec![Vec::new(); rows],
            weights: Vec::new(),
            seconds: vec![Vec::new(); rows],
            second_count: 0,
        }
    }

    /// A solution of weight 0 is only ever the second of a pair.
    pub fn push(&mut self, columns: &[u8], weight: u8) {
        let append =
            |rows: &mut Rows| rows.iter_mut().zip(columns).for_each(|(row, &column)| row.push(column));
        append(&mut self.seconds);
        self.second_count += 1;
        if weight > 0 {
            append(&mut self.firsts);
            self.weights.push(weight);
        }
    }

    /// The later rows of the solutions with a queen on a cell, unless there are over `limit`.
    pub fn through(&self, (row, column): Cell, limit: usize) -> Option<Self> {
        let members = |rows: &Rows| -> Option<Vec<u32>> {
            let (mut members, mut stretch) = (Vec::new(), [0; 256]);
            for (number, queens) in rows[row].chunks(256).enumerate() {
                // Without a branch, which could not be predicted.
                let mut found = 0;
                let start = u32::try_from(number * 256).ok()?;
                for (index, &queen) in queens.iter().enumerate() {
                    stretch[found % 256] = start + index as u32;
                    found += usize::from(usize::from(queen) == column + 1);
                }
                members.extend_from_slice(&stretch[..found]);
                if members.len() > limit {
                    return None;
                }
            }
            Some(members)
        };
        Some(self.part(row + 1, &members(&self.firsts)?, &members(&self.seconds)?))
    }

    fn part(&self, first_row: usize, firsts: &[u32], seconds: &[u32]) -> Self {
        let pick = |values: &[u8], members: &[u32]| -> Vec<u8> {
            members.iter().map(|&index| values[index as usize]).collect()
        };
        Self {
            firsts: self.firsts[first_row..].iter().map(|row| pick(row, firsts)).collect(),
            weights: pick(&self.weights, firsts),
            seconds: self.seconds[first_row..].iter().map(|row| pick(row, seconds)).collect(),
            second_count: seconds.len(),
        }
    }

    /// The weighted pairs that differ in every row.
    pub fn differing(&self, side: usize, machine: &Machine, pace: &mut Pace<'_>) -> Result<u128, Stopped> {
        let (rows, members) = (self.firsts.len(), self.weights.len() + self.second_count);
        pace.spend(50 + members * rows)?;
        let weight: u64 = self.weights.iter().map(|&weight| u64::from(weight)).sum();
        let mut pairs = u128::from(weight) * self.second_count as u128;
        if rows == 0 || pairs == 0 {
            return Ok(pairs);
        }
        if rows <= histogram::MOST_ROWS
            && histogram::cells(side, rows) <= machine.cutoffs.histogram_cells_per_member * members
        {
            return Ok(histogram::differing(self, side));
        }
        // Sorting costs more with each row left, and saves less.
        let worth_sorting = machine.cutoffs.pairs_per_member * rows.min(8) / 4;
        if self.weights.len() as u128 * self.second_count as u128 <= (worth_sorting * members) as u128 {
            return Ok(pairs - machine.backend.run(Bitsets { lists: self, side, pace })?);
        }
        for row in 0..rows {
            let (firsts, seconds) = (ByColumn::new(&self.firsts[row]), ByColumn::new(&self.seconds[row]));
            for column in (1..=side).filter(|&column| !firsts.on(column).is_empty()) {
                pairs -= self
                    .part(row + 1, firsts.on(column), seconds.on(column))
                    .differing(side, machine, pace)?;
            }
        }
        Ok(pairs)
    }
}

/// A list's members, sorted by their column in one row.
struct ByColumn {
    members: Vec<u32>,
    ends: [u32; MAX_SIDE + 2],
}

impl ByColumn {
    fn new(columns: &[u8]) -> Self {
        let mut ends = [0; MAX_SIDE + 2];
        columns.iter().for_each(|&column| ends[usize::from(column) + 1] += 1);
        (1..ends.len()).for_each(|column| ends[column] += ends[column - 1]);
        let mut members = vec![0; columns.len()];
        for (index, &column) in (0..).zip(columns) {
            let next = &mut ends[usize::from(column)];
            members[*next as usize] = index;
            *next += 1;
        }
        Self { members, ends }
    }

    fn on(&self, column: usize) -> &[u32] {
        &self.members[self.ends[column - 1] as usize..self.ends[column] as usize]
    }
}
