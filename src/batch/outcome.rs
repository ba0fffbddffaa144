//! One entry with the solver's answer and its status, such as `pass` or `fail`.

use super::status::{Status, Totals};
use crate::input::{Entry, Spec};
use crate::levels::{self, Difficulty};
use crate::puzzle::{Approximation, Count, Placement, Quantity};
use crate::solver::{Answer, NoCount};
use crate::words::printable;
use std::borrow::Cow;
use std::sync::Arc;

/// How the remark on a second count begins.
pub const VERIFIED: &str = "verified: ";
/// How the message begins where there is a bound.
pub const AT_LEAST: &str = "at least ";
const LEFT_OUT: &str =
    "the solution is left out, as it is too long for a spreadsheet's cell; `solve` prints it";

#[derive(Clone, Debug)]
pub struct Outcome {
    pub entry: Entry,
    pub status: Status,
    /// A complete count that no method disputes, or the bound at which the search ended.
    pub found: Option<Quantity>,
    /// The estimate, which is there only in the place of `found`.
    pub approx: Option<Approximation>,
    pub listed: Vec<Placement>,
    /// The solution that `any` asks for, if there is one and it was not too long to keep.
    pub any: Option<Box<Placement>>,
    pub difficulty: Option<Difficulty>,
    pub nanoseconds: Option<u64>,
    pub method: Cow<'static, str>,
    /// What is wrong, for a status that is trouble.
    pub trouble: Option<String>,
    pub remarks: Vec<String>,
}

impl Outcome {
    pub fn without_count(entry: Entry, status: Status, trouble: Option<String>) -> Self {
        let (found, approx, listed, any, difficulty, nanoseconds, method, remarks) = Default::default();
        Self { entry, status, found, approx, listed, any, difficulty, nanoseconds, method, trouble, remarks }
    }

    /// An entry has no answer if it holds no puzzle.
    pub(super) fn of(entry: Entry, answer: Option<Answer>) -> Self {
        let was_not_read = entry.content.as_ref().is_err_and(|fault| fault.cancelled);
        let mut outcome =
            Self::without_count(entry, if was_not_read { Status::Cancelled } else { Status::Error }, None);
        let Some(Answer { result, any, nanoseconds, method, unfit_method, second_method: second }) = answer
        else {
            return outcome;
        };
        if let Some(unfit) = unfit_method {
            let remark = format!("the method `{}` cannot count this, and fell back to `auto`", unfit.name());
            outcome.remarks.push(remark);
        }
        // The methods may depend on the back end and on the other puzzles, so the message does not name them.
        if second.is_some() && result.is_ok() {
            outcome.remarks.push(format!("{VERIFIED}two methods agree"));
        }
        outcome.method = second.map(|second| format!("{method}+{second}").into()).unwrap_or(method);
        outcome.nanoseconds = nanoseconds;
        match result {
            Ok((found, listed)) => {
                outcome.difficulty = outcome.spec().and_then(|spec| levels::rate(&spec.puzzle, &found));
                if outcome.asks_for_any() && any.is_none() && found.least() > 0.into() {
                    outcome.remarks.push(LEFT_OUT.into());
                }
                (outcome.found, outcome.listed, outcome.any) = (Some(found), listed, any);
                outcome.compare_with_expected();
            }
            Err(NoCount::Approximate(approx)) => {
                let has_list = outcome.spec().is_some_and(|spec| spec.list > 0);
                outcome.remarks.extend(has_list.then(|| "not listed, as the count is approximate".into()));
                outcome.approx = Some(approx);
                outcome.compare_with_expected();
            }
            Err(NoCount::Cancelled | NoCount::WorkMissing) => outcome.withhold(Status::Cancelled, None),
            Err(why) if why.is_timeout() => {
                let when = if second.is_some() { ", while verifying" } else { "" };
                outcome.withhold(Status::Timeout, Some(format!("{why}{when}")));
            }
            Err(why @ NoCount::Disputed(_)) => outcome.withhold(Status::Fail, Some(why.to_string())),
            Err(why) => outcome.withhold(Status::Error, Some(why.to_string())),
        }
        outcome
    }

    /// The same work, compared with what another entry of the same puzzle expects.
    pub fn reused_for(&self, entry: Entry) -> Self {
        let mut outcome = Self { entry, ..self.clone() };
        outcome.compare_with_expected();
        outcome
    }

    pub fn count(&self) -> Option<&Count> {
        self.found.as_ref()?.count()
    }

    pub fn at_least(&self) -> Option<u64> {
        self.found.as_ref()?.bound()
    }

    /// The count, the bound or the estimate, as people read it.
    pub fn result(&self) -> Option<String> {
        self.found
            .as_ref()
            .map(Quantity::to_string)
            .or_else(|| self.approx.as_ref().map(Approximation::to_string))
    }

    /// Says why, if the result can neither confirm nor rule out something that the file expects.
    fn left_open(&self) -> Option<String> {
        let unchecked = |expected: &Quantity, why: &str| {
            Some(format!("the expected {expected} is not checked, as {why}"))
        };
        match (&self.spec()?.expected, &self.found, self.approx) {
            (Some(expected), _, Some(approx)) if !approx.rules_out(expected) => {
                unchecked(expected, "the count is approximate")
            }
            (Some(expected), Some(found), _) if !found.proves(expected) && !found.contradicts(expected) => {
                unchecked(expected, "the search stopped sooner")
            }
            _ => self
                .leaves_guess_open()
                .then(|| "the difficulty is not checked, as that needs a stop-at of 2".into()),
        }
    }

    /// Sets the status of an outcome that has a count, a bound or an estimate.
    pub fn compare_with_expected(&mut self) {
        let Some(spec) = self.spec().filter(|_| self.found.is_some() || self.approx.is_some()) else {
            return;
        };
        if let Some(objection) =
            spec.objection.as_ref().filter(|objection| Some(&objection.unless) != self.found.as_ref())
        {
            self.entry.content = Err(Arc::clone(&objection.fault));
            return self.withhold(Status::Error, None);
        }
        let wrong_count = spec.expected.as_ref().and_then(|expected| match (&self.found, self.approx) {
            (Some(found), _) if !found.contradicts(expected) => None,
            (Some(Quantity::Exactly(count)), _) => Some(format!("expected {expected}, but counted {count}")),
            (Some(Quantity::AtLeast(_)), _) => Some(format!("expected {expected}, but found more")),
            (None, approx) => approx
                .filter(|approx| approx.rules_out(expected))
                .map(|approx| format!("expected {expected}, but the count is {approx}")),
        });
        let trouble = wrong_count.or_else(|| self.first_difference()).or_else(|| self.wrong_difficulty());
        let has_expected =
            spec.expected.is_some() || spec.expected_first.is_some() || spec.expected_difficulty.is_some();
        let is_checked = has_expected && self.found.is_some() && self.left_open().is_none();
        self.status = match trouble {
            Some(_) => Status::Fail,
            None if is_checked => Status::Pass,
            None => Status::Unchecked,
        };
        self.trouble = trouble;
    }

    /// A level that the rules do not solve is `guess` only if it is unique, which `stop-at = 1` does not show.
    fn leaves_guess_open(&self) -> bool {
        self.spec().is_some_and(|spec| spec.expected_difficulty == Some(Difficulty::Guess))
            && (self.difficulty, self.at_least()) == (None, Some(1))
    }

    fn wrong_difficulty(&self) -> Option<String> {
        let expected = self.spec()?.expected_difficulty.filter(|_| !self.leaves_guess_open())?;
        let found = match self.difficulty {
            Some(found) if found == expected => return None,
            Some(found) => format!("it is {found}"),
            None if self.at_least() == Some(1) => "no rules solve it".into(),
            None => "only a level with one solution has any".into(),
        };
        Some(format!("expected the difficulty {expected}, but {found}"))
    }

    /// How the listed solutions differ from the expected ones, if they do.
    pub fn first_difference(&self) -> Option<String> {
        let expected = self.spec()?.expected_first.as_ref().filter(|_| self.approx.is_none())?;
        let place =
            (0..expected.len().max(1)).find(|&place| expected.get(place) != self.listed.get(place))?;
        let shown =
            |solutions: &[Placement]| solutions.get(place).map_or("none".into(), Placement::to_string);
        Some(format!(
            "expected {} as solution {}, but found {}",
            shown(expected),
            place + 1,
            shown(&self.listed)
        ))
    }

    pub fn withhold(&mut self, status: Status, trouble: Option<String>) {
        (self.status, self.trouble, self.found, self.listed) = (status, trouble, None, Vec::new());
        (self.approx, self.any, self.difficulty) = (None, None, None);
    }

    pub fn spec(&self) -> Option<&Spec> {
        self.entry.content.as_deref().ok()
    }

    pub fn asks_for_any(&self) -> bool {
        self.spec().is_some_and(|spec| spec.any)
    }

    /// The id, the count if nothing is wrong, and the message.
    pub fn description(&self) -> String {
        let found = match (self.count(), self.status) {
            (Some(count), Status::Unchecked) => Some(format!("{count}, with no expected value")),
            (Some(count), Status::Pass) => Some(count.to_string()),
            (None, Status::Unchecked) => self.approx.as_ref().map(Approximation::to_string),
            _ => None,
        };
        let parts: Vec<String> =
            found.into_iter().chain([self.message()]).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() {
            self.entry.id.to_string()
        } else {
            format!("{}: {}", self.entry.id, parts.join("; "))
        }
    }

    /// One line: the bound if there is one, and then the trouble.
    pub fn message(&self) -> String {
        self.message_with(self.at_least())
    }

    pub fn message_with(&self, bound: Option<u64>) -> String {
        let fault =
            self.entry.content.as_ref().err().filter(|fault| !fault.cancelled).map(ToString::to_string);
        let bound = bound.map(|bound| format!("{AT_LEAST}{bound}"));
        let unchecked = self.left_open();
        let notes = self.spec().into_iter().flat_map(|spec| spec.notes.texts());
        let parts = fault
            .as_deref()
            .into_iter()
            .chain(bound.as_deref())
            .chain(unchecked.as_deref())
            .chain(self.trouble.as_deref())
            .chain(notes)
            .chain(self.remarks.iter().map(String::as_str));
        printable(&parts.collect::<Vec<_>>().join("; ")).into_owned()
    }
}

impl Totals {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let mut totals = Self::default();
        for outcome in outcomes {
            totals.puzzles[outcome.status as usize] += 1;
            totals.nanoseconds += outcome.nanoseconds.unwrap_or(0) as f64;
        }
        totals
    }
}
