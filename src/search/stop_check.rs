//! Lets a long search be stopped, although it knows nothing of clocks or threads. The search reports a rough
//! time for each piece of its work, and a callback decides now and then whether it may go on.

use std::cell::Cell;

/// The search was told to stop. Whatever it had counted is dropped with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// About half a millisecond, in the nanoseconds that searches report.
const WORK_BETWEEN_CHECKS: i64 = 500_000;

pub struct StopCheck<'a> {
    credit: i64,
    check: &'a dyn Fn() -> Result<(), Stopped>,
}

impl<'a> StopCheck<'a> {
    pub fn new(check: &'a dyn Fn() -> Result<(), Stopped>) -> Self {
        Self { credit: WORK_BETWEEN_CHECKS, check }
    }

    /// Runs `search` under this check, and also gives up once `is_spent` returns true for the nanoseconds of
    /// work that it has reported. Giving up returns `None`. `Stopped` still means that this check or the
    /// search said to stop.
    pub fn until<T>(
        &mut self,
        is_spent: impl Fn(f64) -> bool,
        search: impl FnOnce(&mut StopCheck<'_>) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let (spent, gave_up) = (Cell::new(0), Cell::new(false));
        let check = || {
            (self.check)()?;
            spent.set(spent.get() + WORK_BETWEEN_CHECKS);
            gave_up.set(is_spent(spent.get() as f64));
            if gave_up.get() { Err(Stopped) } else { Ok(()) }
        };
        let mut inner = StopCheck { credit: self.credit, check: &check };
        let searched = search(&mut inner);
        self.credit = inner.credit;
        if gave_up.get() { Ok(None) } else { searched.map(Some) }
    }

    /// Reports roughly `nanoseconds` of work, and now and then asks the callback whether to go on.
    #[inline(always)]
    pub fn poll(&mut self, nanoseconds: usize) -> Result<(), Stopped> {
        self.credit -= nanoseconds as i64;
        if self.credit < 0 { self.ask() } else { Ok(()) }
    }

    #[cold]
    fn ask(&mut self) -> Result<(), Stopped> {
        self.credit = WORK_BETWEEN_CHECKS;
        (self.check)()
    }
}

#[cfg(test)]
mod tests {
    use super::{StopCheck, Stopped, WORK_BETWEEN_CHECKS};

    impl StopCheck<'_> {
        /// Stops `search` after about `checks` half milliseconds of work, counted without a clock.
        pub fn within<T>(
            checks: usize,
            search: impl FnOnce(&mut StopCheck<'_>) -> Result<T, Stopped>,
        ) -> Result<T, Stopped> {
            let is_spent = |spent: f64| spent > checks as f64 * WORK_BETWEEN_CHECKS as f64;
            StopCheck::new(&|| Ok(())).until(is_spent, search)?.ok_or(Stopped)
        }
    }
}
