//! `queenset run`, whole or as one shard.

use super::watch::Watch;
use crate::batch::{Outcome, Status};
use crate::cli::counter::{Counter, Counts};
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::{LONG_COUNTS, Reading, Saving, Selection};
use crate::cli::outputs::{Outputs, Reporting};
use crate::cli::terminal::{Console, summary};
use crate::state::Shard;
use crate::words::counted;
use clap::Args;
use std::time::Duration;

/// Solve every puzzle, and write the report
#[derive(Args)]
#[command(after_help = "Examples:
  queenset run
  queenset run week3 --html week3.html       writes results/week3.csv too
  queenset run --timings steady              a report that is fit to commit
  queenset run --watch                       regenerate whenever a file changes
  queenset run --state work --shard 2/8      one share of a long count")]
pub struct RunArgs {
    #[command(flatten)]
    selection: Selection,
    /// Keep running, and regenerate the report whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Look for changes every so often (by default 1s), where the system reports none, as on NFS or WSL
    #[arg(long, value_name = "TIME", requires = "watch", num_args = 0..=1, default_missing_value = "1s", value_parser = humantime::parse_duration)]
    poll: Option<Duration>,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Saving,
    /// Count only share M of N, into --state, and write no report
    #[arg(long, value_name = "M/N", help_heading = LONG_COUNTS, requires = "state", conflicts_with_all = ["watch", "verify", "output", "json", "junit", "markdown", "html"])]
    shard: Option<Shard>,
}

pub fn run(args: &RunArgs, console: &Console) -> CommandResult {
    let counter = Counter::new(&args.solving, console);
    let outputs = Outputs::new(&args.reporting, &args.selection, &args.reading, &counter).with_usual_csv();
    if args.watch {
        return Watch::new(&outputs, args.poll).run();
    }
    // One pool serves the whole run. Memory is slow to free once the thread that allocated it has ended.
    counter.solver.in_parallel(|| run_once(&outputs, args.shard))?
}

fn run_once(outputs: &Outputs<'_>, shard: Option<Shard>) -> CommandResult {
    let Outputs { selection, reading, counter, .. } = outputs;
    let mut reading = Reading::clone(reading);
    // A filter must see every entry first, and so must the outputs that keep them all.
    reading.defers = outputs.folds() && !selection.filter.is_given();
    let loaded = selection.load(&reading, &counter.solver, counter.console)?;
    if let Some(shard) = shard {
        let Counts { outcomes, saved, .. } = counter.count_with(loaded.entries, Some(shard), &|_| None)?;
        return saved.map(|()| report_shard(shard, &outcomes, counter));
    }
    outputs.try_all(&loaded.entries)?;
    let Counts { mut outcomes, folded, saved } = outputs.count(loaded.entries)?;
    let exit = outputs.conclude(&mut outcomes, &folded, &loaded.skipped);
    // The process is about to end, and freeing a large batch would take a noticeable part of it.
    std::mem::forget(outcomes);
    saved.and(exit)
}

/// Counts are checked by `merge`. A shard fails only if it could not do its share.
fn report_shard(shard: Shard, outcomes: &[Outcome], counter: &Counter<'_>) -> Exit {
    let Counter { solver, console, .. } = counter;
    let undone: Vec<&Outcome> =
        outcomes.iter().filter(|outcome| matches!(outcome.status, Status::Error | Status::Timeout)).collect();
    undone.iter().for_each(|outcome| summary::describe(outcome, 0, console));
    let how = if solver.is_cancelled() || !undone.is_empty() { "has saved part of" } else { "has saved" };
    console.say(&format!(
        "shard {shard} {how} its share of {}; `queenset merge` writes the report",
        counted(outcomes.len(), "puzzle")
    ));
    Exit::of(undone, false)
}
