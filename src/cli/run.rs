//! `queenset run`, whole or as one shard.

use super::args::RunArgs;
use super::console::Console;
use super::engine::{Engine, Saving};
use super::exit::{Ended, Exit};
use super::outputs::Outputs;
use super::{signals, summary, watch};
use crate::batch::{Outcome, Status};
use crate::state::Shard;
use crate::words::counted;
use std::path::PathBuf;

pub fn run(args: &RunArgs, console: &Console) -> Ended {
    let engine = Engine::new(&args.solving, &args.reading, console)?;
    if args.watch {
        return watch::watch(args, &engine, console);
    }
    let loaded = args.selection.load(&args.reading, &engine.pool)?;
    if let Some(shard) = args.shard {
        let (outcomes, saved) = engine.solve(loaded.entries, Saving::Resume(Some(shard)))?;
        return saved.map(|()| report_shard(shard, &outcomes, console));
    }
    let outputs = Outputs::with_report(&args.reporting, &args.selection);
    outputs.try_all(&loaded.entries)?;
    let (outcomes, saved) = engine.solve(loaded.entries, Saving::Resume(None))?;
    let exit =
        conclude(&outcomes, &loaded.passed_over, args.reporting.require_expected, &outputs, &engine, console);
    // The process is about to end, and freeing a large batch would take a noticeable part of it.
    std::mem::forget(outcomes);
    saved.and(exit)
}

/// Prints the summary and writes the reports, or the partial one if the run was stopped.
pub fn conclude(
    outcomes: &[Outcome],
    passed_over: &[PathBuf],
    require_expected: bool,
    outputs: &Outputs<'_>,
    engine: &Engine<'_>,
    console: &Console,
) -> Ended {
    summary::failures(outcomes, require_expected, console);
    summary::totals(outcomes, passed_over, console);
    if signals::stopped() {
        console.warn("stopped by a signal; the old report is left alone");
        outputs.write_partial(outcomes, engine, console)?;
    } else {
        outputs.write(outcomes, &[], engine, console)?;
    }
    Ok(Exit::of(outcomes, require_expected))
}

/// Counts are judged by `merge`. A shard fails only if it could not do its share.
fn report_shard(shard: Shard, outcomes: &[Outcome], console: &Console) -> Exit {
    let undone: Vec<&Outcome> =
        outcomes.iter().filter(|outcome| matches!(outcome.status, Status::Error | Status::Timeout)).collect();
    undone.iter().for_each(|outcome| summary::describe(outcome, console));
    let how = if signals::stopped() || !undone.is_empty() { "has saved part of" } else { "has saved" };
    console.say(&format!(
        "shard {shard} {how} its share of {}; `queenset merge` writes the report",
        counted(outcomes.len(), "puzzle")
    ));
    Exit::of(undone, false)
}
