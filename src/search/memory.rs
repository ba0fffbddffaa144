//! The memory that searches may use for caches. A search that is refused memory computes the same thing
//! again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Debug)]
pub struct MemoryPool {
    free_bytes: AtomicUsize,
}

impl MemoryPool {
    pub fn new(bytes: usize) -> Self {
        Self { free_bytes: AtomicUsize::new(bytes) }
    }

    pub fn lease(&self) -> Lease<'_> {
        Lease { memory_pool: self, bytes: AtomicUsize::new(0) }
    }
}

/// One search's part of the memory pool, returned when it is dropped.
pub struct Lease<'a> {
    memory_pool: &'a MemoryPool,
    bytes: AtomicUsize,
}

impl Lease<'_> {
    #[must_use]
    pub fn grow(&self, bytes: usize) -> bool {
        let granted = self
            .memory_pool
            .free_bytes
            .fetch_update(Relaxed, Relaxed, |free| free.checked_sub(bytes))
            .is_ok();
        if granted {
            self.bytes.fetch_add(bytes, Relaxed);
        }
        granted
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.memory_pool.free_bytes.fetch_add(*self.bytes.get_mut(), Relaxed);
    }
}
