//! Draws samples until their mean can be trusted, or until it is plain that it cannot.
//!
//! The samples come in rounds of whole units, and each round's size follows from the earlier ones' weights. Nothing
//! depends on a clock or on the threads, so a puzzle always gives the same figures.

use super::job::Job;
use super::question::{NoCount, Question};
use super::settings::Solver;
use crate::planning::{Method, can_be_sampled, sampled_solution, sampler};
use crate::puzzle::{Approximation, Digest, Placement, Puzzle};
use crate::search::sampling::{Sampler, Tally, UNIT_SAMPLES};
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// Up to this many solutions are found in about a second, which proves a bound. A higher one is left to the estimate.
const MOST_FOUND: u64 = 1_000_000;
const FIRST_UNITS: u64 = 4;
/// A round at most multiplies the samples by this, since a few samples say little of how many are needed.
const MOST_GROWTH: f64 = 4.0;
/// Without a timeout, sampling gives up if even the usual error would take longer than this.
const PATIENCE_NANOSECONDS: f64 = 6e11;
/// It gives up only after this share of its time, so that one early, heavy sample cannot end it.
const TRIAL_SHARE: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct PlannedSampling {
    pub error: f64,
    /// The estimates for sampling, and for the exact work that would make it needless.
    pub nanoseconds: f64,
    pub exact_nanoseconds: f64,
}

impl Solver {
    /// `None` unless an estimate was asked for, and is likely to be quicker than the count.
    pub(super) fn plan_sampling(&self, question: Question<'_>) -> Result<Option<PlannedSampling>, NoCount> {
        let is_for_finding = question.any || question.stop_at.is_some_and(|limit| limit <= MOST_FOUND);
        let Some(error) = question.approx.filter(|_| !is_for_finding) else { return Ok(None) };
        self.sampling_instead_of(question.puzzle, error, || {
            self.resources.planner.plan(question.puzzle, self.method).nanoseconds
        })
    }

    /// `None` if the exact work, which takes that long, is the quicker.
    pub(super) fn sampling_instead_of(
        &self,
        puzzle: &Puzzle,
        error: f64,
        exact: impl FnOnce() -> f64,
    ) -> Result<Option<PlannedSampling>, NoCount> {
        match puzzle.side() {
            // A formula counts it.
            None if !puzzle.is_large() => Ok(None),
            None => Err(NoCount::Unsuitable("approximate count", "a board wider than 64".into())),
            _ if !can_be_sampled(puzzle) => {
                Err(NoCount::Unsuitable("approximate count", puzzle.variant.to_string()))
            }
            Some(side) => {
                let exact_nanoseconds = if self.method == Method::Sampling { f64::INFINITY } else { exact() };
                let nanoseconds = Sampler::nanoseconds(side)
                    * (error * error).recip().max((FIRST_UNITS * UNIT_SAMPLES) as f64);
                Ok((nanoseconds < exact_nanoseconds).then_some(PlannedSampling {
                    error,
                    nanoseconds,
                    exact_nanoseconds,
                }))
            }
        }
    }
}

impl Job<'_> {
    /// `None` if the exact work turns out to be the quicker, here and below.
    pub fn approximate(&self, planned: PlannedSampling) -> Result<Option<Approximation>, NoCount> {
        let puzzle = self.question.puzzle;
        let Some(sampler) = sampler(puzzle) else { return Ok(None) };
        let tally = self.sample(&sampler, Digest::of(puzzle).0, planned)?;
        Ok(tally.map(|tally| Approximation { count: tally.mean(), error: tally.error() }))
    }

    /// Visits the solutions that the samples meet, each with the share of all solutions that it stands for. The
    /// shares are known only once all samples are drawn, so they are then drawn again.
    pub fn each_sampled(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        planned: PlannedSampling,
        mut visit: impl FnMut(Placement, f64),
    ) -> Result<Option<()>, NoCount> {
        let (Some(sampler), machine) = (sampler(puzzle), &self.solver().resources.machine) else {
            return Ok(None);
        };
        let Some(tally) = self.sample(&sampler, seed, planned)? else { return Ok(None) };
        let mut visit =
            |columns: &[u8], weight: f64| visit(sampled_solution(puzzle, columns), weight / tally.sum);
        for unit in 0..tally.samples as u64 / UNIT_SAMPLES {
            self.step(0, |stop, _| sampler.unit(seed, unit, machine, stop, Some(&mut visit)))?;
        }
        Ok(Some(()))
    }

    fn sample(
        &self,
        sampler: &Sampler,
        seed: u64,
        planned: PlannedSampling,
    ) -> Result<Option<Tally>, NoCount> {
        let (solver, each) = (self.solver(), Sampler::nanoseconds(self.question.puzzle.n as usize));
        let patience = if solver.may_take_long(self.question) {
            solver.nanoseconds_allowed(self.question)
        } else {
            PATIENCE_NANOSECONDS
        };
        let (mut tally, mut units) = (Tally::default(), FIRST_UNITS);
        loop {
            let (first, round) = (tally.samples as u64 / UNIT_SAMPLES, vec![OnceLock::new(); units as usize]);
            self.call.each_block(round.len(), &|unit| {
                let drawn = self.step(0, |stop, _| {
                    sampler.unit(seed, first + unit as u64, &solver.resources.machine, stop, None)
                });
                self.advance_progress(each * UNIT_SAMPLES as f64);
                drawn
                    .map_or(ControlFlow::Break(()), |drawn| ControlFlow::Continue(_ = round[unit].set(drawn)))
            });
            tally = round
                .iter()
                .try_fold(tally, |sum, unit| Some(sum.merge(*unit.get()?)))
                .ok_or_else(|| self.why_stopped())?;
            let (needed, least_needed) = (
                tally.samples_for(planned.error),
                tally.samples_for(planned.error.max(Approximation::USUAL_ERROR)),
            );
            if needed <= tally.samples {
                return Ok(Some(tally));
            } else if planned.exact_nanoseconds < patience.min((needed - tally.samples) * each) {
                return Ok(None);
            } else if least_needed * each > patience
                && tally.samples * each > TRIAL_SHARE * patience.min(PATIENCE_NANOSECONDS)
            {
                return Err(if tally.sum > 0.0 {
                    NoCount::Uneven(least_needed * each)
                } else {
                    NoCount::NoSample
                });
            }
            units = 1 + (needed.min(MOST_GROWTH * tally.samples) - tally.samples) as u64 / UNIT_SAMPLES;
        }
    }
}
