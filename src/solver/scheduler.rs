//! The one scheduler: threads claim blocks from the plans of all jobs.
//!
//! Jobs start in order of estimated cost, so small ones never wait for a long one, and a long one
//! has every thread that is not otherwise busy. The calling thread works first. Whenever all threads
//! are busy and work is still waiting, one more is started, up to the solver's limit.

use super::job::{Job, JobEnd, JobResult, Work};
use super::meter::Meter;
use super::progress::Tracker;
use super::resources::Loan;
use super::saved_work::SavedWork;
use super::settings::Solver;
use crate::planning::{Plan, Prepared, count_witnesses, first_solutions};
use crate::puzzle::{Digest, Solution};
use crate::search::{StopCheck, Stopped};
use crate::state::{BlockProgress, Record};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::Scope;
use std::time::Duration;

/// How often a long block saves how far it is.
const NANOSECONDS_BETWEEN_SAVES: u64 = 250_000_000;

/// The results are in the order of the jobs.
pub fn run(
    solver: &Solver,
    jobs: &[Job<'_>],
    saved_work: SavedWork<'_>,
    tracker: &Tracker<'_>,
) -> Vec<JobResult> {
    for job in jobs.iter().filter(|job| job.block_count() > 0) {
        if let (Some(resumed), Some(plan)) = (job.resumed, job.plan()) {
            saved_work.save(Record::Plan(resumed.digest, resumed.plan_id, plan.blocks(), plan.identity()));
        }
    }
    let mut waiting: Vec<usize> = (0..jobs.len()).rev().collect();
    waiting.sort_by_cached_key(|&job| std::cmp::Reverse(jobs[job].nanoseconds() as u64));
    let scheduler = Scheduler {
        solver,
        jobs,
        accounts: jobs.iter().map(|_| Account::default()).collect(),
        queue: Mutex::new(Queue { waiting, open: Vec::new(), threads: 1, busy: 0 }),
        changed: Condvar::new(),
        saved_work,
        tracker,
    };
    std::thread::scope(|scope| scheduler.work(scope));
    jobs.iter().zip(scheduler.accounts).map(|(job, account)| account.close(job)).collect()
}

/// What all threads have spent on one job, and found for it.
#[derive(Default)]
struct Account {
    nanoseconds: AtomicU64,
    results: Mutex<Results>,
    digest: OnceLock<Digest>,
}

#[derive(Default)]
struct Results {
    sum: i128,
    blocks_done: usize,
    /// Set when the job's start is done, which for finding is all of it.
    listed: Option<Vec<Solution>>,
    found: Option<JobEnd>,
    /// The share of the job that the tracker has been told is done.
    share_tracked: f64,
}

impl Account {
    fn close(self, job: &Job<'_>) -> JobResult {
        let nanoseconds = self.nanoseconds.into_inner();
        let results = self.results.into_inner().unwrap_or_else(PoisonError::into_inner);
        let end = if job.timeout.is_some_and(|timeout| Duration::from_nanos(nanoseconds) > timeout) {
            JobEnd::TimedOut
        } else if results.listed.is_none() {
            JobEnd::Cancelled
        } else if results.blocks_done == job.block_count() {
            results.found.unwrap_or(JobEnd::Counted(results.sum))
        } else {
            job.bound_proved_by(results.sum).map_or(JobEnd::Cancelled, JobEnd::Found)
        };
        JobResult { end, listed: results.listed.unwrap_or_default(), nanoseconds }
    }
}

/// A prepared job that has blocks left to hand out.
struct OpenJob<'a> {
    job: usize,
    prepared: Arc<Prepared<'a>>,
    next_block: usize,
}

struct Queue<'a> {
    /// Jobs that are not started, the cheapest last.
    waiting: Vec<usize>,
    open: Vec<OpenJob<'a>>,
    /// The threads that were started, with the caller's, and those of them that hold a claim.
    threads: usize,
    busy: usize,
}

impl Queue<'_> {
    fn next_job(&self) -> Option<usize> {
        self.open.first().map(|open| open.job).or(self.waiting.last().copied())
    }
}

enum Claim<'a> {
    /// Prepare the job or find its solutions, and list the first.
    Start,
    Block(Arc<Prepared<'a>>, usize),
}

struct Scheduler<'a> {
    solver: &'a Solver,
    jobs: &'a [Job<'a>],
    accounts: Vec<Account>,
    queue: Mutex<Queue<'a>>,
    changed: Condvar,
    saved_work: SavedWork<'a>,
    tracker: &'a Tracker<'a>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives a claim back even if its thread panics, so that the others do not wait for ever.
struct ClaimGuard<'s, 'a> {
    scheduler: &'s Scheduler<'a>,
    memory: Option<Loan<'a>>,
}

impl Drop for ClaimGuard<'_, '_> {
    fn drop(&mut self) {
        // Returned first, so that the threads that wake can have it.
        self.memory.take();
        lock(&self.scheduler.queue).busy -= 1;
        self.scheduler.changed.notify_all();
    }
}

impl<'a> Scheduler<'a> {
    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        while let Some((job, claim, _guard)) = self.claim(scope) {
            let meter = Meter::start(
                &self.accounts[job].nanoseconds,
                self.jobs[job].timeout,
                self.solver.cancel_token(),
            );
            let check = || {
                let may_go_on = meter.charge();
                if self.jobs[job].timeout.is_some() {
                    self.track(job);
                }
                may_go_on.and(self.still_wanted(job))
            };
            let stop = &mut StopCheck::new(&check);
            let worked = self.still_wanted(job).and_then(|()| match claim {
                Claim::Start => self.start(job, &meter, stop, scope),
                Claim::Block(prepared, index) => self.count_block(job, &prepared, index, &meter, stop),
            });
            if worked.is_err() {
                self.give_up(job);
            }
            self.track(job);
        }
    }

    fn still_wanted(&self, job: usize) -> Result<(), Stopped> {
        let digest = || *self.accounts[job].digest.get_or_init(|| Digest::of(self.jobs[job].puzzle));
        match &self.solver.withdrawn {
            Some(withdrawn) if withdrawn.contains(digest) => Err(Stopped),
            _ => Ok(()),
        }
    }

    /// Waits for work that fits in memory. `None` once all is done or cancelled.
    fn claim<'s>(&'s self, scope: &'s Scope<'s, '_>) -> Option<(usize, Claim<'a>, ClaimGuard<'s, 'a>)> {
        let resources = &*self.solver.resources;
        let mut queue = lock(&self.queue);
        let (job, memory) = loop {
            let next = queue.next_job();
            if self.solver.is_cancelled() || next.is_none() && queue.busy == 0 {
                return None;
            }
            if let Some(job) = next {
                let bytes = self.jobs[job].plan().map_or(0, |plan| plan.unit_bytes(&resources.machine));
                if queue.busy == 0 {
                    break (job, resources.unit_bytes.borrow_past_limit(bytes));
                } else if let Some(memory) = resources.unit_bytes.borrow(bytes) {
                    break (job, memory);
                }
            }
            queue = self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        };
        queue.busy += 1;
        let claim = match queue.open.first_mut() {
            Some(open) => {
                let claim = Claim::Block(Arc::clone(&open.prepared), open.next_block);
                open.next_block += 1;
                if open.next_block == self.jobs[job].block_count() {
                    queue.open.remove(0);
                }
                claim
            }
            None => {
                queue.waiting.pop();
                Claim::Start
            }
        };
        self.add_thread_if_needed(&mut queue, scope);
        Some((job, claim, ClaimGuard { scheduler: self, memory: Some(memory) }))
    }

    /// If the system refuses a thread, the others do its work.
    fn add_thread_if_needed<'s>(&'s self, queue: &mut Queue<'a>, scope: &'s Scope<'s, '_>) {
        if queue.busy == queue.threads
            && queue.next_job().is_some()
            && let Some(loan) = self.solver.resources.extra_threads.borrow(1)
        {
            let started = std::thread::Builder::new().spawn_scoped(scope, move || {
                self.work(scope);
                drop(loan);
            });
            queue.threads += usize::from(started.is_ok());
        }
    }

    fn start<'s>(
        &'s self,
        index: usize,
        meter: &Meter<'_>,
        stop: &mut StopCheck<'_>,
        scope: &'s Scope<'s, '_>,
    ) -> Result<(), Stopped> {
        let (job, machine) = (&self.jobs[index], &self.solver.resources.machine);
        let found = match job.work {
            Work::Count { plan, .. } => {
                self.open(index, plan, meter, stop, scope)?;
                None
            }
            Work::Find { limit, is_alone } => {
                let found = self.solver.resources.planner.find(job.puzzle, limit, is_alone, machine, stop)?;
                Some(found.map_or(JobEnd::BetterCounted, JobEnd::Found))
            }
            Work::CheckWitnesses { limit } => {
                Some(JobEnd::Found(count_witnesses(job.puzzle, limit, machine, stop)?))
            }
        };
        let mut listed = Vec::new();
        let has_list = job.list > 0 && !matches!(found, Some(JobEnd::BetterCounted | JobEnd::Found(0)));
        if has_list {
            first_solutions(job.puzzle, self.solver.method, job.list, machine, stop, &mut listed)?;
            if let Some(resumed) = job.resumed {
                self.saved_work.save(Record::First(resumed.digest, job.list, listed.clone()));
            }
        }
        let mut results = lock(&self.accounts[index].results);
        (results.listed, results.found) = (Some(listed), found);
        if has_list || found.is_some() { meter.charge() } else { Ok(()) }
    }

    /// Prepares a plan, and offers its blocks to all threads. A lone block is counted at once.
    fn open<'s>(
        &'s self,
        index: usize,
        plan: &'a Plan,
        meter: &Meter<'_>,
        stop: &mut StopCheck<'_>,
        scope: &'s Scope<'s, '_>,
    ) -> Result<(), Stopped> {
        let machine = &self.solver.resources.machine;
        match self.jobs[index].block_count() {
            0 => {}
            1 => self.count_block(index, &plan.prepare(machine, stop)?, 0, meter, stop)?,
            _ => {
                let prepared = Arc::new(plan.prepare(machine, stop)?);
                meter.charge()?;
                let mut queue = lock(&self.queue);
                queue.open.push(OpenJob { job: index, prepared, next_block: 0 });
                self.add_thread_if_needed(&mut queue, scope);
                self.changed.notify_all();
            }
        }
        Ok(())
    }

    fn count_block(
        &self,
        job_index: usize,
        prepared: &Prepared<'_>,
        index: usize,
        meter: &Meter<'_>,
        stop: &mut StopCheck<'_>,
    ) -> Result<(), Stopped> {
        let job = &self.jobs[job_index];
        let mut progress = job.block(index);
        let (units, earlier) =
            (job.plan().map_or(0, |plan| plan.units_in(progress.block)), progress.nanoseconds);
        let save = |progress: BlockProgress| {
            if let Some(resumed) = job.resumed {
                let timed = BlockProgress { nanoseconds: earlier + meter.own_nanoseconds(), ..progress };
                self.saved_work.save(Record::Block(resumed.digest, resumed.plan_id, timed));
            }
        };
        let mut saved_at = 0;
        while progress.units < units {
            progress.sum +=
                prepared.count(progress.block, progress.units, stop).inspect_err(|_| save(progress))?;
            progress.units += 1;
            if meter.own_nanoseconds() > saved_at + NANOSECONDS_BETWEEN_SAVES {
                saved_at = meter.own_nanoseconds();
                save(progress);
            }
        }
        let may_go_on = meter.charge();
        save(progress);
        let mut results = lock(&self.accounts[job_index].results);
        results.sum += progress.sum;
        results.blocks_done += 1;
        let has_enough = job.bound_proved_by(results.sum).is_some();
        drop(results);
        if has_enough {
            self.give_up(job_index);
        }
        may_go_on
    }

    /// A job ends with its last block or at its timeout, so it is as far as the nearer of the two says.
    fn track(&self, index: usize) {
        if !self.tracker.is_followed() {
            return;
        }
        let (job, account) = (&self.jobs[index], &self.accounts[index]);
        let spent = account.nanoseconds.load(Relaxed) as f64;
        let share_of_time = job.timeout.map_or(0.0, |timeout| spent / timeout.as_nanos().max(1) as f64);
        let mut results = lock(&account.results);
        let steps_done = results.blocks_done + usize::from(results.found.is_some());
        let share_of_blocks = steps_done as f64 / job.block_count().max(1) as f64;
        let share = share_of_blocks.max(share_of_time).min(1.0);
        if share > results.share_tracked {
            self.tracker.advance(job.nanoseconds() * (share - results.share_tracked));
            results.share_tracked = share;
        }
    }

    /// Hands out no more of a job's blocks.
    fn give_up(&self, index: usize) {
        lock(&self.queue).open.retain(|open| open.job != index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Puzzle, Variant};

    #[test]
    fn progress_follows_the_timeout_of_a_count_that_cannot_finish() {
        // No block of this board ends, and a second count would never start.
        let puzzle = Puzzle::builder(Variant::NQueens, 40).build().unwrap();
        for verify in [false, true] {
            let seen = Arc::new(Mutex::new(Vec::new()));
            let recorder = Arc::clone(&seen);
            let solver = Solver::new()
                .with_timeout(Duration::from_millis(300))
                .with_verify(verify)
                .with_progress(move |progress| lock(&recorder).push(progress.fraction()));
            assert!(solver.count(&puzzle).is_err());
            for stretch in [0.05..0.35, 0.35..0.65, 0.65..0.95] {
                assert!(lock(&seen).iter().any(|fraction| stretch.contains(fraction)), "{stretch:?}");
            }
        }
    }
}
