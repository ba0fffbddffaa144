//! One self-contained page. The rows are data in it, and its script shows a page of them at a time.

use super::Report;
use super::row::Column;
use crate::picture::svg;
use crate::puzzle::Solution;
use crate::words::{counted, printable};
use askama::Template;
use rayon::prelude::*;
use serde_json::Value;
use std::io::{self, Write};

/// Each drawing costs a search, and up to a few kilobytes.
const MOST_DRAWN: usize = 2000;

/// The script has these in the same order.
const SHOWN: [Column; 10] = [
    Column::Status,
    Column::Puzzle,
    Column::Variant,
    Column::N,
    Column::K,
    Column::Count,
    Column::Expected,
    Column::Seconds,
    Column::Method,
    Column::Message,
];

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: &'a str,
    totals: String,
    differences: Vec<String>,
    undrawn: Vec<String>,
    timings: bool,
    /// By row.
    drawings: Vec<(usize, String)>,
    rows_json: String,
}

/// Looks for an outcome's first solution, with a bounded effort.
pub type FindFirst<'a> = dyn Fn(usize) -> Option<Solution> + Sync + 'a;

pub fn write(report: &Report<'_>, find_first: &FindFirst<'_>, out: &mut dyn Write) -> io::Result<()> {
    let order = report.worst_first();
    let puzzles = order
        .iter()
        .enumerate()
        .filter_map(|(row, &index)| Some((row, index, &report.outcomes[index].spec()?.puzzle)));
    let (drawable, too_wide): (Vec<_>, Vec<_>) = puzzles.partition(|(_, _, puzzle)| puzzle.side().is_some());
    let drawn = drawable.par_iter().take(MOST_DRAWN).filter_map(|&(row, index, puzzle)| {
        let outcome = &report.outcomes[index];
        let may_have_solution = outcome.count != Some(0.into());
        let first = outcome
            .listed
            .first()
            .cloned()
            .or_else(|| may_have_solution.then(|| find_first(index)).flatten());
        Some(((row, svg::draw(puzzle, first.as_ref())?), may_have_solution && first.is_none()))
    });
    let (drawings, unsolved): (Vec<(usize, String)>, Vec<bool>) = drawn.unzip();
    let undrawn = [
        (drawable.len().saturating_sub(MOST_DRAWN), format!("after the first {MOST_DRAWN} not drawn")),
        (too_wide.len(), "wider than 64 not drawn".into()),
        (
            unsolved.into_iter().filter(|&unsolved| unsolved).count(),
            "drawn without a solution, as none was found quickly".into(),
        ),
    ];
    let cells = |&index: &usize| {
        let row = report.row(&report.outcomes[index]);
        Value::from(SHOWN.map(|column| printable(&row[column]).into_owned()).to_vec()).to_string()
    };
    let describe = |found: &super::compare::Difference| printable(&found.to_string()).into_owned();
    let page = Page {
        title: &printable(report.title),
        totals: report.totals(),
        differences: report.differences.iter().map(describe).collect(),
        undrawn: undrawn
            .iter()
            .filter(|part| part.0 > 0)
            .map(|(boards, why)| format!("{} {why}", counted(*boards, "board")))
            .collect(),
        timings: report.timings,
        drawings,
        // With no `<` in it, nothing can close the script element that holds it.
        rows_json: format!("[{}]", order.par_iter().map(cells).collect::<Vec<_>>().join(",\n"))
            .replace('<', "\\u003c"),
    };
    page.write_into(out)
}
