//! The join's hot loop: streams one list of keys past the slabs of another, 512 pairs a step.
//!
//! The keys of a bucket share the tables' entries for their top bits, so those are looked up once,
//! and the bucket is skipped if they leave it no partner in a slab.

use super::buckets::Bucket;
use super::tables::{KeySlab, TABLE_BITS, TABLE_WORDS, TableWords, entry, offsets};
use crate::search::aligned::AlignedLanes;
use crate::search::backend::{Kernel, Word};
use crate::search::bits::{BitsetOps, InVectors, TALLIES_PER_SUM};
use crate::search::{StopCheck, Stopped};
use fearless_simd::{Simd, SimdInt};

/// One slab with AVX-512, and otherwise two.
pub const TABLED_AT_ONCE: usize = 512;

pub struct Stream<'a, 'p, K: Word> {
    pub tabled: &'a [K],
    /// The kernel overwrites these keys.
    pub streamed: &'a mut [u64],
    pub buckets: &'a [Bucket],
    /// How many bits lie below those that a bucket's keys share: `MOST_OFFSET_BITS` at most.
    pub unsorted_bits: usize,
    pub key_bits: usize,
    pub memory: &'a mut AlignedLanes<u64>,
    pub stop: &'a mut StopCheck<'p>,
}

impl<K: Word> Kernel<K> for Stream<'_, '_, K> {
    type Output = Result<u64, Stopped>;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) -> Self::Output {
        if V::LEN * K::BITS == TABLED_AT_ONCE {
            self.count(InVectors::<S, 8>(simd))
        } else {
            self.count(InVectors::<S, 4>(simd))
        }
    }
}

impl<K: Word> Stream<'_, '_, K> {
    #[inline(always)]
    fn count<const WORDS: usize, B: BitsetOps<WORDS>>(self, bits: B) -> Result<u64, Stopped> {
        let Self { tabled, streamed, buckets, unsorted_bits, key_bits, memory, stop } = self;
        streamed.iter_mut().for_each(|key| *key = offsets(*key));
        let streamed: &[[u8; 8]] = bytemuck::cast_slice(streamed);
        let (tables, planes) = memory.take(2 * TABLE_WORDS + K::BITS * WORDS).split_at_mut(2 * TABLE_WORDS);
        let tables: &mut [TableWords; 2] = &mut tables.as_chunks_mut().0.as_chunks_mut().0[0];
        let planes = planes.as_chunks_mut().0;
        let low_tables = unsorted_bits.div_ceil(TABLE_BITS);
        let top_tables = || unsorted_bits / TABLE_BITS..key_bits.div_ceil(TABLE_BITS);

        let mut total = 0;
        for keys in tabled.chunks(TABLED_AT_ONCE) {
            stop.poll(600 + 2 * buckets.len())?;
            let (first, second) = keys.split_at(keys.len().min(64 * WORDS));
            let first = KeySlab::new(bits, first, key_bits, planes, &mut tables[0]);
            let second = match second {
                [] => None,
                keys => Some(KeySlab::new(bits, keys, key_bits, planes, &mut tables[1])),
            };
            for bucket in buckets {
                let in_first = first.avoiding(bucket.top, &tables[0], top_tables());
                let in_second = match &second {
                    Some(second) => second.avoiding(bucket.top, &tables[1], top_tables()),
                    None => None,
                };
                let keys = || &streamed[bucket.keys.start as usize..bucket.keys.end as usize];
                total += match (in_first, in_second) {
                    (None, None) => continue,
                    (Some(first), Some(second)) => {
                        count_pairs(bits, keys(), tables, [first, second], low_tables)
                    }
                    (Some(only), None) | (None, Some(only)) => {
                        let tables = std::array::from_ref(&tables[usize::from(in_first.is_none())]);
                        count_pairs(bits, keys(), tables, [only], low_tables)
                    }
                };
                stop.poll(2 * bucket.keys.len())?;
            }
        }
        Ok(total)
    }
}

#[inline(always)]
fn count_pairs<const WORDS: usize, const SLABS: usize, B: BitsetOps<WORDS>>(
    bits: B,
    keys: &[[u8; 8]],
    tables: &[TableWords; SLABS],
    candidates: [B::Set; SLABS],
    low_tables: usize,
) -> u64 {
    // A constant lets the loop over the tables be unrolled.
    match low_tables {
        0 => count_unrolled(bits, keys, tables, candidates, 0),
        1 => count_unrolled(bits, keys, tables, candidates, 1),
        2 => count_unrolled(bits, keys, tables, candidates, 2),
        3 => count_unrolled(bits, keys, tables, candidates, 3),
        4 => count_unrolled(bits, keys, tables, candidates, 4),
        5 => count_unrolled(bits, keys, tables, candidates, 5),
        6 => count_unrolled(bits, keys, tables, candidates, 6),
        _ => count_unrolled(bits, keys, tables, candidates, low_tables),
    }
}

#[inline(always)]
fn count_unrolled<const WORDS: usize, const SLABS: usize, B: BitsetOps<WORDS>>(
    bits: B,
    keys: &[[u8; 8]],
    tables: &[TableWords; SLABS],
    candidates: [B::Set; SLABS],
    low_tables: usize,
) -> u64 {
    let mut total = 0;
    for keys in keys.chunks(TALLIES_PER_SUM) {
        let mut tallies = [bits.no_tally(); SLABS];
        for offsets in keys {
            for slab in 0..SLABS {
                let mut partners = candidates[slab];
                for (table, &offset) in offsets[..low_tables].iter().enumerate() {
                    partners = partners & bits.load(entry(&tables[slab], table, offset));
                }
                tallies[slab] = bits.tally(tallies[slab], partners);
            }
        }
        for tally in tallies {
            total += bits.sum(tally);
        }
    }
    total
}
