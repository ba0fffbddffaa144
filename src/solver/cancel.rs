//! Stopping a solver from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Stops the work of every solver that was given this token or a clone of it.
///
/// A token stays cancelled. To go on afterwards, give the solver a new one.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop. A running search looks about every half millisecond.
    pub fn cancel(&self) {
        self.0.store(true, SeqCst);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(SeqCst)
    }

    /// For a signal handler to set, or a reader to poll.
    pub(crate) fn flag(&self) -> &Arc<AtomicBool> {
        &self.0
    }
}
