//! Stopping the counts of some puzzles, while the others go on.

use crate::puzzle::{Digest, Puzzle};
use std::collections::HashSet;
use std::sync::{Arc, PoisonError, RwLock};

/// The puzzles whose counts are no longer wanted. They end as cancelled. Clones share one set.
#[derive(Clone, Debug, Default)]
pub struct Withdrawn(Arc<RwLock<HashSet<Digest>>>);

impl Withdrawn {
    pub fn add(&self, puzzles: impl Iterator<Item = Digest>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).extend(puzzles);
    }

    pub(super) fn contains(&self, puzzle: &Puzzle) -> bool {
        let puzzles = self.0.read().unwrap_or_else(PoisonError::into_inner);
        !puzzles.is_empty() && puzzles.contains(&Digest::of(puzzle))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;
    use crate::solver::{NoCount, Question, SavedWork, Solver};

    #[test]
    fn only_the_withdrawn_puzzle_is_stopped() {
        let [endless, short] = [25, 14].map(|n| Puzzle::builder(Variant::NQueens, n).build().unwrap());
        let (withdrawn, digest) = (Withdrawn::default(), Digest::of(&endless));
        // The first progress comes from the short count, which starts first.
        let solver =
            Solver::new().with_force(true).with_withdrawn(withdrawn.clone()).with_progress(move |progress| {
                if progress.fraction() > 0.0 {
                    withdrawn.add([digest].into_iter());
                }
            });
        let assignments = solver.assign([&endless, &short].map(Question::count).into(), SavedWork::Unused);
        let answers = solver.answer(assignments, SavedWork::Unused);
        let results: Vec<_> = answers.map(|(_, answer)| answer.unwrap().result).collect();
        assert!(matches!(results[0], Err(NoCount::Cancelled)));
        assert_eq!(results[1].as_ref().unwrap().0.to_string(), "365596");
    }
}
