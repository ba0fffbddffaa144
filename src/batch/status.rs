//! The verdict on a puzzle, and the totals of a set.

/// The verdict on one puzzle of a set. The worst sorts first. It prints as in reports, such as `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The result is not the expected one, or two methods disagree.
    Fail,
    /// The puzzle could not be read, or its count was refused.
    Error,
    /// The count passed its timeout.
    Timeout,
    /// The run was stopped before the count was complete.
    Cancelled,
    /// The puzzle was counted, and has no expected value, or one that its `stop-at` or `approx` leaves open.
    Unchecked,
    /// The result is the expected one.
    Pass,
}

impl Status {
    pub(crate) const ALL: [Self; 6] =
        [Self::Fail, Self::Error, Self::Timeout, Self::Cancelled, Self::Unchecked, Self::Pass];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_trouble(self) -> bool {
        self < Self::Unchecked
    }
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// By status.
    pub puzzles: [usize; Status::ALL.len()],
    pub nanoseconds: f64,
}

impl Totals {
    pub fn plus(self, other: Self) -> Self {
        Self {
            puzzles: std::array::from_fn(|status| self.puzzles[status] + other.puzzles[status]),
            nanoseconds: self.nanoseconds + other.nanoseconds,
        }
    }

    /// How many puzzles have each status that occurs, failures first.
    pub fn by_status(self) -> impl Iterator<Item = (Status, usize)> {
        Status::ALL.into_iter().zip(self.puzzles).filter(|total| total.1 > 0)
    }
}
