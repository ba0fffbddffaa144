//! Checks the parts of a puzzle, and makes one of them.

use super::variant::{Goal, Pieces, Variant};
use super::{Puzzle, numbered, short_name};
use crate::board::{Cells, MAX_LARGE_SIDE, MAX_SIDE, SharedCells};
use crate::words::cell_name;

/// The largest open board that is counted by formula.
const MAX_OPEN_SIDE: u64 = 1_000_000_000_000_000_000;
const MAX_QUEENS_BY_FORMULA: u64 = 6;
/// The limit on `stars`. It is far more than fit on any board, but small enough that the total of all rows
/// cannot overflow.
const MAX_STARS: u64 = 1_000_000_000_000_000;
/// A message lists this many regions at most.
const MOST_REGIONS_LISTED: usize = 70;

/// Why the parts of a puzzle do not make one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct PuzzleError {
    pub(crate) part: Part,
    message: String,
}

impl PuzzleError {
    /// The part that is at fault.
    pub fn part(&self) -> Part {
        self.part
    }
}

/// A part of a puzzle, as a [`PuzzleError`] names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The side of the board.
    N,
    /// The number of queens.
    K,
    /// The blocked cells.
    Blocked,
    /// The fixed queens.
    Fixed,
    /// The regions.
    Regions,
    /// The number of stars.
    Stars,
}

/// The parts of a [`Puzzle`]. Rows and columns count from 1, at the top left.
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder {
    variant: Variant,
    n: u64,
    k: Option<u64>,
    stars: Option<u64>,
    blocked: GivenCells,
    fixed: GivenCells,
    /// Each cell's place in `region_names`.
    regions: Vec<u8>,
    region_names: Vec<String>,
}

/// The cells of a grid, to which a list is added. That is a file's, or else was given cell by cell.
#[derive(Clone, Debug, Default)]
struct GivenCells {
    drawn: SharedCells,
    listed: SharedCells,
    one_by_one: Vec<(u64, u64)>,
}

impl GivenCells {
    fn is_empty(&self) -> bool {
        self.drawn == SharedCells::None && self.listed == SharedCells::None && self.one_by_one.is_empty()
    }

    fn checked(&self, part: Part, n: u64) -> Result<SharedCells, PuzzleError> {
        let all = if self.one_by_one.is_empty() {
            self.listed.clone()
        } else {
            self.one_by_one.iter().copied().collect()
        };
        let Some(listed) = all.listed() else { return Ok(self.drawn.clone()) };
        let ((row, column), noun) =
            (listed.furthest, if part == Part::Fixed { "fixed queen" } else { "blocked cell" });
        if !(1..=n).contains(&row) || !(1..=n).contains(&column) {
            return fault(
                part,
                format!("{noun} [{row}, {column}] is off the board: rows and columns count from 1 to {n}"),
            );
        }
        // Blocking a cell twice does no harm.
        let repeated = || listed.repeated.or(self.drawn.iter().find(|&cell| listed.contains(cell)));
        if let Some(cell) = (part == Part::Fixed).then(repeated).flatten() {
            return fault(part, format!("fixed queen {} is listed twice", cell_name(cell)));
        }
        Ok(if n > MAX_SIDE as u64 {
            all
        } else {
            Cells::of(n as usize, self.drawn.iter().chain(listed.iter())).into()
        })
    }
}

impl Puzzle {
    /// Starts from an open `n`×`n` board.
    pub fn builder(variant: Variant, n: u64) -> PuzzleBuilder {
        let (k, stars, blocked, fixed, regions, region_names) = Default::default();
        PuzzleBuilder { variant, n, k, stars, blocked, fixed, regions, region_names }
    }
}

impl PuzzleBuilder {
    /// The number of queens, for [`Variant::KQueens`].
    pub fn k(mut self, k: u64) -> Self {
        self.k = Some(k);
        self
    }

    /// The number of stars in each row, column and region, for [`Variant::StarBattle`].
    pub fn stars(mut self, stars: u64) -> Self {
        self.stars = Some(stars);
        self
    }

    /// Blocks a cell: it holds no queen, and does not stop an attack.
    pub fn blocked(mut self, row: u64, column: u64) -> Self {
        self.blocked.one_by_one.push((row, column));
        self
    }

    /// Fixes a queen that is part of every placement.
    pub fn fixed(mut self, row: u64, column: u64) -> Self {
        self.fixed.one_by_one.push((row, column));
        self
    }

    /// Takes the blocked cells and the fixed queens of an n×n grid, and those that a file lists.
    pub(crate) fn cells(mut self, drawn: [SharedCells; 2], listed: [SharedCells; 2]) -> Self {
        [self.blocked.drawn, self.fixed.drawn] = drawn;
        [self.blocked.listed, self.fixed.listed] = listed;
        self
    }

    /// Names each cell's region in reading order, for [`Variant::RegionQueens`] and [`Variant::StarBattle`].
    pub fn regions(self, names: impl IntoIterator<Item = char>) -> Self {
        self.number_regions(names)
    }

    /// The same, with words for names.
    pub fn named_regions<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.number_regions(names)
    }

    fn number_regions<Name: PartialEq + ToString>(self, names: impl IntoIterator<Item = Name>) -> Self {
        // One cell more than any board has is enough to refuse a longer list.
        let (regions, known) = numbered(names.into_iter().take(MAX_SIDE * MAX_SIDE + 1));
        Self { regions, region_names: known.iter().map(Name::to_string).collect(), ..self }
    }

    /// Checks the parts against each other and against the limits.
    pub fn build(mut self) -> Result<Puzzle, PuzzleError> {
        let stars = self.settle_stars()?;
        let (variant, n) = (self.variant, self.n);
        if n == 0 {
            return fault(Part::N, "n must be 1 or more, but is 0".into());
        }
        let k = match (variant.definition().pieces, self.k) {
            (Pieces::OneInEachRow | Pieces::StarsInEachRow, _) => n.saturating_mul(stars),
            (Pieces::Exactly(k), _) | (Pieces::Given, Some(k)) => k,
            (Pieces::Given, None) => {
                return fault(
                    Part::K,
                    format!("{variant} needs `k`, the number of queens, which is missing"),
                );
            }
        };
        if let Some(given) = self.k.filter(|&given| given != k) {
            let cause =
                format!("k = {given} does not suit {variant}, which places {k}; use variant k-queens");
            return fault(Part::K, cause);
        }
        let open = self.blocked.is_empty() && self.fixed.is_empty();
        let by_formula = open && variant.has_formula() && (k <= MAX_QUEENS_BY_FORMULA || k > n);
        if by_formula && n > MAX_OPEN_SIDE {
            return fault(Part::N, format!("n = {n} is too large: the limit is 10^18"));
        }
        let may_be_large = variant.has_formula() && k == n;
        if may_be_large && n > MAX_LARGE_SIDE as u64 {
            let limit = "the limit is 64 for a full count, and 10,000,000 for one solution";
            return fault(Part::N, format!("n = {n} is too large: {limit}"));
        }
        if !by_formula && !may_be_large && n > MAX_SIDE as u64 {
            let others = "except for n-queens, and for an open board with up to 6 queens";
            return fault(Part::N, format!("n = {n} is too large: the limit is 64, {others}"));
        }
        let (blocked, fixed) = (self.blocked.checked(Part::Blocked, n)?, self.fixed.checked(Part::Fixed, n)?);
        if !self.fixed.is_empty() && variant.goal() == Goal::TwoColours {
            return fault(
                Part::Fixed,
                format!("{variant} cannot have fixed queens, as they would have no colour"),
            );
        }
        if let Some(cell) = fixed.iter().find(|&cell| blocked.contains(cell)) {
            return fault(Part::Fixed, format!("fixed queen {} is on a blocked cell", cell_name(cell)));
        }
        self.check_regions()?;
        Ok(Puzzle {
            variant,
            n,
            k,
            blocked,
            fixed,
            regions: self.regions.into(),
            region_names: self.region_names.into(),
        })
    }

    /// Checks `stars`, and returns the number of pieces in each row. Star Battle with one star becomes
    /// `RegionQueens`.
    fn settle_stars(&mut self) -> Result<u64, PuzzleError> {
        let variant = self.variant;
        let cause = match (variant.takes_stars(), self.stars) {
            (true, Some(1)) => {
                self.variant = Variant::RegionQueens;
                return Ok(1);
            }
            (true, Some(stars @ 2..=MAX_STARS)) => return Ok(stars),
            (false, None) => return Ok(1),
            (false, Some(1)) if variant.has_regions() => return Ok(1),
            (true, None) => format!("{variant} needs `stars`, the number in each row, which is missing"),
            (true, Some(stars)) => format!("`stars` must be from 1 to 10^15, but is {stars}"),
            (false, Some(stars)) => {
                format!("stars = {stars} does not suit {variant}; use variant star-battle")
            }
        };
        fault(Part::Stars, cause)
    }

    fn check_regions(&self) -> Result<(), PuzzleError> {
        let n = self.n;
        match (self.variant.has_regions(), self.regions.len() as u64) {
            (false, 0) => return Ok(()),
            (false, _) => return fault(Part::Regions, format!("{} has no regions", self.variant)),
            (true, cells) if cells != n * n => {
                return fault(
                    Part::Regions,
                    format!("{} needs a {n}×{n} grid whose symbols name the regions", self.variant),
                );
            }
            (true, _) => {}
        }
        let names = &self.region_names;
        if names.len() as u64 != n {
            let listed: Vec<String> =
                names.iter().take(MOST_REGIONS_LISTED).map(|name| short_name(name)).collect();
            let list = listed.join(" ") + if names.len() > listed.len() { " …" } else { "" };
            return fault(
                Part::Regions,
                format!("a {n}×{n} grid needs {n} regions, but has {}: {list}", names.len()),
            );
        }
        Ok(())
    }
}

fn fault<T>(part: Part, message: String) -> Result<T, PuzzleError> {
    Err(PuzzleError { part, message })
}
