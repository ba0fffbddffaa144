//! Counts what a search finds, and stops it at a limit.

use crate::search::Stopped;

/// Is shown a solution: the black queens' columns as for `Visit`, and the white ones' if there are any.
pub type Witness<'a> = dyn FnMut(&[u8], &[u8]) + 'a;

pub struct Quota<'a> {
    found: u64,
    pub(super) limit: u64,
    pub(super) witness: Option<&'a mut Witness<'a>>,
}

impl<'a> Quota<'a> {
    /// The witness sees all that is counted. It may also see a solution twice, or one too many.
    pub fn new(limit: u64, witness: Option<&'a mut Witness<'a>>) -> Self {
        Self { found: 0, limit, witness }
    }

    /// What `search` adds up from zero, or the limit if that is less.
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
