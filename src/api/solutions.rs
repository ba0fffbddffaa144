//! An iterator over a puzzle's solutions.
//!
//! The searches are recursive, and pass each solution to a callback. To make an iterator of that, the search
//! runs on its own thread and sends the solutions through a bounded channel.

use super::count::{CountError, error_for};
use crate::puzzle::{Digest, Placement, Puzzle};
use crate::solver::{CancelToken, Solver, Withdrawn};
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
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
    /// Adding the puzzle's digest to this stops the search.
    withdrawn: Withdrawn,
    digest: Digest,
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
        let (withdrawn, digest) = (Withdrawn::default(), Digest::of(puzzle));
        let (solver, puzzle) = (self.clone().with_withdrawn(withdrawn.clone()), puzzle.clone());
        // Sending fails only if nobody is reading any more.
        let send = move |item: Result<Placement, CountError>| {
            sender.send(item).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let report = send.clone();
        let search = move || {
            let searched = match puzzle.side() {
                Some(_) => solver.each_solution(&puzzle, None, &mut |one| send(Ok(one))).map_err(error_for),
                None => Err(CountError::TooWideToList),
            };
            _ = searched.map_err(|error| send(Err(error)));
        };
        let thread = std::thread::Builder::new()
            .spawn(search)
            .map_err(|error| report(Err(CountError::Failed(format!("cannot start a thread: {error}")))));
        let cancel = self.cancel_token().clone();
        Solutions { found: Some(found), thread: thread.ok(), cancel, withdrawn, digest }
    }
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
        self.withdrawn.add([self.digest].into_iter());
        // Wakes the search if it is waiting for the reader.
        self.found = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
