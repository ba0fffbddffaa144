//! Runs work on rayon's threads, and stops all of it if one piece panics.
//!
//! Each call has a pool of its own, so that it never waits in line behind another caller's long count.
//! The pool starts only when there is something to share: a small count stays on the caller's thread.

use super::progress::Tracker;
use super::saved_work::SavedWork;
use super::settings::Solver;
use rayon::prelude::*;
use rayon::{Scope, ThreadPool};
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// What the puzzles of one call of [`Solver::answer`] have in common.
pub struct Call<'a> {
    pub solver: &'a Solver,
    pub saved_work: SavedWork<'a>,
    pub tracker: Option<Tracker<'a>>,
    /// How many of its searches are running.
    pub searches: AtomicUsize,
    has_panicked: AtomicBool,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Solver {
    /// Runs `work` so that its parallel iterators keep to this solver's number of threads.
    pub(crate) fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, String> {
        let is_in_such_pool =
            rayon::current_thread_index().is_some() && rayon::current_num_threads() == self.threads();
        Ok(if is_in_such_pool { work() } else { self.resources.new_pool()?.install(work) })
    }

    /// Applies `work` to the items in parallel, and keeps their order. A single item stays on the caller's
    /// thread.
    pub(crate) fn map<T: Send, U: Send>(&self, items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
        match (items.len() > 1).then(|| self.resources.pool_if_useful()).flatten() {
            Some(pool) => pool.install(|| items.into_par_iter().map(&work).collect()),
            None => items.into_iter().map(work).collect(),
        }
    }
}

impl<'a> Call<'a> {
    pub fn new(solver: &'a Solver, saved_work: SavedWork<'a>, tracker: Option<Tracker<'a>>) -> Self {
        Self {
            solver,
            saved_work,
            tracker,
            searches: 0.into(),
            has_panicked: false.into(),
            pool: OnceLock::new(),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.solver.is_cancelled() || self.has_panicked.load(Relaxed)
    }

    pub fn pool_for(&self, pieces: usize) -> Option<&ThreadPool> {
        (pieces > 1).then(|| self.pool.get_or_init(|| self.solver.resources.pool_if_useful()).as_ref())?
    }

    /// Calls `count` in parallel for each block number. A thread whose call returns `Break` takes no further
    /// block.
    pub fn each_block(&self, blocks: usize, count: &(dyn Fn(usize) -> ControlFlow<()> + Sync)) {
        let next = AtomicUsize::new(0);
        let count_next = || {
            let block = next.fetch_add(1, Relaxed);
            block < blocks && self.stopping_others_on_panic(|| count(block)).is_continue()
        };
        match self.pool_for(blocks) {
            Some(pool) => pool.scope(|scope| {
                (0..blocks.min(pool.current_num_threads())).for_each(|_| repeat(scope, &count_next));
            }),
            None => while count_next() {},
        }
    }

    /// Runs `work`, and stops the rest of the call if it panics. Otherwise rayon would pass the panic on only
    /// when all other work has ended, which could take days.
    pub fn stopping_others_on_panic<R>(&self, work: impl FnOnce() -> R) -> R {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            self.has_panicked.store(true, Relaxed);
            std::panic::resume_unwind(panic)
        })
    }
}

/// Calls `goes_on` until it returns false, each time as a new rayon task. A thread that waits for its own
/// puzzle's last block may steal such a task from another puzzle, and this way it is free again after one
/// block.
fn repeat<'s>(scope: &Scope<'s>, goes_on: &'s (dyn Fn() -> bool + Sync)) {
    scope.spawn(move |scope| {
        if goes_on() {
            repeat(scope, goes_on);
        }
    });
}
