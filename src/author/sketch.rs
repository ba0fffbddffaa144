//! A puzzle in the making, and the exact questions that are asked of it.

use super::text::REGION_NAMES;
use crate::board::{Cell, Cells};
use crate::puzzle::{Goal, Puzzle, Solution, Variant};
use crate::solver::{Interruption, Limit, Solver};

/// The work that one question may take: roughly half a minute.
const LIMIT_PER_QUESTION: Limit = Limit::Steps(60_000);

#[derive(Clone)]
pub struct Sketch<'a> {
    pub variant: Variant,
    pub side: usize,
    pub queens: usize,
    pub blocked: Cells,
    /// Each cell's region in reading order, for a level.
    pub regions: Vec<usize>,
    pub solver: &'a Solver,
}

impl Sketch<'_> {
    pub fn puzzle(&self, fixed: &[Cell]) -> Result<Puzzle, String> {
        let mut builder = Puzzle::builder(self.variant, self.side as u64).k(self.queens as u64);
        if self.variant.takes_stars() {
            builder = builder.stars(self.in_row() as u64);
        }
        let builder = builder.regions(self.regions.iter().map(|&region| REGION_NAMES[region].into()));
        builder.drawn(self.blocked.iter(), fixed.iter().copied()).build().map_err(|error| error.to_string())
    }

    /// The most pieces of a colour that a row has.
    pub fn in_row(&self) -> usize {
        self.queens.div_ceil(self.side).max(1)
    }

    pub fn region(&self, (row, column): Cell) -> usize {
        self.regions[row * self.side + column]
    }

    /// Classes and colours are made of the plain placements under the same rules.
    pub fn of_placements(&self) -> Self {
        let rules = self.variant.definition().rules;
        let is_plain =
            |variant: &Variant| variant.goal() == Goal::Placements && variant.definition().rules == rules;
        let variant = [self.variant].into_iter().chain(Variant::ALL).find(is_plain);
        Self { variant: variant.unwrap_or(self.variant), ..self.clone() }
    }

    pub fn is_solvable_with(&self, fixed: &[Cell]) -> Result<bool, String> {
        self.solver.is_solvable(&self.puzzle(fixed)?, LIMIT_PER_QUESTION).map_err(unanswered)
    }

    /// The cells that are not planted, of the first solution that has any.
    pub fn strays(&self, planted: &[Cell]) -> Result<Option<Vec<Cell>>, String> {
        let mut found = Vec::new();
        self.solver
            .first_solutions(&self.puzzle(&[])?, 2, LIMIT_PER_QUESTION, &mut found)
            .map_err(unanswered)?;
        let strays = |solution: &Solution| -> Vec<Cell> {
            let queens = solution.black.iter().enumerate().filter(|queen| *queen.1 > 0);
            let cells = queens.map(|(place, &column)| (place / self.in_row(), usize::from(column) - 1));
            cells.filter(|cell| !planted.contains(cell)).collect()
        };
        Ok(found.iter().map(strays).find(|cells| !cells.is_empty()))
    }
}

/// A question that takes too long ends the request. Going on another way would make a seed's files
/// depend on how fast the search is.
fn unanswered(why: Interruption) -> String {
    match why {
        Interruption::LimitReached => "a board of this size takes too long to solve".into(),
        Interruption::Cancelled => "it was cancelled".into(),
    }
}
