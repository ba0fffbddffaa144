//! A slab of keys as tables, which test another key against all of them in a few loads.
//!
//! The slab is transposed into a bitset for each key bit. For each six bits of key, a table then
//! holds "which keys of the slab avoid these bits" for all 64 values. A key of the other list
//! picks one entry of each table, and their intersection is its partners.

use crate::board::low_bits;
use crate::search::backend::Word;
use crate::search::bits::BitsetOps;
use std::ops::{BitAnd, Range};

/// Seven measured no faster: fewer loads, but the tables outgrow the first-level cache.
pub const TABLE_BITS: usize = 6;
const ENTRIES: usize = 1 << TABLE_BITS;
/// Room for the widest keys and vectors.
pub const TABLE_WORDS: usize = 64_usize.div_ceil(TABLE_BITS) * ENTRIES * 8;
/// `offsets` has a byte for each table.
pub const MOST_OFFSET_BITS: usize = 8 * TABLE_BITS;

pub type TableWords = [u64; TABLE_WORDS];

/// Spreads a key's low bits over bytes, each four times its table's entry. A byte is then one
/// instruction away from an address, where a shift and a mask would take three.
#[inline(always)]
pub fn offsets(key: u64) -> u64 {
    let halves = key & 0xff_ffff | (key & 0xffff_ff00_0000) << 8;
    let quarters = halves & 0x0000_0fff_0000_0fff | (halves & 0x00ff_f000_00ff_f000) << 4;
    ((quarters & 0x003f_003f_003f_003f) << 2 | (quarters & 0x0fc0_0fc0_0fc0_0fc0) << 4).to_le()
}

#[inline(always)]
pub fn entry<const WORDS: usize>(tables: &TableWords, table: usize, offset: u8) -> &[u64; WORDS] {
    let start = table * ENTRIES * WORDS + usize::from(offset) * (WORDS / 4);
    &tables[start..start + WORDS].as_chunks().0[0]
}

/// Up to `64 * WORDS` keys, each of which has a place in a bitset.
pub struct KeySlab<const WORDS: usize, B: BitsetOps<WORDS>> {
    bits: B,
    places: B::Set,
    /// The bits that all its keys have.
    common: u64,
}

impl<const WORDS: usize, B: BitsetOps<WORDS>> KeySlab<WORDS, B> {
    /// Fills `tables`. `planes` is room to work in, with a row for each bit of `K`.
    #[inline(always)]
    pub fn new<K: Word>(
        bits: B,
        keys: &[K],
        key_bits: usize,
        planes: &mut [[u64; WORDS]],
        tables: &mut TableWords,
    ) -> Self {
        let planes = &mut planes[..K::BITS];
        let (used, unused) = bytemuck::cast_slice_mut(planes.as_flattened_mut()).split_at_mut(keys.len());
        used.copy_from_slice(keys);
        unused.fill(K::ZERO);
        transpose(bits, planes, key_bits);

        // The keys were dealt to the lanes in turn.
        let mut places = [0; WORDS];
        let lane_count = 64 * WORDS / K::BITS;
        for (lane, places) in bytemuck::cast_slice_mut(&mut places).iter_mut().enumerate() {
            *places = K::truncate(low_bits(keys.len().saturating_sub(lane).div_ceil(lane_count)));
        }
        let places = bits.load(&places);

        let tables = tables.as_chunks_mut::<WORDS>().0.as_chunks_mut::<ENTRIES>().0;
        for (table, planes) in tables.iter_mut().zip(planes[..key_bits].chunks(TABLE_BITS)) {
            let mut without = [places; TABLE_BITS];
            for (without, plane) in without.iter_mut().zip(planes) {
                *without = bits.load(plane) ^ places;
            }
            let [a, b, c, d, e, f] = without;
            let (low, high) = (intersections(places, [a, b, c]), intersections(places, [d, e, f]));
            for (entries, high) in table.as_chunks_mut::<8>().0.iter_mut().zip(high) {
                for (entry, low) in entries.iter_mut().zip(low) {
                    bits.store(high & low, entry);
                }
            }
        }
        Self { bits, places, common: keys.iter().fold(!K::ZERO, |common, &key| common & key).into() }
    }

    /// The keys that avoid `top`, if there are any. All its bits are in `top_tables`.
    #[inline(always)]
    pub fn avoiding(&self, top: u64, tables: &TableWords, top_tables: Range<usize>) -> Option<B::Set> {
        if top & self.common != 0 {
            return None;
        }
        let (bits, mut partners) = (self.bits, self.places);
        for table in top_tables {
            let offset = 4 * ((top >> (table * TABLE_BITS)) as usize % ENTRIES) as u8;
            partners = partners & bits.load(entry(tables, table, offset));
        }
        if bits.is_empty(partners) { None } else { Some(partners) }
    }
}

/// One for each subset of three sets, in binary order.
#[inline(always)]
fn intersections<Set: Copy + BitAnd<Output = Set>>(all: Set, [a, b, c]: [Set; 3]) -> [Set; 8] {
    [all, a, b, a & b, c, a & c, b & c, a & b & c]
}

/// Transposes every square of bits that one lane of all the rows makes, by swapping ever smaller
/// corners. Row `b`, if it is below `wanted`, then holds bit `b` of every key.
#[inline(always)]
fn transpose<const WORDS: usize>(bits: impl BitsetOps<WORDS>, rows: &mut [[u64; WORDS]], wanted: usize) {
    swap_corners::<WORDS, 32>(bits, rows, wanted);
    swap_corners::<WORDS, 16>(bits, rows, wanted);
    swap_corners::<WORDS, 8>(bits, rows, wanted);
    swap_corners::<WORDS, 4>(bits, rows, wanted);
    swap_corners::<WORDS, 2>(bits, rows, wanted);
    swap_corners::<WORDS, 1>(bits, rows, wanted);
}

#[inline(always)]
fn swap_corners<const WORDS: usize, const SPAN: usize>(
    bits: impl BitsetOps<WORDS>,
    rows: &mut [[u64; WORDS]],
    wanted: usize,
) {
    // SPAN ones and SPAN zeros, over and over.
    let low_halves = bits.load(&[u64::MAX / ((1 << SPAN) + 1); WORDS]);
    for pair in rows.chunks_exact_mut(2 * SPAN).take(wanted.div_ceil(2 * SPAN)) {
        let (lower, upper) = pair.split_at_mut(SPAN);
        for (lower, upper) in lower.iter_mut().zip(upper) {
            let (low, high) = (bits.load(lower), bits.load(upper));
            let swapped = ((low >> SPAN as u32) ^ high) & low_halves;
            bits.store(high ^ swapped, upper);
            bits.store(low ^ (swapped << SPAN as u32), lower);
        }
    }
}
