//! The colour split's hot loop: counts the pairs of a bundle's placements and codes that fit, for each
//! set of even rows and each set of odd rows.
//!
//! A lane's placements all have the same even rows, and a group's codes the same odd rows. So the
//! number of bits in a lane, added up over a group, belongs to one place in the matrix. The tallies of
//! the 16 groups of a strip are transposed, after which each lane's are one addition to the matrix.

use super::bundles::{Bundle, MOST_LANES, PLACEMENTS_PER_LANE};
use super::codes::CodeGroups;
use super::tables::{MOST_REGISTERS, PairTables};
use crate::search::aligned::AlignedLanes;
use crate::search::backend::Kernel;
use crate::search::colours::counts::{CountLine, CountMatrix, SETS_PER_STRIP};
use crate::search::colours::lattice::Lattice;
use crate::search::{Cutoffs, StopCheck, Stopped};
use fearless_simd::{Simd, prelude::*};

/// So many codes keep a tally below 128, where it is trusted, even if every pair fits.
const CODES_PER_SHORT_ROUND: u32 = 127 / PLACEMENTS_PER_LANE as u32;
/// The tables in use at one time take no more than this, if they can.
const MOST_TABLE_BYTES: usize = 32000;

pub struct Tally<'a, 'p> {
    pub bundle: &'a Bundle,
    /// How many of the bundle's lanes are counted.
    pub lanes: usize,
    pub codes: CodeGroups<'a>,
    /// Those of the codes.
    pub lattice: &'a Lattice,
    pub columns: &'a [(usize, u16)],
    pub counts: &'a mut CountMatrix,
    pub tables: &'a mut AlignedLanes<u64>,
    pub cutoffs: &'a Cutoffs,
    pub stop: &'a mut StopCheck<'p>,
}

/// For each register, for each group of a strip.
type Tallies<V> = [[V; SETS_PER_STRIP]; MOST_REGISTERS];

impl Kernel<u8> for Tally<'_, '_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u8>>(self, simd: S) -> Self::Output {
        let Self { bundle, codes, counts, cutoffs, stop, .. } = self;
        let mut tables = PairTables::<S, V>::new(simd, self.tables, bundle, self.lattice, self.columns);
        let most_registers = (MOST_TABLE_BYTES / (tables.entries() * V::LEN).max(1)).clamp(1, MOST_REGISTERS);
        let mut tallies: Tallies<V> = [[tables.zero; _]; _];
        let mut by_lane = [[0; SETS_PER_STRIP]; MOST_LANES];
        let mut first_lane = 0;
        while first_lane < self.lanes {
            // Five registers go better as three and two than as four and one.
            let left = (self.lanes - first_lane).div_ceil(V::LEN);
            let registers = left.div_ceil(left.div_ceil(most_registers));
            match registers {
                1 => tables.fill::<1>(first_lane),
                2 => tables.fill::<2>(first_lane),
                3 => tables.fill::<3>(first_lane),
                _ => tables.fill::<4>(first_lane),
            }
            let even_sets = &bundle.groups[first_lane..self.lanes.min(first_lane + registers * V::LEN)];
            for (strip, lines) in counts.strips().enumerate() {
                let starts = &codes.starts[strip * SETS_PER_STRIP..];
                let starts = &starts[..starts.len().min(SETS_PER_STRIP + 1)];
                let total = starts[starts.len() - 1] - starts[0];
                // Few pairs fit, so one round nearly always holds whole groups.
                let mut round = Round { tables: &tables, codes: codes.codes, starts, skip: 0, take: total };
                while round.skip < total {
                    let seen = match registers {
                        1 => round.tally::<1>(&mut tallies),
                        2 => round.tally::<2>(&mut tallies),
                        3 => round.tally::<3>(&mut tallies),
                        _ => round.tally::<4>(&mut tallies),
                    };
                    let doubtful = seen & V::splat(simd, cutoffs.doubtful_tally_bits);
                    if !doubtful.simd_eq(tables.zero).all_true() && round.take > CODES_PER_SHORT_ROUND {
                        round.take = CODES_PER_SHORT_ROUND;
                        continue;
                    }
                    for (tallies, even_sets) in tallies.iter().zip(even_sets.chunks(V::LEN)) {
                        transpose(tallies, &mut by_lane);
                        add(&by_lane, even_sets, lines);
                    }
                    round.skip += round.take;
                    if starts.windows(2).all(|bounds| bounds[1] - bounds[0] <= round.skip) {
                        break;
                    }
                }
                stop.poll(100 + registers * total as usize)?;
            }
            first_lane += even_sets.len();
        }
        Ok(())
    }
}

/// Turns a register for each group into an array for each lane. A byte's place is a binary number: its
/// group and then its lane. Interleaving the first half of all bytes with the second moves the top bit
/// of that number to the bottom, so four rounds give the lane and then the group.
#[inline(always)]
fn transpose<S: Simd, V: SimdInt<S, Element = u8>>(
    by_group: &[V; SETS_PER_STRIP],
    by_lane: &mut [[u8; SETS_PER_STRIP]],
) {
    let registers = interleave(&interleave(&interleave(&interleave(by_group))));
    let bytes = &mut by_lane.as_flattened_mut()[..SETS_PER_STRIP * V::LEN];
    for (register, bytes) in registers.iter().zip(bytes.chunks_exact_mut(V::LEN)) {
        register.store_slice(bytes);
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

#[inline(always)]
fn add(by_lane: &[[u8; SETS_PER_STRIP]], even_sets: &[u16], lines: &mut [CountLine]) {
    for (&tallies, &even_set) in by_lane.iter().zip(even_sets) {
        let mut line = lines[usize::from(even_set)];
        for set in 0..SETS_PER_STRIP {
            line[set] += u32::from(tallies[set]);
        }
        lines[usize::from(even_set)] = line;
    }
}

/// Some codes of each group of a strip.
struct Round<'a, S: Simd, V: SimdInt<S, Element = u8>> {
    tables: &'a PairTables<'a, S, V>,
    codes: &'a [u32],
    starts: &'a [u32],
    skip: u32,
    take: u32,
}

impl<S: Simd, V: SimdInt<S, Element = u8>> Round<'_, S, V> {
    /// Returns the union of the tallies' bits. A constant lets the loop over the tables be unrolled.
    #[inline(always)]
    fn tally<const REGISTERS: usize>(&self, out: &mut Tallies<V>) -> V {
        match self.tables.count {
            2 => self.tally_unrolled::<REGISTERS, 2>(out),
            3 => self.tally_unrolled::<REGISTERS, 3>(out),
            _ => self.tally_unrolled::<REGISTERS, 4>(out),
        }
    }

    #[inline(always)]
    fn tally_unrolled<const REGISTERS: usize, const TABLES: usize>(&self, out: &mut Tallies<V>) -> V {
        let tables = self.tables;
        let mut seen = tables.zero;
        for (group, bounds) in (0..SETS_PER_STRIP).zip(self.starts.windows(2)) {
            let start = bounds[1].min(bounds[0] + self.skip);
            let end = bounds[1].min(start + self.take);
            let mut tallies = [tables.zero; REGISTERS];
            for code in &self.codes[start as usize..end as usize] {
                let entries = code.to_le_bytes();
                for (register, tally) in tallies.iter_mut().enumerate() {
                    let mut partners = tables.entry(register, 0, entries[0]);
                    for (table, &entry) in entries[..TABLES].iter().enumerate().skip(1) {
                        partners &= tables.entry(register, table, entry);
                    }
                    *tally = tally.saturating_add(partners.count_ones());
                }
            }
            for (out, tally) in out.iter_mut().zip(tallies) {
                (out[group], seen) = (tally, seen | tally);
            }
        }
        seen
    }
}
