//! An iterator over a puzzle's solutions.
//!
//! The searches are recursive, and pass each solution to a callback. To make an iterator of that, the search
//! runs on its own thread and sends the solutions through a bounded channel.

use super::count::CountError;
use crate::puzzle::{Placement, Puzzle};
use crate::solver::{CancelToken, Interruption, Limit, Solver};
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

/// How many solutions may wait for the reader.
const MOST_AHEAD: usize = 1024;

/// The iterator of [`Solver::solutions`]. Dropping it stops the search.
///
/// If the search ends early, the last item is an error. So an iterator that ends without one has
/// given every solution.
#[derive(Debug)]
#[must_use]
pub struct Solutions {
    /// `None` once the last item has been given.
    found: Option<Receiver<Result<Placement, CountError>>>,
    thread: Option<JoinHandle<()>>,
    cancel: CancelToken,
    abandoned: CancelToken,
}

impl Solver {
    /// Finds a puzzle's solutions in lexicographic order, without counting them first. It works on
    /// boards that are far too large to count, and on one thread.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// // . Q . .
    /// // . . . Q
    /// // Q . . .
    /// // . . Q .
    /// let puzzle = Puzzle::builder(Variant::NQueens, 4).build()?;
    /// let solutions = Solver::new().solutions(&puzzle).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(solutions.len(), 2);
    /// assert_eq!(solutions[0].columns(), [2, 4, 1, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle) -> Solutions {
        let (sender, found) = mpsc::sync_channel(MOST_AHEAD);
        let abandoned = CancelToken::new();
        let search = {
            let (solver, puzzle, sender, abandoned) =
                (self.clone(), puzzle.clone(), sender.clone(), abandoned.clone());
            move || {
                if let Err(error) = send_solutions(&solver, &puzzle, &sender, &abandoned) {
                    // This fails only if nobody is reading any more.
                    let _ = sender.send(Err(error));
                }
            }
        };
        let thread = std::thread::Builder::new().spawn(search).inspect_err(|error| {
            let _ = sender.send(Err(CountError::Failed(format!("cannot start a thread: {error}"))));
        });
        Solutions { found: Some(found), thread: thread.ok(), cancel: self.cancel_token().clone(), abandoned }
    }
}

fn send_solutions(
    solver: &Solver,
    puzzle: &Puzzle,
    sender: &SyncSender<Result<Placement, CountError>>,
    abandoned: &CancelToken,
) -> Result<(), CountError> {
    puzzle.side().ok_or(CountError::TooWideToList)?;
    let mut send = |solution: Placement| match sender.send(Ok(solution)) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    solver.each_solution(puzzle, Limit::Time(None), &|| abandoned.is_cancelled(), &mut send).map_err(|why| {
        match why {
            Interruption::LimitReached => CountError::TimedOut,
            Interruption::Cancelled => CountError::Cancelled,
        }
    })
}

impl Iterator for Solutions {
    type Item = Result<Placement, CountError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.found.take()?;
        if self.cancel.is_cancelled() {
            return Some(Err(CountError::Cancelled));
        }
        let Ok(item) = found.recv() else {
            // A search that panicked must not look like one that has found everything.
            let panic = self.thread.take()?.join().err()?;
            std::panic::resume_unwind(panic);
        };
        self.found = item.is_ok().then_some(found);
        Some(item)
    }
}

impl FusedIterator for Solutions {}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.abandoned.cancel();
        // Wakes the search if it is waiting for the reader.
        self.found = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
