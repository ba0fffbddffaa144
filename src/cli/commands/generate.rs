//! `queenset generate`.

use crate::author::data_set::{DataSet, Request};
use crate::author::generate::{Generator, Promise};
use crate::author::graded;
use crate::author::set_folder::{ANSWER_ENDINGS, Naming, NewPuzzle, SetFolder};
use crate::author::text::{self, Format};
use crate::cli::counter::Counter;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::boards::{self, Boards};
use crate::cli::flags::{HideFlags, Threads};
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{parse_stars, parse_variant};
use crate::levels::Difficulty;
use crate::puzzle::{Digest, Puzzle, Variant};
use crate::solver::Solver;
use crate::words::counted;
use clap::Args;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::PathBuf;

/// A note names no more sizes than this.
const MOST_SIZES_NAMED: usize = 10;

/// Write seeded random puzzle files, or a whole data set with its answers
#[derive(Args)]
#[command(after_help = "Examples:
  queenset generate -n 8 --blocked 20% --count 100 --seed 1 -o set
  queenset generate -n 9 --variant region-queens --difficulty medium --count 30 -o levels
  queenset generate -n 10 --variant star-battle --stars 2 --unique --count 5 -o stars
  queenset generate --variant 2n-queens -n 4..8 --blocked 0..30% --count 20 --answers out -o data")]
#[command(hide_flags(&["verbose"]))]
#[command(mut_arg("n", |n| n.required(true)))]
pub struct GenerateArgs {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The rules; by default n-queens, k-queens with -k, or star-battle with --stars
    #[arg(long, value_parser = parse_variant)]
    variant: Option<Variant>,
    /// The number of queens, for k-queens
    #[arg(short, long)]
    k: Option<u8>,
    /// The stars in each row, column and region, for star-battle
    #[arg(long, value_name = "N", value_parser = parse_stars)]
    stars: Option<u64>,
    #[command(flatten)]
    boards: Boards,
    /// Make region levels of exactly this grade: easy, medium, hard or expert
    #[arg(long, value_name = "GRADE", conflicts_with = "blocked")]
    difficulty: Option<Difficulty>,
    /// How many puzzles to write; by default one of each size
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    /// The kind of file; by default toml, or with --answers what the variant's judges take
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write each puzzle's answer beside it, in a file with this ending
    #[arg(long, value_name = "ENDING", value_parser = ANSWER_ENDINGS)]
    answers: Option<String>,
    /// Number on from the files that are already there
    #[arg(long, conflicts_with = "overwrite")]
    append: bool,
    /// Replace files that are already there, and remove their answers
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn generate(args: &GenerateArgs, console: &Console) -> CommandResult {
    let sizes = args.boards.n.ok_or("-n is missing")?;
    let kind = args.boards.kind(args.variant, args.k.map(u64::from), args.stars)?;
    let format = match (args.format, &args.answers) {
        (Some(Format::Toml), Some(_)) => {
            return Err(
                "TOML has no answer files; `queenset bless` writes its expected values into it".into()
            );
        }
        (Some(format), _) => format,
        (None, None) => Format::Toml,
        (None, Some(_)) => args.boards.data_set_format(kind),
    };
    let request = args.boards.request(kind, sizes, format)?;
    let count = args.count.map_or(sizes.len(), |count| count as usize);
    args.difficulty.map_or(Ok(()), |difficulty| graded::check(&request, difficulty))?;
    let is_data_set =
        sizes.is_range || request.blocked.is_some_and(|amount| amount.is_range) || format == Format::Size;
    if is_data_set && count > request.most_puzzles() {
        let most = counted(request.most_puzzles(), "puzzle");
        return Err(format!(
            "these flags allow only {most} with no duplicates; widen -n or --blocked, or lower --count"
        )
        .into());
    }

    let counter =
        Counter { solver: args.threads.solver().with_cancel(signals::catch()), state: None, console };
    let solver = &counter.solver;
    let folder = SetFolder::open(&args.output, solver, |waiting| console.say(waiting))?;
    let naming = Naming {
        first_number: if args.append { folder.next_number() } else { 1 },
        format,
        answer_ending: args.answers.as_deref(),
        overwrite: args.overwrite,
    };
    folder.check_room(naming, count)?;
    let taken = if args.append { folder.digests()? } else { HashSet::new() };

    let puzzles = if let Some(difficulty) = args.difficulty {
        graded::draw(&request, difficulty, count, &taken, solver).map_err(|why| cannot_make(&why, solver))?
    } else if is_data_set {
        let set = request.draw(count, taken, solver).and_then(|set| checked(set, args.count));
        let set = set.map_err(|why| cannot_make(&why, solver))?;
        mention_gaps(&set, console);
        set.puzzles
    } else {
        let puzzles = numbered(&request, naming.first_number, count, solver)
            .map_err(|why| cannot_make(&why, solver))?;
        warn_of_repeats(&puzzles, taken, console);
        puzzles
    };
    let set: Vec<NewPuzzle> = if args.answers.is_some() {
        let answered =
            boards::answered(puzzles, format, None, &counter)?.into_iter().collect::<Result<_, _>>();
        answered.map_err(|why| {
            format!(
                "{why}. Nothing was written; leave out --answers, and give such flags to `queenset bless`"
            )
        })?
    } else {
        let expected = match (format, args.difficulty) {
            (Format::Toml, Some(difficulty)) => &format!("expected = 1\ndifficulty = \"{difficulty}\"\n"),
            (Format::Toml, None) if kind.promise == Promise::Unique => "expected = 1\n",
            _ => "",
        };
        let unanswered = |puzzle: Puzzle| {
            Ok(NewPuzzle { text: text::write(&puzzle, format)? + expected, puzzle, answer: None })
        };
        solver.map(puzzles, unanswered).into_iter().collect::<Result<_, String>>()?
    };

    let written = signals::unhurried(|| folder.write(&set, naming))?;
    let answers = if args.answers.is_some() { " with answers" } else { "" };
    let from = if naming.first_number > 1 {
        format!(", from number {}", naming.first_number)
    } else {
        String::new()
    };
    console.say(&format!(
        "wrote {}{answers} to {}{from}",
        counted(set.len(), "puzzle"),
        args.output.display()
    ));
    boards::mention(&written, console);
    Ok(Exit::Success)
}

fn cannot_make(why: &str, solver: &Solver) -> Abort {
    if solver.is_cancelled() {
        return "stopped by a signal; nothing was written".into();
    }
    format!("cannot make such a puzzle, so nothing was written: {why}").into()
}

/// With no range, a file's puzzle follows from the seed and its number alone.
fn numbered(request: &Request, first: u64, count: usize, solver: &Solver) -> Result<Vec<Puzzle>, String> {
    let side = *request.sizes.start() as usize;
    let blocked_cells =
        request.blocked.map(|amount| amount.cells(side * side)).transpose()?.map(|cells| *cells.start());
    let generator = Generator::new(request.kind, side, solver)?;
    let make = |number: u64| generator.numbered(request.seed, number, blocked_cells);
    solver.in_parallel(|| (first..first + count as u64).into_par_iter().map(make).collect())?
}

fn warn_of_repeats(puzzles: &[Puzzle], mut seen: HashSet<Digest>, console: &Console) {
    let repeats = puzzles.iter().filter(|puzzle| !seen.insert(Digest::of(puzzle))).count();
    if repeats > 0 {
        console.warn(&format!(
            "{} among the {} puzzles; with a range, such as -n 4..8 or --blocked 0..30%, there are none",
            counted(repeats, "duplicate"),
            puzzles.len()
        ));
    }
}

/// Without `--count`, a set may lack the sizes that give nothing.
fn checked(set: DataSet, count: Option<u32>) -> Result<DataSet, String> {
    let advice = "widen -n or --blocked";
    match set.puzzles.len() {
        0 => Err(format!("no new one was found; {advice}")),
        found if count.is_some_and(|count| found < count as usize) => Err(format!(
            "only {} could be found with no duplicates and few zero answers; {advice}, or lower --count",
            counted(found, "puzzle")
        )),
        _ => Ok(set),
    }
}

fn mention_gaps(set: &DataSet, console: &Console) {
    if !set.left_out.is_empty() {
        let named: Vec<String> = set.left_out.iter().take(MOST_SIZES_NAMED).map(u64::to_string).collect();
        let more = if set.left_out.len() > named.len() { ", …" } else { "" };
        console.warn(&format!("no new puzzle of this kind was found for n = {}{more}", named.join(", ")));
    }
    if 2 * set.unsolvable >= set.puzzles.len() {
        console.warn(&format!(
            "{} of the {} answers are 0, as no such board of their size has a solution; --solvable leaves them out",
            set.unsolvable,
            set.puzzles.len()
        ));
    }
}
