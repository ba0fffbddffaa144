//! Counts what a search finds, and stops it at a limit.

use crate::puzzle::Placement;
use crate::search::Stopped;

/// Called with a closure that builds each counted solution, as that takes time and is seldom needed.
pub type Listener<'a> = dyn FnMut(&dyn Fn() -> Placement) + 'a;

pub struct Quota<'a> {
    found: u64,
    pub limit: u64,
    pub(super) listener: Option<&'a mut Listener<'a>>,
}

impl<'a> Quota<'a> {
    /// The listener gets every solution that is counted. It may get one twice, or more than `limit` of them.
    pub fn new(limit: u64, listener: Option<&'a mut Listener<'a>>) -> Self {
        Self { found: 0, limit, listener }
    }

    /// Runs `search` from a count of zero, and returns its count or the limit, whichever is less.
    pub fn of(&mut self, search: impl FnOnce(&mut Self) -> Result<(), Stopped>) -> Result<u64, Stopped> {
        self.found = 0;
        let searched = self.add(0).and_then(|()| search(self));
        if self.found >= self.limit { Ok(self.limit) } else { searched.map(|()| self.found) }
    }

    /// Stops the search once there are enough.
    pub(super) fn add(&mut self, solutions: u64) -> Result<(), Stopped> {
        self.found = self.found.saturating_add(solutions);
        if self.found < self.limit { Ok(()) } else { Err(Stopped) }
    }

    pub fn show(&mut self, solution: &dyn Fn() -> Placement) {
        if let Some(listener) = &mut self.listener {
            listener(solution);
        }
    }

    pub fn show_and_add(&mut self, solution: &dyn Fn() -> Placement) -> Result<(), Stopped> {
        self.show(solution);
        self.add(1)
    }
}
