//! One row of the report, fresh or stored.

use crate::batch::Outcome;
use crate::puzzle::{Approximation, Count, Digest, Placement, Quantity};
use crate::solver::Method;
use compact_str::{CompactString, ToCompactString};
use serde::{Deserialize, Serialize, Serializer};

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

fn cell(value: Option<impl ToCompactString>) -> CellText {
    value.map(|value| value.to_compact_string()).unwrap_or_default()
}

/// With six decimals. `format!` would take longer than counting a small board.
fn seconds(nanoseconds: u64) -> CellText {
    let mut text = CellText::new(itoa::Buffer::new().format(nanoseconds / 1_000_000_000));
    text.push('.');
    text + &itoa::Buffer::new().format(1_000_000 + nanoseconds / 1000 % 1_000_000)[1..]
}

/// Printing a big integer allocates, and few counts need one.
fn digits(count: &Count) -> CellText {
    count.to_u128().map_or_else(|| count.to_compact_string(), |small| small.to_compact_string())
}

impl Row {
    pub fn of(outcome: &Outcome, timings: bool) -> Self {
        let puzzle = outcome.spec().map(|spec| &spec.puzzle);
        let expected = outcome.spec().and_then(|spec| spec.expected.as_ref());
        Self {
            puzzle: CellText::new(&outcome.entry.id.start) + &cell(outcome.entry.id.number),
            variant: puzzle.map_or("", |puzzle| puzzle.variant.tag()).into(),
            n: cell(puzzle.map(|puzzle| puzzle.n)),
            k: cell(puzzle.map(|puzzle| puzzle.k)),
            blocked: cell(puzzle.map(|puzzle| puzzle.blocked.len())),
            fixed: cell(puzzle.map(|puzzle| puzzle.fixed.len())),
            count: outcome.count().map(digits).unwrap_or_default(),
            expected: expected.and_then(Quantity::count).map_or_else(|| cell(expected), digits),
            status: outcome.status.name().into(),
            seconds: outcome.nanoseconds.filter(|_| timings).map(seconds).unwrap_or_default(),
            method: if timings { &*outcome.method } else { "" }.into(),
            digest: cell(puzzle.map(Digest::of)),
            first: match &outcome.any {
                Some(any) => any.to_compact_string(),
                None if outcome.listed.is_empty() => CellText::default(),
                None => Placement::join(&outcome.listed).into(),
            },
            message: outcome.message().into(),
            at_least: cell(outcome.at_least()),
            difficulty: cell(outcome.difficulty),
            approx: cell(outcome.approx.map(|approx| format!("{:.5e}", approx.count))),
            approx_error: cell(outcome.approx.map(|approx| format!("{:.6}", approx.error))),
        }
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
