//! What the solver is asked about one puzzle, and what it answers.

use crate::planning::Method;
use crate::puzzle::{Approximation, Placement, Puzzle, Quantity};
use crate::words::rough_time;
use std::borrow::Cow;
use std::time::Duration;

/// The name that reports give as the method of finding.
pub const FINDING: &str = "find";

/// Asks for a puzzle's count.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub puzzle: &'a Puzzle,
    /// How many of the first solutions are wanted too.
    pub list: usize,
    /// The puzzle's own limit, which the solver's overrides.
    pub timeout: Option<Duration>,
    /// Stop at this many solutions, and answer only that there are at least so many. It is never 0.
    pub stop_at: Option<u64>,
    /// One solution is wanted too, whichever.
    pub any: bool,
    /// An estimate will do, if its standard error is no more than this share of it.
    pub approx: Option<f64>,
}

impl<'a> Question<'a> {
    pub fn count(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, list: 0, timeout: None, stop_at: None, any: false, approx: None }
    }
}

/// An item that the caller wants back together with its answer, such as an entry of a file.
pub trait Asks: Send + Sync {
    /// `None` if there is nothing to solve, as for a file that could not be read.
    fn question(&self) -> Option<Question<'_>>;
}

impl Asks for Question<'_> {
    fn question(&self) -> Option<Question<'_>> {
        Some(*self)
    }
}

pub struct Answer {
    /// A complete count or a proved bound that no method disputes, with the solutions that were asked for.
    pub result: Result<(Quantity, Vec<Placement>), NoCount>,
    /// The checked solution that `any` asked for. `None` if there is no solution, or if it is too long to
    /// keep.
    pub any: Option<Box<Placement>>,
    /// Processor time, with that of earlier runs whose work was used. `None` if nothing was started.
    pub nanoseconds: Option<u64>,
    /// The method's name. It is not a `Method`, since a saved total may come from one that this release
    /// lacks.
    pub method: Cow<'static, str>,
    /// The method that was asked for, if it cannot count this puzzle.
    pub unfit_method: Option<Method>,
    /// The method that counted again, if one did. If the answer has a count, the two agree.
    pub second_method: Option<&'static str>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum NoCount {
    #[error("cancelled")]
    Cancelled,
    /// Some of the work is not saved, and is not this run's to do.
    #[error("some of the work is not saved")]
    WorkMissing,
    #[error("timed out after {} of processor time", humantime::format_duration(*.0))]
    TimedOut(Duration),
    /// With the estimate in nanoseconds, and whether the puzzle could be sampled instead.
    #[error(
        "the search is estimated at {} of processor time, over the limit of 30 days; `queenset run` starts it with a timeout, --state or --force{}",
        rough_time(*.0), if *.1 { ", and gives an estimate with --approx" } else { "" }
    )]
    Hopeless(f64, bool),
    /// An estimate is not a count, so nothing that wants a count can take it for one.
    #[error("the count is only approximate")]
    Approximate(Approximation),
    /// With the time that sampling would take at least, in nanoseconds.
    #[error("the weights of the samples are too uneven to trust, and enough samples would take {} of processor time or more", rough_time(*.0))]
    Uneven(f64),
    #[error(
        "no sample reached a solution, so there is no estimate; `solve --any` tells whether there is a solution"
    )]
    NoSample,
    /// What cannot be had, and for which kind of puzzle.
    #[error("there is no {0} for {1}")]
    Unsuitable(&'static str, String),
    /// With the number of open rows.
    #[error(
        "a count is out of reach: {0} rows are open, and the limit is 64; `solve --any` gives one solution, and `solve --stop-at N` a bound"
    )]
    OutOfReach(usize),
    /// The local search proves nothing by failing.
    #[error(
        "the search gave up, and there may be solutions that it has not found; with a timeout it goes on for that long"
    )]
    GaveUp,
    #[error("a solution can be given only up to n = 10,000,000")]
    TooLong,
    #[error("no second method could count this in reasonable time, so it cannot be verified")]
    Unverifiable,
    /// What two saved records disagree about.
    #[error("the saved work conflicts: {0}; count it again in a new state folder")]
    Conflict(String),
    /// The blocks add up to a number that no correct count could give, such as a negative one.
    #[error("the blocks do not add up to a count")]
    BadSum,
    /// What the first and the second method gave.
    #[error("the methods disagree: {0}")]
    Disputed(String),
}

impl NoCount {
    /// Whether more time might have given an answer.
    pub fn is_timeout(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::GaveUp | Self::Uneven(_) | Self::NoSample)
    }
}

impl Answer {
    /// Records the method that is about to start, and the time spent before it. `asked` is the method that
    /// the user asked for.
    pub(super) fn begin(&mut self, method: &'static str, earlier_nanoseconds: u64, asked: Method) {
        (self.method, self.nanoseconds) = (method.into(), Some(earlier_nanoseconds));
        self.unfit_method = Some(asked).filter(|&asked| asked != Method::Auto && asked.name() != method);
    }

    /// For a puzzle on which no work was started.
    pub(super) fn unstarted(why: NoCount) -> Self {
        Self {
            result: Err(why),
            any: None,
            nanoseconds: None,
            method: "".into(),
            unfit_method: None,
            second_method: None,
        }
    }
}
