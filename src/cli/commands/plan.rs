//! `queenset plan`.

use crate::cli::counter::Counter;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::{Reading, Saving, Selection, limit_long_ids};
use crate::cli::terminal::{Console, summary, table};
use crate::input::{Entry, Spec};
use crate::solver::{Estimate, NoCount, SavedWork, Solver, Store};
use crate::words::{counted, rough_time};
use clap::Args;

const HEADS: [&str; 12] = [
    "puzzle", "form", "variant", "n", "k", "blocked", "fixed", "expected", "method", "done", "estimate",
    "note",
];
/// The column that only `--state` shows.
const DONE: usize = 9;

/// Show how each puzzle was read, and how long it would take
#[derive(Args)]
#[command(after_help = "Examples:
  queenset plan
  queenset plan long.toml --state work       how far a long count has got")]
#[command(mut_arg("state", |state| state.help("Show how far the work in this folder has got")))]
pub struct PlanArgs {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Saving,
}

pub fn plan(args: &PlanArgs, console: &Console) -> CommandResult {
    let counter = Counter::new(&args.solving, console);
    let solver = &counter.solver;
    let loaded = args.selection.load(&args.reading, solver, console)?;
    limit_long_ids(&loaded.entries)?;
    let saved = counter.state.map(|folder| counter.read_state(folder)).transpose()?;
    let saved_work =
        saved.as_ref().map_or(SavedWork::Unused, |saved| SavedWork::Resume(Store { saved, save: &|_| {} }));
    let planned = solver.assign_each(loaded.entries, saved_work, |assignment| {
        counter.advise(&assignment);
        (solver.estimate_assignment(&assignment), assignment.refusal().cloned(), assignment.item)
    });
    if solver.is_cancelled() {
        console.warn("stopped by a signal; the plan is incomplete, and is not shown");
        return Ok(Exit::Incomplete);
    }

    let (mut rows, mut total, mut exit) = (vec![HEADS.map(String::from).to_vec()], 0.0, Exit::Success);
    let mut unknown = 0;
    for (estimate, refusal, entry) in &planned {
        let mut row = vec![entry.id.to_string()];
        match &entry.content {
            Ok(spec) => {
                let limit = solver
                    .timeout_or(spec.timeout)
                    .map_or(f64::INFINITY, |timeout| timeout.as_nanos() as f64);
                match estimate {
                    Some(estimate) if estimate.is_unknown() => unknown += 1,
                    Some(estimate) => total += estimate.nanoseconds.min(limit),
                    None => {}
                }
                row.extend(puzzle_cells(entry, spec));
                row.extend(estimate.as_ref().map(estimate_cells).unwrap_or_default());
                row.push(note(refusal.as_ref(), spec, solver));
                if let Some(why) = refusal {
                    console.error(&format!("{}: {why}", entry.id));
                    exit = Exit::Unusable;
                }
            }
            Err(fault) => {
                row.resize(HEADS.len() - 1, String::new());
                row.push(format!("error: {fault}"));
                exit = Exit::Unusable;
            }
        }
        rows.push(row);
    }
    let entries = planned.iter().map(|(.., entry)| entry);
    summary::faults(entries.clone(), console);
    if saved.is_none() {
        rows.iter_mut().for_each(|row| drop(row.remove(DONE)));
    }
    let left = if saved.is_some() { " left" } else { "" };
    let besides =
        if unknown > 0 { format!(", besides finding the solutions of {unknown}") } else { String::new() };
    let total = format!(
        "total: {}, estimated at {} of processor time{left}{besides}",
        counted(planned.len(), "puzzle"),
        rough_time(total)
    );
    console.data(|out| {
        table::lines(&rows).into_iter().chain([total]).try_for_each(|line| writeln!(out, "{line}"))
    })?;
    summary::doubts(entries.clone(), console);
    summary::settings_files(entries, console);
    summary::skipped_files(&loaded.skipped, console);
    Ok(exit)
}

/// From `form` to `expected`.
fn puzzle_cells(entry: &Entry, spec: &Spec) -> [String; 7] {
    let puzzle = &spec.puzzle;
    [
        entry.source.form.map_or("toml", |form| form.name).into(),
        puzzle.variant.to_string(),
        puzzle.n.to_string(),
        puzzle.k.to_string(),
        puzzle.blocked.len().to_string(),
        puzzle.fixed.len().to_string(),
        spec.expected.as_ref().map(ToString::to_string).unwrap_or_default(),
    ]
}

/// From `method` to `estimate`. The fraction is rounded down, so that 100% means finished.
fn estimate_cells(estimate: &Estimate) -> [String; 3] {
    let done = format!("{}%", (estimate.fraction_done * 1000.0).floor() / 10.0);
    let time = if estimate.is_unknown() { "unknown".into() } else { rough_time(estimate.nanoseconds) };
    [estimate.method().into(), done, time]
}

fn note(refusal: Option<&NoCount>, spec: &Spec, solver: &Solver) -> String {
    let notes = [
        refusal.map(|why| format!("error: {why}")),
        spec.objection.as_ref().map(|it| format!("an error unless the count is {}: {}", it.unless, it.fault)),
        spec.stop_at.map(|limit| format!("stops at {limit}")),
        spec.any.then(|| "gives any one solution".into()),
        (spec.list > 0).then(|| format!("lists {}", spec.list)),
        solver
            .timeout_or(spec.timeout)
            .map(|timeout| format!("timeout {}", humantime::format_duration(timeout))),
    ];
    notes.into_iter().flatten().chain(spec.notes.texts().map(String::from)).collect::<Vec<_>>().join("; ")
}
