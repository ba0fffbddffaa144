//! Exit codes, and the errors that end a command early.

use crate::batch::{Outcome, Status};

/// Where several hold, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    Incomplete,
    Mismatch,
    Unusable,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Mismatch => 1,
            Self::Unusable => 2,
            Self::Incomplete => 3,
        }
    }

    pub fn of<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, require_expected: bool) -> Self {
        let of = |outcome: &Outcome| match outcome.status {
            Status::Error => Self::Unusable,
            Status::Fail => Self::Mismatch,
            Status::Unchecked if require_expected => Self::Mismatch,
            Status::Timeout | Status::Cancelled => Self::Incomplete,
            Status::Unchecked | Status::Pass => Self::Success,
        };
        outcomes.into_iter().map(of).max().unwrap_or(Self::Success)
    }
}

/// Ends the command with `Exit::Unusable`.
pub struct Abort {
    /// `None` for a closed pipe, whose reader has simply had enough, and where the reason has been shown.
    pub reason: Option<String>,
}

impl<T: Into<String>> From<T> for Abort {
    fn from(reason: T) -> Self {
        Self { reason: Some(reason.into()) }
    }
}

pub type CommandResult = Result<Exit, Abort>;
