//! Charges a thread's processor time to a puzzle.

use cpu_time::ThreadTime;
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Meter<'a> {
    started: ThreadTime,
    /// Nanoseconds charged by this meter alone.
    own: Cell<u64>,
    /// Nanoseconds charged by all threads.
    total: &'a AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn start(total: &'a AtomicU64) -> Self {
        Self { started: ThreadTime::now(), own: Cell::new(0), total }
    }

    /// Reads the clock, and returns all that this meter has charged.
    pub fn charge(&self) -> u64 {
        let own = self.started.elapsed().as_nanos() as u64;
        self.total.fetch_add(own - self.own.replace(own), Relaxed);
        own
    }

    /// As of the last charge.
    pub fn own_nanoseconds(&self) -> u64 {
        self.own.get()
    }
}
