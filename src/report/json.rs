//! The rows as JSON. Sizes and counts are strings, since many readers round large numbers.

use super::Report;
use super::compare::Difference;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use std::io::{self, Write};

#[derive(Serialize)]
struct Document<'a> {
    format: u8,
    #[serde(serialize_with = "one_by_one")]
    rows: &'a Report<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    differences: &'a [Difference],
}

fn one_by_one<S: Serializer>(report: &Report<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(report.outcomes.iter().map(|outcome| report.row(outcome)))
}

/// A line for each item of a list, so that a changed row is one line of a diff. Lists within an item stay on its line.
#[derive(Default)]
struct LinePerItem {
    depth: usize,
}

impl Formatter for LinePerItem {
    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"[")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        out.write_all(match (self.depth, is_first) {
            (1, true) => b"\n  ",
            (1, false) => b",\n  ",
            (_, true) => b"",
            (_, false) => b", ",
        })
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(if self.depth == 0 { b"\n]" } else { b"]" })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    /// A row's numbers come as their digits.
    fn write_byte_array<W: ?Sized + Write>(&mut self, out: &mut W, digits: &[u8]) -> io::Result<()> {
        out.write_all(digits)
    }
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_document(&Document { format: 1, rows: report, differences: report.differences }, out)
}

/// Any value, laid out as a report is.
pub fn write_document(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, LinePerItem::default()))?;
    writeln!(out)
}
