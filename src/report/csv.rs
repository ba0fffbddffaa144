//! Writes the CSV report, which is the one that users store and `check` reads.

use super::Report;
use super::row::{Row, write_cells};
use crate::batch::Outcome;
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{self, BufRead, Write};

/// Roughly what one thread formats at a time. It is not a number of rows, since a name may be very long.
const CHUNK_BYTES: usize = 1 << 16;
const USUAL_ROW_BYTES: usize = 100;
/// How many chunks are held before they are written.
const HELD_CHUNKS: usize = 32;

/// A spreadsheet would take such text for a formula, or a reader for a formula that was guarded.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// The cell that stands for a text.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that a cell stands for.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// The first line, which names the fields of `Row`.
pub fn header() -> io::Result<String> {
    let mut text = Vec::new();
    csv::Writer::from_writer(&mut text).serialize(Row::default())?;
    text.lines().next().unwrap_or(Ok(String::new()))
}

/// The lines of these outcomes.
pub fn rows(outcomes: &[Outcome], timings: bool) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::with_capacity(outcomes.len() * USUAL_ROW_BYTES));
    let mut record = csv::StringRecord::new();
    for outcome in outcomes {
        write_cells(outcome, timings, guarded, &mut record);
        writer.write_byte_record(record.as_byte_record()).expect("rows can be written to memory");
    }
    // A long batch keeps these bytes, and a copy has no spare room.
    writer.into_inner().expect("rows can be written to memory").clone()
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", header()?)?;
    let longest_id =
        report.outcomes.par_iter().map(|outcome| outcome.entry.id.start.len()).max().unwrap_or(0);
    let (chunk_rows, mut written) = (CHUNK_BYTES.div_ceil(USUAL_ROW_BYTES + longest_id), 0);
    let folded = report.folded.iter().map(|folded| (folded.after, &folded.text[..]));
    for (end, text) in folded.chain([(report.outcomes.len(), &[][..])]) {
        for held in
            report.outcomes[std::mem::replace(&mut written, end)..end].chunks(HELD_CHUNKS * chunk_rows)
        {
            let chunks: Vec<Vec<u8>> =
                held.par_chunks(chunk_rows).map(|chunk| rows(chunk, report.timings)).collect();
            chunks.iter().try_for_each(|bytes| out.write_all(bytes))?;
        }
        out.write_all(text)?;
    }
    Ok(())
}
