//! A puzzle as its file gave it, and the defaults and checks that make a [`Spec`] of it.

use super::fault::{Fault, quoted};
use super::grid::{Grid, regions};
use super::keys::{Keys, MAX_LIST, STARS_KEY, Settings};
use super::mismatch::{OnMismatch, wrong_number_of_answers};
use super::notes::{Doubt, Notes};
use super::numbers::Sizes;
use super::star_titles::StarTitle;
use crate::levels::{Difficulty, is_level};
use crate::puzzle::{Goal, Part, Puzzle, Quantity, Solution, Variant};
use crate::words::counted;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

const ASSUMED_TWO_COLOURS: &str = "assumed 2n-queens, as the grid holds 0 or 1; set `variant` to choose";
const ASSUMED_REGIONS: &str = "assumed region-queens, as the grid is of letters; set `variant` to choose";
const STARS_LIKE_QUEENS: &str = "each row and column has one `*`, which was read as blocked; if those are queens, set `queen` to `*`, and if not, set `free`";

/// A puzzle and what its file asks of it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Spec {
    pub puzzle: Puzzle,
    pub expected: Option<Quantity>,
    pub expected_first: Option<Arc<[Solution]>>,
    pub expected_difficulty: Option<Difficulty>,
    pub list: usize,
    pub timeout: Option<Duration>,
    /// No less than an expected bound, and set wherever `any` is.
    pub stop_at: Option<u64>,
    /// It asks for one solution, whichever.
    pub any: bool,
    pub notes: Notes,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Origin {
    /// Its table or case in the file, from 0. The puzzles of a range share one.
    pub position: u32,
    /// How many sizes its range has, if it is of one.
    pub range: Option<u32>,
    /// Its file has too few or too many expected values for the puzzles that share them.
    pub has_mismatch: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub keys: Keys,
    /// From a table's defaults, the flags and the folders.
    pub inherited: Settings,
    pub grid: Option<Grid>,
    pub notes: Notes,
    pub star_title: Option<StarTitle>,
    /// The answers of its text file were a mismatch.
    pub has_mismatch: bool,
    /// What a fault points at if it has no key to point at: a table's heading, or a board's start.
    pub whole: Option<Range<usize>>,
}

impl Draft {
    pub fn settings(&self) -> Settings {
        self.keys.settings.or(self.inherited)
    }

    fn fault_at(&self, key: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).or_at(self.keys.span_of(key)).or_at(self.whole.clone())
    }

    /// The sizes of its puzzles, checked against the grid and the expected values.
    pub fn checked_sizes(&self, on_mismatch: OnMismatch) -> Result<Sizes, Fault> {
        let side = self.grid.as_ref().map(|grid| grid.side() as u64);
        let sizes = self.keys.sizes.or(side.map(Sizes::one));
        let sizes = sizes.ok_or_else(|| self.fault_at("n", "the puzzle has neither `n` nor a grid"))?;
        if let Some(side) = side.filter(|&side| !sizes.is_only(side)) {
            let n = if sizes.is_range { "a range".into() } else { sizes.first.to_string() };
            return Err(self.fault_at("n", format!("n is {n}, but the grid is {side}×{side}")));
        }
        if let Some(expected) = self.keys.expected.as_ref().filter(|expected| expected.len() != sizes.len()) {
            let fault = wrong_number_of_answers(expected.len(), sizes.len());
            on_mismatch.allow(fault.or_at(self.keys.span_of("expected")))?;
        }
        if self.keys.first.is_some() && sizes.len() > 1 {
            return Err(self.fault_at("first", "`first` cannot go with a range of sizes"));
        }
        Ok(sizes)
    }

    /// The puzzle of the size at `index` in `sizes`.
    pub fn spec(
        &self,
        sizes: Sizes,
        index: usize,
        position: usize,
        on_mismatch: OnMismatch,
    ) -> Result<Spec, Fault> {
        let (settings, mut notes) = (self.settings(), self.notes.clone());
        let (variant, assumption) = self.variant(&settings);
        let puzzle = self.puzzle(&settings, variant, sizes.first + index as u64);
        let puzzle = puzzle.map_err(|fault| assumption.into_iter().fold(fault, Fault::hint))?;
        if let Some(assumption) = assumption {
            notes.doubt(Doubt::AssumedVariant, assumption);
        }
        if let Some(grid) = &self.grid {
            note_odd_grid(grid, &puzzle, &mut notes);
        }
        self.note_other_stars(&puzzle, &mut notes);
        if self.keys.difficulty.is_some() && !is_level(&puzzle) {
            return Err(
                self.fault_at("difficulty", format!("{variant} has no difficulty; only region-queens has"))
            );
        }

        let expected = self.keys.expected.as_ref().and_then(|expected| expected.get(index).cloned());
        let any = settings.any == Some(true);
        let stop_at = settings.stop_at.max(expected.as_ref().and_then(Quantity::bound)).max(any.then_some(1));
        // The solver would refuse it too, but a long range must fail as a whole.
        if puzzle.is_large() && puzzle.is_open() && stop_at.is_none() {
            let cause =
                format!("n = {} is too large: the limit is 64 for a full count or a drawing", puzzle.n);
            return Err(self.fault_at("n", cause).hint("`solve --any` gives one solution"));
        }

        let asked_list = if any { 0 } else { settings.list.unwrap_or(variant.definition().listed) };
        let mut list = asked_list.max(self.solutions_to_check(&puzzle, on_mismatch)?);
        if list > 0 && puzzle.side().is_none() {
            if self.keys.settings.list.is_some() || self.keys.first.is_some() {
                let fault = self.fault_at("n", "solutions can be listed only up to n = 64");
                return Err(fault.hint("`any` asks for one solution, whichever"));
            }
            notes.remark("not listed, as n is over 64");
            list = 0;
        }
        let has_mismatch = self.has_mismatch
            || self.keys.expected.as_ref().is_some_and(|expected| expected.len() != sizes.len());
        Ok(Spec {
            puzzle,
            stop_at,
            any,
            expected,
            expected_first: self.keys.first.clone(),
            expected_difficulty: self.keys.difficulty,
            list,
            timeout: settings.timeout,
            notes,
            origin: Origin {
                position: position as u32,
                range: sizes.is_range.then(|| sizes.len() as u32),
                has_mismatch,
            },
        })
    }

    /// No level is counted in silence with other stars than something gives it.
    fn note_other_stars(&self, puzzle: &Puzzle, notes: &mut Notes) {
        let (stars, settings) = (puzzle.stars(), self.settings());
        // Where the file itself sets several, a title's are a rating.
        let is_doubtful =
            |title: &&StarTitle| title.stars != stars && (stars == 1 || self.keys.settings.stars.is_none());
        let text = match (self.star_title.as_ref().filter(is_doubtful), settings.stars) {
            _ if !puzzle.variant.has_regions() => return,
            (Some(title), _) => {
                let rule = format!(
                    "the count is for {} in each row, column and region",
                    counted(stars as usize, "star")
                );
                format!(
                    "{} may give a number of stars, but {rule}; `stars` sets it, in star-battle",
                    title.quoted
                )
            }
            (_, Some(set)) if set != stars => {
                format!("`stars` is {set}, but the variant is region-queens, which has one")
            }
            _ => return,
        };
        notes.doubt(Doubt::SeveralStars, &text);
    }

    /// With a note if the look of the grid decided it.
    fn variant(&self, settings: &Settings) -> (Variant, Option<&'static str>) {
        match (settings.stated_variant(), &self.grid) {
            (Some(variant), _) => (variant, None),
            _ if settings.k.is_some() => (Variant::KQueens, None),
            (_, Some(Grid::Regions { .. })) => (Variant::RegionQueens, Some(ASSUMED_REGIONS)),
            // 2n-queens has no fixed queens, so it cannot be meant where `queen` is set.
            (_, Some(Grid::Cells { has_zero_or_one: true, .. })) if settings.queen.is_none() => {
                (Variant::TwoNQueens, Some(ASSUMED_TWO_COLOURS))
            }
            _ => (Variant::NQueens, None),
        }
    }

    fn puzzle(&self, settings: &Settings, variant: Variant, n: u64) -> Result<Puzzle, Fault> {
        let mut builder = Puzzle::builder(variant, n);
        if let Some(k) = if variant.takes_k() { settings.k } else { self.keys.settings.k } {
            builder = builder.k(k);
        }
        if let Some(stars) = settings.stars_of_variant().or(self.keys.settings.stars) {
            builder = builder.stars(stars);
        }
        if let Some(Grid::Cells { cells, .. }) = &self.grid {
            if let Some(free) = settings.free.filter(|&free| settings.queen == Some(free)) {
                return Err(self.fault_at("queen", format!("`free` and `queen` both name `{free}`")));
            }
            builder = builder.on_grid(cells.clone());
        }
        if let Some(regions) = self.grid.as_ref().and_then(Grid::regions) {
            builder = builder.named_regions(regions);
        }
        for &(row, column) in self.keys.blocked.small() {
            builder = builder.blocked(row, column);
        }
        for &(row, column) in self.keys.fixed.small() {
            builder = builder.fixed(row, column);
        }
        builder.sparse(self.keys.blocked.sparse(), self.keys.fixed.sparse()).build().map_err(|error| {
            let key = match error.part {
                Part::K => return self.fault_at("k", error.to_string()),
                Part::Stars => return self.fault_at(STARS_KEY, error.to_string()),
                Part::N => "n",
                Part::Blocked => "blocked",
                Part::Fixed => "fixed",
                Part::Regions => "grid",
            };
            self.fault_at(if self.keys.span_of(key).is_some() { key } else { "grid" }, error.to_string())
        })
    }

    /// How many solutions must be listed to check `first`. An empty one says that there are none.
    fn solutions_to_check(&self, puzzle: &Puzzle, on_mismatch: OnMismatch) -> Result<usize, Fault> {
        let Some(first) = &self.keys.first else { return Ok(0) };
        let (n, length) = (puzzle.n, puzzle.n * puzzle.stars());
        let whites = if puzzle.variant.goal() == Goal::TwoColours { n } else { 0 };
        let fits = |solution: &&Solution| {
            (solution.black.len() as u64, solution.white.len() as u64) == (length, whites)
                && solution.black.iter().chain(&solution.white).all(|&column| u64::from(column) <= n)
        };
        let cause = match first.iter().find(|solution| !fits(solution)) {
            Some(odd) => {
                let colours = if whites > 0 { " for black, then ` / `, then white's" } else { "" };
                format!(
                    "the expected solution {} should be {length} columns up to {n}{colours}",
                    quoted(&odd.to_string())
                )
            }
            None if first.len() > MAX_LIST => {
                "more than 1,000 solutions are expected, which is the limit of `list`".into()
            }
            None => return Ok(first.len().max(1)),
        };
        on_mismatch.allow(Fault::new(cause).or_at(self.keys.span_of("first")))?;
        Ok(first.len().min(MAX_LIST))
    }
}

/// Such grids are valid, but are more often a sign that the symbols mean something else, or of a slip.
fn note_odd_grid(grid: &Grid, puzzle: &Puzzle, notes: &mut Notes) {
    if let Some(row) = grid.first_blocked_row() {
        let advice = "if the symbols mean something else, set `free` or `queen`";
        notes.doubt(Doubt::NoFreeCell, &format!("row {row} has no free cell; {advice}"));
    } else if let Grid::Cells { has_stars_like_queens: true, .. } = grid {
        notes.doubt(Doubt::StarsLikeQueens, STARS_LIKE_QUEENS);
    }
    if let Some(region) = regions::first_disconnected(puzzle) {
        notes.doubt(Doubt::DisconnectedRegion, &format!("region {} is disconnected", quoted(region)));
    }
}
