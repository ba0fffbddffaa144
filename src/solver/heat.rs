//! Heat maps: how many solutions have a queen on each cell.

use super::job::Job;
use super::question::{NoCount, Question};
use super::settings::Solver;
use crate::board::{Cell, Cells};
use crate::planning::{HOPELESS_NANOSECONDS, Method, can_be_sampled};
use crate::puzzle::{Digest, Goal, Puzzle};

/// By cell, in reading order.
pub struct Heat {
    /// The share of the solutions that use the cell.
    pub shares: Vec<f64>,
    /// Their number. `None` if the shares were sampled.
    pub counts: Option<Vec<u128>>,
}

impl Solver {
    pub(crate) fn heat(&self, question: Question<'_>) -> Result<Heat, NoCount> {
        let (puzzle, side) = (question.puzzle, side_to_survey(question.puzzle, "heat map")?);
        let exact = self.nanoseconds_in_parts(puzzle);
        self.alone(question, |job| {
            let mut shares = vec![0.0; side * side];
            let planned =
                question.approx.map(|error| self.sampling_instead_of(puzzle, error, || exact)).transpose()?;
            if let Some(planned) = planned.flatten()
                && let Some(()) =
                    job.each_sampled(puzzle, Digest::of(puzzle).0, planned, |solution, share| {
                        solution.cells(puzzle).for_each(|(row, column)| shares[row * side + column] += share);
                    })?
            {
                return Ok(Heat { shares, counts: None });
            }
            let total = job.count_first(puzzle, exact)?;
            let through = |cell: Cell| match puzzle.variant.goal() {
                _ if total == 0 || puzzle.blocked.contains(cell) => Ok(0),
                // A fixed queen would have no colour.
                Goal::TwoColours => Ok(total - job.count_of(&puzzle.also_blocking(cell))?),
                _ => job.count_of(&puzzle.also_fixing(cell)),
            };
            let counts: Vec<u128> = Cells::all(side).iter().map(through).collect::<Result<_, _>>()?;
            Ok(Heat {
                shares: counts.iter().map(|&count| count as f64 / total.max(1) as f64).collect(),
                counts: Some(counts),
            })
        })
    }

    /// The estimate for counting the solutions through every cell. Those counts have no formula and no symmetry.
    pub(super) fn nanoseconds_in_parts(&self, puzzle: &Puzzle) -> f64 {
        let estimate = |puzzle: &Puzzle| self.resources.planner.plan(puzzle, Method::Auto).nanoseconds;
        let lopsided = puzzle.undecided().nth(1).map_or(0.0, |cell| estimate(&puzzle.also_blocking(cell)));
        let passes = if puzzle.variant.goal() == Goal::TwoColours { puzzle.n * puzzle.n } else { puzzle.k };
        lopsided.max(estimate(puzzle)) * passes as f64
    }
}

/// The side of a puzzle whose solutions can be told apart by their cells. `what` is for the error.
pub(super) fn side_to_survey(puzzle: &Puzzle, what: &'static str) -> Result<usize, NoCount> {
    if puzzle.variant.goal() == Goal::Classes {
        return Err(NoCount::Unsuitable(
            what,
            format!("{}, which counts classes; use n-queens", puzzle.variant),
        ));
    }
    puzzle.side().ok_or_else(|| NoCount::Unsuitable(what, "a board wider than 64".into()))
}

impl Job<'_> {
    /// Counts a puzzle as the start of work that takes so long in all, unless that is hopeless.
    pub fn count_first(&self, puzzle: &Puzzle, nanoseconds: f64) -> Result<u128, NoCount> {
        if nanoseconds > HOPELESS_NANOSECONDS && !self.solver().may_take_long(self.question) {
            return Err(NoCount::Hopeless(nanoseconds, can_be_sampled(puzzle)));
        }
        self.count_of(puzzle)
    }

    /// Counts some puzzle of up to 64×64, within this job's time.
    pub fn count_of(&self, puzzle: &Puzzle) -> Result<u128, NoCount> {
        let plan = self.solver().resources.planner.plan(puzzle, self.solver().method);
        self.count_blocks(&plan, None)?.least().to_u128().ok_or(NoCount::BadSum)
    }
}
