//! Tests one key against a block of 512 (or 256) keys in a few loads.
//!
//! The block is transposed into a bitset for each key bit. For each six bits of key, a table then
//! holds "which keys of the block avoid these bits" for all 64 values. A key of the other list
//! picks one entry of each table, and their intersection is its partners.

use crate::search::backend::{Kernel, Word};
use crate::search::bits::{AlignedWords, Bits, InVectors, InWords, TALLIES_PER_SUM};
use crate::search::{Backend, Pace, Stopped};
use fearless_simd::{Simd, SimdInt};

/// Seven measured no faster: fewer loads, but the tables outgrow the first-level cache.
const TABLE_BITS: usize = 6;
const FULL_BLOCK: usize = 512;
const HALF_BLOCK: usize = 256;

pub struct Blocks {
    key_bits: usize,
    memory: AlignedWords,
}

impl Blocks {
    pub fn new(key_bits: usize) -> Self {
        Self { key_bits, memory: AlignedWords::default() }
    }

    pub fn count<K: Word>(
        &mut self,
        short: &[K],
        long: &[K],
        backend: Backend,
        pace: &mut Pace<'_>,
    ) -> Result<u64, Stopped> {
        // A full block costs half as much again as a half block, and its tables as much as 180 keys.
        let steps = |tabled: usize, streamed: usize| {
            (tabled.div_ceil(FULL_BLOCK) + tabled.div_ceil(HALF_BLOCK)) * (streamed + 180)
        };
        let (tabled, streamed) = if steps(short.len(), long.len()) <= steps(long.len(), short.len()) {
            (short, long)
        } else {
            (long, short)
        };
        let mut total = 0;
        for block in tabled.chunks(FULL_BLOCK) {
            pace.spend(400 + 2 * streamed.len())?;
            total += match self.key_bits.div_ceil(TABLE_BITS) {
                ..=4 => self.count_block::<K, 4>(block, streamed, backend),
                5 => self.count_block::<K, 5>(block, streamed, backend),
                6 => self.count_block::<K, 6>(block, streamed, backend),
                7 => self.count_block::<K, 7>(block, streamed, backend),
                8..=9 => self.count_block::<K, 9>(block, streamed, backend),
                _ => self.count_block::<K, 11>(block, streamed, backend),
            };
        }
        Ok(total)
    }

    fn count_block<K: Word, const TABLES: usize>(
        &mut self,
        block: &[K],
        streamed: &[K],
        backend: Backend,
    ) -> u64 {
        let memory = self.memory.take((K::BITS + (TABLES << TABLE_BITS)) * 8);
        backend.run(Block::<K, TABLES> { block, streamed, key_bits: self.key_bits, memory })
    }
}

struct Block<'a, K: Word, const TABLES: usize> {
    block: &'a [K],
    streamed: &'a [K],
    key_bits: usize,
    memory: &'a mut [u64],
}

impl<K: Word, const TABLES: usize> Kernel<K> for Block<'_, K, TABLES> {
    type Output = u64;

    fn scalar(self) -> u64 {
        if self.block.len() <= HALF_BLOCK { self.count::<4>(InWords) } else { self.count::<8>(InWords) }
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) -> u64 {
        let bits = InVectors(simd);
        if self.block.len() <= HALF_BLOCK { self.count::<4>(bits) } else { self.count::<8>(bits) }
    }
}

impl<K: Word, const TABLES: usize> Block<'_, K, TABLES> {
    #[inline(always)]
    fn count<const WORDS: usize>(self, bits: impl Bits<WORDS>) -> u64 {
        let (planes, tables) = self.memory.split_at_mut(K::BITS * WORDS);
        // Unused places hold a key with every bit, which only a key with none can avoid.
        let (used, unused) = bytemuck::cast_slice_mut::<u64, K>(planes).split_at_mut(self.block.len());
        used.copy_from_slice(self.block);
        unused.fill(!K::ZERO);
        let empty_keys = || self.streamed.iter().filter(|&&key| key == K::ZERO).count();
        let false_partners = if unused.is_empty() { 0 } else { unused.len() * empty_keys() };

        let planes = &mut planes.as_chunks_mut::<WORDS>().0[..K::BITS];
        transpose(bits, planes);
        let tables = &mut tables.as_chunks_mut::<WORDS>().0[..TABLES << TABLE_BITS];
        let everything = bits.load(&[u64::MAX; WORDS]);
        for (number, table) in tables.chunks_exact_mut(1 << TABLE_BITS).enumerate() {
            bits.store(everything, &mut table[0]);
            for (bit, plane) in
                planes[..self.key_bits].iter().skip(number * TABLE_BITS).take(TABLE_BITS).enumerate()
            {
                let without_bit = bits.xor(bits.load(plane), everything);
                let (lower, upper) = table.split_at_mut(1 << bit);
                for (entry, new_entry) in lower.iter().zip(upper) {
                    bits.store(bits.and(bits.load(entry), without_bit), new_entry);
                }
            }
        }

        let mut total = 0;
        for keys in self.streamed.chunks(TALLIES_PER_SUM) {
            let mut tally = bits.no_tally();
            for &key in keys {
                let key: u64 = key.into();
                let mut partners = everything;
                for table in 0..TABLES {
                    let entry = (key >> (table * TABLE_BITS)) as usize & ((1 << TABLE_BITS) - 1);
                    partners = bits.and(partners, bits.load(&tables[(table << TABLE_BITS) + entry]));
                }
                tally = bits.tally(tally, partners);
            }
            total += bits.sum(tally);
        }
        total - false_partners as u64
    }
}

/// Transposes every square of bits that one lane of all the rows makes, by swapping ever smaller
/// corners. Row `b` then holds bit `b` of every key, in an order that is the same for all rows.
#[inline(always)]
fn transpose<const WORDS: usize>(bits: impl Bits<WORDS>, rows: &mut [[u64; WORDS]]) {
    const LOW_HALVES: [u64; 6] = [
        0x5555_5555_5555_5555,
        0x3333_3333_3333_3333,
        0x0f0f_0f0f_0f0f_0f0f,
        0x00ff_00ff_00ff_00ff,
        0x0000_ffff_0000_ffff,
        0x0000_0000_ffff_ffff,
    ];
    for (stage, &mask) in LOW_HALVES.iter().enumerate().take(rows.len().ilog2() as usize) {
        let (span, mask) = (1 << stage, bits.load(&[mask; WORDS]));
        for pair in rows.chunks_exact_mut(2 * span) {
            let (lower, upper) = pair.split_at_mut(span);
            for (lower, upper) in lower.iter_mut().zip(upper) {
                let (low, high) = (bits.load(lower), bits.load(upper));
                let swapped = bits.and(bits.xor(bits.shift_down(low, span as u32), high), mask);
                bits.store(bits.xor(high, swapped), upper);
                bits.store(bits.xor(low, bits.shift_up(swapped, span as u32)), lower);
            }
        }
    }
}
