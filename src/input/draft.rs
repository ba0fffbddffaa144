//! The puzzles of a file or a table as it gives them, and the defaults and checks that make a [`Spec`] of each.

use super::answers::{FileAnswer, wrong_number_of_answers};
use super::basics::{Doubt, Fault, Notes, Sizes, quoted};
use super::boards::Board;
use super::claims::Claim;
use super::forms::Form;
use super::grid::Grid;
use super::keys::{Keys, MAX_LIST, Settings};
use super::spec::Spec;
use crate::levels::{Difficulty, is_level};
use crate::puzzle::{Count, Goal, Placement, Puzzle, PuzzleBuilder, Quantity, Variant};

/// A range that is longer than this and runs past a limit gives one error, not one for each size.
const LONG_RANGE: usize = 100;
/// A longer list is expanded in stretches.
pub const STRETCH: usize = 4096;

const ASSUMED_TWO_COLOURS: &str = "read as 2n-queens, as the grid holds 0 or 1";
const ASSUMED_REGIONS: &str = "read as region-queens, as the grid is of letters";
const DISAGREE: &str = "`expected` and the answer file disagree";
const IF_A_RATING: &str = "if `stars` is a rating, remove its line";
const TOO_LARGE: &str =
    "is too large: the limit is 64 for a full count or a drawing; `solve --any` gives one solution";
const TOO_LARGE_TO_LIST: &str =
    "solutions can be listed only up to n = 64; `any` asks for one solution, whichever";

/// A table of a TOML file, or the whole of any other file.
#[derive(Debug, Default)]
pub struct Draft {
    /// `None` for TOML.
    pub form: Option<Form>,
    /// What its ids gain after `#`, such as a table's name.
    pub label: Option<String>,
    /// A table's place in its file, from 0.
    pub position: usize,
    pub keys: Keys,
    /// The settings of a table's defaults, the flags and the folders.
    pub inherited: Settings,
    /// If `keys.sizes` is set, there is at most one, and `settled` repeats it for each size.
    pub boards: Vec<Board>,
    /// What the answer file holds, and its name.
    pub answers: Option<Vec<FileAnswer>>,
    pub answer_file: String,
    pub notes: Notes,
    pub claims: Vec<Claim>,
    /// The expected values are too few or too many, or those of the key and the answer file differ.
    pub has_mismatch: bool,
}

impl Draft {
    /// Levels in JSON or as addresses, which have no header. They are levels whatever variant their folder sets.
    pub fn of_levels(form: Form, boards: Vec<Board>, mut inherited: Settings) -> Self {
        let has_stars = inherited.stated_variant() == Some(Variant::StarBattle);
        inherited.variant = Some(if has_stars { Variant::StarBattle } else { Variant::RegionQueens });
        Self { form: Some(form), inherited, boards, ..Self::default() }
    }

    #[inline(always)]
    pub fn settings(&self) -> Settings {
        self.keys.settings.or(self.inherited)
    }

    /// The same, under the keys that a level has of its own.
    #[inline(always)]
    pub fn settings_of(&self, board: &Board) -> Settings {
        let (stars, variant) = (board.details().stars, board.details().variant);
        Settings { stars, variant: variant.or(stars.map(|_| Variant::StarBattle)), ..Settings::default() }
            .or(self.settings())
    }

    /// A fault that points at the key's value, if the key is set.
    pub fn fault_at(&self, key: &str, cause: impl Into<String>) -> Fault {
        Fault::new(cause).or_at(self.keys.span_of(key))
    }

    /// Whether it is worth expanding in stretches, and can be. Only all the puzzles together show a claim to be false.
    pub fn is_long_list(&self) -> bool {
        self.form.is_some() && self.boards.len() > STRETCH && self.claims.is_empty()
    }

    /// How many columns a solution of each puzzle has.
    pub fn solution_lengths(&self) -> Vec<u64> {
        let stars = self.settings().stars_of_variant();
        let sizes = self.keys.sizes.into_iter().flat_map(|sizes| sizes.first..=sizes.last).map(|n| (n, None));
        let boards = self.boards.iter().map(|board| (board.n, board.details().stars));
        sizes.chain(boards).map(|(n, own)| n.saturating_mul(own.or(stars).unwrap_or(1))).collect()
    }

    /// Gives it a board and an expected value for each puzzle. The answer file's values replace those of the key.
    pub fn settled(mut self) -> Result<Self, Fault> {
        let puzzles = self.keys.sizes.map_or(self.boards.len(), Sizes::len);
        let counts = self.answers.as_ref().map(|all| all.iter().map(|answer| answer.count.clone()).collect());
        let mismatch = self.keys.expected.as_ref().and_then(|own| match own.len() {
            given if given != puzzles => Some(wrong_number_of_answers(given, puzzles)),
            _ => counts.as_ref().filter(|&counts| counts != own).map(|_| Fault::new(DISAGREE)),
        });
        self.keys.expected = counts.or(self.keys.expected);
        self.has_mismatch = mismatch.is_some() || self.answers.iter().any(|all| all.len() != puzzles);
        if let Some(fault) = mismatch {
            self.inherited.allow_mismatch(fault.or_at(self.keys.span_of("expected")))?;
        }
        let Some(sizes) = self.keys.sizes else { return Ok(self) };
        if self.keys.first.is_some() && puzzles > 1 {
            return Err(self.fault_at("first", "`first` cannot go with a range of sizes"));
        }
        let board = self.boards.pop().unwrap_or_default();
        if puzzles > LONG_RANGE {
            self.spec(&Board { n: sizes.last, ..board.clone() }, puzzles - 1)?;
        }
        Ok(Self {
            boards: (sizes.first..=sizes.last).map(|n| Board { n, ..board.clone() }).collect(),
            ..self
        })
    }

    /// The puzzle of the board at `index`.
    pub fn spec(&self, board: &Board, index: usize) -> Result<Spec, Fault> {
        let (settings, keys) = (self.settings_of(board), &self.keys);
        board.details().fault.as_deref().map_or(Ok(()), |fault| Err(fault.clone()))?;
        let (variant, assumed) = variant(board, &settings);
        let puzzle = self.puzzle(board, &settings, variant).map_err(|fault| {
            let may_be_rating = self.form.is_some() && keys.has("stars") && !keys.has("variant");
            let hint = assumed.or(may_be_rating.then_some(IF_A_RATING));
            hint.into_iter().fold(fault.or_at(board.span.clone()), Fault::hint)
        })?;
        if keys.difficulty.is_some() && !is_level(&puzzle) {
            return Err(self.fault_at("difficulty", "only region-queens has a difficulty"));
        }
        let (own, expected) = (board.details().expected.as_ref(), keys.expected.as_ref());
        let expected = expected.map_or(own, |all| all.get(index));
        if own.zip(expected).is_some_and(|(own, expected)| own != expected) {
            return Err(Fault::new(DISAGREE).or_at(board.span.clone()));
        }
        let (any, stop_at) = (settings.any == Some(true), self.stop_at(&settings, expected));
        let fault_at_n = |cause: &str| self.fault_at("n", cause).or_at(board.span.clone());
        // The solver would refuse it too, but a long range must fail as a whole.
        if puzzle.is_large() && puzzle.is_open() && stop_at.is_none() {
            return Err(fault_at_n(&format!("n = {} {TOO_LARGE}", puzzle.n)));
        }
        let answer = self.answers.as_ref().and_then(|all| all.get(index));
        if let Some(Err(reason)) = answer.and_then(|answer| Some(answer.claim.as_ref()?.check(&puzzle))) {
            return Err(Fault::new(format!("the solution is wrong: {reason}")).in_file(&self.answer_file));
        }
        let first = answer.filter(|answer| !answer.first.is_empty()).map(|answer| answer.first[..].into());
        let expected_first = first.or(keys.first.clone());
        let mut notes = self.notes_on(board, &puzzle);
        notes.assumed_variant = assumed;
        let asked_list = if any { 0 } else { settings.list.unwrap_or(variant.definition().listed) };
        let mut list = asked_list.max(self.solutions_to_check(expected_first.as_deref(), &puzzle)?);
        if list > 0 && puzzle.side().is_none() {
            if keys.settings.list.is_some() || expected_first.is_some() {
                return Err(fault_at_n(TOO_LARGE_TO_LIST));
            }
            notes.add(None, "not listed, as n is over 64".into());
            list = 0;
        }
        let range = keys.sizes.filter(|sizes| sizes.is_range).map(|sizes| sizes.len() as u32);

        Ok(Spec {
            puzzle,
            name: keys.name.clone(),
            stop_at,
            any,
            approx: settings.approx.filter(|&error| error > 0.0),
            expected: expected.cloned(),
            expected_first,
            expected_difficulty: keys.difficulty,
            list,
            timeout: settings.timeout,
            notes,
            objection: None,
            position: if range.is_some() { self.position } else { self.position + index } as u32,
            range,
            has_mismatch: self.has_mismatch,
        })
    }

    /// Its notes, with those on what is legal but often shows a slip.
    fn notes_on(&self, board: &Board, puzzle: &Puzzle) -> Notes {
        let mut notes = self.notes.clone();
        for claim in self.claims.iter().filter(|claim| claim.is_aside && self.keys.has("stars")) {
            if claim.numbers.iter().any(|&stars| stars != puzzle.stars()) {
                notes.add(None, format!("the stars in {} were not used, as `stars` is set", claim.quoted));
            }
        }
        if let Some(row) = board.grid.as_deref().and_then(|grid| grid.suspect_row(self.settings().free)) {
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

    fn puzzle(&self, board: &Board, settings: &Settings, variant: Variant) -> Result<Puzzle, Fault> {
        // A folder's `k` and `stars` are only for the variants that have them, but a puzzle's own must suit it.
        let k = if variant.takes_k() { settings.k } else { self.keys.settings.k };
        let stars = settings.stars_of_variant().or(board.details().stars).or(self.keys.settings.stars);
        let builder = k.into_iter().fold(Puzzle::builder(variant, board.n), PuzzleBuilder::k);
        let mut builder = stars.into_iter().fold(builder, PuzzleBuilder::stars);
        let drawn = if let Some(Grid::Cells { cells, .. }) = board.grid.as_deref() {
            Some(cells.clone())
        } else {
            None
        };
        if let Some(free) = settings.free.filter(|&free| drawn.is_some() && settings.queen == Some(free)) {
            return Err(self.fault_at("queen", format!("`free` and `queen` both name `{free}`")));
        }
        if let Some(regions) = board.grid.as_deref().and_then(Grid::regions) {
            builder = builder.named_regions(regions);
        }
        builder.cells(drawn.unwrap_or_default(), board.details().listed.clone()).build().map_err(|error| {
            // Each part but the regions has a key of the same name.
            let key = format!("{:?}", error.part).to_lowercase();
            self.fault_at(if self.keys.has(&key) { &key } else { "grid" }, error.to_string())
        })
    }

    /// How many solutions must be listed to check the expected `first` ones. An empty list says that there are none.
    fn solutions_to_check(&self, first: Option<&[Placement]>, puzzle: &Puzzle) -> Result<usize, Fault> {
        let Some(first) = first else { return Ok(0) };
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
        self.inherited.allow_mismatch(self.fault_at("first", cause))?;
        Ok(first.len().min(MAX_LIST))
    }
}

/// The variant, with a note if only the grid's symbols decided it.
fn variant(board: &Board, settings: &Settings) -> (Variant, Option<&'static str>) {
    match (settings.stated_variant(), board.grid.as_deref()) {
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
