//! Long bitsets in registers, for the kernels that test hundreds of pairs in one step.

use fearless_simd::{Simd, prelude::*, u8x32, u8x64, u64x4, u64x8};
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

/// `BitsetOps::tally` may be called this often before its byte counters could overflow.
pub const TALLIES_PER_SUM: usize = 31;

/// Operations on bitsets of `WORDS` words. `Self` stands for the instruction set.
pub trait BitsetOps<const WORDS: usize>: Copy {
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
pub struct InVectors<S: Simd, const WORDS: usize>(pub S);

macro_rules! in_vectors {
    ($words:literal, $set:ident, $bytes:ident) => {
        impl<S: Simd> BitsetOps<$words> for InVectors<S, $words> {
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
                // Most sets are empty, and emulated vectors count bits byte by byte.
                if self.0.level().is_fallback() && self.is_empty(set) {
                    return tally;
                }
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
