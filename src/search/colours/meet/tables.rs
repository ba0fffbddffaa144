//! Tables that give, for each byte of a code, the placements that fit its two queens.
//!
//! A cell's bitset is the intersection of the planes of its two diagonals, and an entry is that of two
//! cells. So the code 0x0302 fits the placements in entry 0x02 of table 0 and entry 0x03 of table 1.
//! The tables hold a few registers of a bundle's lanes at a time.

use super::bundles::{Bundle, MOST_LANES};
use crate::board::ones;
use crate::search::aligned::AlignedLanes;
use crate::search::colours::lattice::Lattice;
use crate::search::placements::MAX_GRID_SIDE;
use fearless_simd::{Simd, prelude::*};
use std::ops::Range;

pub const MOST_REGISTERS: usize = 4;
/// One for each byte of a code. There are always at least two.
const MOST_TABLES: usize = 4;
/// An entry is a cache line. The spare ones keep the same entries of different tables from competing
/// for one place in the cache.
const TABLE_BYTES: usize = (256 + 5) * MOST_LANES;
const ALL_BYTES: usize = MOST_REGISTERS * MOST_TABLES * TABLE_BYTES;

pub struct PairTables<'a, S: Simd, V: SimdInt<S, Element = u8>> {
    simd: S,
    pub zero: V,
    bytes: &'a mut [u8; ALL_BYTES],
    bundle: &'a Bundle,
    lattice: &'a Lattice,
    /// For each digit, its column and the rows there that the bundle's leaders leave.
    digits: [Option<(usize, u16)>; 2 * MOST_TABLES],
    pub count: usize,
}

impl<'a, S: Simd, V: SimdInt<S, Element = u8>> PairTables<'a, S, V> {
    /// `lattice` and `columns` are those of the codes.
    #[inline(always)]
    pub fn new(
        simd: S,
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
        Self {
            simd,
            zero: V::splat(simd, 0),
            bytes,
            bundle,
            lattice,
            digits,
            count: columns.len().div_ceil(2).max(2),
        }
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
        let (line, in_line) = (register * V::LEN / MOST_LANES, register * V::LEN % MOST_LANES);
        let start = (line * MOST_TABLES + table) * TABLE_BYTES + usize::from(entry) * MOST_LANES + in_line;
        start..start + V::LEN
    }

    #[inline(always)]
    pub fn entry(&self, register: usize, table: usize, entry: u8) -> V {
        V::from_slice(self.simd, &self.bytes[Self::place(register, table, entry)])
    }

    #[inline(always)]
    pub fn fill<const REGISTERS: usize>(&mut self, first_lane: usize) {
        let [mut low_cells, mut high_cells] = [[[self.zero; REGISTERS]; MAX_GRID_SIDE]; 2];
        for table in 0..self.count.min(MOST_TABLES) {
            let low_rows = self.cells(2 * table, first_lane, &mut low_cells);
            let high_rows = self.cells(2 * table + 1, first_lane, &mut high_cells);
            for high in ones(high_rows.into()) {
                let high_cell = high_cells[high];
                for low in ones(low_rows.into()) {
                    let entry = (high << 4 | low) as u8;
                    for (register, (&high, &low)) in high_cell.iter().zip(&low_cells[low]).enumerate() {
                        (high & low).store_slice(&mut self.bytes[Self::place(register, table, entry)]);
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
        cells: &mut [[V; REGISTERS]; MAX_GRID_SIDE],
    ) -> u16 {
        let Self { simd, lattice, .. } = *self;
        let rows = self.digits[digit].map_or(1, |(_, rows)| rows);
        for row in ones(rows.into()) {
            let [rising, falling] = match self.digits[digit] {
                Some((position, _)) => lattice.diagonals(row, position),
                None => [lattice.diagonal_numbers(); 2],
            };
            let rising = &self.bundle.plane(rising, first_lane)[..REGISTERS * V::LEN];
            let falling = &self.bundle.plane(falling, first_lane)[..REGISTERS * V::LEN];
            for (register, cell) in cells[row].iter_mut().enumerate() {
                let lanes = register * V::LEN..(register + 1) * V::LEN;
                *cell = V::from_slice(simd, &rising[lanes.clone()]) & V::from_slice(simd, &falling[lanes]);
            }
        }
        rows
    }
}
