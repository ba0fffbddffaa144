//! How many solutions there are, or are expected: a count, or a bound from a search that stopped.

use super::Count;

/// It prints as `92` or `>= 2`.
#[derive(Clone, Debug, PartialEq, Eq, strum::Display)]
pub enum Quantity {
    #[strum(to_string = "{0}")]
    Exactly(Count),
    #[strum(to_string = ">= {0}")]
    AtLeast(u64),
}

impl Quantity {
    /// The result of a search that found this many solutions, and would have stopped at `limit`.
    pub fn found(solutions: u64, limit: u64) -> Self {
        if solutions < limit { Self::Exactly(u128::from(solutions).into()) } else { Self::AtLeast(limit) }
    }

    /// This result as a search that stops at `limit` would have reported it.
    pub fn up_to(self, limit: Option<u64>) -> Self {
        limit.filter(|&limit| self.least() >= Count::from(u128::from(limit))).map_or(self, Self::AtLeast)
    }

    pub fn count(&self) -> Option<&Count> {
        if let Self::Exactly(count) = self { Some(count) } else { None }
    }

    pub fn bound(&self) -> Option<u64> {
        if let Self::AtLeast(bound) = self { Some(*bound) } else { None }
    }

    /// Whether `other` must be true if this is.
    pub fn proves(&self, other: &Self) -> bool {
        self == other || other.bound().is_some() && self.least() >= other.least()
    }

    /// Whether the two cannot both be true.
    pub fn contradicts(&self, other: &Self) -> bool {
        !self.proves(other) && !other.proves(self)
    }

    /// The count, or the bound.
    pub fn least(&self) -> Count {
        match self {
            Self::Exactly(count) => count.clone(),
            Self::AtLeast(bound) => u128::from(*bound).into(),
        }
    }
}
