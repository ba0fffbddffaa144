//! One step of the search by lines: places a queen, and finds the line with the fewest free cells.

use crate::board::low_bits;
use crate::search::backend::{Kernel, Word};
use fearless_simd::{Simd, prelude::*};

/// The line with the fewest free cells: their number in the high byte, and the line in the low one.
///
/// Each lane is scored (bits set - 1) · 256 + lane, and the least score is taken. The one bit that is
/// taken away says that the line needs a queen. So a line with no free cell scores below 0x100, and one
/// that has its queen wraps round to 0xff00 or more, which is the least only when all lines have theirs.
#[derive(Clone, Copy, Default)]
pub struct Branch(u16);

impl Branch {
    /// What is added to 256 times a lane's bits.
    pub fn label<W: Word>(lane: usize) -> W {
        W::truncate((lane as u64).wrapping_sub(256))
    }

    #[inline(always)]
    pub fn is_dead(self) -> bool {
        self.0 < 0x100
    }

    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.0 >= 0xff00
    }

    #[inline(always)]
    pub fn line(self) -> usize {
        usize::from(self.0 & 0xff)
    }

    /// The line's free cells: none if the state is dead or solved.
    #[inline(always)]
    pub fn choices<W: Word>(self, state: &[W]) -> u64 {
        state[self.line()].into() & low_bits(W::BITS - 1)
    }
}

/// Writes `state & mask` to `child`, and finds where to branch next.
pub struct Narrow<'a, W: Word> {
    pub state: &'a [W],
    pub mask: &'a [W],
    pub labels: &'a [W],
    pub child: &'a mut [W],
}

impl<W: Word> Kernel<W> for Narrow<'_, W> {
    type Output = Branch;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> Branch {
        let mut least = V::splat(simd, !W::ZERO);
        let width = self.child.len();
        let (state, mask, labels) = (&self.state[..width], &self.mask[..width], &self.labels[..width]);
        let mut at = 0;
        while at + V::LEN <= width {
            let lanes = at..at + V::LEN;
            let child =
                V::from_slice(simd, &state[lanes.clone()]) & V::from_slice(simd, &mask[lanes.clone()]);
            child.store_slice(&mut self.child[lanes.clone()]);
            least = least.min((child.count_ones() << 8) + V::from_slice(simd, &labels[lanes]));
            at += V::LEN;
        }
        Branch(least.reduce_min().into() as u16)
    }
}
