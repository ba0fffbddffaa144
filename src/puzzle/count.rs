//! An exact count of any size.

use num_bigint::BigUint;
use std::{fmt, str::FromStr};

/// Far more digits than any count has. Parsing takes quadratic time, so it needs a bound.
const MAX_DIGITS: usize = 1000;

/// An exact number of placements. It prints and parses as decimal digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

/// The text was not a string of decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a count is a string of up to {MAX_DIGITS} digits")]
#[non_exhaustive]
pub struct ParseCountError;

impl Count {
    /// The count, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl FromStr for Count {
    type Err = ParseCountError;

    fn from_str(digits: &str) -> Result<Self, ParseCountError> {
        if digits.len() > MAX_DIGITS || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParseCountError);
        }
        digits.parse().map(Self).map_err(|_| ParseCountError)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
