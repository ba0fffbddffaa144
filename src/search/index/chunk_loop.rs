//! Runs a loop over chunks with the bit operations of the back end in use.

use crate::search::backend::Kernel;
use crate::search::bits::{Bits, InVectors, InWords};
use fearless_simd::{Simd, SimdInt};

pub trait ChunkLoop {
    /// It must be `#[inline(always)]`, to be compiled for each instruction set.
    fn run(self, bits: impl Bits<8>) -> u64;
}

pub struct OnChunks<Loop>(pub Loop);

impl<Loop: ChunkLoop> Kernel<u64> for OnChunks<Loop> {
    type Output = u64;

    fn scalar(self) -> u64 {
        self.0.run(InWords)
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S) -> u64 {
        self.0.run(InVectors(simd))
    }
}
