//! What became of one entry, and the verdict on it.

use crate::input::{Entry, Spec};
use crate::puzzle::{Count, Solution};
use crate::words::printable;
use std::borrow::Cow;

/// In the order in which a summary shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fail,
    Error,
    Timeout,
    Cancelled,
    Unchecked,
    Pass,
}

impl Status {
    pub const ALL: [Self; 6] =
        [Self::Fail, Self::Error, Self::Timeout, Self::Cancelled, Self::Unchecked, Self::Pass];

    pub fn name(self) -> &'static str {
        ["fail", "error", "timeout", "cancelled", "unchecked", "pass"][self as usize]
    }

    pub fn is_trouble(self) -> bool {
        self < Self::Unchecked
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub entry: Entry,
    pub status: Status,
    /// Only a complete count that no method disputes.
    pub count: Option<Count>,
    pub listed: Vec<Solution>,
    pub nanoseconds: Option<u64>,
    pub method: Cow<'static, str>,
    /// What is wrong, for a status that is trouble.
    pub trouble: Option<String>,
    pub remarks: Vec<String>,
}

impl Outcome {
    pub fn without_count(entry: Entry, status: Status, trouble: Option<String>) -> Self {
        Self {
            entry,
            status,
            count: None,
            listed: Vec::new(),
            nanoseconds: None,
            method: "".into(),
            trouble,
            remarks: Vec::new(),
        }
    }

    pub(super) fn judged(entry: Entry, count: Count, listed: Vec<Solution>) -> Self {
        let mut outcome =
            Self { count: Some(count), listed, ..Self::without_count(entry, Status::Unchecked, None) };
        outcome.judge();
        outcome
    }

    /// The same work, judged for another entry of the same puzzle.
    pub fn reused_for(&self, entry: Entry) -> Self {
        let mut outcome = Self { entry, ..self.clone() };
        outcome.judge();
        outcome
    }

    /// Compares a count with what its file expects.
    pub fn judge(&mut self) {
        let (Some(spec), Some(count)) = (self.spec(), &self.count) else { return };
        let wrong_count = spec.expected.as_ref().filter(|expected| *expected != count);
        let wrong_count = wrong_count.map(|expected| format!("expected {expected}, but counted {count}"));
        let trouble = wrong_count.or_else(|| self.first_difference());
        let is_checked = spec.expected.is_some() || spec.expected_first.is_some();
        self.status = match trouble {
            Some(_) => Status::Fail,
            None if is_checked => Status::Pass,
            None => Status::Unchecked,
        };
        self.trouble = trouble;
    }

    /// How the listed solutions differ from the expected ones, if they do.
    pub fn first_difference(&self) -> Option<String> {
        let expected = self.spec()?.expected_first.as_ref()?;
        let place =
            (0..expected.len().max(1)).find(|&place| expected.get(place) != self.listed.get(place))?;
        let shown = |solutions: &[Solution]| solutions.get(place).map_or("none".into(), Solution::to_string);
        Some(format!(
            "expected {} as solution {}, but found {}",
            shown(expected),
            place + 1,
            shown(&self.listed)
        ))
    }

    pub fn withhold(&mut self, status: Status, trouble: Option<String>) {
        (self.status, self.count, self.listed, self.trouble) = (status, None, Vec::new(), trouble);
    }

    pub fn spec(&self) -> Option<&Spec> {
        self.entry.content.as_ref().ok()
    }

    /// One line: the trouble first.
    pub fn message(&self) -> String {
        let fault =
            self.entry.content.as_ref().err().filter(|fault| !fault.cancelled).map(ToString::to_string);
        let note = self.spec().and_then(|spec| spec.note.as_deref());
        let parts = fault
            .as_deref()
            .into_iter()
            .chain(self.trouble.as_deref())
            .chain(note)
            .chain(self.remarks.iter().map(String::as_str));
        printable(&parts.collect::<Vec<_>>().join("; ")).into_owned()
    }
}

/// How many outcomes have each status.
pub struct Totals([usize; 6]);

impl Totals {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let mut totals = [0; 6];
        outcomes.iter().for_each(|outcome| totals[outcome.status as usize] += 1);
        Self(totals)
    }

    pub fn with(&self, status: Status) -> usize {
        self.0[status as usize]
    }

    /// The statuses that occur, failures first.
    pub fn iter(&self) -> impl Iterator<Item = (Status, usize)> + '_ {
        Status::ALL.into_iter().map(|status| (status, self.with(status))).filter(|total| total.1 > 0)
    }
}
