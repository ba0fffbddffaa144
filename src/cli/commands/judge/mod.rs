//! `queenset judge`: runs one program, or a whole class, on test files or on random boards.

mod class;
mod listing;
mod random;

use crate::author::set_folder;
use crate::batch::Status;
use crate::cli::commands::boards::Boards;
use crate::cli::counter::{Counter, Counts};
use crate::cli::destination;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::{Reading, Saving, Selection, limit_long_ids, parse_memory};
use crate::cli::protection::{Kind, Output};
use crate::cli::signals;
use crate::cli::terminal::{Console, summary};
use crate::disk::{self, is_same_file};
use crate::input::{Entry, parse_timeout};
use crate::judge::{Contestant, Limits, Marks, Order, Program, RunError, Test, Verdict};
use crate::report::{gradebook, verdicts};
use clap::Args;
use class::{Class, ClassFlags};
use random::Trial;
use rayon::prelude::*;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

const RANDOM: &str = "Random boards (by default -n 4..8 and, for grids, --blocked 0..30%)";
/// The arguments that do not go with random boards.
const FOR_FILES: [&str; 4] = ["paths", "filter", "output", "junit"];

/// Judge a program on each puzzle. This is not a sandbox
#[derive(Args)]
#[command(after_help = "Examples:
  queenset judge data --time-limit 1s -o verdicts.csv -- ./a.out
  queenset judge data --each class --gradebook grades.csv --feedback notes
  queenset judge data --each class --build 'make -C {}' -- {}/main
  queenset judge --random 200 --variant 2n-queens --save data -- python3 queens.py

Exit codes: 0 all are accepted, 1 some are not, 2 the program cannot start or a puzzle is bad")]
#[command(mut_arg("stop_at", |flag| flag.hide(true).value_parser(|_: &str| Err::<u64, _>("a judge needs whole counts"))))]
#[command(mut_arg("approx", |flag| flag.hide(true).value_parser(|_: &str| Err::<f64, _>("a judge needs exact counts"))))]
#[command(mut_arg("any", |any| any.help("Accept any valid placement, and `no solution` only where there is none")))]
#[command(mut_group("Boards", |boards| boards.requires("random").conflicts_with_all(FOR_FILES)))]
pub struct JudgeArgs {
    #[command(flatten)]
    selection: Selection,
    /// The program and its arguments. No shell is involved
    #[arg(last = true, required_unless_present = "each", value_name = "COMMAND")]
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
    /// Let an output replace a file that holds something else, unless it is a puzzle
    #[arg(long)]
    overwrite: bool,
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
    reading: Reading,
    #[command(flatten)]
    solving: Saving,
}

impl JudgeArgs {
    fn outputs(&self) -> Vec<Output<'_>> {
        let flags = [
            (&self.output, Kind::Verdicts),
            (&self.junit, Kind::Junit),
            (&self.class.gradebook, Kind::Gradebook),
        ];
        destination::wanted(self.overwrite, &flags)
    }

    fn order(&self) -> Order {
        if self.any_order { Order::Any } else { Order::AsListed }
    }
}

/// What judging on files and judging on random boards both need.
struct Judging<'a> {
    args: &'a JudgeArgs,
    program: Program,
    class: Option<Class<'a>>,
    counter: Counter<'a>,
    /// Why programs get a smaller stack than they should, if they do.
    small_stack: Option<String>,
}

pub fn judge(args: &JudgeArgs, console: &Console) -> CommandResult {
    let limits = Limits::new(args.time_limit, args.cpu_limit, args.memory_limit.map(|bytes| bytes as u64))?;
    // Our allocator has switched huge pages off, and the programs would inherit that.
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_thp_disable(false);
    let judging = Judging {
        args,
        program: Program::new(args.command.clone(), limits, signals::catch()),
        class: args.class.class(&args.command, args.overwrite, console)?,
        counter: Counter::new(&args.solving, console),
        small_stack: limits.enlarge_stack().err(),
    };
    match args.random {
        Some(count) => judging.on_random_boards(count as usize),
        None => judging.on_files(),
    }
}

impl Judging<'_> {
    fn on_files(&self) -> CommandResult {
        let Self { args, counter: Counter { solver, console, .. }, .. } = self;
        let mut loaded = args.selection.load(&args.reading, solver, console)?;
        limit_long_ids(&loaded.entries)?;
        // A program is not told of `stop-at` or `approx`, so it gives the whole count, or the one solution of `any`.
        for spec in loaded.entries.iter_mut().filter_map(|entry| entry.content.as_mut().ok()) {
            (spec.stop_at, spec.approx) = (spec.any.then_some(1), None);
        }
        self.try_outputs(&args.selection.paths, &loaded.entries)?;
        // All builds and answers come first, so that they take no time from the programs.
        let contestants = self.contestants()?;
        let Counts { mut outcomes, saved, .. } = self.counter.count(loaded.entries)?;
        outcomes.iter_mut().for_each(|outcome| args.order().allow_in(outcome));
        let tests = Test::all(&outcomes, args.order());
        let marks = solver.in_parallel(|| {
            let bar = console.progress_bar((contestants.len() * tests.len()) as u64);
            let take = |contestant: &Contestant| contestant.take(&tests, || bar.inc(1));
            contestants.par_iter().with_max_len(1).map(take).collect::<Result<Vec<Marks>, RunError>>()
        })??;

        // If an answer file agrees with the count, the puzzle was read as its author meant, so it needs no note.
        let unconfirmed = outcomes.iter().filter(|outcome| outcome.status != Status::Pass);
        summary::doubts(unconfirmed.map(|outcome| &outcome.entry), console);
        summary::skipped_files(&loaded.skipped, console);
        if self.class.is_none() {
            listing::of_program(&marks[0].judgements, console);
        }
        self.conclude(&marks).and_then(|exit: Exit| saved.map(|()| exit))
    }

    fn on_random_boards(&self, count: usize) -> CommandResult {
        let Self { args, counter, .. } = self;
        // Refuse a bad folder now. It is not locked until there is a board to save.
        args.save.as_deref().map(set_folder::files_in).transpose()?;
        self.try_outputs(args.save.as_slice(), &[])?;
        let trial = Trial::new(count, &args.boards, args.reading.reader()?.flags, args.order(), counter)?;
        // A gradebook that goes to standard output must be alone there.
        let draws = !args.class.gradebook.as_deref().is_some_and(destination::is_stream);
        let judge = |contestant: &Contestant| trial.judge(contestant, draws, args.save.as_deref());
        self.conclude(&self.contestants()?.iter().map(judge).collect::<Result<Vec<Marks>, Abort>>()?)
    }

    fn contestants(&self) -> Result<Vec<Contestant>, Abort> {
        let Counter { solver, console, .. } = &self.counter;
        Ok(match &self.class {
            Some(class) => solver.in_parallel(|| class.contestants(&self.program, console))??,
            None => vec![Contestant { name: String::new(), program: Ok(self.program.clone()) }],
        })
    }

    /// Refuses, before the work starts, outputs that would replace a program or a test.
    fn try_outputs(&self, tests: &[PathBuf], entries: &[Entry]) -> Result<(), Abort> {
        let JudgeArgs { save, class, command, .. } = self.args;
        let outputs = self.args.outputs();
        let reports: Vec<&Path> = outputs.iter().map(|output| output.path).collect();
        let words = || command.iter().chain(class.build.iter().flatten());
        let is_in_command =
            |report: &&&Path| report.is_file() && words().any(|word| is_same_file(word.as_ref(), report));
        if let Some(report) = reports.iter().find(is_in_command).filter(|report| !disk::is_stream(report)) {
            return Err(format!("cannot write {}: the program's command names it", report.display()).into());
        }
        let places: Vec<&Path> = reports.iter().copied().chain(save.as_deref()).collect();
        self.class.iter().try_for_each(|class: &Class<'_>| class.try_outputs(&places, tests, entries))?;
        destination::try_all(&outputs, entries.iter())
    }

    /// Lists a class's totals, writes the reports, and chooses the exit code.
    fn conclude(&self, marks: &[Marks]) -> CommandResult {
        let Self { args, counter: Counter { solver, console, .. }, .. } = self;
        if solver.is_cancelled() {
            return Err(RunError::Cancelled.into());
        }
        if self.class.is_some() {
            listing::of_class(marks, console);
        }
        let verdicts = marks.iter().flat_map(|marks| &marks.judgements).map(|judgement| judgement.verdict);
        if let Some(why) = &self.small_stack
            && verdicts.clone().any(|verdict: Verdict| verdict == Verdict::RuntimeError)
        {
            console.say(&format!("note: deep recursion may run out of stack, as {why}"));
        }
        let shows_processor_time = args.cpu_limit.is_some() || args.memory_limit.is_some();
        let fill = |output: &Output<'_>, out: &mut dyn Write| match output.kind {
            Kind::Junit => verdicts::write_junit(&args.selection.title(), marks, out),
            Kind::Gradebook => gradebook::write(marks, out),
            _ => verdicts::write_csv(marks, shows_processor_time, out),
        };
        let written = destination::write_all(&args.outputs(), &fill, || false, console);
        let feedback =
            self.class.as_ref().map_or(Ok(()), |class: &Class<'_>| class.write_feedback(marks, console));
        written.and(feedback)?;
        Ok(match verdicts.min() {
            Some(Verdict::Error) => Exit::Unusable,
            Some(Verdict::Accepted) | None => Exit::Success,
            Some(_) => Exit::Mismatch,
        })
    }
}
