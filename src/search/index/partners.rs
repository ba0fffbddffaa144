//! For two colours: each solution gets a bitset of the later solutions that share no cell with it.
//! A board's pairs are then an AND and a count of bits for each solution that it leaves.

use super::{Chunk, Index, LookUp, SOLUTIONS_PER_CHUNK};
use crate::board::ones;
use crate::search::backend::Kernel;
use crate::search::bits::{BitsetOps, InVectors, TALLIES_PER_SUM};
use crate::search::{Machine, StopCheck, Stopped};
use fearless_simd::{Simd, SimdInt};

/// Measured times for one chunk of one solution's bitset: to make it in fresh memory, and to use it.
const MAKING_NANOSECONDS: f64 = 70.0;
const USING_NANOSECONDS: f64 = 3.0;

/// The chunks in all the bitsets, each of which starts at its own solution's chunk.
fn chunks(solutions: f64) -> f64 {
    solutions * (solutions / SOLUTIONS_PER_CHUNK as f64 / 2.0 + 1.0)
}

pub fn bytes(solutions: f64) -> f64 {
    chunks(solutions) * size_of::<Chunk>() as f64
}

pub fn making_nanoseconds(solutions: f64) -> f64 {
    chunks(solutions) * MAKING_NANOSECONDS
}

/// For a board that leaves that fraction of the solutions.
pub fn using_nanoseconds(solutions: f64, fraction_left: f64) -> f64 {
    chunks(solutions) * fraction_left * USING_NANOSECONDS
}

impl Index {
    /// Adds the bitsets that `count_pairs` needs.
    pub fn add_partners(&mut self, machine: &Machine, stop: &mut StopCheck<'_>) -> Result<(), Stopped> {
        let mut partners = Vec::new();
        for (own_chunk, solutions) in self.solutions.chunks(SOLUTIONS_PER_CHUNK).enumerate() {
            let length = self.chunks() - own_chunk;
            let mut bitsets = vec![Chunk::default(); solutions.len() * length];
            for (place, (solution, bitset)) in solutions.iter().zip(bitsets.chunks_mut(length)).enumerate() {
                let cells = solution.columns(self.side).into_iter().take(self.side).enumerate();
                let taken = cells.map(|(row, column)| (row, usize::from(column) - 1));
                LookUp::new(self, taken, [].into_iter()).strike(own_chunk, bitset, machine, stop)?;
                bitset[0].0[..place / 64].fill(0);
                bitset[0].0[place / 64] &= u64::MAX << (place % 64);
            }
            partners.push(bitsets);
        }
        self.partners = partners;
        Ok(())
    }
}

impl LookUp<'_> {
    /// The ordered pairs of solutions that share no cell. It may end early, once it has counted `enough`.
    pub fn count_pairs(
        &self,
        enough: u64,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u64, Stopped> {
        assert_eq!(self.index.partners.len(), self.index.chunks(), "the index has no partners");
        let (mut pairs, mut left) = (0, vec![Chunk::default(); self.index.chunks()]);
        self.strike(0, &mut left, machine, stop)?;
        for (own_chunk, partners) in self.index.partners.iter().enumerate() {
            if pairs >= enough {
                break;
            }
            stop.poll(partners.len())?;
            pairs += 2 * machine.backend.run(PairUp { partners, left: &left[own_chunk..] });
        }
        Ok(pairs)
    }
}

/// Counts the partners of the solutions in the first chunk of `left`.
struct PairUp<'a> {
    partners: &'a [Chunk],
    left: &'a [Chunk],
}

impl Kernel<u64> for PairUp<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(self, simd: S) -> u64 {
        let bits = InVectors::<S, 8>(simd);
        let (mut pairs, mut tally, mut tallied) = (0, bits.no_tally(), 0);
        for (word, &members) in self.left[0].0.iter().enumerate() {
            for member in ones(members) {
                let partners = &self.partners[(64 * word + member) * self.left.len()..];
                for (partners, left) in partners.iter().zip(self.left) {
                    tally = bits.tally(tally, bits.load(&partners.0) & bits.load(&left.0));
                    tallied += 1;
                    if tallied == TALLIES_PER_SUM {
                        (pairs, tally, tallied) = (pairs + bits.sum(tally), bits.no_tally(), 0);
                    }
                }
            }
        }
        pairs + bits.sum(tally)
    }
}
