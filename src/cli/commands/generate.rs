//! `queenset generate`.

use crate::author::data_set::{DataSet, Request};
use crate::author::kind::Promise;
use crate::author::set_folder::{ANSWER_ENDINGS, Naming, NewPuzzle, SetFolder};
use crate::author::text::{self, Format};
use crate::cli::counter::Counter;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::boards::{self, Boards};
use crate::cli::flags::{HideFlags, Threads};
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{parse_stars, parse_variant};
use crate::levels::Difficulty;
use crate::puzzle::{Digest, Puzzle, Variant};
use crate::solver::Interruption;
use crate::words::counted;
use clap::Args;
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
    let mut kind = args.boards.kind(args.variant, args.k.map(u64::from), args.stars)?;
    match args.difficulty {
        Some(_) if kind.variant != Variant::RegionQueens => {
            return Err(
                format!("--difficulty is for --variant region-queens; {} has none", kind.variant).into()
            );
        }
        Some(Difficulty::Guess) => {
            return Err("no rules solve a `guess` level, so none can be made; the hardest is `expert`".into());
        }
        Some(_) => (kind.promise, kind.difficulty) = (Promise::Unique, args.difficulty),
        None => {}
    }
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
    let mut request = args.boards.request(kind, sizes, format)?;
    let count = args.count.map_or(sizes.len(), |count| count as usize);
    let has_range = sizes.is_range || request.blocked.is_some_and(|amount| amount.is_range);
    let allows_duplicates = !has_range && format != Format::Size && kind.difficulty.is_none();
    request.is_for_judging = !allows_duplicates;
    if !allows_duplicates && count > request.most_puzzles() {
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
    request.first_number = allows_duplicates.then_some(naming.first_number);

    let set = request.draw(count, taken.clone(), solver).map_err(|why| match why {
        Interruption::Cancelled => "stopped by a signal; nothing was written",
        Interruption::LimitReached => "nothing was written, as a board of this size takes too long to solve",
    })?;
    // Without `--count`, a set may lack the sizes that give nothing.
    if set.puzzles.len() < args.count.unwrap_or(1) as usize {
        return Err(
            format!("cannot make such a set, so nothing was written: {}", shortfall(&set, &request)).into()
        );
    }
    warn_of_flaws(&set, taken, console);
    let puzzles = set.puzzles;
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

/// Why a set has too few puzzles, and what might help.
fn shortfall(set: &DataSet, request: &Request) -> String {
    let advice = match request.kind.variant.has_regions() {
        true if request.kind.min_region > 2 => "lower --min-region",
        true => "raise -n, or lower --count",
        false if request.kind.promise == Promise::Unique => "block more cells, or leave out --blocked",
        false => "widen -n or --blocked, or lower --count",
    };
    match (set.puzzles.len(), &set.obstacle) {
        (0, Some(obstacle)) => obstacle.clone(),
        (0, None) => format!("no new puzzle could be found; {advice}"),
        (found, _) => format!("only {} could be found; {advice}", counted(found, "puzzle")),
    }
}

/// Warns of duplicates, of sizes without a puzzle, and of many puzzles that cannot have a solution.
fn warn_of_flaws(set: &DataSet, mut seen: HashSet<Digest>, console: &Console) {
    let duplicates = set.puzzles.iter().filter(|puzzle| !seen.insert(Digest::of(puzzle))).count();
    if duplicates > 0 {
        console.warn(&format!(
            "{} among the {} puzzles; with a range, such as -n 4..8 or --blocked 0..30%, there are none",
            counted(duplicates, "duplicate"),
            set.puzzles.len()
        ));
    }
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
