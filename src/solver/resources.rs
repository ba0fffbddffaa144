//! What a solver and its clones share: the limits on threads and memory, and the indexes that they keep.

use crate::planning::{self, Family, Planner};
use crate::search::index::Index;
use crate::search::{Backend, Machine};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

/// The number of processors. It is cached, as asking the system takes longer than counting a small board.
static PROCESSORS: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// The lowest memory limit that the searches can work with. A lower setting is raised to it.
pub const LEAST_MEMORY: usize = 1_000_000;

pub struct Resources {
    pub threads: usize,
    pub max_memory: usize,
    pub machine: Machine,
    pub planner: Planner,
    demands: Mutex<HashMap<Family, Demand>>,
    load: Mutex<Load>,
    lightened: Condvar,
}

/// How many boards of one family have been asked about, and its index if that was kept.
#[derive(Default)]
pub struct Demand {
    pub boards: usize,
    pub kept: Option<Arc<Index>>,
}

/// The searches that are running or waiting, over all callers, and the memory of the running ones.
#[derive(Default)]
struct Load {
    running: usize,
    bytes: usize,
    waiting: usize,
}

/// A running search's share of the `Load`. Dropping it gives the share back.
pub struct Room<'a> {
    resources: &'a Resources,
    bytes: usize,
    callers_searches: &'a AtomicUsize,
}

impl Resources {
    /// `threads` is 0 for one on each processor. A pool starts all its threads at once, so it never has more.
    pub fn new(threads: usize, max_memory: usize, backend: Backend) -> Self {
        let threads = if threads == 0 { *PROCESSORS } else { threads.min(*PROCESSORS) };
        let max_memory = max_memory.max(LEAST_MEMORY);
        Self {
            threads,
            max_memory,
            machine: planning::machine(backend, max_memory, threads),
            planner: Planner { unit_bytes: planning::unit_bytes(max_memory) },
            demands: Mutex::default(),
            load: Mutex::default(),
            lightened: Condvar::new(),
        }
    }

    pub fn demands(&self) -> MutexGuard<'_, HashMap<Family, Demand>> {
        self.demands.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn new_pool(&self) -> Result<ThreadPool, String> {
        let builder = ThreadPoolBuilder::new().num_threads(self.threads);
        builder.build().map_err(|error| format!("cannot start threads: {error}"))
    }

    /// `None` if the work should stay on the caller's thread: the limit is one thread, or the system refuses
    /// more.
    pub fn pool_if_useful(&self) -> Option<ThreadPool> {
        (self.threads > 1).then(|| self.new_pool().ok())?
    }

    /// Waits until one more search fits the limits. A caller that has none running never waits, or its
    /// work might never start.
    pub fn wait_for_room<'a>(&'a self, bytes: usize, callers_searches: &'a AtomicUsize) -> Room<'a> {
        let mut load = self.load.lock().unwrap_or_else(PoisonError::into_inner);
        let is_full = |load: &mut Load| {
            let fits =
                load.running < self.threads && load.bytes.saturating_add(bytes) <= self.planner.unit_bytes;
            !fits && callers_searches.load(Relaxed) > 0
        };
        load.waiting += 1;
        load = self.lightened.wait_while(load, is_full).unwrap_or_else(PoisonError::into_inner);
        *load = Load { running: load.running + 1, bytes: load.bytes + bytes, waiting: load.waiting - 1 };
        callers_searches.fetch_add(1, Relaxed);
        Room { resources: self, bytes, callers_searches }
    }
}

impl Drop for Room<'_> {
    fn drop(&mut self) {
        let mut load = self.resources.load.lock().unwrap_or_else(PoisonError::into_inner);
        (load.running, load.bytes) = (load.running - 1, load.bytes - self.bytes);
        self.callers_searches.fetch_sub(1, Relaxed);
        // Notifying costs a system call even if nobody waits, which is longer than counting a small board.
        if load.waiting > 0 {
            self.resources.lightened.notify_all();
        }
    }
}
