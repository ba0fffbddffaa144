//! `queenset plan`.

use super::args::PlanArgs;
use super::console::Console;
use super::engine::Engine;
use super::exit::{Ended, Exit};
use super::{signals, summary};
use crate::batch::{Runner, Step, Store};
use crate::input::Spec;
use crate::words::{counted, printable, rough_time};

const HEADS: [&str; 12] = [
    "puzzle", "form", "variant", "n", "k", "blocked", "fixed", "expected", "method", "done", "estimate",
    "note",
];
const DONE: usize = 9;

/// What is left of one puzzle's work.
#[derive(Default)]
struct Work {
    method: String,
    done: String,
    nanoseconds: Option<f64>,
}

pub fn plan(args: &PlanArgs, console: &Console) -> Ended {
    let engine = Engine::new(&args.solving, &args.reading, console)?;
    let loaded = args.selection.load(&args.reading, &engine.pool)?;
    let saved = args
        .solving
        .state
        .as_deref()
        .filter(|_| !args.solving.verify)
        .map(|folder| engine.read_state(folder))
        .transpose()?;
    let runner = engine.runner(saved.as_ref().map(|saved| Store {
        saved,
        journal: None,
        shard: None,
        counts_nothing: false,
    }));
    let steps = engine.steps(&runner, &loaded.entries);
    if signals::stopped() {
        console.warn("stopped by a signal; the plan is incomplete, and is not shown");
        return Ok(Exit::Incomplete);
    }

    let (mut rows, mut total, mut exit) = (vec![HEADS.map(String::from).to_vec()], 0.0, Exit::Success);
    for (entry, step) in loaded.entries.iter().zip(&steps) {
        let mut row = vec![entry.id.clone()];
        match &entry.content {
            Ok(spec) => {
                let (puzzle, work) = (&spec.puzzle, work(spec, step, &runner));
                let limit =
                    runner.timeout_of(spec).map_or(f64::INFINITY, |timeout| timeout.as_nanos() as f64);
                total += work.nanoseconds.map_or(0.0, |left| left.min(limit));
                row.extend([
                    entry.source.form.map_or("toml", |form| form.name()).into(),
                    puzzle.variant.to_string(),
                ]);
                row.extend(
                    [puzzle.n, puzzle.k, puzzle.blocked().count() as u64, puzzle.fixed().count() as u64]
                        .map(|number| number.to_string()),
                );
                row.extend([
                    spec.expected.as_ref().map(ToString::to_string).unwrap_or_default(),
                    work.method,
                    work.done,
                ]);
                row.extend([work.nanoseconds.map(rough_time).unwrap_or_default(), note(spec, step, &runner)]);
            }
            Err(fault) => {
                row.resize(HEADS.len() - 1, String::new());
                row.push(format!("error: {fault}"));
            }
        }
        match (&entry.content, step) {
            (Err(fault), Step::Faulty) => console.fault(&entry.id, fault),
            (_, Step::Refused(why)) => console.error(&format!("{}: {why}", entry.id)),
            _ => {}
        }
        exit = exit.max(if matches!(step, Step::Faulty | Step::Refused(_)) {
            Exit::Unusable
        } else {
            Exit::Success
        });
        rows.push(row);
    }
    if saved.is_none() {
        rows.iter_mut().for_each(|row| drop(row.remove(DONE)));
    }
    let left = if saved.is_some() { " left" } else { "" };
    let total = format!(
        "total: {}, estimated at {} of processor time{left}",
        counted(steps.len(), "puzzle"),
        rough_time(total)
    );
    console.data(|out| aligned(&rows).chain([total]).try_for_each(|line| writeln!(out, "{line}")))?;
    summary::others(&loaded.passed_over, console);
    Ok(exit)
}

fn work(spec: &Spec, step: &Step, runner: &Runner<'_>) -> Work {
    match step {
        Step::Known(total, _) => {
            Work { method: total.method.clone(), done: "100%".into(), nanoseconds: Some(0.0) }
        }
        Step::Search(search) => {
            let (plan, left) = (&search.plan, search.share_left());
            let second = runner.verify.then(|| runner.planner.second_opinion(&spec.puzzle, plan)).flatten();
            // Once a little is done, the time that it took is a better guide than the estimate.
            let measured = search
                .resumed
                .as_ref()
                .filter(|_| left < 0.999)
                .map(|resumed| resumed.nanoseconds as f64 / (1.0 - left));
            Work {
                method: [Some(plan), second.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(|plan| plan.method.name())
                    .collect::<Vec<_>>()
                    .join("+"),
                done: format!("{}%", ((1.0 - left) * 1000.0).floor() / 10.0),
                nanoseconds: Some(
                    measured.unwrap_or(plan.nanoseconds) * left
                        + second.map_or(0.0, |second| second.nanoseconds),
                ),
            }
        }
        Step::Faulty | Step::Cancelled | Step::Refused(_) => Work::default(),
    }
}

fn note(spec: &Spec, step: &Step, runner: &Runner<'_>) -> String {
    let notes = [
        if let Step::Refused(why) = step { Some(format!("error: {why}")) } else { None },
        (spec.list > 0).then(|| format!("lists {}", spec.list)),
        runner.timeout_of(spec).map(|timeout| format!("timeout {}", humantime::format_duration(timeout))),
        spec.note.as_deref().map(String::from),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Columns as wide as their widest cell, but for a few very wide ones.
fn aligned(rows: &[Vec<String>]) -> impl Iterator<Item = String> {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).filter(|&width| width <= 48).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    rows.iter().map(move |row| {
        let last = row.len() - 1;
        let cell = |(column, cell): (usize, &String)| {
            format!(
                "{:1$}  ",
                if cell.is_empty() && column < last { "-".into() } else { printable(cell) },
                widths[column]
            )
        };
        row.iter().enumerate().map(cell).collect::<String>().trim_end().into()
    })
}
