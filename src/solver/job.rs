//! The state that all threads working on one puzzle share: its time, its progress, and whether to stop.

use super::meter::Meter;
use super::question::{NoCount, Question};
use super::saved_work::SavedWork;
use super::settings::Solver;
use super::threads::Call;
use crate::search::index::Index;
use crate::search::{StopCheck, Stopped};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

pub struct Job<'a> {
    pub call: &'a Call<'a>,
    pub question: Question<'a>,
    /// The index to look the puzzle up in, if that was planned and the index could be made.
    pub index: Option<&'a Index>,
    /// The timeout covers finding, counting, listing and verifying together.
    timeout: Option<Duration>,
    /// Processor time, summed over threads.
    nanoseconds: AtomicU64,
    /// The estimate for all its work.
    estimate: f64,
    /// The estimate for the blocks that are done, and the fraction of the job that has been reported.
    done_and_reported: Mutex<(f64, f64)>,
}

impl Solver {
    /// Runs work on one puzzle outside of any batch. It saves nothing, and reports no progress.
    pub(super) fn alone<T>(&self, question: Question<'_>, work: impl FnOnce(&Job<'_>) -> T) -> T {
        work(&Job::new(&Call::new(self, SavedWork::Unused, None), question, None, 0.0))
    }
}

impl<'a> Job<'a> {
    pub fn new(call: &'a Call<'a>, question: Question<'a>, index: Option<&'a Index>, estimate: f64) -> Self {
        let timeout = call.solver.timeout_or(question.timeout);
        Self {
            call,
            question,
            index,
            timeout,
            nanoseconds: 0.into(),
            estimate,
            done_and_reported: Mutex::default(),
        }
    }

    pub fn solver(&self) -> &'a Solver {
        self.call.solver
    }

    pub fn saved_work(&self) -> SavedWork<'a> {
        self.call.saved_work
    }

    pub fn nanoseconds(&self) -> u64 {
        self.nanoseconds.load(Relaxed)
    }

    /// Runs one search on this thread, once there is room for its `bytes` of working memory.
    pub fn step<T>(
        &self,
        bytes: usize,
        search: impl FnOnce(&mut StopCheck<'_>, &Meter<'_>) -> Result<T, Stopped>,
    ) -> Result<T, NoCount> {
        let _room = self.solver().resources.wait_for_room(bytes, &self.call.searches);
        self.brief_step(search)
    }

    /// Runs one search without waiting for room. A look-up uses this, as it takes less time than the lock
    /// would.
    pub fn brief_step<T>(
        &self,
        search: impl FnOnce(&mut StopCheck<'_>, &Meter<'_>) -> Result<T, Stopped>,
    ) -> Result<T, NoCount> {
        let meter = Meter::start(&self.nanoseconds);
        let may_go_on = || {
            let is_unwanted = self.call.is_stopped()
                || self
                    .solver()
                    .withdrawn
                    .as_ref()
                    .is_some_and(|withdrawn| withdrawn.contains(self.question.puzzle));
            if is_unwanted || self.timed_out().is_some() { Err(Stopped) } else { Ok(()) }
        };
        let check = || {
            meter.charge();
            if self.timeout.is_some() {
                self.advance_progress(0.0);
            }
            may_go_on()
        };
        let searched = may_go_on().and_then(|()| search(&mut StopCheck::new(&check), &meter));
        meter.charge();
        searched.ok().filter(|_| self.timed_out().is_none()).ok_or_else(|| self.why_stopped())
    }

    fn timed_out(&self) -> Option<Duration> {
        self.timeout.filter(|&timeout| Duration::from_nanos(self.nanoseconds()) > timeout)
    }

    pub fn why_stopped(&self) -> NoCount {
        self.timed_out().map_or(NoCount::Cancelled, NoCount::TimedOut)
    }

    /// Reports that work with this estimate is done. A job ends with its last block or at its timeout, so its
    /// progress is measured against whichever is nearer.
    pub fn advance_progress(&self, estimated_nanoseconds: f64) {
        let Some(tracker) = &self.call.tracker else { return };
        let timeout = self.solver().nanoseconds_allowed(self.question);
        let (done, reported) = &mut *self.done_and_reported.lock().unwrap_or_else(PoisonError::into_inner);
        *done += estimated_nanoseconds;
        let reached = (*done / self.estimate).max(self.nanoseconds() as f64 / timeout).min(1.0);
        if reached > *reported {
            tracker.advance(self.estimate.min(timeout) * (reached - std::mem::replace(reported, reached)));
        }
    }

    /// Work that turned out not to be needed counts as done.
    pub fn finish_progress(&self) {
        if !self.call.is_stopped() {
            self.advance_progress(self.estimate);
        }
    }
}
