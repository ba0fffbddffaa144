//! Keeps what one unit has listed for the other units, as far as the memory limit allows.

use super::Stopped;
use super::memory::Lease;
use std::ops::Deref;
use std::sync::OnceLock;

/// Numbered slots that all threads share.
pub struct Cache<T> {
    slots: Vec<OnceLock<Box<T>>>,
}

pub enum Cached<'a, T> {
    Kept(&'a T),
    /// There was no room, so the next unit that needs it makes it again.
    Own(T),
}

impl<T> Cache<T> {
    pub fn new(slots: usize) -> Self {
        Self { slots: (0..slots).map(|_| OnceLock::new()).collect() }
    }

    /// What is in `slot`, or else what `make` makes. A cache of no slots keeps nothing.
    pub fn get_or_make(
        &self,
        slot: usize,
        lease: &Lease<'_>,
        bytes: impl FnOnce(&T) -> usize,
        make: impl FnOnce() -> Result<T, Stopped>,
    ) -> Result<Cached<'_, T>, Stopped> {
        let slot = self.slots.get(slot);
        if let Some(kept) = slot.and_then(OnceLock::get) {
            return Ok(Cached::Kept(kept));
        }
        let made = make()?;
        Ok(match slot {
            Some(slot) if lease.grow(bytes(&made)) => Cached::Kept(slot.get_or_init(|| Box::new(made))),
            _ => Cached::Own(made),
        })
    }
}

impl<T> Deref for Cached<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        match self {
            Self::Kept(kept) => kept,
            Self::Own(own) => own,
        }
    }
}
