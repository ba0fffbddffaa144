//! What a program's run on one test comes to.

use std::time::Duration;

/// The worst sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The test is at fault: the program was not run, or its answer can be neither proved nor refuted.
    Error,
    /// Only for one program of a class.
    CannotStart,
    WrongAnswer,
    RuntimeError,
    MemoryLimit,
    TimeLimit,
    Accepted,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::CannotStart => "cannot-start",
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::MemoryLimit => "memory-limit",
            Self::TimeLimit => "time-limit",
            Self::Accepted => "accepted",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The test's.
    pub id: String,
    pub verdict: Verdict,
    /// `None` if the program was not run.
    pub time: Option<Duration>,
    pub processor_time: Option<Duration>,
    /// The first difference, or what else went wrong.
    pub message: String,
}
