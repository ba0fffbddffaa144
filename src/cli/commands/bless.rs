//! `queenset bless`.

use crate::author::bless::{self, Change};
use crate::batch::Status;
use crate::cli::counter::{Counter, Counts};
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::{Reading, Saving, Selection, limit_long_ids};
use crate::cli::signals;
use crate::cli::terminal::{Console, summary};
use crate::input::{Entry, Fault};
use crate::words::{counted, printable};
use clap::Args;
use std::collections::HashSet;

/// Write missing expected values into the puzzles' files
#[derive(Args)]
#[command(after_help = "Examples:
  queenset bless --verify
  queenset bless --overwrite --filter 'week3/*'")]
pub struct BlessArgs {
    #[command(flatten)]
    selection: Selection,
    /// Also correct expected values that are wrong, too few or too many
    #[arg(long)]
    overwrite: bool,
    /// Fail if a puzzle is left without an expected value
    #[arg(long)]
    require_expected: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Saving,
}

pub fn bless(args: &BlessArgs, console: &Console) -> CommandResult {
    let counter = Counter::new(&args.solving, console);
    let mut reading = args.reading.clone();
    reading.keeps_mismatches = args.overwrite;
    let mut loaded = args.selection.load(&reading, &counter.solver, console)?;
    limit_long_ids(&loaded.entries)?;
    if let Some(plain) = reading.without_rules() {
        refuse_other_readings(
            &mut loaded.entries,
            &args.selection.load_any(&plain, &counter.solver)?.entries,
        );
    }
    let Counts { mut outcomes, saved, .. } = counter.count(loaded.entries)?;
    if counter.solver.is_cancelled() {
        console.warn("stopped by a signal; nothing was blessed");
        return Ok(Exit::Incomplete);
    }
    let blessing =
        signals::unhurried(|| bless::bless(&mut outcomes, args.overwrite, || counter.solver.is_cancelled()));
    console.data(|out| {
        blessing.changes.iter().try_for_each(|Change { id, old, new, file }| {
            writeln!(
                out,
                "{}",
                printable(&format!(
                    "{id}: {} → {new} (in {})",
                    old.as_deref().unwrap_or("none"),
                    file.display()
                ))
            )
        })
    })?;
    summary::failures(&outcomes, args.require_expected, console);
    for path in &blessing.refitted {
        console.say(&format!("{} now has one expected value for each puzzle", path.display()));
    }
    blessing.skipped.iter().for_each(|why| console.warn(why));
    blessing.failures.iter().for_each(|why| console.error(why));
    console.say(&format!("blessed {} of {}", blessing.changes.len(), counted(outcomes.len(), "puzzle")));
    if counter.solver.is_cancelled() {
        console.warn("stopped by a signal; only the puzzles that are listed were blessed");
        return Ok(Exit::Incomplete);
    }
    summary::reading(&outcomes, console);
    summary::skipped_files(&loaded.skipped, console);
    for outcome in outcomes.iter().filter(|outcome| args.overwrite && bless::is_kept(outcome)) {
        let why = "its variant was only assumed, and its value may be right for another; name the variant in the file";
        console.warn(&format!("{} was not blessed: {why}", outcome.entry.id));
    }
    if outcomes.iter().any(|outcome| outcome.approx.is_some()) {
        console.say("an approximate count is never written as an expected value");
    }
    if !args.overwrite
        && outcomes.iter().any(|outcome| outcome.status == Status::Fail && outcome.found.is_some())
    {
        console.say("wrong expected values were left alone; --overwrite replaces them");
    }
    saved.map(|()| {
        if blessing.failures.is_empty() { Exit::of(&outcomes, args.require_expected) } else { Exit::Unusable }
    })
}

/// Makes an error of each puzzle that is another one in `plain`, which was read without the flags that set rules.
/// Its value would fail in a plain `run`.
fn refuse_other_readings(entries: &mut [Entry], plain: &[Entry]) {
    let key = |entry: &Entry| (entry.id.to_string(), entry.digest());
    let plain: HashSet<_> = plain.iter().map(key).collect();
    for entry in entries.iter_mut().filter(|entry| entry.content.is_ok() && !plain.contains(&key(entry))) {
        let cause = "without the flags this is not the same puzzle, so its value would fail in a plain `run`";
        entry.content =
            Err(Fault::new(cause).hint("put those settings in the file or in a queenset.toml").into());
    }
}
