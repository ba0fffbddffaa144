//! A puzzle as a file gave it, and the defaults that complete it.

use super::fault::{Flaw, quoted};
use super::grid::{Grid, Meaning, meaning};
use super::settings::{Settings, parse_number};
use super::{MAX_PUZZLES_IN_FILE, Origin, Spec};
use crate::puzzle::{Count, Part, Puzzle, Solution, Variant};
use crate::words::counted;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

type Span = Option<Range<usize>>;

static ASSUMED_TWO_COLOURS: LazyLock<Arc<str>> =
    LazyLock::new(|| "assumed 2n-queens, as the grid holds 0 or 1; set `variant` to choose".into());

/// One n, or an inclusive range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub first: u64,
    pub last: u64,
    pub is_range: bool,
}

impl Sizes {
    pub fn one(n: u64) -> Self {
        Self { first: n, last: n, is_range: false }
    }

    pub fn parse(text: &str) -> Result<Self, Flaw> {
        let Some((first, last)) = text.split_once("..") else {
            return parse_number("n", text).map(Self::one);
        };
        let (first, last) =
            (parse_number("n", first)?, parse_number("n", last.strip_prefix('=').unwrap_or(last))?);
        match last.checked_sub(first) {
            None => Err(Flaw::new(None, format!("the range {} runs backwards", quoted(text)))),
            Some(more) if more >= MAX_PUZZLES_IN_FILE as u64 => Err(Flaw::new(
                None,
                format!("the range {} is too long: a file may hold 1,000,000 puzzles", quoted(text)),
            )),
            Some(_) => Ok(Self { first, last, is_range: true }),
        }
    }

    pub fn len(self) -> usize {
        (self.last - self.first) as usize + 1
    }
}

/// Where the file gives each part, for messages.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    pub whole: Span,
    pub n: Span,
    pub k: Span,
    pub grid: Span,
    pub blocked: Span,
    pub fixed: Span,
    pub expected: Span,
    pub first: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub own: Settings,
    pub inherited: Settings,
    pub sizes: Option<Sizes>,
    pub grid: Option<Grid>,
    pub blocked: Vec<(u64, u64)>,
    pub fixed: Vec<(u64, u64)>,
    /// One for each size.
    pub expected: Option<Vec<Count>>,
    pub first: Option<Vec<Solution>>,
    pub note: Option<Arc<str>>,
    pub spans: Spans,
}

pub fn too_many_puzzles() -> Flaw {
    Flaw::new(None, "the file holds too many puzzles: the limit is 1,000,000")
}

impl Draft {
    pub fn settings(&self) -> Settings {
        self.own.or(self.inherited)
    }

    /// The sizes of its puzzles, checked against the grid and the expected values.
    pub fn checked_sizes(&self) -> Result<Sizes, Flaw> {
        let of_grid = self.grid.as_ref().map(|grid| Sizes::one(grid.side as u64));
        let Some(sizes) = self.sizes.or(of_grid) else {
            return Err(Flaw::new(self.spans.whole.clone(), "the puzzle has neither `n` nor a grid"));
        };
        if let Some(Sizes { first: side, .. }) =
            of_grid.filter(|grid| (grid.first, grid.last) != (sizes.first, sizes.last))
        {
            let n = if sizes.is_range { "a range".into() } else { sizes.first.to_string() };
            return Err(Flaw::new(self.spans.n.clone(), format!("n is {n}, but the grid is {side}×{side}")));
        }
        if let Some(expected) = self.expected.as_ref().filter(|expected| expected.len() != sizes.len()) {
            return Err(Flaw::new(self.spans.expected.clone(), wrong_number(expected.len(), sizes.len())));
        }
        if self.first.is_some() && sizes.len() > 1 {
            return Err(Flaw::new(self.spans.first.clone(), "`first` cannot go with a range of sizes"));
        }
        Ok(sizes)
    }

    /// The puzzle of the size at `index` in `sizes`.
    pub fn spec(&self, sizes: Sizes, index: usize, position: usize) -> Result<Spec, Flaw> {
        let settings = self.settings();
        let has_digits = self.grid.as_ref().is_some_and(|grid| grid.symbols.contains(['0', '1']));
        let assumed = settings.variant.is_none() && settings.k.is_none() && has_digits;
        let variant = match settings.variant {
            Some(variant) => variant,
            None if settings.k.is_some() => Variant::KQueens,
            None if assumed => Variant::TwoNQueens,
            None => Variant::NQueens,
        };
        let puzzle = self.puzzle(variant, sizes.first + index as u64);
        let puzzle = puzzle.map_err(|flaw| if assumed { flaw.hint(&**ASSUMED_TWO_COLOURS) } else { flaw })?;

        let mut note = self.note.clone();
        let mut add_note = |more: Arc<str>| {
            note = Some(note.take().map_or(more.clone(), |note| format!("{note}; {more}").into()))
        };
        if assumed {
            add_note(ASSUMED_TWO_COLOURS.clone());
        }
        let usual_list = if variant == Variant::Checker { 3 } else { 0 };
        let mut list = settings.list.unwrap_or(usual_list).max(self.checked_first(&puzzle)?);
        if list > 0 && puzzle.side().is_none() {
            if self.own.list.is_some() || self.first.is_some() {
                return Err(Flaw::new(self.spans.n.clone(), "solutions can be listed only up to n = 64"));
            }
            add_note("not listed, as n is over 64".into());
            list = 0;
        }
        let expected = self.expected.as_ref().map(|expected| expected[index].clone());
        Ok(Spec {
            puzzle,
            expected,
            expected_first: self.first.clone(),
            list,
            timeout: settings.timeout,
            note,
            origin: Origin { position, range: sizes.is_range.then(|| sizes.len()) },
        })
    }

    fn puzzle(&self, variant: Variant, n: u64) -> Result<Puzzle, Flaw> {
        let mut builder = Puzzle::builder(variant, n);
        if let Some(k) = if variant == Variant::KQueens { self.settings().k } else { self.own.k } {
            builder = builder.k(k);
        }
        let symbols = self.grid.iter().flat_map(|grid| grid.symbols.chars());
        if variant == Variant::RegionQueens {
            builder = builder.regions(symbols);
        } else {
            let free = self.settings().free;
            for (index, symbol) in (0..).zip(symbols) {
                builder = match meaning(symbol, free) {
                    Some(Meaning::Blocked) => builder.blocked(index / n + 1, index % n + 1),
                    Some(Meaning::Fixed) => builder.fixed(index / n + 1, index % n + 1),
                    _ => builder,
                };
            }
        }
        builder = self.blocked.iter().fold(builder, |builder, &(row, column)| builder.blocked(row, column));
        builder = self.fixed.iter().fold(builder, |builder, &(row, column)| builder.fixed(row, column));
        builder.build().map_err(|error| {
            let spans = &self.spans;
            let span = match error.part {
                Part::N => &spans.n,
                Part::K => &spans.k,
                Part::Blocked => &spans.blocked,
                Part::Fixed => &spans.fixed,
                Part::Regions => &spans.grid,
            };
            let flaw = Flaw::new(span.clone(), error.to_string());
            if error.part == Part::K { flaw } else { flaw.or_at(spans.grid.clone()) }
                .or_at(spans.whole.clone())
        })
    }

    /// How many solutions must be listed to check `first`. An empty one says that there are none.
    fn checked_first(&self, puzzle: &Puzzle) -> Result<usize, Flaw> {
        let Some(first) = &self.first else { return Ok(0) };
        let flaw = |cause: String| Err(Flaw::new(self.spans.first.clone(), cause));
        let n = puzzle.n;
        let whites = if puzzle.variant == Variant::TwoNQueens { n } else { 0 };
        let fits = |solution: &&Solution| {
            (solution.black.len() as u64, solution.white.len() as u64) == (n, whites)
                && solution.black.iter().chain(&solution.white).all(|&column| u64::from(column) <= n)
        };
        if let Some(odd) = first.iter().find(|solution| !fits(solution)) {
            let colours = if whites > 0 { " for black, then ` / `, then white's" } else { "" };
            return flaw(format!(
                "the expected solution {} should be {n} columns up to {n}{colours}",
                quoted(&odd.to_string())
            ));
        }
        if first.len() > 1000 {
            return flaw("more than 1,000 solutions are expected, which is the limit of `list`".into());
        }
        Ok(first.len().max(1))
    }
}

pub fn wrong_number(answers: usize, puzzles: usize) -> String {
    format!("wrong number of answers: {answers} for {}", counted(puzzles, "puzzle"))
}
