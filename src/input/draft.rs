//! A puzzle as its file gave it, and the defaults and checks that make a [`Spec`] of it.

use super::basics::{Doubt, Fault, Notes, Sizes, quoted, wrong_number_of_answers};
use super::claims::Claim;
use super::grid::Grid;
use super::keys::{Keys, MAX_LIST, Settings};
use super::spec::{Origin, Spec};
use crate::levels::{Difficulty, is_level};
use crate::puzzle::{Count, Goal, Placement, Puzzle, Quantity, Variant};
use std::ops::Range;

const ASSUMED_TWO_COLOURS: &str = "read as 2n-queens, as the grid holds 0 or 1";
const ASSUMED_REGIONS: &str = "read as region-queens, as the grid is of letters";
const IF_A_RATING: &str = "if `stars` is a rating, remove its line";
const TOO_LARGE: &str =
    "is too large: the limit is 64 for a full count or a drawing; `solve --any` gives one solution";
const TOO_LARGE_TO_LIST: &str =
    "solutions can be listed only up to n = 64; `any` asks for one solution, whichever";

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub keys: Keys,
    /// The settings of a table's defaults, the flags and the folders.
    pub inherited: Settings,
    pub grid: Option<Grid>,
    pub notes: Notes,
    pub claims: Vec<Claim>,
    /// Its file is not TOML.
    pub is_text: bool,
    /// The answers of its text file were a mismatch.
    pub has_mismatch: bool,
    /// What a fault points at if it has no key to point at: a table's heading, or a board's start.
    pub whole: Option<Range<usize>>,
}

impl Draft {
    #[inline(always)]
    pub fn settings(&self) -> Settings {
        self.keys.settings.or(self.inherited)
    }

    pub fn fault_at(&self, key: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).or_at(self.keys.span_of(key)).or_at(self.whole.clone())
    }

    /// The sizes of its puzzles, checked against the grid and the expected values.
    pub fn checked_sizes(&self) -> Result<Sizes, Fault> {
        let side = self.grid.as_ref().map(|grid| grid.side() as u64);
        let sizes = self.keys.sizes.or(side.map(Sizes::one));
        let sizes = sizes.ok_or_else(|| self.fault_at("n", "the puzzle has neither `n` nor a grid"))?;
        if let Some(side) = side.filter(|&side| !sizes.is_only(side)) {
            let n = if sizes.is_range { "a range".into() } else { sizes.first.to_string() };
            return Err(self.fault_at("n", format!("n is {n}, but the grid is {side}×{side}")));
        }
        if let Some(expected) = self.keys.expected.as_ref().filter(|expected| expected.len() != sizes.len()) {
            let fault = wrong_number_of_answers(expected.len(), sizes.len());
            self.inherited.on_mismatch.allow(fault.or_at(self.keys.span_of("expected")))?;
        }
        if self.keys.first.is_some() && sizes.len() > 1 {
            return Err(self.fault_at("first", "`first` cannot go with a range of sizes"));
        }
        Ok(sizes)
    }

    /// The puzzle of the size at `index` in `sizes`. `position` is the draft's place in its file.
    pub fn spec(&self, sizes: Sizes, index: usize, position: usize) -> Result<Spec, Fault> {
        let (settings, keys) = (self.settings(), &self.keys);
        let (variant, assumed) = self.variant(&settings);
        let puzzle = self.puzzle(&settings, variant, sizes.first + index as u64).map_err(|fault| {
            let may_be_rating = self.is_text && keys.has("stars") && !keys.has("variant");
            assumed.or(may_be_rating.then_some(IF_A_RATING)).into_iter().fold(fault, Fault::hint)
        })?;
        if keys.difficulty.is_some() && !is_level(&puzzle) {
            return Err(self.fault_at("difficulty", "only region-queens has a difficulty"));
        }
        let expected = keys.expected.as_ref().and_then(|expected| expected.get(index).cloned());
        let (any, stop_at) = (settings.any == Some(true), self.stop_at(&settings, expected.as_ref()));
        // The solver would refuse it too, but a long range must fail as a whole.
        if puzzle.is_large() && puzzle.is_open() && stop_at.is_none() {
            return Err(self.fault_at("n", format!("n = {} {TOO_LARGE}", puzzle.n)));
        }
        let mut notes = self.notes_on(&puzzle);
        notes.assumed_variant = assumed;
        let asked_list = if any { 0 } else { settings.list.unwrap_or(variant.definition().listed) };
        let mut list = asked_list.max(self.solutions_to_check(&puzzle)?);
        if list > 0 && puzzle.side().is_none() {
            if keys.settings.list.is_some() || keys.first.is_some() {
                return Err(self.fault_at("n", TOO_LARGE_TO_LIST));
            }
            notes.add(None, "not listed, as n is over 64".into());
            list = 0;
        }
        let has_mismatch =
            self.has_mismatch || keys.expected.as_ref().is_some_and(|all| all.len() != sizes.len());
        let range = sizes.is_range.then(|| sizes.len() as u32);
        Ok(Spec {
            puzzle,
            name: keys.name.clone(),
            stop_at,
            any,
            approx: settings.approx.filter(|&error| error > 0.0),
            expected,
            expected_first: keys.first.clone(),
            expected_difficulty: keys.difficulty,
            list,
            timeout: settings.timeout,
            notes,
            objection: None,
            origin: Origin { position: position as u32, range, has_mismatch },
        })
    }

    /// Its notes, with those on what is legal but often shows a slip.
    fn notes_on(&self, puzzle: &Puzzle) -> Notes {
        let mut notes = self.notes.clone();
        for claim in self.claims.iter().filter(|claim| claim.is_aside && self.keys.has("stars")) {
            if claim.numbers.iter().any(|&stars| stars != puzzle.stars()) {
                notes.add(None, format!("the stars in {} were not used, as `stars` is set", claim.quoted));
            }
        }
        if let Some(row) = self.grid.as_ref().and_then(|grid| grid.suspect_row(self.settings().free)) {
            notes.add(Doubt::NoFreeCell, format!("row {row} has no free cell"));
        }
        if puzzle.variant.has_regions()
            && let Some(&region) = puzzle.disconnected_regions().first()
        {
            let region = &puzzle.region_names[usize::from(region)];
            notes.add(Doubt::DisconnectedRegion, format!("region {} is disconnected", quoted(region)));
        }
        notes
    }

    /// Where the search ends. A limit from a file is raised as far as it takes to check what the file expects.
    fn stop_at(&self, settings: &Settings, expected: Option<&Quantity>) -> Option<u64> {
        let for_any = (settings.any == Some(true)).then_some(1);
        let asked = settings.stop_at.max(for_any).max(expected.and_then(Quantity::bound))?;
        if settings.stops_by_flag && !self.keys.has("stop-at") && !self.keys.has("any") {
            return Some(asked);
        }
        let count = expected.and_then(Quantity::count).map_or(Some(0), Count::to_u128);
        let for_count = count.and_then(|count| u64::try_from(count).ok()?.checked_add(1));
        // Only a second solution shows that a level which the rules do not solve is not unique.
        let for_grade = if self.keys.difficulty == Some(Difficulty::Guess) { 2 } else { 1 };
        Some(asked.max(for_count.unwrap_or(u64::MAX)).max(for_grade))
    }

    /// The variant, with a note if only the grid's symbols decided it.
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
        let drawn = if let Some(Grid::Cells { cells, .. }) = &self.grid { Some(cells.clone()) } else { None };
        if let Some(free) = settings.free.filter(|&free| drawn.is_some() && settings.queen == Some(free)) {
            return Err(self.fault_at("queen", format!("`free` and `queen` both name `{free}`")));
        }
        if let Some(regions) = self.grid.as_ref().and_then(Grid::regions) {
            builder = builder.named_regions(regions);
        }
        let listed = [self.keys.blocked.clone(), self.keys.fixed.clone()];
        builder.cells(drawn.unwrap_or_default(), listed).build().map_err(|error| {
            // Each part but the regions has a key of the same name.
            let key = format!("{:?}", error.part).to_lowercase();
            self.fault_at(if self.keys.has(&key) { &key } else { "grid" }, error.to_string())
        })
    }

    /// How many solutions must be listed to check `first`. An empty one says that there are none.
    fn solutions_to_check(&self, puzzle: &Puzzle) -> Result<usize, Fault> {
        let Some(first) = &self.keys.first else { return Ok(0) };
        let (n, length) = (puzzle.n, puzzle.n * puzzle.stars());
        let whites = if puzzle.variant.goal() == Goal::TwoColours { n } else { 0 };
        let fits = |solution: &&Placement| {
            (solution.columns().len() as u64, solution.white_columns().len() as u64) == (length, whites)
                && solution.colours.len() == 1 + usize::from(whites > 0)
                && solution.colours.iter().flatten().all(|&column| column <= n)
        };
        let colours = if whites > 0 { " for black, then ` / `, then white's" } else { "" };
        let cause = match first.iter().find(|solution| !fits(solution)).map(|odd| quoted(&odd.to_string())) {
            Some(odd) => format!("the expected solution {odd} should be {length} columns up to {n}{colours}"),
            None if first.len() > MAX_LIST => "too many solutions are expected: the limit is 1,000".into(),
            None => return Ok(first.len().max(1)),
        };
        self.inherited.on_mismatch.allow(Fault::new(cause).or_at(self.keys.span_of("first")))?;
        Ok(first.len().min(MAX_LIST))
    }
}
