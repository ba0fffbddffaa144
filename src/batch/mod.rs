//! Puts the entries of puzzle files to the solver, and compares each answer with what its file
//! expects. Prints nothing, and knows no report format.

mod outcome;
mod status;

pub use outcome::{AT_LEAST, Outcome, VERIFIED};
pub use status::{Status, Totals};

use crate::board::MAX_SIDE;
use crate::input::{Entry, Loaded, Reader, Spec};
use crate::solver::{Asks, Assignment, Flows, Question, SavedWork, Solver};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How long `settle_objections` counts each puzzle, unless the solver has a timeout.
const LONGEST_SETTLING: Duration = Duration::from_secs(10);
/// To plan indexes, a deferred list gives at most this many boards of each size.
const SAMPLES_OF_SIZE: usize = 64;

impl Asks for Entry {
    fn question(&self) -> Option<Question<'_>> {
        let spec = self.content.as_ref().ok()?;
        let Spec { ref puzzle, list, timeout, stop_at, any, approx, .. } = **spec;
        Some(Question { puzzle, list, timeout, stop_at, any, approx })
    }
}

impl Flows for Entry {
    fn list_length(&self) -> usize {
        if self.source.deferred.is_some() { self.source.puzzles } else { 0 }
    }

    fn items_at(&self, places: Range<usize>) -> Vec<Self> {
        let rows = self.source.deferred.as_deref().map(|(expansion, draft)| expansion.rows(draft, places));
        Self::all(&self.source, rows.unwrap_or_default())
    }

    /// Each size is sampled by itself, as a few large boards may need an index more than many small ones do.
    fn samples(&self) -> Vec<(Self, usize)> {
        let Some((_, draft)) = self.source.deferred.as_deref() else { return Vec::new() };
        let mut by_size: Vec<Vec<usize>> = vec![Vec::new(); MAX_SIDE + 1];
        for (place, board) in draft.boards.iter().enumerate() {
            by_size[board.n.min(MAX_SIDE as u64) as usize].push(place);
        }
        let parts = by_size.iter().flat_map(|places| places.chunks(1 + places.len() / SAMPLES_OF_SIZE));
        parts.filter_map(|part| Some((self.items_at(part[0]..part[0] + 1).pop()?, part.len()))).collect()
    }
}

/// Reads on the solver's threads, and stops when the solver is cancelled.
pub fn load(solver: &Solver, paths: &[PathBuf], reader: &Reader) -> Result<Loaded, String> {
    let reader = Reader { cancelled: Arc::clone(solver.cancel_token().flag()), ..reader.clone() };
    solver.in_parallel(|| reader.load(paths))
}

/// For work that uses puzzles without counting them. A puzzle whose file speaks against its reading is counted all the
/// same, and becomes that error unless the count is the expected one.
pub fn settle_objections(solver: &Solver, entries: &mut [Entry]) {
    let solver = solver.clone().with_timeout(solver.timeout_or(Some(LONGEST_SETTLING)));
    for entry in entries {
        let Some(objection) = entry.content.as_ref().ok().and_then(|spec| spec.objection.clone()) else {
            continue;
        };
        let assignments = solver.assign(vec![entry.clone()], SavedWork::Unused);
        if run(&solver, assignments, SavedWork::Unused)[0].found.is_none() {
            entry.content = Err(objection.fault);
        }
    }
}

/// Gives the report's rows for some outcomes, if nothing else will need those outcomes.
pub type Folding<'a> = dyn Fn(&[Outcome]) -> Option<Vec<u8>> + Sync + 'a;

/// All that is kept of a chunk of outcomes.
pub struct Folded {
    /// How many of the outcomes that were kept come before it.
    pub after: usize,
    pub text: Vec<u8>,
    pub totals: Totals,
}

/// A batch whose quick puzzles may be solved already.
#[derive(Default)]
pub struct Begun {
    /// In the order of the entries, with `None` in the place of each that is waiting.
    pub outcomes: Vec<Option<Outcome>>,
    pub waiting: Vec<Assignment<Entry>>,
    folded: Vec<Folded>,
}

impl Begun {
    pub fn new(solver: &Solver, entries: Vec<Entry>, saved_work: SavedWork<'_>, fold: &Folding<'_>) -> Self {
        let mut begun = Self::default();
        for part in solver.flow(entries, saved_work, |chunk| Self::of_chunk(chunk, fold)) {
            let after = begun.outcomes.len();
            begun.folded.extend(part.folded.into_iter().map(|folded| Folded { after, ..folded }));
            begun.outcomes.extend(part.outcomes);
            begun.waiting.extend(part.waiting);
        }
        begun
    }

    fn of_chunk(chunk: &mut dyn Iterator<Item = Assignment<Entry>>, fold: &Folding<'_>) -> Self {
        let (mut part, mut done, mut is_done) =
            (Self::default(), Vec::with_capacity(chunk.size_hint().0), Vec::new());
        for assignment in chunk {
            is_done.push(!assignment.has_work_left());
            if assignment.has_work_left() {
                part.waiting.push(assignment);
            } else {
                done.push(Outcome::of(assignment.item, assignment.answer));
            }
        }
        if let Some(text) = part.waiting.is_empty().then(|| fold(&done)).flatten() {
            part.folded.push(Folded { after: 0, text, totals: Totals::of(&done) });
        } else {
            let mut done = done.into_iter();
            part.outcomes = is_done.into_iter().map(|is_done| is_done.then(|| done.next())?).collect();
        }
        part
    }

    pub fn finish(self, solver: &Solver, saved_work: SavedWork<'_>) -> (Vec<Outcome>, Vec<Folded>) {
        let mut later = run(solver, self.waiting, saved_work).into_iter();
        let outcomes = self.outcomes.into_iter().filter_map(|outcome| outcome.or_else(|| later.next()));
        (outcomes.collect(), self.folded)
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
            let entry = Reader::default().parse("a.txt", &b"10"[..]).remove(0);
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
