//! A summary for a CI job's page: totals, then failures first.

use super::row::Row;
use super::{Report, worst_first};
use crate::words::{counted, printable};
use std::io::{self, Write};

/// GitHub shows at most 1 MiB of a step's summary.
const MOST_ROWS: usize = 1000;

/// Text that no renderer takes for markup, a link or the end of a cell.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '|' => "&#124;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '#' | '!' | '@' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    printable(text).chars().map(escape).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}

fn table(
    out: &mut dyn Write,
    heads: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
) -> io::Result<()> {
    writeln!(out, "\n| {} |\n|{}", heads.join(" | "), "---|".repeat(heads.len()))?;
    let left_out = rows.len().saturating_sub(MOST_ROWS);
    for cells in rows.take(MOST_ROWS) {
        writeln!(out, "| {} |", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))?;
    }
    if left_out > 0 { writeln!(out, "\nNot shown: {}.", counted(left_out, "more row")) } else { Ok(()) }
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "## queenset: {}\n\n{}", escaped(&report.title), report.totals())?;
    if report.skipped > 0 {
        writeln!(out, "\nSkipped {}.", counted(report.skipped, "other file"))?;
    }
    if !report.differences.is_empty() {
        writeln!(out, "\n**{} from the stored report**", counted(report.differences.len(), "difference"))?;
        let rows = report
            .differences
            .iter()
            .map(|found| vec![found.change.name().into(), found.puzzle.clone(), found.detail.clone()]);
        table(out, &["change", "puzzle", "detail"], rows)?;
    }
    let seconds = report.timings.then_some("seconds");
    let rated = report.has_difficulty().then_some("difficulty");
    let heads = [
        &["status", "puzzle", "variant", "n", "count", "expected"],
        rated.as_slice(),
        seconds.as_slice(),
        &["message"],
    ]
    .concat();
    let rows = worst_first(report.outcomes).into_iter().map(|index| {
        let Row { status, puzzle, variant, n, count, expected, seconds, message, difficulty, .. } =
            report.row_to_read(index);
        let last =
            rated.map(|_| difficulty).into_iter().chain(report.timings.then_some(seconds)).chain([message]);
        [status, puzzle, variant, n, count, expected].into_iter().chain(last).map(String::from).collect()
    });
    table(out, &heads, rows)
}
