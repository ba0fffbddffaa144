//! Charges a thread's processor time to a puzzle.

use super::clock::thread_nanoseconds;
use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Meter<'a> {
    started: u64,
    /// Nanoseconds charged by this meter alone.
    own: Cell<u64>,
    /// Nanoseconds charged by all threads.
    total: &'a AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn start(total: &'a AtomicU64) -> Self {
        Self { started: thread_nanoseconds(), own: Cell::new(0), total }
    }

    /// Reads the clock, and returns all that this meter has charged.
    pub fn charge(&self) -> u64 {
        let own = thread_nanoseconds().saturating_sub(self.started).max(self.own.get());
        self.total.fetch_add(own - self.own.replace(own), Relaxed);
        own
    }

    /// As of the last charge.
    pub fn own_nanoseconds(&self) -> u64 {
        self.own.get()
    }
}
