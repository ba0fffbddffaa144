//! The result of running a program on one test.

use crate::words::printable;
use std::time::Duration;

/// The verdicts are ordered from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    /// The test is at fault: the program was not run, or its answer can be neither proved nor refuted.
    Error,
    /// One program of a class could not be started. The others are still judged.
    CannotStart,
    CompileError,
    WrongAnswer,
    RuntimeError,
    MemoryLimit,
    TimeLimit,
    Accepted,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The id of the test.
    pub id: String,
    pub verdict: Verdict,
    /// `None` if the program was not run.
    pub time: Option<Duration>,
    pub processor_time: Option<Duration>,
    /// The first difference, or what else went wrong.
    pub message: String,
    /// Only for a run that was not accepted.
    pub transcript: Option<Transcript>,
}

impl Judgement {
    pub fn not_run(id: &str, verdict: Verdict, message: &str) -> Self {
        let message = printable(message).into_owned();
        Self { id: id.into(), verdict, time: None, processor_time: None, message, transcript: None }
    }
}

/// The first few kilobytes of what a run was given, should have printed, and did print.
#[derive(Clone, Debug)]
pub struct Transcript {
    pub input: String,
    pub expected: String,
    pub output: String,
}
