//! Makes halves from the placements of two neighbouring quadrants.

use super::quadrant::Placements;
use crate::search::backend::{Kernel, MAX_LANES, Word};
use fearless_simd::{Simd, prelude::*};

/// A list that takes whole-vector stores past its end, and keeps its memory when cleared.
pub struct KeyList<K: Word> {
    pub slots: Vec<K>,
    pub len: usize,
}

impl<K: Word> Default for KeyList<K> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<K: Word> KeyList<K> {
    #[inline(always)]
    pub fn make_room(&mut self, total: usize) {
        if self.slots.len() < total + MAX_LANES {
            self.grow(total);
        }
    }

    #[cold]
    fn grow(&mut self, total: usize) {
        let slots = total + total / 4 + MAX_LANES;
        self.slots.reserve_exact(slots - self.slots.len());
        self.slots.resize(slots, K::ZERO);
    }

    pub fn keys(&self) -> &[K] {
        &self.slots[..self.len]
    }
}

/// Where a listing of halves has got to: a group, and a key of its left quadrant.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub group: usize,
    left_key: usize,
}

/// Refills `out` with the halves of `groups` from `cursor` on, until it holds about `limit`.
pub struct Merge<'a, K: Word> {
    pub left: &'a Placements<K>,
    pub right: &'a Placements<K>,
    pub groups: &'a [u16],
    pub cursor: &'a mut Cursor,
    pub limit: usize,
    pub out: &'a mut KeyList<K>,
}

/// Left keys taken between looks at the limit.
const BATCH: usize = 64;

impl<K: Word> Merge<'_, K> {
    /// `combine` gets left keys, right keys with slack after them, how many of those count, and the
    /// list and its length. It returns the new length.
    #[inline(always)]
    fn each_batch(self, mut combine: impl FnMut(&[K], &[K], usize, &mut [K], usize) -> usize) {
        let Self { left, right, groups, cursor, limit, out } = self;
        let (mut len, mut at) = (0, *cursor);
        while at.group < groups.len() && len < limit {
            let group = usize::from(groups[at.group]);
            let (first, end) = (left.starts[group] as usize + at.left_key, left.starts[group + 1] as usize);
            let right_start = right.starts[group] as usize;
            let right_len = right.starts[group + 1] as usize - right_start;
            let batch = &left.keys[first..end.min(first + BATCH)];
            out.make_room(len + batch.len() * right_len);
            len = combine(batch, &right.keys[right_start..], right_len, &mut out.slots, len);
            at = if first + BATCH < end {
                Cursor { left_key: at.left_key + BATCH, ..at }
            } else {
                Cursor { group: at.group + 1, left_key: 0 }
            };
        }
        (*cursor, out.len) = (at, len);
    }
}

impl<K: Word> Kernel<K> for Merge<'_, K> {
    type Output = ();

    fn scalar(self) {
        self.each_batch(|lefts, rights, right_len, out, mut len| {
            for &left in lefts {
                for &right in &rights[..right_len] {
                    out[len] = left | right;
                    len += usize::from(left & right == K::ZERO);
                }
            }
            len
        });
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) {
        let zero = V::splat(simd, K::ZERO);
        let lanes = V::from_fn(simd, |lane| K::truncate(lane as u64));
        self.each_batch(
            #[inline(always)]
            |lefts, rights, right_len, out, mut len| {
                let mut start = 0;
                while start < right_len {
                    let right = V::from_slice(simd, &rights[start..start + V::LEN]);
                    let in_group = V::splat(simd, K::truncate((right_len - start) as u64)).simd_gt(lanes);
                    for &left in lefts {
                        let left = V::splat(simd, left);
                        let fits = (left & right).simd_eq(zero) & in_group;
                        // `left` comes in last, or the compiler would permute it too.
                        (left | right.compress(fits)).store_slice(&mut out[len..len + V::LEN]);
                        len += fits.to_bitmask().count_ones() as usize;
                    }
                    start += V::LEN;
                }
                len
            },
        );
    }
}
