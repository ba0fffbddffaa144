//! How likely each free cell is to hold a queen.
//!
//! Each column and diagonal has a factor, and a cell's odds are the product of the factors of its lines. A *sweep* gives
//! each row's cells their shares of its queen, and then scales each line's factor. The aim is that a line which needs a
//! queen expects exactly one, and that any other expects less. This is Sinkhorn's scaling of a matrix.
//!
//! A vector always holds 16 columns, so that every back end adds in the same order and draws the same samples.

use crate::board::{MAX_SIDE, ones};
use fearless_simd::{Select, Simd, f32x16, mask32x16, prelude::*};

const LANES: usize = 16;
/// Room for the lines of one family, and for a vector past the last.
const LINES: usize = 2 * MAX_SIDE + LANES;
/// Factors stay between this and its inverse, so that no product overflows or becomes 0.
const LEAST_FACTOR: f32 = 1e-8;

#[derive(Clone)]
#[repr(align(64))]
pub struct Chances {
    /// Those of the columns, and of the two directions of diagonals.
    factors: [[f32; LINES]; 3],
    side: usize,
    /// The odds that a row stays empty, where there are rows to spare.
    pub empty: f32,
    /// 1 if columns may stay empty, and otherwise 0.
    column_slack: f32,
}

/// Scratch space for a sweep: the shares of each row's cells, with a vector of zeros on either side.
#[repr(align(64))]
pub struct Shares(pub [[f32; MAX_SIDE + 2 * LANES]; MAX_SIDE]);

impl Chances {
    pub fn new(side: usize, queens: usize) -> Self {
        Self { factors: [[1.0; LINES]; 3], side, empty: 1.0, column_slack: f32::from(queens < side) }
    }

    /// The line of each family on which a row's first cell lies. Its other cells lie on the lines that follow.
    #[inline(always)]
    fn first_lines(&self, row: usize) -> [usize; 3] {
        [0, row % MAX_SIDE, (self.side - 1 - row) % MAX_SIDE]
    }

    #[inline(always)]
    pub fn odds(&self, row: usize, column: usize) -> f32 {
        let first = self.first_lines(row);
        (0..3).map(|family| self.factors[family][first[family] + column % MAX_SIDE]).product()
    }

    /// One sweep over the `open` rows, which are to get that many queens. A row is `VECTORS` vectors long.
    #[inline(always)]
    pub fn improve<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        free: &[u64; MAX_SIDE],
        open: u64,
        queens: usize,
        Shares(shares): &mut Shares,
    ) {
        let (zero, spare_rows) = (f32x16::splat(simd, 0.0), open.count_ones() as f32 - queens as f32);
        let load = |values: &[f32], at: usize| f32x16::from_slice(simd, &values[at..at + LANES]);
        let (empty, mut filled_rows) = (if spare_rows > 0.0 { self.empty } else { 0.0 }, 0.0);
        let (mut expected, mut columns) = ([[zero; LINES / LANES]; 3], [zero; VECTORS]);
        for row in ones(open) {
            let (first, mut odds, mut sums) = (self.first_lines(row), [zero; VECTORS], zero);
            for (at, odds) in (0..).step_by(LANES).zip(&mut odds) {
                let factor = |family: usize| load(&self.factors[family], first[family] + at);
                *odds = mask32x16::from_bitmask(simd, free[row] >> at)
                    .select(factor(0) * factor(1) * factor(2), zero);
                sums += *odds;
            }
            let scale = 1.0 / (sums.reduce_sum() + empty);
            filled_rows += 1.0 - empty * scale;
            for (vector, odds) in odds.into_iter().enumerate() {
                columns[vector] += odds * scale;
                (odds * scale).store_slice(&mut shares[row][(vector + 1) * LANES..][..LANES]);
            }
        }
        expected[0][..VECTORS].copy_from_slice(&columns);
        // Reading shares at an offset just after writing them would stall the processor, so this is a loop of its own.
        for row in ones(open) {
            for (expected, first) in expected.iter_mut().zip(self.first_lines(row)).skip(1) {
                for vector in 0..=VECTORS {
                    expected[first / LANES + vector] +=
                        load(&shares[row], (vector + 1) * LANES - first % LANES);
                }
            }
        }
        for (family, (vectors, slack)) in
            [(VECTORS, self.column_slack), (2 * VECTORS, 1.0), (2 * VECTORS, 1.0)].into_iter().enumerate()
        {
            for (factors, &expected) in
                self.factors[family].as_chunks_mut().0.iter_mut().zip(&expected[family][..vectors])
            {
                let old = f32x16::load_array_ref(simd, factors);
                (old / (old * slack + expected + LEAST_FACTOR))
                    .max(LEAST_FACTOR)
                    .min(1.0 / LEAST_FACTOR)
                    .store_array(factors);
            }
        }
        // As many rows should expect a queen as there are queens.
        let too_many = filled_rows * spare_rows
            / ((open.count_ones() as f32 - filled_rows) * queens as f32).max(LEAST_FACTOR);
        self.empty = (self.empty * too_many).clamp(LEAST_FACTOR, 1.0 / LEAST_FACTOR);
    }
}
