//! The verdicts of `judge`, as CSV and as JUnit XML.

use super::csv::guarded;
use super::junit;
use crate::judge::{Judgement, Marks, Verdict};
use quick_junit::{NonSuccessKind, TestCaseStatus};
use serde::Serialize;
use std::borrow::Cow;
use std::io::{self, Write};

/// Users' scripts depend on these columns. New ones go at the end.
#[derive(Serialize)]
struct VerdictRow<'a> {
    puzzle: Cow<'a, str>,
    verdict: &'static str,
    seconds: Option<String>,
    message: Cow<'a, str>,
    /// Only under `--cpu-limit` or `--memory-limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    cpu_seconds: Option<String>,
    /// Only for a class.
    #[serde(skip_serializing_if = "str::is_empty")]
    program: Cow<'a, str>,
}

pub fn write_csv(all: &[Marks], shows_processor_time: bool, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    let rows = all.iter().flat_map(|marks| marks.judgements.iter().map(move |row| (&marks.program, row)));
    for (program, Judgement { id, verdict, time, processor_time, message, .. }) in rows {
        let seconds = time.map(|time| format!("{:.6}", time.as_secs_f64()));
        let cpu_seconds = shows_processor_time
            .then(|| processor_time.map_or(String::new(), |time| format!("{:.2}", time.as_secs_f64())));
        let [puzzle, message, program] = [id, message, program].map(|text| guarded(text));
        writer.serialize(VerdictRow {
            puzzle,
            verdict: verdict.name(),
            seconds,
            message,
            cpu_seconds,
            program,
        })?;
    }
    writer.flush()
}

/// Writes a suite for each program. A program's mistake is a JUnit failure, and a bad test is a JUnit error.
pub fn write_junit(title: &str, all: &[Marks], out: &mut dyn Write) -> io::Result<()> {
    let suite = |Marks { program, judgements, .. }: &Marks| {
        let title = if program.is_empty() { title } else { program };
        let cases = judgements.iter().map(|Judgement { id, verdict, time, message, .. }| {
            let status = match verdict {
                Verdict::Accepted => TestCaseStatus::success(),
                Verdict::Error => junit::unsuccessful(NonSuccessKind::Error, verdict.name(), message),
                _ => junit::unsuccessful(NonSuccessKind::Failure, verdict.name(), message),
            };
            junit::case(title, id, time.unwrap_or_default(), status)
        });
        junit::suite(title, cases)
    };
    junit::write_suites(all.iter().map(suite).collect(), out)
}
