//! Puts the entries of puzzle files to the solver, and compares each answer with what its file
//! expects. Prints nothing, and knows no report format.

mod outcome;

pub use outcome::{AT_LEAST, VERIFIED, totals};
pub use outcome::{Outcome, Status};

use crate::input::{Entry, Loaded, Reader, Spec};
use crate::solver::{Asks, Assignment, Flowed, Question, SavedWork, Solver};
use std::path::PathBuf;

impl Asks for Entry {
    fn question(&self) -> Option<Question<'_>> {
        let spec = self.content.as_ref().ok()?;
        let Spec { ref puzzle, list, timeout, stop_at, any, approx, .. } = **spec;
        Some(Question { puzzle, list, timeout, stop_at, any, approx })
    }
}

/// Reads on the solver's threads, and stops when the solver is cancelled.
pub fn load(solver: &Solver, paths: &[PathBuf], reader: &Reader) -> Result<Loaded, String> {
    solver.in_parallel(|| reader.load(paths, solver.cancel_token().flag()))
}

/// A batch whose quick puzzles may be solved already.
pub struct Begun {
    /// In the order of the entries, with `None` in the place of each that is waiting.
    outcomes: Vec<Option<Outcome>>,
    pub waiting: Vec<Assignment<Entry>>,
}

impl Begun {
    pub fn new(solver: &Solver, entries: Vec<Entry>, saved_work: SavedWork<'_>) -> Self {
        let mut waiting = Vec::new();
        let sort = |flowed: Flowed<Entry, Outcome>| match flowed {
            Flowed::Done(outcome) => Some(outcome),
            Flowed::Waiting(assignment) => {
                waiting.push(*assignment);
                None
            }
        };
        Self {
            outcomes: solver.flow(entries, saved_work, Outcome::of).into_iter().map(sort).collect(),
            waiting,
        }
    }

    pub fn fraction_done(&self) -> f64 {
        (self.outcomes.len() - self.waiting.len()) as f64 / self.outcomes.len() as f64
    }

    pub fn finish(self, solver: &Solver, saved_work: SavedWork<'_>) -> Vec<Outcome> {
        let mut later = run(solver, self.waiting, saved_work).into_iter();
        self.outcomes.into_iter().filter_map(|outcome| outcome.or_else(|| later.next())).collect()
    }
}

pub fn run(solver: &Solver, assignments: Vec<Assignment<Entry>>, saved_work: SavedWork<'_>) -> Vec<Outcome> {
    solver.map(solver.answer(assignments, saved_work).collect(), |(entry, answer)| Outcome::of(entry, answer))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::Method;
    use crate::{Count, Puzzle, Variant};

    #[test]
    fn a_wrong_fast_path_is_caught_and_its_count_withheld() {
        // A join that forgets the corner cell, on which 64 of the 724 solutions have a queen.
        let without_corner = Puzzle::builder(Variant::NQueens, 10).blocked(1, 1).build().unwrap();
        let run = |verify: bool| {
            let solver = Solver::new().with_method(Method::Join).with_verify(verify);
            let entry = Reader::default().parse("a.txt", "10").remove(0);
            let (entry, answer) = solver.answer_wrongly(entry, &without_corner);
            Outcome::of(entry, Some(answer))
        };
        assert_eq!((run(false).status, run(false).count()), (Status::Unchecked, Some(&Count::from(660))));
        let caught = run(true);
        assert_eq!((caught.status, caught.count()), (Status::Fail, None));
        let message = caught.message();
        assert!(message.starts_with("the methods disagree: join gives 660, and "), "{message}");
        assert!(message.ends_with(" gives 724"), "{message}");
    }
}
