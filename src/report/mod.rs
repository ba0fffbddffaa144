//! Outcomes → bytes, a file for each format; and reading and comparing a stored report.
//! Opens no file, and solves nothing.

pub mod compare;
pub mod csv;
pub mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod row;
pub mod stored;

use crate::batch::{Outcome, Totals};
use crate::words::counted;
use row::Row;

#[derive(Clone, Copy)]
pub struct Report<'a> {
    /// The paths that were run.
    pub title: &'a str,
    pub outcomes: &'a [Outcome],
    pub timings: bool,
    /// Makes an unchecked puzzle a failure, in the formats that CI reads.
    pub require_expected: bool,
    /// What `check` found, if this is its report.
    pub differences: &'a [compare::Difference],
}

impl Report<'_> {
    fn row(&self, outcome: &Outcome) -> Row {
        Row::of(outcome, self.timings)
    }

    /// The places of the outcomes, failures first.
    pub fn worst_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.outcomes.len()).collect();
        order.sort_by_key(|&index| self.outcomes[index].status);
        order
    }

    /// "12 puzzles: 1 fail, 11 pass".
    fn totals(&self) -> String {
        let totals: Vec<String> = Totals::of(self.outcomes)
            .iter()
            .map(|(status, count)| format!("{count} {}", status.name()))
            .collect();
        format!("{}: {}", counted(self.outcomes.len(), "puzzle"), totals.join(", "))
    }
}
