//! Deals puzzles, and the blocks of a large one, to rayon's threads.
//!
//! Each call has a pool of its own, so that it never waits in line behind another caller's long count.
//! The pool starts only when there is something to share: a small count stays on the caller's thread.

use super::assignment::{Assignment, Work};
use super::job::Job;
use super::progress::Tracker;
use super::question::{Answer, Asks};
use super::saved_work::SavedWork;
use super::settings::Solver;
use crate::planning::Family;
use crate::search::index::Index;
use rayon::prelude::*;
use rayon::{Scope, ThreadPool};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Puzzles this quick keep nothing else waiting, so they need not be sorted or handed out one by one.
const QUICK_NANOSECONDS: f64 = 1e6;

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
    /// Gives each item back, in order, with its answer if it asked a question.
    pub(crate) fn answer<T: Asks>(
        &self,
        mut assignments: Vec<Assignment<T>>,
        saved_work: SavedWork<'_>,
    ) -> impl Iterator<Item = (T, Option<Answer>)> + use<T> {
        let total = || assignments.iter().map(|assignment| self.nanoseconds_ahead(assignment)).sum();
        let tracker = self.on_progress.as_deref().map(|callback| Tracker::start(callback, total()));
        let call = Call::new(self, saved_work, tracker);
        call.solve_all(&mut assignments);
        if let Some(tracker) = call.tracker.filter(|_| !self.is_cancelled()) {
            tracker.finish();
        }
        assignments.into_iter().map(|assignment| (assignment.item, assignment.answer))
    }

    /// The estimate, which a timeout caps.
    fn nanoseconds_ahead<T: Asks>(&self, assignment: &Assignment<T>) -> f64 {
        let (Some(question), Some(work)) = (assignment.item.question(), &assignment.work) else { return 0.0 };
        work.nanoseconds().min(self.nanoseconds_allowed(question))
    }

    /// Runs `work` so that its parallel iterators keep to this solver's number of threads.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, String> {
        Ok(self.resources.new_pool()?.install(work))
    }

    /// Keeps the order. One item needs no thread.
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

    fn pool_for(&self, pieces: usize) -> Option<&ThreadPool> {
        (pieces > 1).then(|| self.pool.get_or_init(|| self.solver.resources.pool_if_useful()).as_ref())?
    }

    /// The cheapest start first, so that small puzzles never wait for a long one. Each index is made
    /// and used in its turn, so that only one large one is held at a time.
    fn solve_all<T: Asks>(&self, assignments: &mut [Assignment<T>]) {
        let pool = self.pool_for(assignments.len());
        let solve = |Assignment { item, work, answer }: &mut Assignment<T>, index: Option<&Index>| {
            if let (Some(question), Some(work)) = (item.question(), work.take()) {
                let job = Job::new(self, question, index, work.nanoseconds());
                *answer = Some(self.stopping_others_on_panic(|| job.answer(work)));
            }
        };
        let in_any_order = |some: Vec<&mut Assignment<T>>, index: Option<&Index>| match pool {
            Some(pool) => {
                pool.install(|| some.into_par_iter().for_each(|assignment| solve(assignment, index)))
            }
            None => some.into_iter().for_each(|assignment| solve(assignment, index)),
        };
        let cost = |assignment: &Assignment<T>| self.solver.nanoseconds_ahead(assignment);
        let (mut quick, mut longer) = (Vec::new(), Vec::new());
        let mut look_ups: BTreeMap<Family, Vec<&mut Assignment<T>>> = BTreeMap::new();
        for assignment in assignments {
            match &assignment.work {
                Some(Work::LookUp(planned)) => look_ups.entry(planned.family).or_default().push(assignment),
                _ if cost(assignment) < QUICK_NANOSECONDS => quick.push(assignment),
                _ => longer.push(assignment),
            }
        }
        in_any_order(quick, None);
        for (family, boards) in look_ups {
            self.with_index(family, |index| in_any_order(boards, index));
        }
        longer.sort_by(|first, second| cost(first).total_cmp(&cost(second)));
        match pool {
            // A bridge hands its items out in order.
            Some(pool) => pool
                .install(|| longer.into_iter().par_bridge().for_each(|assignment| solve(assignment, None))),
            None => longer.into_iter().for_each(|assignment| solve(assignment, None)),
        }
    }

    /// Calls `count` with 0, 1, 2 and so on. A thread that it tells to break takes no further block.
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

    /// rayon passes a panic on only when all other work has ended, which could take days.
    fn stopping_others_on_panic<R>(&self, work: impl FnOnce() -> R) -> R {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            self.has_panicked.store(true, Relaxed);
            std::panic::resume_unwind(panic)
        })
    }
}

/// Each round is a task of its own. A thread that waits for its own puzzle's last block may take up
/// another puzzle's task, and this way it is back after one block.
fn repeat<'s>(scope: &Scope<'s>, goes_on: &'s (dyn Fn() -> bool + Sync)) {
    scope.spawn(move |scope| {
        if goes_on() {
            repeat(scope, goes_on);
        }
    });
}
