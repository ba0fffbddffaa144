//! The memory that searches may keep for reuse. Whoever is refused computes the same thing again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug)]
pub struct Cache {
    free_bytes: AtomicUsize,
}

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self { free_bytes: AtomicUsize::new(bytes) }
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease { cache: self, bytes: AtomicUsize::new(0) }
    }
}

/// One search's share of the cache, returned when it is dropped.
pub struct Lease<'a> {
    cache: &'a Cache,
    bytes: AtomicUsize,
}

impl Lease<'_> {
    #[must_use]
    pub fn grow(&self, bytes: usize) -> bool {
        let granted =
            self.cache.free_bytes.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes)).is_ok();
        if granted {
            self.bytes.fetch_add(bytes, Relaxed);
        }
        granted
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.cache.free_bytes.fetch_add(*self.bytes.get_mut(), Relaxed);
    }
}
