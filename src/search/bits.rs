//! Long bitsets in registers, for the kernels that test hundreds of pairs in one step.

use fearless_simd::{Simd, prelude::*, u8x32, u8x64, u64x4, u64x8};
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// `Bits::tally` may be called this often before its byte counters could overflow.
pub const TALLIES_PER_SUM: usize = 31;

/// Operations on bitsets of `WORDS` words. `Self` stands for the instruction set.
pub trait Bits<const WORDS: usize>: Copy {
    /// A shift moves each word on its own.
    type Set: Copy
        + BitAnd<Output = Self::Set>
        + BitOr<Output = Self::Set>
        + BitXor<Output = Self::Set>
        + Shl<u32, Output = Self::Set>
        + Shr<u32, Output = Self::Set>;
    type Tally: Copy;

    fn load(self, words: &[u64; WORDS]) -> Self::Set;
    fn store(self, set: Self::Set, words: &mut [u64; WORDS]);
    fn is_empty(self, set: Self::Set) -> bool;
    fn no_tally(self) -> Self::Tally;
    /// Adds the set's size to a running count.
    fn tally(self, tally: Self::Tally, set: Self::Set) -> Self::Tally;
    fn sum(self, tally: Self::Tally) -> u64;
}

#[derive(Clone, Copy)]
pub struct InVectors<S: Simd>(pub S);

macro_rules! in_vectors {
    ($words:literal, $set:ident, $bytes:ident) => {
        impl<S: Simd> Bits<$words> for InVectors<S> {
            type Set = $set<S>;
            type Tally = $bytes<S>;

            #[inline(always)]
            fn load(self, words: &[u64; $words]) -> Self::Set {
                $set::load_array_ref(self.0, words)
            }
            #[inline(always)]
            fn store(self, set: Self::Set, words: &mut [u64; $words]) {
                set.store_array(words);
            }
            #[inline(always)]
            fn is_empty(self, set: Self::Set) -> bool {
                set.simd_eq(0).all_true()
            }
            #[inline(always)]
            fn no_tally(self) -> Self::Tally {
                $bytes::splat(self.0, 0)
            }
            #[inline(always)]
            fn tally(self, tally: Self::Tally, set: Self::Set) -> Self::Tally {
                tally + set.bitcast::<$bytes<S>>().count_ones()
            }
            #[inline(always)]
            fn sum(self, tally: Self::Tally) -> u64 {
                u64::from(tally.pairwise_widening_add().reduce_sum())
            }
        }
    };
}
in_vectors!(4, u64x4, u8x32);
in_vectors!(8, u64x8, u8x64);

#[derive(Clone, Copy)]
pub struct Words<const WORDS: usize>([u64; WORDS]);

macro_rules! word_by_word {
    ($operator:ident, $method:ident, $other:ty, $part:expr) => {
        impl<const WORDS: usize> $operator<$other> for Words<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method($part(&other, word))))
            }
        }
    };
}
word_by_word!(BitAnd, bitand, Self, |set: &Self, word: usize| set.0[word]);
word_by_word!(BitOr, bitor, Self, |set: &Self, word: usize| set.0[word]);
word_by_word!(BitXor, bitxor, Self, |set: &Self, word: usize| set.0[word]);
word_by_word!(Shl, shl, u32, |&places: &u32, _| places);
word_by_word!(Shr, shr, u32, |&places: &u32, _| places);

#[derive(Clone, Copy)]
pub struct InWords;

impl<const WORDS: usize> Bits<WORDS> for InWords {
    type Set = Words<WORDS>;
    type Tally = u64;

    #[inline(always)]
    fn load(self, words: &[u64; WORDS]) -> Self::Set {
        Words(*words)
    }
    #[inline(always)]
    fn store(self, set: Self::Set, words: &mut [u64; WORDS]) {
        *words = set.0;
    }
    #[inline(always)]
    fn is_empty(self, set: Self::Set) -> bool {
        set.0.iter().fold(0, |any, word| any | word) == 0
    }
    #[inline(always)]
    fn no_tally(self) -> u64 {
        0
    }
    #[inline(always)]
    fn tally(self, tally: u64, set: Self::Set) -> u64 {
        // Most sets are empty, and the oldest x86-64 has no instruction that counts bits.
        if self.is_empty(set) {
            return tally;
        }
        tally + set.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
    }
    #[inline(always)]
    fn sum(self, tally: u64) -> u64 {
        tally
    }
}
