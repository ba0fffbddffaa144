//! Long bitsets in registers, for the kernels that test hundreds of pairs in one step.

use fearless_simd::{Simd, prelude::*, u8x32, u8x64, u64x4, u64x8};

/// `Bits::tally` may be called this often before its byte counters could overflow.
pub const TALLIES_PER_SUM: usize = 31;

/// Operations on bitsets of `WORDS` words. `Self` stands for the instruction set.
pub trait Bits<const WORDS: usize>: Copy {
    type Set: Copy;
    type Tally: Copy;

    fn load(self, words: &[u64; WORDS]) -> Self::Set;
    fn store(self, set: Self::Set, words: &mut [u64; WORDS]);
    fn and(self, first: Self::Set, second: Self::Set) -> Self::Set;
    fn or(self, first: Self::Set, second: Self::Set) -> Self::Set;
    fn xor(self, first: Self::Set, second: Self::Set) -> Self::Set;
    /// Shifts each word on its own.
    fn shift_up(self, set: Self::Set, places: u32) -> Self::Set;
    fn shift_down(self, set: Self::Set, places: u32) -> Self::Set;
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
            fn and(self, first: Self::Set, second: Self::Set) -> Self::Set {
                first & second
            }
            #[inline(always)]
            fn or(self, first: Self::Set, second: Self::Set) -> Self::Set {
                first | second
            }
            #[inline(always)]
            fn xor(self, first: Self::Set, second: Self::Set) -> Self::Set {
                first ^ second
            }
            #[inline(always)]
            fn shift_up(self, set: Self::Set, places: u32) -> Self::Set {
                set << places
            }
            #[inline(always)]
            fn shift_down(self, set: Self::Set, places: u32) -> Self::Set {
                set >> places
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
pub struct InWords;

impl<const WORDS: usize> Bits<WORDS> for InWords {
    type Set = [u64; WORDS];
    type Tally = u64;

    #[inline(always)]
    fn load(self, words: &[u64; WORDS]) -> Self::Set {
        *words
    }
    #[inline(always)]
    fn store(self, set: Self::Set, words: &mut [u64; WORDS]) {
        *words = set;
    }
    #[inline(always)]
    fn and(self, first: Self::Set, second: Self::Set) -> Self::Set {
        std::array::from_fn(|word| first[word] & second[word])
    }
    #[inline(always)]
    fn or(self, first: Self::Set, second: Self::Set) -> Self::Set {
        std::array::from_fn(|word| first[word] | second[word])
    }
    #[inline(always)]
    fn xor(self, first: Self::Set, second: Self::Set) -> Self::Set {
        std::array::from_fn(|word| first[word] ^ second[word])
    }
    #[inline(always)]
    fn shift_up(self, set: Self::Set, places: u32) -> Self::Set {
        std::array::from_fn(|word| set[word] << places)
    }
    #[inline(always)]
    fn shift_down(self, set: Self::Set, places: u32) -> Self::Set {
        std::array::from_fn(|word| set[word] >> places)
    }
    #[inline(always)]
    fn is_empty(self, set: Self::Set) -> bool {
        set.iter().fold(0, |any, word| any | word) == 0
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
        tally + set.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
    }
    #[inline(always)]
    fn sum(self, tally: u64) -> u64 {
        tally
    }
}

/// Words that start on a cache line, so that no vector load spans two.
#[derive(Default)]
pub struct AlignedWords {
    words: Vec<u64>,
}

impl AlignedWords {
    /// `len` words that hold whatever was last written there.
    pub fn take(&mut self, len: usize) -> &mut [u64] {
        if self.words.len() < len + 8 {
            self.words = vec![0; len + 8];
        }
        let start = self.words.as_ptr().align_offset(64).min(8);
        &mut self.words[start..start + len]
    }
}
