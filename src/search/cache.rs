//! A cache in which units share the lists that they make, as far as the memory limit allows.

use super::Stopped;
use super::memory::{Lease, MemoryPool};
use std::borrow::Cow;
use std::sync::OnceLock;

/// Numbered slots for all threads.
pub struct Cache<'a, T> {
    slots: Vec<OnceLock<Box<T>>>,
    lease: Lease<'a>,
}

impl<'a, T: Clone> Cache<'a, T> {
    pub fn new(slots: usize, memory_pool: &'a MemoryPool) -> Self {
        Self { slots: (0..slots).map(|_| OnceLock::new()).collect(), lease: memory_pool.lease() }
    }

    /// Returns the value in `slot`, or calls `make` and stores its result there. If there is no such slot or
    /// no memory for it, the value is not stored, and the next unit that needs it makes it again.
    pub fn get_or_make(
        &self,
        slot: usize,
        bytes: impl FnOnce(&T) -> usize,
        make: impl FnOnce() -> Result<T, Stopped>,
    ) -> Result<Cow<'_, T>, Stopped> {
        let slot = self.slots.get(slot);
        if let Some(kept) = slot.and_then(OnceLock::get) {
            return Ok(Cow::Borrowed(kept));
        }
        let made = make()?;
        Ok(match slot {
            Some(slot) if self.lease.grow(bytes(&made)) => Cow::Borrowed(slot.get_or_init(|| Box::new(made))),
            _ => Cow::Owned(made),
        })
    }
}
