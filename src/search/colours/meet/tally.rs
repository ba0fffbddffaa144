//! The colour split's hot loop: counts the pairs of a bundle's placements and codes that fit, for each
//! set of even rows and each set of odd rows.
//!
//! A lane's placements all have the same even rows, and a group's codes the same odd rows. So the
//! number of bits in a lane, added up over a group, belongs to one place in the matrix. The tallies of
//! the 16 groups of a strip are transposed, after which each lane's are one addition to the matrix.

use super::bundles::{Bundle, PLACEMENTS_PER_LANE};
use super::codes::CodeGroups;
use super::lanes::{ByteLanes, FULL_TALLY, MOST_LANES, VectorLanes, WordLanes};
use super::tables::{MOST_REGISTERS, PairTables};
use crate::search::aligned::AlignedLanes;
use crate::search::backend::Kernel;
use crate::search::colours::counts::{CountLine, CountMatrix, SETS_PER_STRIP};
use crate::search::colours::lattice::Lattice;
use crate::search::{Cutoffs, StopCheck, Stopped};
use fearless_simd::{Simd, SimdInt};
use std::marker::PhantomData;

/// So many codes cannot fill a tally, even if every pair fits.
const CODES_PER_SHORT_ROUND: u32 = (FULL_TALLY as u32 - 1) / PLACEMENTS_PER_LANE as u32;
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
type Tallies<L> = [[<L as ByteLanes>::Register; SETS_PER_STRIP]; MOST_REGISTERS];

impl Kernel<u8> for Tally<'_, '_> {
    type Output = Result<(), Stopped>;

    fn scalar(self) -> Self::Output {
        self.count(WordLanes)
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = u8>>(self, simd: S) -> Self::Output {
        self.count(VectorLanes::<S, V>(simd, PhantomData))
    }
}

impl Tally<'_, '_> {
    #[inline(always)]
    fn count<L: ByteLanes>(self, lanes: L) -> Result<(), Stopped> {
        let Self { bundle, codes, counts, cutoffs, stop, .. } = self;
        let mut tables = PairTables::new(lanes, self.tables, bundle, self.lattice, self.columns);
        let most_registers = (MOST_TABLE_BYTES / (tables.entries() * L::LEN).max(1)).clamp(1, MOST_REGISTERS);
        let mut tallies: Tallies<L> = [[lanes.splat(0); _]; _];
        let mut by_lane = [[0; SETS_PER_STRIP]; MOST_LANES];
        let mut first_lane = 0;
        while first_lane < self.lanes {
            // Five registers go better as three and two than as four and one.
            let left = (self.lanes - first_lane).div_ceil(L::LEN);
            let registers = left.div_ceil(left.div_ceil(most_registers));
            match registers {
                1 => tables.fill::<1>(first_lane),
                2 => tables.fill::<2>(first_lane),
                3 => tables.fill::<3>(first_lane),
                _ => tables.fill::<4>(first_lane),
            }
            let even_sets = &bundle.groups[first_lane..self.lanes.min(first_lane + registers * L::LEN)];
            for (strip, lines) in counts.strips().enumerate() {
                let starts = &codes.starts[strip * SETS_PER_STRIP..];
                let starts = &starts[..starts.len().min(SETS_PER_STRIP + 1)];
                let total = starts[starts.len() - 1] - starts[0];
                // Few pairs fit, so one round nearly always holds whole groups.
                let mut round =
                    Round { lanes, tables: &tables, codes: codes.codes, starts, skip: 0, take: total };
                while round.skip < total {
                    let seen = match registers {
                        1 => round.tally::<1>(&mut tallies),
                        2 => round.tally::<2>(&mut tallies),
                        3 => round.tally::<3>(&mut tallies),
                        _ => round.tally::<4>(&mut tallies),
                    };
                    if lanes.has_any(seen, cutoffs.doubtful_tally_bits) && round.take > CODES_PER_SHORT_ROUND
                    {
                        round.take = CODES_PER_SHORT_ROUND;
                        continue;
                    }
                    for (tallies, even_sets) in tallies.iter().zip(even_sets.chunks(L::LEN)) {
                        lanes.transpose(tallies, &mut by_lane);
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
struct Round<'a, L: ByteLanes> {
    lanes: L,
    tables: &'a PairTables<'a, L>,
    codes: &'a [u32],
    starts: &'a [u32],
    skip: u32,
    take: u32,
}

impl<L: ByteLanes> Round<'_, L> {
    /// Returns the union of the tallies' bits. A constant lets the loop over the tables be unrolled.
    #[inline(always)]
    fn tally<const REGISTERS: usize>(&self, out: &mut Tallies<L>) -> L::Register {
        match self.tables.count {
            2 => self.tally_unrolled::<REGISTERS, 2>(out),
            3 => self.tally_unrolled::<REGISTERS, 3>(out),
            _ => self.tally_unrolled::<REGISTERS, 4>(out),
        }
    }

    #[inline(always)]
    fn tally_unrolled<const REGISTERS: usize, const TABLES: usize>(
        &self,
        out: &mut Tallies<L>,
    ) -> L::Register {
        let (lanes, tables) = (self.lanes, self.tables);
        let mut seen = lanes.splat(0);
        for (group, bounds) in (0..SETS_PER_STRIP).zip(self.starts.windows(2)) {
            let start = bounds[1].min(bounds[0] + self.skip);
            let end = bounds[1].min(start + self.take);
            let mut tallies = [lanes.splat(0); REGISTERS];
            for code in &self.codes[start as usize..end as usize] {
                let entries = code.to_le_bytes();
                for (register, tally) in tallies.iter_mut().enumerate() {
                    let mut partners = tables.entry(register, 0, entries[0]);
                    for (table, &entry) in entries[..TABLES].iter().enumerate().skip(1) {
                        partners = partners & tables.entry(register, table, entry);
                    }
                    *tally = lanes.add_ones(*tally, partners);
                }
            }
            for (out, tally) in out.iter_mut().zip(tallies) {
                (out[group], seen) = (tally, seen | tally);
            }
        }
        seen
    }
}
