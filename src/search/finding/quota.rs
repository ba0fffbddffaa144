//! Counts what a search finds, and stops it at a limit.

use crate::search::Stopped;

/// A callback for each solution. It gets the black queens' columns as `Visit` does, and the white ones' if
/// there are any.
pub type Witness<'a> = dyn FnMut(&[u8], &[u8]) + 'a;

pub struct Quota<'a> {
    found: u64,
    pub(super) limit: u64,
    pub(super) witness: Option<&'a mut Witness<'a>>,
}

impl<'a> Quota<'a> {
    /// `witness` is called with every solution that is counted. It may also get a solution twice, or more
    /// than `limit` of them.
    pub fn new(limit: u64, witness: Option<&'a mut Witness<'a>>) -> Self {
        Self { found: 0, limit, witness }
    }

    /// Runs `search` from a count of zero, and returns its count or the limit, whichever is less.
    pub(super) fn of(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<(), Stopped>,
    ) -> Result<u64, Stopped> {
        self.found = 0;
        let searched = self.add(0).and_then(|()| search(self));
        if self.found >= self.limit { Ok(self.limit) } else { searched.map(|()| self.found) }
    }

    /// Stops the search once there are enough.
    pub(super) fn add(&mut self, solutions: u64) -> Result<(), Stopped> {
        self.found = self.found.saturating_add(solutions);
        if self.found < self.limit { Ok(()) } else { Err(Stopped) }
    }

    pub(super) fn show(&mut self, black: &[u8], white: &[u8]) {
        if let Some(witness) = &mut self.witness {
            witness(black, white);
        }
    }

    pub(super) fn show_and_add(&mut self, black: &[u8], white: &[u8]) -> Result<(), Stopped> {
        self.show(black, white);
        self.add(1)
    }
}
