//! Sorts keys by their top bits, which are the most contested diagonals.

use super::halves::KeyList;
use crate::search::backend::{Backend, Word};
use std::ops::Range;

/// Keys that have the same top bits.
pub struct Bucket {
    /// Those bits, in their places, and zeros below them.
    pub top: u64,
    pub keys: Range<u32>,
}

#[derive(Default)]
pub struct Sorter {
    /// From the last sort: the buckets that have keys. They come in Gray-code order, so that
    /// neighbours have most of their bits in common.
    pub buckets: Vec<Bucket>,
    starts: Vec<u32>,
    ranks: Vec<u32>,
}

impl Sorter {
    /// Replaces `out` by the keys in sorted order, and returns them. They have no bits above `by_bits`.
    pub fn sort<'a, K: Word, Out: Word>(
        &mut self,
        keys: &[K],
        by_bits: Range<usize>,
        out: &'a mut KeyList<Out>,
        backend: Backend,
    ) -> &'a mut [Out] {
        out.make_room(keys.len());
        out.len = keys.len();
        let out = &mut out.slots[..keys.len()];
        // The newer instruction sets have quicker shifts.
        backend.run(
            #[inline(always)]
            || self.counting_sort(keys, by_bits.clone(), out),
        );
        out
    }

    #[inline(always)]
    fn counting_sort<K: Word, Out: Word>(&mut self, keys: &[K], by_bits: Range<usize>, out: &mut [Out]) {
        let Self { buckets, starts, ranks } = self;
        buckets.clear();
        if by_bits.is_empty() {
            out.iter_mut().zip(keys).for_each(|(out, &key)| *out = Out::truncate(key.into()));
            return buckets.push(Bucket { top: 0, keys: 0..keys.len() as u32 });
        }
        starts.clear();
        starts.resize(1 << by_bits.len(), 0);
        ranks.resize(ranks.len().max(keys.len()), 0);
        let (starts, shift) = (&mut starts[..], by_bits.start);
        let bucket_of = |key: K| (key.into() >> shift) as usize;
        // With ranks noted here, the second pass stores nothing that it will load again.
        for (&key, rank) in keys.iter().zip(ranks.iter_mut()) {
            let size = &mut starts[bucket_of(key)];
            (*rank, *size) = (*size, *size + 1);
        }
        let mut end = 0;
        for bucket in (0..starts.len()).map(|place| place ^ place >> 1) {
            let start = end;
            end += std::mem::replace(&mut starts[bucket], start);
            if end > start {
                buckets.push(Bucket { top: (bucket as u64) << shift, keys: start..end });
            }
        }
        for (&key, &rank) in keys.iter().zip(ranks.iter()) {
            out[(starts[bucket_of(key)] + rank) as usize] = Out::truncate(key.into());
        }
    }
}
