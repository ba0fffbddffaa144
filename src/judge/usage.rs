//! What a program has used so far, together with the processes that it started.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub processor: Duration,
    /// The most bytes that were seen in use at once.
    pub memory: u64,
}
