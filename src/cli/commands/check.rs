//! `queenset check`.

use super::baseline::Baseline;
use crate::batch::{Outcome, Status};
use crate::cli::advice::{self, reading_flags, style_flags};
use crate::cli::counter::Counter;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::{Reading, Selection, Solving, limit_long_ids};
use crate::cli::outputs::{Outputs, Reporting};
use crate::cli::terminal::{Console, GREEN, RED, YELLOW};
use crate::disk::is_same_file;
use crate::report::Report;
use crate::report::compare::{Comparison, Difference, Kind, compare};
use crate::report::stored::Stored;
use crate::report::timing::Margin;
use crate::words::counted;
use clap::{ArgMatches, Args};
use std::collections::HashSet;
use std::path::PathBuf;

/// Solve every puzzle, and compare with the stored report
#[derive(Args)]
#[command(after_help = "Examples:
  queenset check --require-expected --junit junit.xml
  queenset check --slower 2x
  queenset check puzzles/week3")]
pub struct CheckArgs {
    #[command(flatten)]
    selection: Selection,
    /// The stored report; by default, that of PATH or of the nearest folder above it that has one
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also fail the puzzles that take over this many times their stored time, such as 2x, and 0.1 s more
    #[arg(long, value_name = "FACTOR")]
    slower: Option<Margin>,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

/// `typed` is what `args` was made from.
pub fn check(args: &CheckArgs, typed: &ArgMatches, console: &Console) -> CommandResult {
    let CheckArgs { selection, reading, .. } = args;
    let require_expected = args.reporting.require_expected;
    // Saved work is never used: the point of a check is to count again.
    let counter = Counter { solver: args.solving.solver(), state: None, console };
    let loaded = selection.load(reading, &counter.solver, console)?;
    limit_long_ids(&loaded.entries)?;
    let baseline = Baseline::find(selection, args.report.as_deref())?;
    let (name, flags) = (baseline.path.display(), reading_flags(typed));
    let mut stored = read(&baseline, &flags)?;
    if args.slower.is_some() && !stored.has_timings() {
        let command = baseline.command(&[flags, vec!["--timings".into(), "steady".into()]].concat());
        return Err(format!("--slower needs timings, and {name} has none; `{command}` stores them").into());
    }
    let style = style_flags(&stored, reading.timings(&baseline.run_paths));
    let regenerate = baseline.command(&[flags, style].concat());
    stored.keep_part(|id| baseline.own_id(id).filter(|id| selection.filter.selects(id)));
    let outputs = Outputs::new(&args.reporting, selection, reading, &counter);
    if outputs.targets().iter().any(|output| is_same_file(output.path, &baseline.path)) {
        return Err(format!(
            "`check` leaves {name} alone; write to another file, or name the stored report with --report"
        )
        .into());
    }
    outputs.try_all(&loaded.entries)?;

    let mut outcomes = counter.count(loaded.entries)?.outcomes;
    outputs.show(&outcomes)?;
    if counter.solver.is_cancelled() {
        console.warn("stopped by a signal; nothing was compared");
        return outputs.write_partial(&outputs.report(&outcomes, &loaded.skipped)).map(|()| Exit::Incomplete);
    }
    let Comparison { differences, untimed } = compare(&stored, &mut outcomes, args.slower);
    for Difference { change, puzzle, detail } in &differences {
        let style = if matches!(change, Kind::Changed | Kind::Slower) { RED } else { YELLOW };
        console.labelled(style, change.name(), &format!("{puzzle}: {detail}"));
    }
    if untimed > 0 {
        console.warn(&format!(
            "--slower skipped {}, with no stored time, with that of an index, or with --verify on only one side",
            counted(untimed, "puzzle")
        ));
    }
    outputs.sum_up(&outcomes, &[], &loaded.skipped);
    outputs.write(Report { differences: &differences, ..outputs.report(&outcomes, &loaded.skipped) })?;
    let exit = Exit::of(&outcomes, require_expected);
    if !differences.is_empty() {
        let found = counted(differences.len(), "difference");
        // A steady report would keep a time that is less than three times slower.
        let is_slower = differences.iter().any(|difference| difference.change == Kind::Slower);
        let fresh = if is_slower { " --timings fresh" } else { "" };
        let bless = bless_command(selection, &differences, &outcomes, reading_flags(typed))
            .map_or(String::new(), |bless| format!("update the expected values with `{bless}`, and then "));
        let advice = format!("if that is meant, {bless}regenerate it with `{regenerate}{fresh}`");
        console.labelled(RED, "differs:", &format!("{found} from {name}; {advice}"));
        return Ok(exit.max(Exit::Mismatch));
    }
    if exit == Exit::Success && !console.quiet {
        console.labelled(GREEN, "matches", &name.to_string());
    }
    Ok(exit)
}

/// The command for the edited puzzles whose expected values no longer fit, if there are any.
fn bless_command(
    selection: &Selection,
    differences: &[Difference],
    outcomes: &[Outcome],
    mut flags: Vec<String>,
) -> Option<String> {
    let edited = differences.iter().filter(|difference| difference.change == Kind::Edited);
    let edited: HashSet<&str> = edited.map(|difference| difference.puzzle.as_str()).collect();
    let failed = outcomes.iter().filter(|outcome| outcome.status == Status::Fail && outcome.found.is_some());
    let (stale, others): (Vec<&Outcome>, Vec<&Outcome>) =
        failed.partition(|outcome| edited.contains(&*outcome.entry.id.text()));
    flags.push("--overwrite".into());
    // Any other failure may be a wrong count, which must not be written over a right value.
    if !others.is_empty() || selection.filter.is_given() {
        let glob = |outcome: &&Outcome| globset::escape(&outcome.entry.id.text()).replace('\\', r"\\");
        flags.extend(stale.iter().map(|outcome| format!("--filter={}", glob(outcome))));
    }
    (!stale.is_empty()).then(|| advice::command("bless", &selection.paths, &flags))
}

fn read(baseline: &Baseline, flags: &[String]) -> Result<Stored, Abort> {
    let (name, command) = (baseline.path.display(), baseline.command(flags));
    let bytes = std::fs::read(&baseline.path)
        .map_err(|error| format!("no stored report to check: {name}: {error}; `{command}` writes one"))?;
    Stored::parse(bytes).map_err(|why| {
        format!("the stored report {name} is damaged: {why}; restore it, or regenerate it with `{command}`")
            .into()
    })
}
