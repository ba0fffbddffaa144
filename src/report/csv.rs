//! The report itself.

use super::Report;
use super::row::COLUMNS;
use crate::batch::Outcome;
use rayon::prelude::*;
use std::io::{self, Write};

/// Rows that one thread formats at a time, and rows that are held before they are written.
const CHUNK: usize = 512;
const HELD: usize = 32 * CHUNK;

/// A spreadsheet would take such text for a formula.
fn looks_like_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// The text that a cell stands for.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", COLUMNS.map(|column| column.1).join(","))?;
    let format = |outcomes: &[Outcome]| -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for outcome in outcomes {
            writer.write_record(
                report
                    .row(outcome)
                    .0
                    .map(|cell| if looks_like_formula(&cell) { format!("'{cell}") } else { cell }),
            )?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    };
    for held in report.outcomes.chunks(HELD) {
        let chunks: Vec<Vec<u8>> = held.par_chunks(CHUNK).map(format).collect::<io::Result<_>>()?;
        chunks.iter().try_for_each(|bytes| out.write_all(bytes))?;
    }
    Ok(())
}
