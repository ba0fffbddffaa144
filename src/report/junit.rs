//! JUnit XML: a test case for each puzzle, which fails whenever the puzzle makes the run fail.
//!
//! GitLab shows a failure's text and not its `message`, and other readers need a `classname` and a
//! `time`. So every case has all of them.

use super::Report;
use super::compare::Difference;
use crate::batch::{Outcome, Status};
use crate::words::printable;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io::{self, Write};
use std::time::Duration;

pub fn unsuccessful(kind: NonSuccessKind, label: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label);
    explained(status, message)
}

fn explained(mut status: TestCaseStatus, message: &str) -> TestCaseStatus {
    let message = &*printable(message);
    status.set_message(message).set_description(message);
    status
}

pub fn case(class: &str, name: &str, time: Duration, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(&*printable(name), status);
    case.set_classname(&*printable(class)).set_time(time);
    case
}

pub fn suite(name: &str, cases: impl Iterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(&*printable(name));
    suite.add_test_cases(cases);
    suite.time = Some(suite.test_cases.iter().filter_map(|case| case.time).sum());
    suite
}

pub fn write_suites(suites: Vec<TestSuite>, out: &mut dyn Write) -> io::Result<()> {
    let mut junit = quick_junit::Report::new("queenset");
    junit.set_time(suites.iter().filter_map(|suite| suite.time).sum()).add_test_suites(suites);
    let xml = junit.to_string().map_err(io::Error::other)?;
    // The library always puts this on the root, where the schema of Jenkins's xunit plugin forbids it.
    let skipped = format!(r#" skipped="{}""#, junit.skipped);
    xml.splitn(2, &skipped).try_for_each(|part| out.write_all(part.as_bytes()))
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let puzzles = report.outcomes.iter().map(|outcome| puzzle_case(report, outcome));
    let mut suites = vec![suite(&report.title, puzzles)];
    if !report.differences.is_empty() {
        suites.push(suite(
            "differences from the stored report",
            report.differences.iter().map(difference_case),
        ));
    }
    write_suites(suites, out)
}

fn puzzle_case(report: &Report<'_>, outcome: &Outcome) -> TestCase {
    let label = outcome.status.name();
    let status = match outcome.status {
        Status::Pass => TestCaseStatus::success(),
        Status::Fail => unsuccessful(NonSuccessKind::Failure, label, &outcome.message()),
        Status::Error | Status::Timeout | Status::Cancelled => {
            unsuccessful(NonSuccessKind::Error, label, &outcome.message())
        }
        Status::Unchecked => {
            let has_expected = outcome.spec().is_some_and(|spec| spec.expected.is_some());
            let why = match (outcome.at_least(), report.require_expected) {
                _ if has_expected => outcome.message(),
                (Some(_), _) => format!("{}; no expected value", outcome.message()),
                (None, true) => "no expected value".into(),
                (None, false) => "counted, but there is no expected value to check".into(),
            };
            if report.require_expected {
                unsuccessful(NonSuccessKind::Failure, label, &why)
            } else {
                explained(TestCaseStatus::skipped(), &why)
            }
        }
    };
    let class = outcome.spec().map_or("unread", |spec| spec.puzzle.variant.tag());
    let time = Duration::from_nanos(outcome.nanoseconds.filter(|_| report.timings).unwrap_or(0));
    let mut case = case(class, &outcome.entry.id.text(), time, status);
    if let Some(count) = outcome.result() {
        // The schema of Jenkins's xunit plugin allows no properties in a test case.
        let difficulty = outcome.difficulty.map(|difficulty| format!("\ndifficulty: {difficulty}"));
        case.set_system_out(format!("{count}{}", difficulty.unwrap_or_default()));
    }
    case
}

/// The kind of difference is used as the class name, since GitLab drops a case that repeats a class and a name.
fn difference_case(Difference { change, puzzle, detail }: &Difference) -> TestCase {
    case(change.name(), puzzle, Duration::ZERO, unsuccessful(NonSuccessKind::Failure, change.name(), detail))
}
