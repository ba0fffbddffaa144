//! Tells the caller how far a count has got.

use std::sync::{Mutex, PoisonError};

/// How far one call of a solver has got, measured in estimated work.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    done: f64,
    total: f64,
}

impl Progress {
    /// The same progress, as part of work of which this fraction was done before.
    pub(super) fn after(self, fraction: f64) -> Self {
        Self { done: (1.0 - (1.0 - fraction) * (1.0 - self.fraction())).max(fraction), total: 1.0 }
    }

    /// From 0 to 1. It never falls during a call. Work that timed out counts as done.
    pub fn fraction(self) -> f64 {
        if self.total > 0.0 { (self.done / self.total).min(1.0) } else { 1.0 }
    }
}

pub type ProgressCallback = dyn Fn(Progress) + Send + Sync;

/// Adds up what all threads have done.
pub struct Tracker<'a> {
    callback: &'a ProgressCallback,
    progress: Mutex<Progress>,
}

impl<'a> Tracker<'a> {
    pub fn start(callback: &'a ProgressCallback, total: f64) -> Self {
        let progress = Progress { done: 0.0, total };
        callback(progress);
        Self { callback, progress: Mutex::new(progress) }
    }

    /// The callback runs under the lock, so that it sees the values in order.
    pub fn advance(&self, work: f64) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.done += work;
        (self.callback)(*progress);
    }

    /// Reports that everything is done, whatever the rounding errors add up to.
    pub fn finish(self) {
        self.advance(f64::INFINITY);
    }
}
