//! Writes outcomes in each report format, and compares them with a stored report.
//! Nothing here opens a file or solves a puzzle.

pub mod compare;
pub mod csv;
pub mod gradebook;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod pairing;
mod row;
pub mod stored;
pub mod timing;
pub mod verdicts;

use crate::batch::{Folded, Outcome, Totals};
use crate::words::counted;
use row::Row;
use std::collections::HashMap;

#[derive(Default)]
pub struct Report<'a> {
    /// The paths that were run.
    pub title: String,
    pub outcomes: &'a [Outcome],
    /// The rows between those outcomes. Only a run that writes nothing but the CSV has any.
    pub folded: &'a [Folded],
    pub timings: bool,
    /// Makes an unchecked puzzle a failure, in the formats that CI reads.
    pub require_expected: bool,
    /// What `check` found, if this is its report.
    pub differences: &'a [compare::Difference],
    pub pictures: Pictures,
    /// How many files were not read.
    pub skipped: usize,
}

/// The boards, for a format that shows them.
#[derive(Default)]
pub struct Pictures {
    /// By the index of the outcome.
    pub svgs: HashMap<usize, String>,
    /// Says how many were left undrawn or drawn without a solution, for each reason.
    pub undrawn: Vec<String>,
}

/// The indices of the outcomes, failures first.
pub fn worst_first(outcomes: &[Outcome]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..outcomes.len()).collect();
    order.sort_by_key(|&index| outcomes[index].status);
    order
}

impl Report<'_> {
    fn row(&self, outcome: &Outcome) -> Row {
        Row::of(outcome, self.timings)
    }

    /// For the formats that people read, in which one column holds a count, `>= 2` or `about 8.28e31 ± 0.8%`.
    fn row_to_read(&self, index: usize) -> Row {
        let outcome = &self.outcomes[index];
        Row { count: outcome.result().unwrap_or_default().into(), ..self.row(outcome) }
    }

    /// The formats that people read have that column only where it would hold something.
    fn has_difficulty(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.difficulty.is_some())
    }

    /// "12 puzzles: 1 fail, 11 pass".
    fn totals(&self) -> String {
        let totals: Vec<String> = Totals::of(self.outcomes)
            .by_status()
            .map(|(status, count)| format!("{count} {}", status.name()))
            .collect();
        format!("{}: {}", counted(self.outcomes.len(), "puzzle"), totals.join(", "))
    }
}
