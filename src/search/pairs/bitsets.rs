//! Counts clashing pairs. Each cell gets a bitset of the second solutions that use it, so a first
//! solution's clashes are the union of one bitset for each row.

use super::lists::Lists;
use crate::search::aligned::AlignedLanes;
use crate::search::backend::Kernel;
use crate::search::bits::{BitsetOps, InVectors};
use crate::search::{StopCheck, Stopped};
use fearless_simd::{Simd, prelude::*, u8x64};

pub struct Bitsets<'a, 'p> {
    pub lists: &'a Lists,
    pub side: usize,
    pub stop: &'a mut StopCheck<'p>,
}

impl Kernel<u64> for Bitsets<'_, '_> {
    type Output = Result<u128, Stopped>;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S) -> Self::Output {
        if self.lists.second_count <= 512 { self.count::<S, 1>(simd) } else { self.count::<S, 4>(simd) }
    }
}

impl Bitsets<'_, '_> {
    /// Takes `SETS` times 512 second solutions at a time.
    #[inline(always)]
    fn count<S: Simd, const SETS: usize>(self, simd: S) -> Result<u128, Stopped> {
        let bits = InVectors::<S, 8>(simd);
        let Self { lists, side, stop } = self;
        let (rows, words) = (lists.firsts.len(), SETS * 8);
        // For each first solution, the numbers of its cells.
        let mut offsets = vec![0_u16; lists.weights.len() * rows];
        for (row, columns) in lists.firsts.iter().enumerate() {
            for (own, &column) in offsets.chunks_exact_mut(rows).zip(columns) {
                own[row] = (row * side) as u16 + u16::from(column) - 1;
            }
        }
        let mut memory = AlignedLanes::default();
        let memory = memory.take(rows * side * words);
        let mut clashes = 0;
        for start in (0..lists.second_count).step_by(64 * words) {
            let end = lists.second_count.min(start + 64 * words);
            stop.poll(offsets.len() * SETS)?;
            if end - start < 64 * words {
                memory.fill(0);
            }
            for (columns, of_row) in lists.seconds.iter().zip(memory.chunks_exact_mut(side * words)) {
                for (word, columns) in columns[start..end].chunks(64).enumerate() {
                    mark(simd, columns, side, &mut of_row[word..], words);
                }
            }
            // For each cell, its bitset as `SETS` vectors of eight words.
            let of_cell = memory.as_chunks::<8>().0.as_chunks::<SETS>().0;
            let mut in_stretch = 0;
            for (cells, &weight) in offsets.chunks_exact(rows).zip(&lists.weights) {
                let mut union = [bits.load(&[0; 8]); SETS];
                for &cell in cells {
                    for (union, set) in union.iter_mut().zip(&of_cell[usize::from(cell)]) {
                        *union |= bits.load(set);
                    }
                }
                let mut tally = bits.no_tally();
                for set in union {
                    tally = bits.tally(tally, set);
                }
                in_stretch += bits.sum(tally) * u64::from(weight);
            }
            clashes += u128::from(in_stretch);
        }
        Ok(clashes)
    }
}

/// Sets one word in each column's bitset, from the columns of up to 64 solutions.
#[inline(always)]
fn mark<S: Simd>(simd: S, columns: &[u8], side: usize, bitsets: &mut [u64], stride: usize) {
    let columns = if columns.len() == 64 {
        u8x64::from_slice(simd, columns)
    } else {
        let mut padded = [0; 64];
        padded[..columns.len()].copy_from_slice(columns);
        u8x64::from_slice(simd, &padded)
    };
    let mut column = u8x64::splat(simd, 0);
    for index in 0..side {
        column += 1;
        bitsets[index * stride] = columns.simd_eq(column).to_bitmask();
    }
}
