//! An array of integers that starts on a cache line, so that no vector load spans two lines.

use super::backend::Word;

const CACHE_LINE_BYTES: usize = 64;

#[derive(Default)]
pub struct AlignedLanes<W: Word> {
    padded: Vec<W>,
    start: usize,
}

impl<W: Word> AlignedLanes<W> {
    /// `len` lanes: `first`, and then zeros.
    pub fn new(first: &[W], len: usize) -> Self {
        let padding = CACHE_LINE_BYTES / size_of::<W>();
        let mut padded = vec![W::ZERO; len + padding];
        let start = padded.as_ptr().align_offset(CACHE_LINE_BYTES).min(padding);
        padded[start..][..first.len()].copy_from_slice(first);
        padded.truncate(start + len);
        Self { padded, start }
    }

    /// Keeps the lanes, and makes room for at least `len`.
    #[inline(always)]
    pub fn grow_to(&mut self, len: usize) {
        if self.get().len() < len {
            *self = Self::new(self.get(), 2 * len);
        }
    }

    /// Scratch space of `len` lanes, whose contents are unspecified.
    pub fn take(&mut self, len: usize) -> &mut [W] {
        if self.get().len() < len {
            *self = Self::new(&[], len);
        }
        &mut self.get_mut()[..len]
    }

    pub fn get(&self) -> &[W] {
        &self.padded[self.start..]
    }

    pub fn get_mut(&mut self) -> &mut [W] {
        &mut self.padded[self.start..]
    }
}
