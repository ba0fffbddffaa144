//! The verdicts of `judge`, as CSV and as JUnit XML.

use super::csv::guarded;
use super::junit;
use super::row::CellText;
use crate::judge::{Judgement, Verdict};
use quick_junit::{NonSuccessKind, TestCaseStatus};
use serde::Serialize;
use std::io::{self, Write};

/// Users' scripts depend on these columns. New ones go at the end.
#[derive(Serialize)]
struct VerdictRow {
    puzzle: CellText,
    verdict: &'static str,
    seconds: Option<String>,
    message: CellText,
}

pub fn write_csv(judgements: &[Judgement], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for Judgement { id, verdict, time, message } in judgements {
        let seconds = time.map(|time| format!("{:.6}", time.as_secs_f64()));
        let [puzzle, message] = [id, message].map(|text| guarded(text.into()));
        writer.serialize(VerdictRow { puzzle, verdict: verdict.name(), seconds, message })?;
    }
    writer.flush()
}

/// What the program did wrong is a failure, and a bad test is an error.
pub fn write_junit(title: &str, judgements: &[Judgement], out: &mut dyn Write) -> io::Result<()> {
    let cases = judgements.iter().map(|Judgement { id, verdict, time, message }| {
        let status = match verdict {
            Verdict::Accepted => TestCaseStatus::success(),
            Verdict::Error => junit::unsuccessful(NonSuccessKind::Error, verdict.name(), message),
            Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::TimeLimit => {
                junit::unsuccessful(NonSuccessKind::Failure, verdict.name(), message)
            }
        };
        junit::case(title, id, time.unwrap_or_default(), status)
    });
    junit::write_suites(vec![junit::suite(title, cases)], out)
}
