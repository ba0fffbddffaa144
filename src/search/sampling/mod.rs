//! Importance sampling, for boards that nobody can count.
//!
//! A *sample* places queens row by row, each on a cell that is drawn at random. Its *weight* is one over the chance of
//! all its choices, or 0 if it gets stuck. Whatever the chances are, the mean weight is the count, provided that every
//! free cell has some chance. Good chances, which `chances` finds, only make the weights more even. The last rows,
//! where most samples would get stuck, are searched completely.
//!
//! The weights also say how much each solution that was met stands for. That gives random solutions and heat maps.

mod chances;
mod tally;

pub use tally::Tally;

use super::backend::Kernel;
use super::core::{Completer, Core};
use super::{Machine, StopCheck, Stopped};
use crate::board::{MAX_SIDE, ones};
use crate::random::Random;
use crate::rules::Board;
use chances::{Chances, Shares};
use fearless_simd::{Simd, SimdInt};
use std::array::from_fn;

/// The samples of one unit of work.
pub const UNIT_SAMPLES: u64 = 512;
/// With no more free cells than this, and no row to spare, the core searches for the rest of a sample's queens.
const SEARCHED_CELLS: u32 = 76;
/// The chances of the empty board get this many sweeps. After that, each sweep starts from the last one's factors.
const FIRST_SWEEPS: usize = 50;
/// While many rows are open, one more queen changes little. The queens between two sweeps are the open rows over this.
const ROWS_PER_SKIPPED_SWEEP: usize = 20;
/// Every free cell gets at least this fraction of its row's odds.
const LEAST_SHARE: f32 = 1e-3;
/// Measured time of a sample, for each cell of the board.
const CELL_NANOSECONDS: f64 = 25.0;

/// A callback for each solution that is met. It gets each row's column from 1 or 0, and the solution's weight.
pub type VisitWeighted<'a> = dyn FnMut(&[u8], f64) + 'a;

pub struct Sampler {
    side: usize,
    queens: usize,
    usable: [u64; MAX_SIDE],
    /// By a queen's column: the cells that she leaves free in each row, with her own at `MAX_SIDE`.
    spared: Vec<[u64; 2 * MAX_SIDE]>,
    core: Core,
}

impl Sampler {
    /// The board's attacks must depend only on the distance between two rows, which rules out regions.
    pub fn new(board: &Board, queens: usize) -> Self {
        let (side, rows) = (board.side(), board.usable.rows());
        let spared = |column: usize| {
            from_fn(|row| {
                Some(row.abs_diff(MAX_SIDE))
                    .filter(|down| (1..side).contains(down))
                    .map_or(0, |down| !board.rules.reach(0, down).of(1 << column))
            })
        };
        Self {
            side,
            queens,
            usable: from_fn(|row| rows.get(row).copied().unwrap_or(0)),
            spared: (0..side).map(spared).collect(),
            core: Core::new(board, queens),
        }
    }

    /// The estimated time for one sample.
    pub fn nanoseconds(side: usize) -> f64 {
        CELL_NANOSECONDS * (side * side) as f64
    }

    /// Draws the samples of one unit. They depend on the board, the seed and the unit's number alone.
    pub fn unit(
        &self,
        seed: u64,
        unit: u64,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
        visit: Option<&mut VisitWeighted<'_>>,
    ) -> Result<Tally, Stopped> {
        let visit = visit.map(|visit| visit as &mut VisitWeighted<'_>);
        machine.backend.run(Unit {
            sampler: self,
            completer: self.core.completer(machine),
            random: Random::new(seed, unit),
            columns: [0; MAX_SIDE],
            stop,
            visit,
        })
    }
}

struct Unit<'a, 'p> {
    completer: Completer<'a>,
    stop: &'a mut StopCheck<'p>,
    sampler: &'a Sampler,
    random: Random,
    /// The queens of the current sample.
    columns: [u8; MAX_SIDE],
    visit: Option<&'a mut VisitWeighted<'a>>,
}

impl Kernel<u64> for Unit<'_, '_> {
    type Output = Result<Tally, Stopped>;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u64>>(mut self, simd: S) -> Self::Output {
        match self.sampler.side {
            ..=32 => self.draw_all::<S, 2>(simd),
            33..=48 => self.draw_all::<S, 3>(simd),
            _ => self.draw_all::<S, 4>(simd),
        }
    }
}

impl Unit<'_, '_> {
    /// The board is up to `VECTORS` times 16 cells wide.
    #[inline(always)]
    fn draw_all<S: Simd, const VECTORS: usize>(&mut self, simd: S) -> Result<Tally, Stopped> {
        let Sampler { side, queens, usable, spared, .. } = self.sampler;
        let open_rows = |free: &[u64; MAX_SIDE]| {
            (0..16 * VECTORS).fold(0, |rows, row| rows | u64::from(free[row] != 0) << row)
        };
        let (mut first_chances, shares, mut tally) =
            (Chances::new(*side, *queens), &mut Shares([[0.0; _]; _]), Tally::default());
        for _ in 0..FIRST_SWEEPS {
            first_chances.improve::<S, VECTORS>(simd, usable, open_rows(usable), *queens, shares);
        }
        for _ in 0..UNIT_SAMPLES {
            let (mut free, mut chances, mut queens, mut weight) =
                (*usable, first_chances.clone(), *queens, 1.0);
            let mut until_sweep = 1;
            self.columns.fill(0);
            self.stop.poll(Sampler::nanoseconds(*side) as usize)?;
            let solutions = loop {
                let open = open_rows(&free);
                let rows = open.count_ones() as usize;
                if rows < queens {
                    break 0;
                } else if queens == 0 {
                    break self.complete(&[0; MAX_SIDE][..*side], 0, weight)?;
                } else if rows == queens
                    && rows <= side / 2
                    && free[..16 * VECTORS].iter().map(|row| row.count_ones()).sum::<u32>() <= SEARCHED_CELLS
                {
                    break self.complete(&free[..*side], queens, weight)?;
                }
                if until_sweep == 0 {
                    chances.improve::<S, VECTORS>(simd, &free, open, queens, shares);
                    until_sweep = 1 + rows / ROWS_PER_SKIPPED_SWEEP;
                }
                // The open row with the fewest free cells is next. A row with none wraps round, and comes last.
                let rank = |row: usize| free[row].count_ones().wrapping_sub(1) << 6 | row as u32;
                let row = (0..16 * VECTORS).map(rank).min().unwrap_or(0) as usize % MAX_SIDE;
                let (choice, odds_against) = self.choose(&chances, row, free[row], rows > queens);
                (weight, free[row], until_sweep) = (weight * odds_against, 0, until_sweep - 1);
                if let Some(column) = choice {
                    (self.columns[row], queens) = (column as u8 + 1, queens - 1);
                    free[..16 * VECTORS]
                        .iter_mut()
                        .zip(&spared[column][MAX_SIDE - row..])
                        .for_each(|(free, spared)| *free &= spared);
                }
            };
            tally = tally.merge(Tally::of(weight * solutions as f64));
        }
        Ok(tally)
    }

    /// One of the row's free cells or perhaps none, with one over the chance of that choice.
    #[inline(always)]
    fn choose(
        &mut self,
        chances: &Chances,
        row: usize,
        free: u64,
        may_stay_empty: bool,
    ) -> (Option<usize>, f64) {
        let (mut odds, mut sum) = ([0.0; MAX_SIDE], 0.0);
        for column in ones(free) {
            odds[column] = chances.odds(row, column);
            sum += odds[column];
        }
        let (empty, floor) =
            (if may_stay_empty { chances.empty + sum * LEAST_SHARE } else { 0.0 }, sum * LEAST_SHARE);
        let all = f64::from(empty + sum + floor * free.count_ones() as f32);
        let (mut mark, mut chosen) = (self.random.fraction() * all - f64::from(empty), (None, empty));
        for column in ones(free) {
            if mark < 0.0 {
                break;
            }
            chosen = (Some(column), odds[column] + floor);
            mark -= f64::from(chosen.1);
        }
        (chosen.0, all / f64::from(chosen.1))
    }

    /// Counts and visits the completions of the current sample.
    fn complete(&mut self, free: &[u64], queens: usize, weight: f64) -> Result<u128, Stopped> {
        let Some(visit) = &mut self.visit else { return (self.completer)(free, queens, self.stop, None) };
        let mut visit_whole = |columns: &[u8], _: &mut StopCheck<'_>| {
            let whole: Vec<u8> =
                columns.iter().zip(self.columns).map(|(searched, drawn)| searched + drawn).collect();
            visit(&whole, weight);
            Ok(())
        };
        (self.completer)(free, queens, self.stop, Some(&mut visit_whole))
    }
}
