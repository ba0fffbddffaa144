//! Adds one thread's processor time to a puzzle's total.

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

    /// Adds the time since the last call to the total, and returns all that this meter has added.
    pub fn charge(&self) -> u64 {
        let own = thread_nanoseconds().saturating_sub(self.started).max(self.own.get());
        self.total.fetch_add(own - self.own.replace(own), Relaxed);
        own
    }

    /// What the last call of `charge` returned.
    pub fn own_nanoseconds(&self) -> u64 {
        self.own.get()
    }
}
