//! One placement, as it is listed and compared.

use std::fmt;

/// One placement of a puzzle's queens. It prints as in reports: `2 4 1 3`, or with two colours
/// `2 4 1 3 / 3 1 4 2`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pub(crate) black: Vec<u8>,
    pub(crate) white: Vec<u8>,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Solution {
    /// Each row's column from 1, or 0 for a row with no queen. In 2n-queens these are the black queens.
    /// With several stars, it has those of the first row, then those of the second, and so on.
    pub fn columns(&self) -> &[u8] {
        &self.black
    }

    /// The same for the white queens of 2n-queens. It is empty in every other variant.
    pub fn white_columns(&self) -> &[u8] {
        &self.white
    }

    /// The black and the white columns of one row from 0, where a row has so many of a colour.
    pub(crate) fn in_row(&self, row: usize, each: usize) -> [&[u8]; 2] {
        [&self.black, &self.white].map(|columns| columns.chunks(each).nth(row).unwrap_or_default())
    }

    pub(crate) fn of_one_colour(columns: &[u8]) -> Self {
        Self { black: columns.to_vec(), white: Vec::new() }
    }

    /// Reads what `Display` writes, with any spacing.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let columns = |text: &str| -> Option<Vec<u8>> {
            let numbers = text.split(|letter: char| letter.is_whitespace() || letter == ',' || letter == ';');
            numbers.filter(|number| !number.is_empty()).map(|number| number.parse::<u8>().ok()).collect()
        };
        let (black, white) = text.split_once('/').unwrap_or((text, ""));
        Some(Self { black: columns(black).filter(|black| !black.is_empty())?, white: columns(white)? })
    }

    /// As in a report: `2 4 1 3; 3 1 4 2`.
    pub(crate) fn join(solutions: &[Self]) -> String {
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
