//! One placement, as it is listed and compared.

use std::fmt;

/// Each row's column from 1, or 0 for a row with no queen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solution {
    pub black: Vec<u8>,
    /// Empty but in 2n-queens.
    pub white: Vec<u8>,
}

impl Solution {
    pub fn of_one_colour(columns: &[u8]) -> Self {
        Self { black: columns.to_vec(), white: Vec::new() }
    }

    /// Reads what `Display` writes, with any spacing.
    pub fn parse(text: &str) -> Option<Self> {
        let columns = |text: &str| -> Option<Vec<u8>> {
            let numbers = text.split(|letter: char| letter.is_whitespace() || letter == ',' || letter == ';');
            numbers.filter(|number| !number.is_empty()).map(|number| number.parse().ok()).collect()
        };
        let (black, white) = text.split_once('/').unwrap_or((text, ""));
        Some(Self { black: columns(black).filter(|black| !black.is_empty())?, white: columns(white)? })
    }

    /// As in a report: `2 4 1 3; 3 1 4 2`.
    pub fn join(solutions: &[Self]) -> String {
        solutions.iter().map(Self::to_string).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, column) in self.black.iter().enumerate() {
            write!(formatter, "{}{column}", if row > 0 { " " } else { "" })?;
        }
        for (row, column) in self.white.iter().enumerate() {
            write!(formatter, "{}{column}", if row > 0 { " " } else { " / " })?;
        }
        Ok(())
    }
}
