//! Searches one puzzle for solutions up to a limit, and gives the one solution that `any` asks for.

use super::job::Job;
use super::question::NoCount;
use super::settings::Solver;
use crate::board::MAX_LARGE_SIDE;
use crate::planning::{Urgency, find_solutions};
use crate::puzzle::{Placement, Quantity};

/// The most characters that Excel keeps in a cell.
const LONGEST_CELL: u64 = 32_767;

impl Solver {
    /// Keeps a solution of any length. By default one that is too long for a report is dropped, to save
    /// memory.
    pub(crate) fn with_long_solutions(mut self) -> Self {
        self.keeps_long_solutions = true;
        self
    }
}

impl Job<'_> {
    /// `None` if finding gave up, so that the puzzle has to be counted. `first` gets the first solution, if
    /// that is wanted.
    pub fn find(&self, limit: u64, first: &mut Option<Placement>) -> Result<Option<Quantity>, NoCount> {
        let (solver, puzzle) = (self.solver(), self.question.puzzle);
        let resources = &solver.resources;
        let urgency = Urgency {
            // The second method of `--verify` depends on the first, so that must not change with the number
            // of threads.
            is_alone: resources.threads == 1 && self.saved_work().store().is_none() && !solver.verify,
            may_go_on_for_ever: solver.may_take_long(self.question),
        };
        let found = self.step(0, |stop, _| {
            let first = (self.question.any || puzzle.is_large()).then_some(&mut *first);
            resources.planner.find(puzzle, limit, urgency, first, &resources.machine, stop)
        })?;
        first.iter().try_for_each(|first| self.check(first))?;
        Ok(found.map(|found| Quantity::found(found, limit)))
    }

    /// The solution that `any` asks for. It is always the first that finding gives, even if another method
    /// proved that one exists.
    pub fn any(&self, found: &Quantity, first: Option<Placement>) -> Result<Option<Box<Placement>>, NoCount> {
        let (solver, puzzle) = (self.solver(), self.question.puzzle);
        let is_kept = |length: u64| solver.keeps_long_solutions || length <= LONGEST_CELL;
        // Each row takes a digit and a space at least.
        if !self.question.any || found.least() == 0.into() || !is_kept(2 * puzzle.n - 1) {
            return Ok(None);
        }
        if puzzle.n > MAX_LARGE_SIDE as u64 {
            return Err(NoCount::TooLong);
        }
        let solution = match first {
            Some(first) => first,
            None => {
                let first =
                    self.step(0, |stop, _| find_solutions(puzzle, 1, &solver.resources.machine, stop))?.pop();
                let disputed = || NoCount::Disputed(format!("one gives {found}, and find gives 0"));
                first.ok_or_else(disputed).and_then(|first| self.check(&first).map(|()| first))?
            }
        };
        Ok((solver.keeps_long_solutions || is_kept(solution.to_string().len() as u64))
            .then(|| solution.into()))
    }

    fn check(&self, solution: &Placement) -> Result<(), NoCount> {
        let disputed = |reason: String| NoCount::Disputed(format!("find gives a placement, but {reason}"));
        solution.check(self.question.puzzle).map_err(disputed)
    }
}
