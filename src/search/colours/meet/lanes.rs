//! Registers of byte lanes, as vectors and as ordinary words.

use crate::search::colours::counts::SETS_PER_STRIP;
use fearless_simd::{Simd, prelude::*};
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr};

/// The most lanes that a register has.
pub const MOST_LANES: usize = 64;
/// A tally is exact while it is below this.
pub const FULL_TALLY: u8 = 128;

/// Operations on a register of `LEN` bytes. `Self` stands for the instruction set.
pub trait ByteLanes: Copy {
    const LEN: usize;
    type Register: Copy + BitAnd<Output = Self::Register> + BitOr<Output = Self::Register>;

    fn splat(self, byte: u8) -> Self::Register;
    /// From the front of `bytes`.
    fn load(self, bytes: &[u8]) -> Self::Register;
    fn store(self, register: Self::Register, bytes: &mut [u8]);
    /// Adds the number of set bits in each lane to the same lane of `tally`. A full lane stays full.
    fn add_ones(self, tally: Self::Register, bits: Self::Register) -> Self::Register;
    /// Whether any lane has one of these bits.
    fn has_any(self, register: Self::Register, bits: u8) -> bool;
    /// Turns a register for each group into an array for each lane.
    fn transpose(self, by_group: &[Self::Register; SETS_PER_STRIP], by_lane: &mut [[u8; SETS_PER_STRIP]]);
}

#[derive(Clone, Copy)]
pub struct VectorLanes<S: Simd, V: SimdInt<S, Element = u8>>(pub S, pub PhantomData<V>);

impl<S: Simd, V: SimdInt<S, Element = u8>> ByteLanes for VectorLanes<S, V> {
    const LEN: usize = V::LEN;
    type Register = V;

    #[inline(always)]
    fn splat(self, byte: u8) -> V {
        V::splat(self.0, byte)
    }
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> V {
        V::from_slice(self.0, &bytes[..V::LEN])
    }
    #[inline(always)]
    fn store(self, register: V, bytes: &mut [u8]) {
        register.store_slice(&mut bytes[..V::LEN]);
    }
    #[inline(always)]
    fn add_ones(self, tally: V, bits: V) -> V {
        tally.saturating_add(bits.count_ones())
    }
    #[inline(always)]
    fn has_any(self, register: V, bits: u8) -> bool {
        !(register & self.splat(bits)).simd_eq(self.splat(0)).all_true()
    }
    /// A byte's place is a binary number: its group and then its lane. Interleaving the first half of
    /// all bytes with the second moves the top bit of that number to the bottom, so four rounds give
    /// the lane and then the group.
    #[inline(always)]
    fn transpose(self, by_group: &[V; SETS_PER_STRIP], by_lane: &mut [[u8; SETS_PER_STRIP]]) {
        let registers = interleave(&interleave(&interleave(&interleave(by_group))));
        let bytes = &mut by_lane.as_flattened_mut()[..SETS_PER_STRIP * V::LEN];
        for (register, bytes) in registers.iter().zip(bytes.chunks_exact_mut(V::LEN)) {
            register.store_slice(bytes);
        }
    }
}

#[inline(always)]
fn interleave<S: Simd, V: SimdInt<S, Element = u8>>(from: &[V; SETS_PER_STRIP]) -> [V; SETS_PER_STRIP] {
    let mut to = *from;
    for pair in 0..SETS_PER_STRIP / 2 {
        (to[2 * pair], to[2 * pair + 1]) = from[pair].interleave(from[pair + SETS_PER_STRIP / 2]);
    }
    to
}

#[derive(Clone, Copy)]
pub struct WordLanes;

impl ByteLanes for WordLanes {
    const LEN: usize = 8;
    type Register = u64;

    #[inline(always)]
    fn splat(self, byte: u8) -> u64 {
        u64::from_le_bytes([byte; 8])
    }
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> u64 {
        u64::from_le_bytes(bytes[..8].as_chunks().0[0])
    }
    #[inline(always)]
    fn store(self, register: u64, bytes: &mut [u8]) {
        bytes[..8].copy_from_slice(&register.to_le_bytes());
    }
    #[inline(always)]
    fn add_ones(self, tally: u64, bits: u64) -> u64 {
        let in_twos = bits - (bits >> 1 & self.splat(0x55));
        let in_fours = (in_twos & self.splat(0x33)) + (in_twos >> 2 & self.splat(0x33));
        let (ones, full) = ((in_fours + (in_fours >> 4)) & self.splat(0x0f), tally & self.splat(FULL_TALLY));
        ((tally ^ full) + ones) | full
    }
    #[inline(always)]
    fn has_any(self, register: u64, bits: u8) -> bool {
        register & self.splat(bits) != 0
    }
    #[inline(always)]
    fn transpose(self, by_group: &[u64; SETS_PER_STRIP], by_lane: &mut [[u8; SETS_PER_STRIP]]) {
        for (lane, tallies) in by_lane[..Self::LEN].iter_mut().enumerate() {
            *tallies = by_group.map(|register| register.to_le_bytes()[lane]);
        }
    }
}
