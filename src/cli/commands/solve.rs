//! `queenset solve`.

use super::survey;
use crate::api::CountError;
use crate::author::answer;
use crate::batch::{self, Outcome, Status};
use crate::cli::counter::{Counter, Counts};
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::{Listing, OneInput, Reading, Saving};
use crate::cli::terminal::{Console, summary};
use crate::input::{Entry, Spec, read_stream, without_lookalikes};
use crate::puzzle::{Placement, Quantity, Variant};
use crate::solver::{NoCount, Solver};
use crate::words::printable;
use clap::Args;
use std::fs::File;
use std::ops::ControlFlow;
use std::path::Path;

/// The first few solutions are shown at once, since they may be all that the reader waits for.
const UNBUFFERED_SOLUTIONS: u128 = 100;

const NOT_FOR_SURVEYS: [&str; 7] =
    ["placement", "list", "any", "stop_at", "verify", "state", "require_expected"];

/// Print the answer to one file, as a judge wants it
#[derive(Args)]
#[command(after_help = "Examples:
  queenset solve -n 12
  queenset solve 1.in
  queenset solve -n 4..12
  queenset solve -n 6 --variant checker
  queenset solve -n 10 --list all
  queenset solve -n 40 --approx
  queenset solve -n 30 --sample 5 --seed 1
  queenset solve -n 8 --heat
  queenset solve -n 1000000 --any > queens.out
  queenset solve -n 1000000 --placement queens.out
  queenset solve level.txt --placement \"2 4 1 3\"")]
pub struct SolveArgs {
    #[command(flatten)]
    input: OneInput,
    /// Check this solution instead of counting: each row's column, such as "2 4 1 3", or a file of them, or - for standard input
    #[arg(long, value_name = "COLUMNS|FILE", conflicts_with_all = ["list", "require_expected"])]
    placement: Option<String>,
    /// Print N random solutions instead of the count, one a line
    #[arg(long, value_name = "N", conflicts_with_all = NOT_FOR_SURVEYS, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    sample: Option<u32>,
    /// The same seed gives the same random solutions, within one release
    #[arg(long, default_value = "1", requires = "sample")]
    seed: u64,
    /// Print how many solutions use each cell instead; with --approx, their share
    #[arg(long, conflicts_with = "sample", conflicts_with_all = NOT_FOR_SURVEYS)]
    heat: bool,
    /// Fail if a puzzle has no expected value
    #[arg(long)]
    require_expected: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Saving,
}

pub fn solve(args: &SolveArgs, console: &Console) -> CommandResult {
    let is_piped = args.input.n.is_none() && args.input.file.as_deref().is_none_or(|file| file == "-");
    if is_piped && args.placement.as_deref() == Some("-") {
        return Err("the puzzle and --placement cannot both come from standard input".into());
    }
    let mut reader = args.reading.reader_for_solve();
    // Nothing is counted for a claim, so no board is too large for it.
    reader.flags.stop_at = reader.flags.stop_at.or(args.placement.as_ref().map(|_| 1));
    let mut entries = args.input.load(&reader);
    if args.placement.is_some() || args.reading.list == Some(Listing::All) {
        batch::settle_objections(&Solver::new(), &mut entries);
    }
    let variants = || entries.iter().filter_map(|entry| Some(entry.content.as_ref().ok()?.puzzle.variant));
    // A puzzle's own `k` wins, as any of its keys does.
    if let (Some(k), Some(variant)) = (args.reading.unused_k(&entries), variants().next())
        && !variants().any(Variant::takes_k)
    {
        return Err(
            format!("-k {k} does not suit {variant}; leave it out, or use the variant k-queens").into()
        );
    }
    args.reading.warn(&entries, console);
    if console.verbose {
        summary::settings_files(&entries, console);
    }
    if let Some(placement) = &args.placement {
        return check_placement(&read_placement(placement)?, &entries, console);
    }
    let mut counter = Counter::new(&args.solving, console);
    counter.solver = counter.solver.with_long_solutions();
    if args.heat || args.sample.is_some() {
        return survey(args, &entries, &counter);
    }
    let outcomes = if args.reading.list == Some(Listing::All) {
        let mut outcomes = Vec::new();
        for (index, entry) in entries.into_iter().enumerate() {
            outcomes.push(stream(entry, &counter)?);
            console.data(|out| answer::write_count(&outcomes[index], index, out))?;
        }
        outcomes
    } else {
        let Counts { outcomes, saved, .. } = counter.count(entries)?;
        console.data(|out| answer::write(&outcomes, out))?;
        saved.map(|()| outcomes)?
    };
    summary::failures(&outcomes, args.require_expected, console);
    // A solution says better than a note that there is one.
    let note = |outcome: &Outcome| {
        outcome.message_with(outcome.at_least().filter(|&bound| bound > 1 || outcome.any.is_none()))
    };
    let mut notes: Vec<String> =
        outcomes.iter().filter(|outcome| !outcome.status.is_trouble()).map(note).collect();
    notes.dedup();
    notes
        .iter()
        .filter(|note| !note.is_empty() && !console.verbose)
        .for_each(|note| console.say(&format!("note: {note}")));
    Ok(Exit::of(&outcomes, args.require_expected))
}

/// An expected value is checked first, as it may show that the file was misread.
fn survey(args: &SolveArgs, entries: &[Entry], counter: &Counter<'_>) -> CommandResult {
    let Counter { solver, console, .. } = counter;
    let spec = survey::only_spec(entries, if args.heat { "--heat" } else { "--sample" }, console)?;
    let has_expected = spec.expected.is_some() || spec.objection.is_some();
    let outcomes = counter.count(entries.iter().filter(|_| has_expected).cloned().collect())?.outcomes;
    summary::failures(&outcomes, false, console);
    spec.notes.texts().for_each(|note| console.say(&format!("note: {note}")));
    match (Exit::of(&outcomes, false), args.sample) {
        (Exit::Success, Some(wanted)) => {
            survey::print_draws(spec, wanted as usize, args.seed, solver, console)
        }
        (Exit::Success, None) => survey::print_heat(spec, solver, console),
        (trouble, _) => Ok(trouble),
    }
}

/// What reads as columns is never taken for a file's name. `-` is standard input.
fn read_placement(argument: &str) -> Result<Placement, String> {
    let why_not = match Placement::parse(&without_lookalikes(argument)) {
        Ok(placement) => return Ok(placement),
        Err(why) => why,
    };
    let read = match File::open(argument) {
        _ if argument == "-" => read_stream(std::io::stdin().lock(), 0),
        Ok(file) => read_stream(file, 0),
        Err(error) if Path::new(argument).exists() => return Err(format!("cannot read {argument}: {error}")),
        Err(_) => return Err(format!("--placement is neither a file nor columns: {why_not}")),
    };
    read.map_err(|fault| fault.to_string())
        .and_then(|read| Placement::parse(&without_lookalikes(&read.text)))
        .map_err(|why| format!("the placement in {argument} cannot be used: {why}"))
}

/// The verdict is the command's answer, so it goes to standard output.
fn check_placement(placement: &Placement, entries: &[Entry], console: &Console) -> CommandResult {
    let spec = survey::only_spec(entries, "--placement", console)?;
    let (verdict, exit) = match placement.check(&spec.puzzle) {
        Ok(()) => ("valid".into(), Exit::Success),
        Err(reason) => (format!("invalid: {reason}"), Exit::Mismatch),
    };
    console.data(|out| writeln!(out, "{}", printable(&verdict)))?;
    spec.notes.texts().for_each(|note| console.say(&format!("note: {note}")));
    Ok(exit)
}

/// Prints every solution as it is found, up to `stop-at`. The count is then made in the usual way, and must agree.
fn stream(entry: Entry, counter: &Counter<'_>) -> Result<Outcome, Abort> {
    let printed = match &entry.content {
        Err(_) => Ok(None),
        Ok(spec) if spec.any => Ok(None),
        Ok(spec) if spec.puzzle.side().is_none() => {
            Err((Status::Error, Some(format!("{}; --any gives one solution", CountError::TooWideToList))))
        }
        Ok(spec) => match print_solutions(spec, counter)? {
            Ok(printed) => Ok(Some(printed)),
            Err(NoCount::Cancelled) => Err((Status::Cancelled, None)),
            Err(_) => Err((Status::Timeout, Some("timed out while listing".into()))),
        },
    };
    let printed = match printed {
        Ok(printed) => printed,
        Err((status, trouble)) => return Ok(Outcome::without_count(entry, status, trouble)),
    };
    let Counts { mut outcomes, saved, .. } = counter.count(vec![entry])?;
    let mut outcome = outcomes.swap_remove(0);
    if let (Some(count), Some(printed)) = (outcome.found.clone(), printed)
        && count != printed
    {
        let trouble = format!("the methods disagree: {printed} were listed, and {count} counted");
        outcome.withhold(Status::Fail, Some(trouble));
    }
    saved.map(|()| outcome)
}

/// How many there are, unless the listing was interrupted.
fn print_solutions(spec: &Spec, counter: &Counter<'_>) -> Result<Result<Quantity, NoCount>, Abort> {
    let (mut printed, mut listed) = (0_u128, Ok(()));
    counter.console.data(|out| {
        let mut written = Ok(());
        listed = counter.solver.each_solution(&spec.puzzle, spec.timeout, &mut |solution| {
            written = writeln!(out, "{solution}");
            printed += 1;
            if printed <= UNBUFFERED_SOLUTIONS && written.is_ok() {
                written = out.flush();
            }
            let wants_more = spec.stop_at.is_none_or(|limit| printed < limit.into());
            if written.is_ok() && wants_more { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written
    })?;
    Ok(listed.map(|()| Quantity::Exactly(printed.into()).up_to(spec.stop_at)))
}
