//! `queenset judge`: runs one program, or a whole class, on test files or on random boards.

mod class;
mod listing;
mod random;

use crate::batch::Status;
use crate::cli::counter::{Counter, Counts};
use crate::cli::destination::{self, Fill};
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::boards::Boards;
use crate::cli::flags::{HideFlags, Selection, Solving, limit_long_ids, parse_memory};
use crate::cli::signals;
use crate::cli::terminal::{Console, summary};
use crate::disk::{self, is_same_file};
use crate::input::parse_timeout;
use crate::judge::{Limits, Marks, Order, Program, RunError, Test, Verdict};
use crate::report::{gradebook, verdicts};
use clap::Args;
use class::ClassFlags;
use rayon::prelude::*;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

const RANDOM: &str = "Random boards (by default -n 4..8 and, for grids, --blocked 0..30%)";
/// The arguments that do not go with random boards.
const FOR_FILES: [&str; 4] = ["paths", "filter", "output", "junit"];

/// Run a program on each puzzle, and compare what it prints with the answer. This is no sandbox
#[derive(Args)]
#[command(after_help = "Examples:
  queenset judge data --time-limit 1s -o verdicts.csv -- ./a.out
  queenset judge data --any --cpu-limit 1s --each class --gradebook grades.csv -- python3 {}
  queenset judge --random 200 --variant 2n-queens --save data -- python3 queens.py

Exit codes: 0 all are accepted, 1 some are not, 2 the program cannot start or a puzzle is bad")]
#[command(hide_flags(&["stop_at"]))]
#[command(mut_arg("any", |any| any.help("Accept any valid placement, and `no solution` only where there is none")))]
#[command(mut_group("Boards", |boards| boards.requires("random").conflicts_with_all(FOR_FILES)))]
pub struct JudgeArgs {
    #[command(flatten)]
    selection: Selection,
    /// The program and its arguments. No shell is involved
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// How long the program may take on each test, by the clock
    ///
    /// The default is 1s plus three times the limit on processor time, so 4s on Linux and 1s elsewhere.
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    time_limit: Option<Duration>,
    /// How much processor time it may use on each test
    ///
    /// Its threads and child processes count, and waiting on a busy machine does not. Linux only. The
    /// default is 1s, or no limit if --time-limit is given.
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    cpu_limit: Option<Duration>,
    /// How much memory it may use, such as 256MiB
    ///
    /// Its child processes count, and memory that is only reserved does not. Linux only.
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<usize>,
    /// Accept the listed solutions in any order
    ///
    /// They must still be the first ones. --list says how many; with 1000, small boards list them all.
    #[arg(long)]
    any_order: bool,
    /// Write the verdicts as CSV; - is standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write them as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Instead of files, try up to N random boards, and shrink the first on which the program fails
    #[arg(long, value_name = "N", help_heading = RANDOM, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    #[arg(conflicts_with_all = FOR_FILES)]
    random: Option<u32>,
    /// Add that board, with its answer, to this folder
    #[arg(long, value_name = "DIR", help_heading = RANDOM, requires = "random", conflicts_with_all = FOR_FILES)]
    save: Option<PathBuf>,
    #[command(flatten)]
    class: ClassFlags,
    #[command(flatten, next_help_heading = RANDOM)]
    boards: Boards,
    #[command(flatten)]
    solving: Solving,
}

impl JudgeArgs {
    fn order(&self) -> Order {
        if self.any_order { Order::Any } else { Order::AsListed }
    }
}

pub fn judge(args: &JudgeArgs, console: &Console) -> CommandResult {
    let limits = Limits::new(args.time_limit, args.cpu_limit, args.memory_limit.map(|bytes| bytes as u64))?;
    let stack = limits.enlarge_stack();
    let counter = Counter::new(&args.solving, console);
    let program = Program { command: args.command.clone(), limits, cancel: signals::catch() };
    match args.random {
        Some(count) => {
            let flags = args.solving.reading.reader()?.flags;
            random::judge_random(
                &program,
                count as usize,
                &args.boards,
                flags,
                args.order(),
                args.save.as_deref(),
                &counter,
            )
        }
        None => judge_files(args, &program, stack.err(), &counter),
    }
}

fn judge_files(
    args: &JudgeArgs,
    program: &Program,
    small_stack: Option<String>,
    counter: &Counter<'_>,
) -> CommandResult {
    let Counter { solver, console, .. } = counter;
    let class = args.class.class(&args.command, console)?;
    let mut loaded = args.selection.load(&args.solving.reading, solver, console)?;
    limit_long_ids(&loaded.entries)?;
    // A program is not told of `stop-at`, so it gives the whole count, or the one solution of `any`.
    for spec in loaded.entries.iter_mut().filter_map(|entry| entry.content.as_mut().ok()) {
        spec.stop_at = spec.any.then_some(1);
    }
    let reports = [&args.output, &args.junit, &args.class.gradebook];
    let reports: Vec<&Path> = reports.into_iter().flatten().map(PathBuf::as_path).collect();
    let is_in_command = |report: &&&Path| {
        report.is_file() && args.command.iter().any(|word| is_same_file(word.as_ref(), report))
    };
    if let Some(report) = reports.iter().find(is_in_command).filter(|report| !disk::is_stream(report)) {
        return Err(format!("cannot write {}: the program's command names it", report.display()).into());
    }
    class.iter().try_for_each(|class| class.try_outputs(&reports, &args.selection.paths, &loaded.entries))?;
    destination::try_all(&reports, loaded.entries.iter())?;
    // All answers come first, so that counting takes no time from the program.
    let Counts { mut outcomes, saved } = counter.count(loaded.entries, None)?;
    outcomes.iter_mut().for_each(|outcome| args.order().allow_in(outcome));
    let tests = Test::all(&outcomes, args.order());
    let marks = solver.in_parallel(|| match &class {
        Some(class) => class.judge(program, &tests, console),
        None => {
            let judgements = tests.par_iter().with_max_len(1).map(|test| test.judge(program));
            Ok(vec![Marks { program: String::new(), judgements: judgements.collect::<Result<_, _>>()? }])
        }
    })??;
    if solver.is_cancelled() {
        return Err(RunError::Cancelled.into());
    }

    // If an answer file agrees with the count, the puzzle was read as its author meant, so it needs no note.
    let unconfirmed = outcomes.iter().filter(|outcome| outcome.status != Status::Pass);
    summary::doubts(unconfirmed.map(|outcome| &outcome.entry), console);
    match class {
        Some(_) => listing::of_class(&marks, console),
        None => listing::of_program(&marks[0].judgements, console),
    }
    let verdicts = marks.iter().flat_map(|marks| &marks.judgements).map(|judgement| judgement.verdict);
    if let Some(why) =
        small_stack.filter(|_| verdicts.clone().any(|verdict| verdict == Verdict::RuntimeError))
    {
        console.say(&format!("note: deep recursion may run out of stack, as {why}"));
    }
    summary::skipped_files(&loaded.skipped, console);
    let title = args.selection.title();
    let shows_processor_time = args.cpu_limit.is_some() || args.memory_limit.is_some();
    let formats: [(&Option<PathBuf>, Fill<'_>); _] = [
        (&args.output, Box::new(|out| verdicts::write_csv(&marks, shows_processor_time, out))),
        (&args.junit, Box::new(|out| verdicts::write_junit(&title, &marks, out))),
        (&args.class.gradebook, Box::new(|out| gradebook::write(&marks, out))),
    ];
    let written = destination::write_all(&destination::wanted(formats), || false, console);
    let feedback = class.map_or(Ok(()), |class| class.write_feedback(&marks, console));
    written.and(feedback).and(saved)?;
    Ok(match verdicts.min() {
        Some(Verdict::Error) => Exit::Unusable,
        Some(Verdict::Accepted) | None => Exit::Success,
        Some(_) => Exit::Mismatch,
    })
}
