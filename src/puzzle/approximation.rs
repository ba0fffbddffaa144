//! An approximate count, with its standard error.

use super::Quantity;
use std::fmt;

/// Two figures agree unless they are further apart than this many standard errors.
const MOST_ERRORS: f64 = 5.0;

/// An estimate of a count. It prints as `about 8.28e31 ± 0.8%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approximation {
    pub(crate) count: f64,
    pub(crate) error: f64,
}

impl Approximation {
    /// The relative error that `approx` aims for by default.
    pub(crate) const USUAL_ERROR: f64 = 0.01;

    /// The estimated number of solutions.
    pub fn count(self) -> f64 {
        self.count
    }

    /// The standard error as a share of the estimate, such as 0.008. It is 0 if the puzzle was counted exactly.
    pub fn relative_error(self) -> f64 {
        self.error
    }

    /// A count, or the number in a bound, as a figure with no error.
    pub(crate) fn exactly(quantity: &Quantity) -> Self {
        Self { count: quantity.least().to_string().parse().unwrap_or(f64::INFINITY), error: 0.0 }
    }

    pub(crate) fn agrees_with(self, other: Self) -> bool {
        (self.count - other.count).abs()
            <= MOST_ERRORS * (self.count * self.error).hypot(other.count * other.error)
    }

    /// Whether the estimate is too far from an expected count, or too far below an expected bound.
    pub(crate) fn rules_out(self, expected: &Quantity) -> bool {
        let least = Self::exactly(expected);
        !self.agrees_with(least) && (expected.bound().is_none() || self.count < least.count)
    }
}

/// The error has one or two digits, and the estimate about as many as its error leaves meaningful.
impl fmt::Display for Approximation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [0.005, 0.0005].iter().filter(|&&limit| self.error < limit).count();
        write!(formatter, "about {:.*e} ± {:.*}%", 2 + places, self.count, 1 + places, 100.0 * self.error)
    }
}
