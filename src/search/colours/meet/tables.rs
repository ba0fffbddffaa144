//! Tables that give, for each byte of a code, the placements that fit its two queens.
//!
//! A cell's bitset is the intersection of the planes of its two diagonals, and an entry is that of two
//! cells. So the code 0x0302 fits the placements in entry 0x02 of table 0 and entry 0x03 of table 1.
//! The tables hold a few registers of a bundle's lanes at a time.

use super::bundles::Bundle;
use super::lanes::{ByteLanes, MOST_LANES};
use crate::board::ones;
use crate::search::aligned::AlignedLanes;
use crate::search::colours::lattice::Lattice;
use crate::search::placements::MAX_GRID_SIDE;
use std::ops::Range;

pub const MOST_REGISTERS: usize = 4;
/// One for each byte of a code. There are always at least two.
const MOST_TABLES: usize = 4;
/// An entry is a cache line. The spare ones keep the same entries of different tables from competing
/// for one place in the cache.
const TABLE_BYTES: usize = (256 + 5) * MOST_LANES;
const ALL_BYTES: usize = MOST_REGISTERS * MOST_TABLES * TABLE_BYTES;

pub struct PairTables<'a, L: ByteLanes> {
    lanes: L,
    bytes: &'a mut [u8; ALL_BYTES],
    bundle: &'a Bundle,
    lattice: &'a Lattice,
    /// For each digit, its column and the rows there that the bundle's leaders leave.
    digits: [Option<(usize, u16)>; 2 * MOST_TABLES],
    pub count: usize,
}

impl<'a, L: ByteLanes> PairTables<'a, L> {
    /// `lattice` and `columns` are those of the codes.
    #[inline(always)]
    pub fn new(
        lanes: L,
        memory: &'a mut AlignedLanes<u64>,
        bundle: &'a Bundle,
        lattice: &'a Lattice,
        columns: &[(usize, u16)],
    ) -> Self {
        let bytes = &mut bytemuck::cast_slice_mut(memory.take(ALL_BYTES / 8)).as_chunks_mut().0[0];
        let mut digits = [None; _];
        for (digit, &(position, usable_rows)) in columns.iter().enumerate() {
            let attacked = bundle.leaders.iter().flat_map(|&leader| lattice.rows_attacked(position, leader));
            digits[digit] =
                Some((position, attacked.flatten().fold(usable_rows, |rows, row| rows & !(1 << row))));
        }
        Self { lanes, bytes, bundle, lattice, digits, count: columns.len().div_ceil(2).max(2) }
    }

    /// How many entries are in use, for each register.
    #[inline(always)]
    pub fn entries(&self) -> usize {
        let rows = |digit: usize| self.digits[digit].map_or(1, |(_, rows)| rows.count_ones() as usize);
        (0..self.count).map(|table| rows(2 * table) * rows(2 * table + 1)).sum()
    }

    /// Registers that are narrower than a cache line share one.
    #[inline(always)]
    fn place(register: usize, table: usize, entry: u8) -> Range<usize> {
        let (line, in_line) = (register * L::LEN / MOST_LANES, register * L::LEN % MOST_LANES);
        let start = (line * MOST_TABLES + table) * TABLE_BYTES + usize::from(entry) * MOST_LANES + in_line;
        start..start + L::LEN
    }

    #[inline(always)]
    pub fn entry(&self, register: usize, table: usize, entry: u8) -> L::Register {
        self.lanes.load(&self.bytes[Self::place(register, table, entry)])
    }

    #[inline(always)]
    pub fn fill<const REGISTERS: usize>(&mut self, first_lane: usize) {
        let lanes = self.lanes;
        let [mut low_cells, mut high_cells] = [[[lanes.splat(0); REGISTERS]; MAX_GRID_SIDE]; 2];
        for table in 0..self.count.min(MOST_TABLES) {
            let low_rows = self.cells(2 * table, first_lane, &mut low_cells);
            let high_rows = self.cells(2 * table + 1, first_lane, &mut high_cells);
            for high in ones(high_rows.into()) {
                let high_cell = high_cells[high];
                for low in ones(low_rows.into()) {
                    let entry = (high << 4 | low) as u8;
                    for (register, (&high, &low)) in high_cell.iter().zip(&low_cells[low]).enumerate() {
                        lanes.store(high & low, &mut self.bytes[Self::place(register, table, entry)]);
                    }
                }
            }
        }
    }

    /// Writes the bitset of each row that the digit can have, and returns those rows. A digit past the
    /// last column is always 0, and fits every placement.
    #[inline(always)]
    fn cells<const REGISTERS: usize>(
        &self,
        digit: usize,
        first_lane: usize,
        cells: &mut [[L::Register; REGISTERS]; MAX_GRID_SIDE],
    ) -> u16 {
        let (lanes, lattice) = (self.lanes, self.lattice);
        let rows = self.digits[digit].map_or(1, |(_, rows)| rows);
        for row in ones(rows.into()) {
            let [rising, falling] = match self.digits[digit] {
                Some((position, _)) => lattice.diagonals(row, position),
                None => [lattice.diagonal_numbers(); 2],
            };
            let rising = &self.bundle.plane(rising, first_lane)[..REGISTERS * L::LEN];
            let falling = &self.bundle.plane(falling, first_lane)[..REGISTERS * L::LEN];
            for (register, cell) in cells[row].iter_mut().enumerate() {
                let start = register * L::LEN;
                *cell = lanes.load(&rising[start..]) & lanes.load(&falling[start..]);
            }
        }
        rows
    }
}
