//! Finds solutions without counting them, on the calling thread. Many threads may ask at once.

use super::question::{NoCount, Question};
use super::settings::Solver;
use crate::planning::{self, Method, Source};
use crate::puzzle::{Placement, Puzzle};
use crate::search::lines::Order;
use crate::search::{Machine, StopCheck, Stopped};
use std::ops::ControlFlow;
use std::time::Duration;

/// When a search for solutions gives up.
#[derive(Clone, Copy)]
pub enum Limit {
    /// It times out after the solver's timeout or, if that has none, after this much processor time.
    Time(Option<Duration>),
    /// It gives up after work that is estimated at this many nanoseconds. No clock is read, so the search gets as far
    /// on a slow machine as on a fast one.
    Work(f64),
}

/// The solutions that a search has found.
pub struct Found {
    pub solutions: Vec<Placement>,
    /// The error says why it ended before it had all that were wanted.
    pub searched: Result<(), NoCount>,
}

impl Solver {
    /// Visits the solutions in lexicographic order, until `visit` breaks.
    pub(crate) fn each_solution(
        &self,
        puzzle: &Puzzle,
        timeout: Option<Duration>,
        visit: &mut dyn FnMut(Placement) -> ControlFlow<()>,
    ) -> Result<(), NoCount> {
        self.search(puzzle, Limit::Time(timeout), |machine, stop| {
            let (order, mut has_enough) = (Order::Lexicographic { batch: usize::MAX }, false);
            let listed =
                planning::each_solution(puzzle, self.method, order, machine, stop, &mut |solution| {
                    has_enough = visit(solution).is_break();
                    if has_enough { Err(Stopped) } else { Ok(()) }
                });
            if has_enough { Ok(()) } else { listed }
        })
    }

    pub(crate) fn first_solutions(&self, puzzle: &Puzzle, wanted: usize, limit: Limit) -> Found {
        let (source, mut solutions) = (Source::Search(Method::Auto), Vec::new());
        let searched = self.search(puzzle, limit, |machine, stop| {
            planning::first_solutions(puzzle, source, wanted, machine, stop, &mut solutions)
        });
        Found { solutions, searched }
    }

    /// Up to `wanted` solutions, which are far quicker to find than the first ones. A puzzle always gives the same.
    pub(crate) fn find_solutions(
        &self,
        puzzle: &Puzzle,
        wanted: usize,
        limit: Limit,
    ) -> Result<Vec<Placement>, NoCount> {
        self.search(puzzle, limit, |machine, stop| planning::find_solutions(puzzle, wanted, machine, stop))
    }

    fn search<T>(
        &self,
        puzzle: &Puzzle,
        limit: Limit,
        search: impl FnOnce(&Machine, &mut StopCheck<'_>) -> Result<T, Stopped>,
    ) -> Result<T, NoCount> {
        let (solver, timeout, most) = match limit {
            Limit::Time(timeout) => (self, timeout, f64::INFINITY),
            Limit::Work(most) => (&self.clone().with_timeout(None), None, most),
        };
        let search = |stop: &mut StopCheck<'_>| search(&self.resources.machine, stop);
        solver.alone(Question { timeout, ..Question::count(puzzle) }, |job| {
            job.brief_step(|stop, _| stop.until(|spent| spent > most, search))?.ok_or(NoCount::GaveUp)
        })
    }
}
