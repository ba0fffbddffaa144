//! Stands for `usage.rs` on systems without Linux's `/proc`, where the limits that need it are refused.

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
