//! Replaces `meter.rs` on systems without Linux's `/proc`. The limits that need a meter are refused there.

use super::usage::Usage;
use std::io;

pub struct Meter;

impl Meter {
    pub fn is_available() -> bool {
        false
    }

    pub fn new(_leader: u32, _memory_limit: Option<u64>) -> Self {
        Self
    }

    pub fn read(&mut self) -> io::Result<(Usage, bool)> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
