//! Counts the blocks of one plan, on as many threads as are free.

use super::job::Job;
use super::question::NoCount;
use super::saved_work::Resumed;
use crate::planning::{Plan, Prepared};
use crate::puzzle::Quantity;
use crate::state::{BlockProgress, Record};
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

/// How often a long block saves how far it is.
const NANOSECONDS_BETWEEN_SAVES: u64 = 250_000_000;

impl Job<'_> {
    /// Returns the count, or the bound `stop_at` as soon as the finished blocks prove it. Without `resumed`,
    /// it counts every block from its start, and saves nothing.
    pub fn count_blocks(&self, plan: &Plan, resumed: Option<&Resumed>) -> Result<Quantity, NoCount> {
        let blocks = resumed.map_or(plan.blocks() as usize, |resumed| resumed.own.len());
        let machine = &self.solver().resources.machine;
        let proof = self.question.stop_at.and_then(|limit| plan.sum_that_proves(limit));
        let is_proof = |sum: i128| proof.is_some_and(|proof| sum >= proof);

        let sum_and_blocks = Mutex::new((resumed.map_or(0, |resumed| resumed.finished_sum), 0));
        if blocks > 0 {
            let prepared = self.step(plan.unit_bytes(machine), |stop, _| plan.prepare(machine, stop))?;
            self.call.each_block(blocks, &|index| {
                let begun =
                    resumed.map_or(BlockProgress::unstarted(index as u32), |resumed| resumed.own[index]);
                let Ok(sum) = self.count_block(plan, &prepared, begun, resumed) else {
                    return ControlFlow::Break(());
                };
                self.advance_progress(plan.block_nanoseconds());
                let mut so_far = sum_and_blocks.lock().unwrap_or_else(PoisonError::into_inner);
                *so_far = (so_far.0 + sum, so_far.1 + 1);
                if is_proof(so_far.0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        let (sum, counted) = sum_and_blocks.into_inner().unwrap_or_else(PoisonError::into_inner);
        if counted < blocks {
            let bound = self.question.stop_at.filter(|_| is_proof(sum));
            bound.map(Quantity::AtLeast).ok_or_else(|| self.why_stopped())
        } else if resumed.is_some_and(|resumed| !resumed.others.is_empty()) {
            Err(NoCount::WorkMissing)
        } else {
            plan.finish(sum).map(Quantity::Exactly).ok_or(NoCount::BadSum)
        }
    }

    fn count_block(
        &self,
        plan: &Plan,
        prepared: &Prepared<'_>,
        begun: BlockProgress,
        resumed: Option<&Resumed>,
    ) -> Result<i128, NoCount> {
        self.step(plan.unit_bytes(&self.solver().resources.machine), |stop, meter| {
            let save = |progress: BlockProgress| {
                let Some(resumed) = resumed else { return };
                let timed = BlockProgress { nanoseconds: begun.nanoseconds + meter.charge(), ..progress };
                self.saved_work().save(|| Record::Block(resumed.digest, resumed.plan_id, timed));
            };
            let (mut progress, mut saved_at) = (begun, 0);
            while progress.units < plan.units_in(progress.block) {
                progress.sum +=
                    prepared.count(progress.block, progress.units, stop).inspect_err(|_| save(progress))?;
                progress.units += 1;
                if meter.own_nanoseconds() > saved_at + NANOSECONDS_BETWEEN_SAVES {
                    saved_at = meter.own_nanoseconds();
                    save(progress);
                }
            }
            save(progress);
            Ok(progress.sum)
        })
    }
}
