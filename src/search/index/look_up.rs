//! Looks one board up in an index: removes the solutions that use a blocked cell or lack a fixed queen.

use super::{Chunk, Index, SOLUTIONS_PER_CHUNK};
use crate::board::{Cell, ones};
use crate::search::Visit;
use crate::search::backend::Kernel;
use crate::search::bits::{BitsetOps, InVectors};
use crate::search::{Machine, StopCheck, Stopped};
use fearless_simd::{Simd, SimdInt};

/// Measured times: for any look-up, and for one chunk of one cell.
const LOOK_UP_NANOSECONDS: f64 = 300.0;
const CHUNK_NANOSECONDS: f64 = 3.0;
/// Chunks are processed this many at a time, so that a look-up can end early.
const STRETCH: usize = 16;

pub struct LookUp<'a> {
    pub(super) index: &'a Index,
    /// Where the bitsets start that a solution must not be in, and those that it must be in.
    blocked: Vec<usize>,
    fixed: Vec<usize>,
}

impl<'a> LookUp<'a> {
    pub fn new(
        index: &'a Index,
        blocked: impl Iterator<Item = Cell>,
        fixed: impl Iterator<Item = Cell>,
    ) -> Self {
        let start = |(row, column): Cell| (row * index.side + column) * index.chunks();
        // Room for a usual board, as growing would cost more than a small look-up does.
        let mut starts = Vec::with_capacity(3 * index.side);
        blocked.for_each(|cell| starts.push(start(cell)));
        Self { index, blocked: starts, fixed: fixed.map(start).collect() }
    }

    /// The estimate for a board with so many blocked and fixed cells.
    pub fn nanoseconds(solutions: f64, cells: usize) -> f64 {
        LOOK_UP_NANOSECONDS + solutions / SOLUTIONS_PER_CHUNK as f64 * cells as f64 * CHUNK_NANOSECONDS
    }

    /// It may end early, once it has counted `enough`.
    pub fn count(&self, enough: u64, machine: &Machine, stop: &mut StopCheck<'_>) -> Result<u64, Stopped> {
        let (mut count, mut left) = (0, [Chunk::default(); STRETCH]);
        for first in (0..self.index.chunks()).step_by(STRETCH) {
            count += self.strike(first, &mut left, machine, stop)?;
            if count >= enough {
                break;
            }
        }
        Ok(count)
    }

    /// Visits the solutions in lexicographic order.
    pub fn list<'p>(
        &self,
        machine: &Machine,
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        let (side, mut left) = (self.index.side, [Chunk::default(); STRETCH]);
        for (stretch, solutions) in self.index.solutions.chunks(STRETCH * SOLUTIONS_PER_CHUNK).enumerate() {
            self.strike(stretch * STRETCH, &mut left, machine, stop)?;
            for (solutions, word) in solutions.chunks(64).zip(left.iter().flat_map(|chunk| chunk.0)) {
                ones(word).try_for_each(|bit| visit(&solutions[bit].columns(side)[..side], stop))?;
            }
        }
        Ok(())
    }

    /// Writes the bitset of the board's solutions to `left`, starting at chunk `first`, and returns how many
    /// bits it set.
    pub(super) fn strike(
        &self,
        first: usize,
        left: &mut [Chunk],
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u64, Stopped> {
        let mut count = 0;
        for (first, left) in (first..self.index.chunks()).step_by(STRETCH).zip(left.chunks_mut(STRETCH)) {
            stop.poll(left.len() * (1 + self.blocked.len() + self.fixed.len()) * CHUNK_NANOSECONDS as usize)?;
            count += machine.backend.run(Strike { board: self, first, left });
        }
        Ok(count)
    }
}

/// One stretch, which is short enough for one tally.
struct Strike<'a> {
    board: &'a LookUp<'a>,
    first: usize,
    left: &'a mut [Chunk],
}

impl Kernel<u64> for Strike<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S) -> u64 {
        let bits = InVectors::<S, 8>(simd);
        let LookUp { index, blocked, fixed } = self.board;
        let all = index.side * index.side * index.chunks();
        let mut tally = bits.no_tally();
        for (chunk, left) in (self.first..index.chunks()).zip(self.left) {
            let bitsets = &index.bitsets[chunk..];
            let mut held = bits.load(&bitsets[all].0);
            for &cell in fixed {
                held &= bits.load(&bitsets[cell].0);
            }
            let mut struck = bits.load(&[0; 8]);
            for &cell in blocked {
                struck |= bits.load(&bitsets[cell].0);
            }
            let kept = held ^ (held & struck);
            bits.store(kept, &mut left.0);
            tally = bits.tally(tally, kept);
        }
        bits.sum(tally)
    }
}
