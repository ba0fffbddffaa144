//! Counting one puzzle.

use crate::puzzle::{Approximation, Count, Placement, Puzzle, Quantity};
use crate::solver::{Answer, NoCount, Question, SavedWork, Solver};

/// Why there is no count, or why a listing ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The search passed its timeout or gave up, or the samples of an approximate count were too uneven to trust.
    #[error("the search timed out")]
    TimedOut,
    /// The search would take over 30 processor-days, has no timeout, and is not forced. A full count
    /// with more than 64 open rows is always refused.
    #[error("the search is estimated at over 30 processor-days")]
    Hopeless,
    /// The search could not be run, or its result failed an internal check.
    #[error("{0}")]
    Failed(String),
    /// The solver's [`CancelToken`](crate::CancelToken) was cancelled.
    #[error("the search was cancelled")]
    Cancelled,
    /// The two methods of [`Solver::with_verify`] disagree, so one of them has a bug.
    #[error("two methods disagree about the count")]
    Disputed,
    /// Solutions were asked for on a board wider than 64.
    #[error("solutions can be listed only up to n = 64")]
    TooWideToList,
}

pub(super) fn error_for(why: NoCount) -> CountError {
    match why {
        NoCount::Cancelled => CountError::Cancelled,
        _ if why.is_timeout() => CountError::TimedOut,
        NoCount::Hopeless(..) | NoCount::OutOfReach(_) => CountError::Hopeless,
        NoCount::Disputed(_) => CountError::Disputed,
        _ => CountError::Failed(why.to_string()),
    }
}

impl Solver {
    /// Counts a puzzle's placements exactly. A partial count is never returned.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Count, CountError> {
        Ok(self.ask(Question::count(puzzle)).map_err(error_for)?.least())
    }

    /// Estimates the count by sampling, until the standard error is no more than that share of it. Where counting is
    /// quicker, the error is 0. A puzzle always gives the same figures. It is for boards up to n = 64, and not for
    /// 2n-queens, classes or levels.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// let about = Solver::new().approximate(&Puzzle::builder(Variant::NQueens, 27).build()?, 0.01)?;
    /// assert!(about.relative_error() <= 0.01 && (about.count() / 2.349e17 - 1.0).abs() < 0.05);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn approximate(&self, puzzle: &Puzzle, relative_error: f64) -> Result<Approximation, CountError> {
        if !(relative_error > 0.0 && relative_error < 1.0) {
            return Err(CountError::Failed("the relative error must be above 0 and below 1".into()));
        }
        match self.answer_one(Question { approx: Some(relative_error), ..Question::count(puzzle) }).result {
            Err(NoCount::Approximate(approximation)) => Ok(approximation),
            counted => counted.map(|(found, _)| Approximation::exactly(&found)).map_err(error_for),
        }
    }

    /// The count or `limit`, whichever is less. The search ends at `limit` solutions, so it is never
    /// refused as hopeless. With a limit of 1 this says whether there is a solution, and with 2 whether
    /// it is the only one.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// let up_to_five = |n| Solver::new().count_up_to(&Puzzle::builder(Variant::NQueens, n).build().unwrap(), 5);
    /// assert_eq!([up_to_five(3)?, up_to_five(6)?, up_to_five(64)?], [0, 4, 5]);
    /// # Ok::<(), queenset::CountError>(())
    /// ```
    pub fn count_up_to(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, CountError> {
        if limit == 0 {
            return Ok(0);
        }
        let found =
            self.ask(Question { stop_at: Some(limit), ..Question::count(puzzle) }).map_err(error_for)?;
        Ok(found.count().and_then(Count::to_u128).map_or(limit, |count| count as u64))
    }

    /// One solution, whichever, or `None` if it is proved that there is none. A puzzle always gives the
    /// same one. This is the only way to a solution on a board wider than 64.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// let puzzle = Puzzle::builder(Variant::NQueens, 5000).fixed(1, 4000).build()?;
    /// let solution = Solver::new().any_solution(&puzzle)?.expect("there are very many");
    /// assert_eq!((solution.columns().len(), solution.columns()[0]), (5000, 4000));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn any_solution(&self, puzzle: &Puzzle) -> Result<Option<Placement>, CountError> {
        let question = Question { stop_at: Some(1), any: true, ..Question::count(puzzle) };
        let Answer { result, any, .. } = self.clone().with_long_solutions().answer_one(question);
        result.map(|_| any.map(|solution| *solution)).map_err(error_for)
    }

    pub(crate) fn ask(&self, question: Question<'_>) -> Result<Quantity, NoCount> {
        self.answer_one(question).result.map(|(found, _)| found)
    }

    fn answer_one(&self, question: Question<'_>) -> Answer {
        let assignments = self.assign(vec![question], SavedWork::Unused);
        let answer = self.answer(assignments, SavedWork::Unused).find_map(|(_, answer)| answer);
        answer.expect("a question is always answered")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn a_faulty_method_gives_an_error_and_no_count() {
        let puzzle = Puzzle::builder(Variant::NQueens, 6).build().unwrap();
        let other = Puzzle::builder(Variant::NQueens, 5).build().unwrap();
        let (_, answer) = Solver::new().with_verify(true).answer_wrongly(Question::count(&puzzle), &other);
        assert!(matches!(answer.result.map_err(error_for), Err(CountError::Disputed)));
        let failed = error_for(NoCount::BadSum);
        assert!(matches!(failed, CountError::Failed(why) if why == "the blocks do not add up to a count"));
    }
}
