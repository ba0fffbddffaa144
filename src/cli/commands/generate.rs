//! `queenset generate`.

use crate::author::data_set::{DataSet, Request};
use crate::author::kind::Promise;
use crate::author::set_folder::{ANSWER_ENDINGS, Naming, NewPuzzle, SetFolder};
use crate::author::text::{self, Format};
use crate::cli::commands::boards::{self, Answered, Boards};
use crate::cli::counter::Counter;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::Threads;
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{Settings, parse_stars, parse_variant};
use crate::levels::Difficulty;
use crate::puzzle::{Count, Digest, Puzzle, Variant};
use crate::words::counted;
use clap::Args;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// A note names no more sizes than this.
const MOST_SIZES_NAMED: usize = 10;

/// Write seeded random puzzles, levels or a data set
#[derive(Args)]
#[command(after_help = "Examples:
  queenset generate -n 8 --blocked 20% --count 100 --seed 1 -o set
  queenset generate -n 9 --difficulty easy..hard --count 30 -o levels
  queenset generate -n 10 --stars 2 --count 5 -o stars
  queenset generate --variant 2n-queens -n 4..8 --blocked 0..30% --count 20 --answers out -o data")]
#[command(mut_arg("n", |n| n.required(true)))]
pub struct GenerateArgs {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The rules; by default n-queens, k-queens with -k, star-battle with --stars, or region-queens with --difficulty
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
    /// Make region levels of this grade: easy, medium, hard or expert; or of a range such as easy..hard
    #[arg(long, value_name = "GRADE", value_parser = parse_grades, conflicts_with_all = ["blocked", "fixed"])]
    difficulty: Option<RangeInclusive<Difficulty>>,
    /// How many puzzles to write; by default one of each size and grade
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

fn parse_grades(text: &str) -> Result<RangeInclusive<Difficulty>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse()?, last.trim_start_matches('=').parse()?) {
        (first, last) if first > last => Err("the range runs backwards".into()),
        (_, Difficulty::Guess) => {
            Err("no rules solve a `guess` level, so none can be made; the hardest is `expert`".into())
        }
        (first, last) => Ok(first..=last),
    }
}

pub fn generate(args: &GenerateArgs, console: &Console) -> CommandResult {
    let sizes = args.boards.n.ok_or("-n is missing")?;
    let variant = args.variant.or(args
        .difficulty
        .as_ref()
        .filter(|_| args.stars.is_none())
        .map(|_| Variant::RegionQueens));
    let mut kind = args.boards.kind(variant, args.k.map(u64::from), args.stars)?;
    if args.difficulty.is_some() && kind.variant != Variant::RegionQueens {
        return Err(format!("--difficulty is for --variant region-queens; {} has none", kind.variant).into());
    }
    // Players want one solution. Programs under test are better served by levels whose counts differ.
    if args.difficulty.is_some()
        || kind.variant.has_regions() && !args.boards.solvable && args.answers.is_none()
    {
        kind.promise = Promise::Unique;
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
    if let Some(grades) = &args.difficulty {
        request.grades =
            Difficulty::ALL.into_iter().filter(|grade| grades.contains(grade)).map(Some).collect();
    }
    let count = args.count.map_or(sizes.len() * request.grades.len(), |count| count as usize);
    let has_range =
        sizes.is_range || request.blocked.iter().chain(&request.fixed).any(|amount| amount.is_range);
    let allows_duplicates = !has_range && format != Format::Size && args.difficulty.is_none();
    request.is_for_judging = args.answers.is_some();
    if !allows_duplicates && count > request.most_puzzles() {
        let most = counted(request.most_puzzles(), "puzzle");
        return Err(format!(
            "these flags allow only {most} with no duplicates; widen -n or --blocked, or lower --count"
        )
        .into());
    }

    let counter = Counter { solver: args.threads.solver(), state: None, console };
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

    let set = boards::draw(&request, count, &taken, &counter)?;
    // Without `--count`, a set may lack the sizes that give nothing.
    if set.puzzles.len() < args.count.unwrap_or(1) as usize {
        return Err(
            format!("cannot make such a set, so nothing was written: {}", shortfall(&set, &request)).into()
        );
    }
    warn_of_flaws(&set, taken, console);
    let DataSet { puzzles, grades, .. } = set;
    let set: Vec<NewPuzzle> = if args.answers.is_some() {
        let advice = "Nothing was written; leave out --answers, and give such flags to `queenset bless`";
        let new = |answered: Answered| answered.map(|(new, _)| new).map_err(|why| format!("{why}. {advice}"));
        boards::answered(puzzles, format, Settings::default(), &counter)?
            .into_iter()
            .map(new)
            .collect::<Result<_, _>>()?
    } else {
        let unanswered = |(puzzle, grade): (Puzzle, Option<Difficulty>)| {
            let mut text = text::write(&puzzle, format)?;
            if format == Format::Toml && kind.promise == Promise::Unique {
                text += "expected = 1\n";
                text.extend(grade.map(|grade| format!("difficulty = \"{grade}\"\n")));
            }
            Ok(NewPuzzle { text, puzzle, answer: None })
        };
        solver
            .map(puzzles.into_iter().zip(grades).collect(), unanswered)
            .into_iter()
            .collect::<Result<_, String>>()?
    };

    let written = signals::unhurried(|| folder.write(&set, naming))?;
    let answers = if args.answers.is_some() { " with answers" } else { "" };
    let from = if naming.first_number > 1 {
        format!(", from number {}", naming.first_number)
    } else {
        String::new()
    };
    console.say(&format!(
        "wrote {}{answers} to {}{from} (seed {})",
        counted(set.len(), "puzzle"),
        args.output.display(),
        request.seed
    ));
    if request.is_for_judging
        && kind.promise == Promise::Nothing
        && request.blocked.or(request.fixed).is_some()
    {
        console
            .say("note: this is no fair sample, as --answers keeps the answer 0 to a quarter of the puzzles");
    }
    warn_of_long_answers(&set, naming.first_number, console);
    boards::mention(&written, console);
    Ok(Exit::Success)
}

/// A program that holds its count in the usual widest integer would fail on these.
fn warn_of_long_answers(set: &[NewPuzzle], first_number: u64, console: &Console) {
    let is_long = |(_, new): &(u64, &NewPuzzle)| {
        let count = new.answer.as_deref().and_then(|answer| answer.lines().last()?.parse::<Count>().ok());
        count.is_some_and(|count| count > Count::from(i64::MAX as u128))
    };
    let long: Vec<(u64, &NewPuzzle)> = (first_number..).zip(set).filter(is_long).collect();
    if let Some((first, _)) = long.first() {
        console.warn(&format!(
            "{} will not fit a signed integer of 64 bits; the first is that of puzzle {first}",
            counted(long.len(), "answer")
        ));
    }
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
