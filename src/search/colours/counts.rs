//! One colour's number of placements for each set of even rows and each set of odd rows.

use crate::search::aligned::AlignedLanes;
use crate::search::backend::{Backend, Kernel};
use fearless_simd::{Simd, prelude::*, u32x16, u64x8};
use std::ops::Range;

/// A cache line of counts.
pub const SETS_PER_STRIP: usize = 16;

/// The counts of one set of even rows with `SETS_PER_STRIP` neighbouring sets of odd rows.
pub type CountLine = [u32; SETS_PER_STRIP];

/// It is stored in *strips*, each of which has a `CountLine` for every set of even rows.
#[derive(Default)]
pub struct CountMatrix {
    words: AlignedLanes<u64>,
    pub even_sets: usize,
    pub odd_sets: usize,
}

impl CountMatrix {
    pub fn clear(&mut self, even_sets: usize, odd_sets: usize) {
        (self.even_sets, self.odd_sets) = (even_sets, odd_sets);
        self.lines().as_flattened_mut().fill(0);
    }

    #[inline(always)]
    fn lines(&mut self) -> &mut [CountLine] {
        let lines = self.odd_sets.div_ceil(SETS_PER_STRIP) * self.even_sets;
        bytemuck::cast_slice_mut(self.words.take(lines * size_of::<CountLine>() / size_of::<u64>()))
    }

    #[inline(always)]
    pub fn strips(&mut self) -> std::slice::ChunksExactMut<'_, CountLine> {
        let even_sets = self.even_sets;
        self.lines().chunks_exact_mut(even_sets)
    }

    /// Calls `visit` with each count of one set of even rows, and its set of odd rows' item of `items`.
    #[inline(always)]
    pub fn each_in_row<T: Copy>(&mut self, even_set: usize, items: &[T], mut visit: impl FnMut(u32, T)) {
        let (whole, last) = items.as_chunks::<SETS_PER_STRIP>();
        let mut strips = self.strips();
        for (items, strip) in whole.iter().zip(&mut strips) {
            strip[even_set].into_iter().zip(items).for_each(|(count, &item)| visit(count, item));
        }
        if let Some(strip) = strips.next() {
            strip[even_set].into_iter().zip(last).for_each(|(count, &item)| visit(count, item));
        }
    }
}

/// How many shares of the rows each place in a matrix stands for. That is always a power of two.
pub struct RowWeights {
    /// For each set of even rows, how often a count is doubled: with the first `higher_odd_sets` sets of
    /// odd rows, and with the others.
    pub doublings: [Vec<u32>; 2],
    pub higher_odd_sets: usize,
}

/// The weighted sum of white times black.
pub fn dot_product(matrices: &mut [CountMatrix; 2], weights: &RowWeights, backend: Backend) -> u128 {
    let ranges = [0..weights.higher_odd_sets, weights.higher_odd_sets..matrices[0].odd_sets];
    let parts = weights.doublings.iter().zip(ranges);
    parts.map(|(doublings, odd_sets)| backend.run(DotProduct { matrices, doublings, odd_sets })).sum()
}

struct DotProduct<'a> {
    matrices: &'a mut [CountMatrix; 2],
    doublings: &'a [u32],
    odd_sets: Range<usize>,
}

impl Kernel<u64> for DotProduct<'_> {
    type Output = u128;

    /// A 64-bit lane holds two counts, and has room for the product of either.
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S) -> u128 {
        let Self { matrices: [white, black], doublings, odd_sets } = self;
        let (low_halves, mut total) = (u64x8::splat(simd, u32::MAX.into()), 0);
        for (strip, (white, black)) in white.strips().zip(black.strips()).enumerate() {
            let first = strip * SETS_PER_STRIP;
            let wanted = odd_sets.start.max(first)..odd_sets.end.min(first + SETS_PER_STRIP);
            if wanted.is_empty() {
                continue;
            }
            let [mut low_sums, mut high_sums] = [u64x8::splat(simd, 0); 2];
            for ((white, black), &doublings) in white.iter().zip(black).zip(doublings) {
                let white: u64x8<S> = (u32x16::load_array_ref(simd, white) << doublings).bitcast();
                let black: u64x8<S> = u32x16::load_array_ref(simd, black).bitcast();
                low_sums += (white & low_halves) * (black & low_halves);
                high_sums += (white >> 32) * (black >> 32);
            }
            let halves = [low_sums.to_array(), high_sums.to_array()];
            total += wanted.map(|set| u128::from(halves[set % 2][(set - first) / 2])).sum::<u128>();
        }
        total
    }
}
