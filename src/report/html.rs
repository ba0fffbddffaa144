//! One self-contained page. The rows are data in it, and its script shows a page of them at a time.

use super::compare::Difference;
use super::{Report, worst_first};
use crate::words::printable;
use askama::Template;
use rayon::prelude::*;
use serde_json::Value;
use std::io::{self, Write};

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: &'a str,
    totals: String,
    differences: Vec<String>,
    undrawn: &'a [String],
    timings: bool,
    has_difficulty: bool,
    /// By row.
    drawings: Vec<(usize, &'a String)>,
    rows_json: String,
}

pub fn write(report: &Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (order, pictures) = (worst_first(report.outcomes), &report.pictures);
    let drawings =
        order.iter().enumerate().filter_map(|(row, index)| Some((row, pictures.svgs.get(index)?))).collect();
    let cells = |&index: &usize| {
        let row = report.row_to_read(index);
        // The script has these in the same order.
        let given = [row.status, row.puzzle, row.variant, row.n, row.k, row.blocked, row.fixed];
        let found = [row.count, row.expected, row.difficulty, row.seconds, row.method, row.message];
        Value::from_iter(given.iter().chain(&found).map(|cell| printable(cell))).to_string()
    };
    let describe = |Difference { change, puzzle, detail }: &Difference| {
        printable(&format!("{} {puzzle}: {detail}", change.name())).into_owned()
    };
    let page = Page {
        title: &printable(&report.title),
        totals: report.totals(),
        differences: report.differences.iter().map(describe).collect(),
        undrawn: &pictures.undrawn,
        timings: report.timings,
        has_difficulty: report.has_difficulty(),
        drawings,
        // With no `<` in it, nothing can close the script element that holds it.
        rows_json: format!("[{}]", order.par_iter().map(cells).collect::<Vec<_>>().join(",\n"))
            .replace('<', "\\u003c"),
    };
    page.write_into(out)?;
    writeln!(out)
}
