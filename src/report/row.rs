//! One row of the report, fresh or stored.

use crate::batch::Outcome;
use crate::puzzle::{Approximation, Digest, Placement, Puzzle, Quantity};
use crate::solver::Method;
use compact_str::CompactString;
use csv::StringRecord;
use serde::{Deserialize, Serialize, Serializer};
use std::borrow::Cow;

/// A cell is text, since a stored one may hold anything. One of up to 24 bytes needs no allocation.
pub type CellText = CompactString;

/// Users' scripts depend on these columns. New ones go at the end.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Row {
    pub puzzle: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub variant: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub n: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub k: CellText,
    #[serde(serialize_with = "number_or_null")]
    pub blocked: CellText,
    #[serde(serialize_with = "number_or_null")]
    pub fixed: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub count: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub expected: CellText,
    pub status: CellText,
    #[serde(serialize_with = "number_or_null")]
    pub seconds: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub method: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub digest: CellText,
    pub first: CellText,
    pub message: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub at_least: CellText,
    #[serde(serialize_with = "text_or_null")]
    pub difficulty: CellText,
    #[serde(serialize_with = "number_or_null")]
    pub approx: CellText,
    #[serde(serialize_with = "number_or_null")]
    pub approx_error: CellText,
}

fn text_or_null<S: Serializer>(cell: &str, serializer: S) -> Result<S::Ok, S::Error> {
    (!cell.is_empty()).then_some(cell).serialize(serializer)
}

/// As bytes, which CSV and our JSON both write as they are. A float would lose its trailing zeros.
fn number_or_null<S: Serializer>(cell: &str, serializer: S) -> Result<S::Ok, S::Error> {
    if cell.is_empty() { serializer.serialize_none() } else { serializer.serialize_bytes(cell.as_bytes()) }
}

/// Writes an outcome's cells into `record`, in the order of the fields of `Row`. `guard` may change the cells that can
/// hold users' text. Numbers do not go through `format!`, which would take longer than counting a small board.
pub fn write_cells(
    outcome: &Outcome,
    timings: bool,
    guard: impl Fn(&str) -> Cow<'_, str>,
    record: &mut StringRecord,
) {
    let (spec, mut digits) = (outcome.spec(), itoa::Buffer::new());
    record.clear();
    record.push_field(&guard(&outcome.entry.id.text()));
    match spec.map(|spec| &spec.puzzle) {
        Some(Puzzle { variant, n, k, blocked, fixed, .. }) => {
            record.push_field(variant.tag());
            for number in [*n, *k, blocked.len() as u64, fixed.len() as u64] {
                record.push_field(digits.format(number));
            }
        }
        None => record.extend([""; 5]),
    }
    let found = outcome.found.as_ref().filter(|found| found.bound().is_none());
    for quantity in [found, spec.and_then(|spec| spec.expected.as_ref())] {
        match quantity.and_then(|quantity| quantity.count()?.to_u128()) {
            Some(count) => record.push_field(digits.format(count)),
            None => push(record, quantity),
        }
    }
    record.push_field(outcome.status.name());
    record.push_field(&outcome.nanoseconds.filter(|_| timings).map(seconds).unwrap_or_default());
    // A steady method comes from the stored report, and so may be users' text too.
    record.push_field(&guard(if timings { &outcome.method } else { "" }));
    record.push_field(&spec.map(|spec| Digest::of(&spec.puzzle).text()).unwrap_or_default());
    let first = outcome.any.as_deref().map_or(&outcome.listed[..], std::slice::from_ref);
    push(record, (!first.is_empty()).then(|| Placement::join(first)));
    record.push_field(&guard(&outcome.message()));
    push(record, outcome.at_least());
    push(record, outcome.difficulty);
    push(record, outcome.approx.map(|approx| format!("{:.5e}", approx.count)));
    push(record, outcome.approx.map(|approx| format!("{:.6}", approx.error)));
}

fn push(record: &mut StringRecord, value: Option<impl ToString>) {
    match value {
        Some(value) => record.push_field(&value.to_string()),
        None => record.push_field(""),
    }
}

/// With six decimals.
fn seconds(nanoseconds: u64) -> CellText {
    let mut text = CellText::new(itoa::Buffer::new().format(nanoseconds / 1_000_000_000));
    text.push('.');
    text + &itoa::Buffer::new().format(1_000_000 + nanoseconds / 1000 % 1_000_000)[1..]
}

impl Row {
    pub fn of(outcome: &Outcome, timings: bool) -> Self {
        let mut record = StringRecord::with_capacity(256, 32);
        write_cells(outcome, timings, |text| text.into(), &mut record);
        record.deserialize(None).expect("there is a cell for each field")
    }

    /// The estimate. A spreadsheet may have saved it with decimal commas.
    pub fn approximation(&self) -> Option<Approximation> {
        let [count, error] = [&self.approx, &self.approx_error]
            .map(|cell| cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()));
        Some(Approximation { count: count?, error: error? })
    }

    /// The count, the bound or the estimate, as people read it.
    pub fn result(&self) -> Option<String> {
        self.found().map(|found| found.to_string()).or_else(|| Some(self.approximation()?.to_string()))
    }

    /// The count, or else the bound.
    pub fn found(&self) -> Option<Quantity> {
        self.count
            .parse()
            .map(Quantity::Exactly)
            .or_else(|_| self.at_least.parse().map(Quantity::AtLeast))
            .ok()
    }
}

/// The `seconds` and `method` of a row.
#[derive(Clone, Copy)]
pub(super) struct Timing<'a> {
    pub seconds: f64,
    pub method: &'a str,
}

impl<'a> Timing<'a> {
    /// `None` if the row has no time, or one that queenset never writes.
    pub(super) fn of(row: &'a Row) -> Option<Self> {
        // A spreadsheet may have saved it with a decimal comma.
        let seconds: f64 = row.seconds.replace(',', ".").parse().ok()?;
        (seconds.is_finite() && seconds.is_sign_positive()).then(|| Self { seconds, method: &row.method })
    }

    /// `--verify` counts twice, and names both methods.
    pub(super) fn is_verified(self) -> bool {
        self.method.contains('+')
    }

    /// Other puzzles decide whether this one is looked up, so that time is no measure of a search's.
    pub(super) fn is_looked_up(self) -> bool {
        self.method.starts_with(Method::Index.name())
    }
}
