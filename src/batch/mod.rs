//! Puts the entries of puzzle files to the solver, and compares each answer with what its file
//! expects. Prints nothing, and knows no report format.

mod outcome;
mod status;

pub use outcome::{AT_LEAST, Outcome, VERIFIED};
pub use status::{Status, Totals};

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

/// How a long batch turns the outcomes that nobody will look at again into their rows.
#[derive(Clone, Copy)]
pub struct Folding<'a> {
    pub is_settled: &'a (dyn Fn(&Outcome) -> bool + Sync),
    pub to_text: &'a (dyn Fn(&[Outcome]) -> Vec<u8> + Sync),
}

/// All that is kept of a run of settled outcomes.
pub struct Folded {
    /// How many of the outcomes that were kept come before it.
    pub after: usize,
    pub text: Vec<u8>,
    pub totals: Totals,
}

enum Piece {
    Kept(Vec<Outcome>),
    Waiting(Box<Assignment<Entry>>),
    Folded(Vec<u8>, Totals),
}

/// A batch whose quick puzzles may be solved already.
#[derive(Default)]
pub struct Begun {
    /// In the order of the entries, with `None` in the place of each that is waiting.
    outcomes: Vec<Option<Outcome>>,
    pub waiting: Vec<Assignment<Entry>>,
    folded: Vec<Folded>,
}

impl Begun {
    pub fn new(
        solver: &Solver,
        entries: Vec<Entry>,
        saved_work: SavedWork<'_>,
        folding: Option<Folding<'_>>,
    ) -> Self {
        let finish = |chunk: &mut dyn Iterator<Item = Flowed<Entry>>| {
            let (mut pieces, mut run) = (Vec::new(), Vec::with_capacity(chunk.size_hint().0));
            let end_run =
                |run: &mut Vec<Outcome>| match folding.filter(|folding| run.iter().all(folding.is_settled)) {
                    Some(folding) => Piece::Folded((folding.to_text)(run), Totals::of(&std::mem::take(run))),
                    None => Piece::Kept(std::mem::take(run)),
                };
            for flowed in chunk {
                match flowed {
                    Flowed::Done(entry, answer) => run.push(Outcome::of(entry, answer)),
                    Flowed::Waiting(assignment) if run.is_empty() => pieces.push(Piece::Waiting(assignment)),
                    Flowed::Waiting(assignment) => {
                        pieces.extend([end_run(&mut run), Piece::Waiting(assignment)])
                    }
                }
            }
            pieces.extend((!run.is_empty()).then(|| end_run(&mut run)));
            pieces
        };
        let mut begun = Self::default();
        for piece in solver.flow(entries, saved_work, finish).into_iter().flatten() {
            match piece {
                Piece::Kept(outcomes) => begun.outcomes.extend(outcomes.into_iter().map(Some)),
                Piece::Folded(text, totals) => {
                    begun.folded.push(Folded { after: begun.outcomes.len(), text, totals })
                }
                Piece::Waiting(assignment) => {
                    begun.outcomes.push(None);
                    begun.waiting.push(*assignment);
                }
            }
        }
        begun
    }

    pub fn fraction_done(&self) -> f64 {
        (self.outcomes.len() - self.waiting.len()) as f64 / self.outcomes.len() as f64
    }

    pub fn finish(self, solver: &Solver, saved_work: SavedWork<'_>) -> (Vec<Outcome>, Vec<Folded>) {
        let mut later = run(solver, self.waiting, saved_work).into_iter();
        (
            self.outcomes.into_iter().filter_map(|outcome| outcome.or_else(|| later.next())).collect(),
            self.folded,
        )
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
