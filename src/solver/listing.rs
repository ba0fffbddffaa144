//! Finds solutions without counting them, on the calling thread. Many threads may ask at once.

use super::meter::Meter;
use super::settings::Solver;
use crate::planning::{self, Method, Source};
use crate::puzzle::{Placement, Puzzle};
use crate::search::lines::Order;
use crate::search::{Machine, StopCheck, Stopped};
use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

/// When a search for solutions gives up.
#[derive(Clone, Copy)]
pub enum Limit {
    /// After the solver's timeout or, if it has none, after this much processor time.
    Time(Option<Duration>),
    /// After this many steps of about half a millisecond. They are counted without a clock, so the
    /// search gets as far on a slow machine as on a fast one.
    Steps(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Interruption {
    #[error("the search takes too long")]
    LimitReached,
    #[error("the search was cancelled")]
    Cancelled,
}

impl Solver {
    /// Visits the solutions in lexicographic order, until `visit` breaks. `is_abandoned` is polled during the
    /// search, and cancels it.
    pub(crate) fn each_solution(
        &self,
        puzzle: &Puzzle,
        limit: Limit,
        is_abandoned: &dyn Fn() -> bool,
        visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<(), Interruption> {
        self.search(limit, is_abandoned, |machine, stop| {
            let (order, mut has_enough) = (Order::Lexicographic { batch: usize::MAX }, false);
            let listed =
                planning::each_solution(puzzle, self.method, order, machine, stop, &mut |solution| {
                    has_enough = visit(solution).is_break();
                    if has_enough { Err(Stopped) } else { Ok(()) }
                });
            if has_enough { Ok(()) } else { listed }
        })
    }

    /// Adds the first `wanted` solutions to `found`, which keeps what there was at an interruption.
    pub(crate) fn first_solutions(
        &self,
        puzzle: &Puzzle,
        wanted: usize,
        limit: Limit,
        found: &mut Vec<Placement>,
    ) -> Result<(), Interruption> {
        self.search(limit, &|| false, |machine, stop| {
            planning::first_solutions(puzzle, Source::Search(Method::Auto), wanted, machine, stop, found)
        })
    }

    /// Up to `wanted` solutions, which are far quicker to find than the first ones. A puzzle always gives the same.
    pub(crate) fn find_solutions(
        &self,
        puzzle: &Puzzle,
        wanted: usize,
        limit: Limit,
    ) -> Result<Vec<Placement>, Interruption> {
        self.search(limit, &|| false, |machine, stop| planning::find_solutions(puzzle, wanted, machine, stop))
    }

    fn search<T>(
        &self,
        limit: Limit,
        is_abandoned: &dyn Fn() -> bool,
        search: impl FnOnce(&Machine, &mut StopCheck<'_>) -> Result<T, Stopped>,
    ) -> Result<T, Interruption> {
        let is_cancelled = || self.is_cancelled() || is_abandoned();
        if is_cancelled() {
            return Err(Interruption::Cancelled);
        }
        let (spent, steps) = (AtomicU64::new(0), Cell::new(0));
        let meter = Meter::start(&spent);
        let is_past_limit = || match limit {
            Limit::Time(own) => {
                self.timeout_or(own).is_some_and(|timeout| Duration::from_nanos(meter.charge()) > timeout)
            }
            Limit::Steps(most) => steps.replace(steps.get() + 1) >= most,
        };
        let check = || if is_past_limit() || is_cancelled() { Err(Stopped) } else { Ok(()) };
        let searched = search(&self.resources.machine, &mut StopCheck::new(&check));
        searched.map_err(
            |Stopped| if is_cancelled() { Interruption::Cancelled } else { Interruption::LimitReached },
        )
    }
}
