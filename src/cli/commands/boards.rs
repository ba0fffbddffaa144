//! The flags that say which random boards are drawn, for `generate` and `judge --random`.

use crate::author::amount::Amount;
use crate::author::answer;
use crate::author::data_set::{DataSet, Request};
use crate::author::kind::{Promise, PuzzleKind};
use crate::author::set_folder::{NewPuzzle, Written};
use crate::author::text::Format;
use crate::batch::Outcome;
use crate::board::MAX_SIDE;
use crate::cli::counter::{Counter, Counts};
use crate::cli::exit::Abort;
use crate::cli::terminal::Console;
use crate::input::{Settings, Sizes};
use crate::puzzle::{Digest, Goal, Puzzle, Variant};
use crate::solver::NoCount;
use crate::words::{STOPPED, counted};
use clap::Args;
use std::collections::HashSet;

/// No more warnings about a folder than this are spelt out.
const MOST_WARNINGS: usize = 5;

#[derive(Args)]
pub struct Boards {
    /// The side of the boards, or a range such as 4..8
    #[arg(short, long, value_parser = Sizes::parse)]
    pub n: Option<Sizes>,
    /// Blocked cells: a share such as 20%, a number of cells, or a range such as 0..30%
    #[arg(long, value_name = "AMOUNT")]
    pub blocked: Option<Amount>,
    /// Fixed queens that do not attack each other: a number, or a range such as 0..5
    #[arg(long, value_name = "AMOUNT")]
    fixed: Option<Amount>,
    /// The same seed gives the same puzzles, within one release
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Every puzzle has a solution; a level may then have several
    #[arg(long)]
    pub solvable: bool,
    /// Every puzzle has exactly one solution
    #[arg(long)]
    unique: bool,
    /// The fewest cells in a region, for region-queens and star-battle
    #[arg(long, value_name = "CELLS", value_parser = clap::value_parser!(u8).range(1..=64))]
    min_region: Option<u8>,
}

impl Boards {
    pub fn kind(
        &self,
        variant: Option<Variant>,
        k: Option<u64>,
        stars: Option<u64>,
    ) -> Result<PuzzleKind, String> {
        let variant = match (variant, stars) {
            (None | Some(Variant::StarBattle), Some(1)) => Variant::RegionQueens,
            (Some(variant), _) => variant,
            (None, Some(_)) => Variant::StarBattle,
            (None, None) if k.is_some() => Variant::KQueens,
            (None, None) => Variant::NQueens,
        };
        if self.min_region.is_some() && !variant.has_regions() {
            return Err(format!("--min-region is for region-queens; {variant} has no regions"));
        }
        if self.unique && variant.goal() == Goal::TwoColours {
            return Err(format!("{variant} never has just one solution, since the colours can be swapped"));
        }
        let promise = match (self.unique, self.solvable || variant.has_regions()) {
            (true, _) => Promise::Unique,
            (false, true) => Promise::Solvable,
            (false, false) => Promise::Nothing,
        };
        let min_region = self.min_region.unwrap_or(1).into();
        Ok(PuzzleKind { variant, k, stars, promise, min_region, difficulty: None })
    }

    fn is_open(&self) -> bool {
        self.blocked.is_none() && self.fixed.is_none() && !self.unique
    }

    /// What a program for these boards would be given.
    pub fn data_set_format(&self, kind: PuzzleKind) -> Format {
        Format::of_judges(kind.variant, self.is_open())
    }

    /// The request for a set to judge programs on. It refuses what cannot be made or written, before any work.
    pub fn request(&self, kind: PuzzleKind, sizes: Sizes, format: Format) -> Result<Request, String> {
        let is_level = kind.variant.has_regions();
        if format == Format::Size && (!self.is_open() || is_level) {
            return Err(
                "--format size is for open boards, so not for --blocked, --fixed, --unique or region-queens"
                    .into(),
            );
        }
        if format != Format::Size && sizes.last > MAX_SIDE as u64 {
            return Err(format!("n = {} is too large for a grid: the limit is 64", sizes.last));
        }
        (sizes.first..=sizes.last)
            .try_for_each(|n| kind.open_board(n).map(drop))
            .map_err(|error| error.to_string())?;
        let stars = kind.stars.unwrap_or(1);
        if is_level && kind.promise == Promise::Unique && sizes.last > largest_unique_level(stars) {
            return Err(format!(
                "unique levels with {} can be made only up to n = {}; --solvable makes levels that may have several solutions",
                counted(stars as usize, "star"),
                largest_unique_level(stars)
            ));
        }
        if let Some(blocked) = self.blocked {
            let [fewest_cells, most_cells] = [sizes.first, sizes.last].map(|n| n.pow(2) as usize);
            if blocked.cells(fewest_cells).is_empty() {
                return Err(format!(
                    "--blocked takes a share from 0% to 100%, or up to {fewest_cells} cells"
                ));
            }
            if is_level && format == Format::Grid && *blocked.cells(most_cells).end() > 0 {
                return Err("a region level with blocked cells can be written only as TOML".into());
            }
        }
        let queens = kind.open_board(sizes.first).map_or(0, |open| open.k.min(open.n * stars));
        if self.fixed.is_some_and(|fixed| fixed.cells(queens as usize).is_empty()) {
            return Err(format!("--fixed takes up to {queens} queens for n = {}", sizes.first));
        } else if self.fixed.is_some() && kind.variant.goal() == Goal::TwoColours {
            return Err(format!("{} cannot have fixed queens, as they would have no colour", kind.variant));
        }
        let (sizes, &Self { blocked, fixed, seed, .. }) = (sizes.first..=sizes.last, self);
        Ok(Request {
            kind,
            grades: vec![None],
            sizes,
            blocked,
            fixed,
            seed,
            first_number: None,
            is_for_judging: true,
        })
    }
}

/// A wider unique level can take minutes to make. Several stars need a side of four times their number, and each
/// further row allows many more solutions that have to be ruled out.
fn largest_unique_level(stars: u64) -> u64 {
    match stars {
        1 => 26,
        2 => 14,
        3 => 15,
        4 => 18,
        _ => (4 * stars + 1).min(33),
    }
}

/// Draws a set, in which no puzzle has a digest that is `taken`.
pub fn draw(
    request: &Request,
    count: usize,
    taken: &HashSet<Digest>,
    counter: &Counter<'_>,
) -> Result<DataSet, Abort> {
    match counter.console.showing_progress(&counter.solver, |solver| request.draw(count, taken, solver)) {
        Ok(set) => Ok(set),
        Err(NoCount::Cancelled) => Err(STOPPED.into()),
        Err(_) => Err("nothing was written, as a board of this size takes too long to solve".into()),
    }
}

/// A puzzle with its text and answer, or the reason why it has no answer.
pub type Answered = Result<(NewPuzzle, Outcome), String>;

/// `flags` may ask for listed solutions, or for any one.
pub fn answered(
    puzzles: Vec<Puzzle>,
    format: Format,
    flags: Settings,
    counter: &Counter<'_>,
) -> Result<Vec<Answered>, Abort> {
    let read = puzzles.iter().map(|puzzle| answer::read_back(puzzle, format, flags));
    let (texts, entries): (Vec<String>, Vec<_>) = read.collect::<Result<_, _>>()?;
    let counter = Counter { solver: counter.solver.clone().with_long_solutions(), ..*counter };
    let Counts { outcomes, saved, .. } = counter.count(entries)?;
    saved?;
    if counter.solver.is_cancelled() {
        return Err(STOPPED.into());
    }
    let new = |((puzzle, text), outcome): ((Puzzle, String), Outcome)| match answer::text(
        std::slice::from_ref(&outcome),
    ) {
        Ok(answer) => Ok((NewPuzzle { puzzle, text, answer: Some(answer) }, outcome)),
        Err(why) => Err(format!("a board with n = {} has no answer: {why}", puzzle.n)),
    };
    Ok(puzzles.into_iter().zip(texts).zip(outcomes).map(new).collect())
}

/// Says what else happened to the folder of a set.
pub fn mention(written: &Written, console: &Console) {
    let Written { settings, removed_answers, warnings } = written;
    if let Some(path) = settings {
        console.say(&format!("wrote {}, which says how to read these files", path.display()));
    }
    if let [first, ..] = &removed_answers[..] {
        let files = counted(removed_answers.len(), "answer file");
        console.say(&format!("removed {files} of the replaced puzzles, such as {}", first.display()));
    }
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| console.warn(warning));
    if warnings.len() > MOST_WARNINGS {
        console.warn(&format!("and {} more", warnings.len() - MOST_WARNINGS));
    }
}
