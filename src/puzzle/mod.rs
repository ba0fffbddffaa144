//! A valid puzzle, and the types of its answers: counts, bounds and placements. Nothing here reads files or
//! searches.

mod approximation;
mod builder;
mod count;
mod digest;
mod placement;
mod quantity;
mod variant;

pub use approximation::Approximation;
pub(crate) use builder::GridCells;
pub use builder::{Part, PuzzleBuilder, PuzzleError};
pub use count::{Count, ParseCountError};
pub use digest::Digest;
pub use placement::Placement;
pub(crate) use quantity::Quantity;
pub(crate) use variant::{Goal, normalised};
pub use variant::{ParseVariantError, Variant};

use crate::board::{Cell, Cells, MAX_SIDE, SparseCells};
use crate::rules::{Rules, most_stars};
use std::sync::Arc;

/// A region's name is cut to this many characters when it is shown.
const LONGEST_NAME_SHOWN: usize = 12;

/// A board and its rules, checked to make sense together.
///
/// ```
/// use queenset::{Puzzle, Solver, Variant};
///
/// // . . . .
/// // . # . .
/// // . . . .
/// // . . . Q
/// let puzzle = Puzzle::builder(Variant::KQueens, 4).k(2).blocked(2, 2).fixed(4, 4).build()?;
/// assert_eq!(Solver::new().count(&puzzle)?.to_string(), "6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) variant: Variant,
    pub(crate) n: u64,
    /// Queens of one colour.
    pub(crate) k: u64,
    /// `None` where there are none, as on every board too wide for masks.
    blocked: Option<Arc<Cells>>,
    fixed: Option<Arc<Cells>>,
    /// Used instead of the bitmasks when n > 64.
    pub(crate) sparse_blocked: Option<Arc<SparseCells>>,
    sparse_fixed: Option<Arc<SparseCells>>,
    /// Each cell's region in reading order, numbered as they first appear; or empty.
    pub(crate) regions: Arc<[u8]>,
    pub(crate) region_names: Arc<[String]>,
}

impl Puzzle {
    /// The rules.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side of the board.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The number of queens of one colour, fixed ones included. In Star Battle it is all the stars of the board.
    pub fn k(&self) -> u64 {
        self.k
    }

    /// The stars in each row, column and region of [`Variant::StarBattle`]. It is 1 in every other variant.
    ///
    /// ```
    /// use queenset::{Puzzle, Solver, Variant};
    ///
    /// let columns = "ABCDEFGHI".repeat(9);
    /// let level = Puzzle::builder(Variant::StarBattle, 9).stars(2).regions(columns.chars()).build()?;
    /// assert_eq!((level.stars(), level.k()), (2, 18));
    /// assert_eq!(Solver::new().count(&level)?.to_u128(), Some(664));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stars(&self) -> u64 {
        if self.variant.takes_stars() { self.k / self.n } else { 1 }
    }

    /// The row and column of each blocked cell, from 1 and in reading order.
    pub fn blocked_cells(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.blocked().map(from_one)
    }

    /// The row and column of each fixed queen, from 1 and in reading order.
    pub fn fixed_queens(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.fixed().map(from_one)
    }

    /// The name of each cell's region, in reading order. Only [`Variant::RegionQueens`] and
    /// [`Variant::StarBattle`] have any.
    pub fn regions(&self) -> impl Iterator<Item = &str> + '_ {
        self.regions.iter().map(|&region| self.region_names[usize::from(region)].as_str())
    }

    /// `None` if the board is too wide for masks.
    pub(crate) fn side(&self) -> Option<usize> {
        (self.n <= MAX_SIDE as u64).then_some(self.n as usize)
    }

    /// Whether it is n-queens on a board too wide for masks. Any other board of that width has a formula.
    pub(crate) fn is_large(&self) -> bool {
        self.side().is_none() && self.is_full()
    }

    /// How one piece attacks another. With several stars these rules do not apply, as stars may share a line.
    pub(crate) fn rules(&self) -> Rules {
        self.variant.definition().rules.on(self.n as usize, &self.regions)
    }

    /// Whether every row and every column holds exactly one piece, as most methods assume. Its solutions are
    /// then called *full* placements.
    pub(crate) fn is_full(&self) -> bool {
        self.k == self.n
    }

    /// Whether there are more pieces than the rows can hold.
    pub(crate) fn is_overfull(&self) -> bool {
        if self.variant.takes_stars() { self.stars() > most_stars(self.n) } else { self.k > self.n }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.blocked.is_none()
            && self.fixed.is_none()
            && self.sparse_blocked.is_none()
            && self.sparse_fixed.is_none()
    }

    pub(crate) fn blocked(&self) -> impl Iterator<Item = Cell> + '_ {
        in_either(self.blocked.as_deref(), self.sparse_blocked.as_deref())
    }

    pub(crate) fn fixed(&self) -> impl Iterator<Item = Cell> + '_ {
        in_either(self.fixed.as_deref(), self.sparse_fixed.as_deref())
    }

    pub(crate) fn blocked_count(&self) -> usize {
        self.blocked.as_deref().map_or(0, Cells::len)
            + self.sparse_blocked.as_deref().map_or(0, SparseCells::len)
    }

    pub(crate) fn fixed_count(&self) -> usize {
        self.fixed.as_deref().map_or(0, Cells::len) + self.sparse_fixed.as_deref().map_or(0, SparseCells::len)
    }

    /// The cells that are neither blocked nor fixed, in reading order. The board must not be large.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = Cell> + use<> {
        Vec::from_iter(Cells::of(self.n as usize, self.blocked().chain(self.fixed())).complement().iter())
            .into_iter()
    }

    pub(crate) fn also_blocking(&self, cell: Cell) -> Self {
        self.with_blocked(self.blocked().chain([cell]))
    }

    pub(crate) fn also_fixing(&self, cell: Cell) -> Self {
        self.with_fixed(self.fixed().chain([cell]))
    }

    /// The same puzzle with one blocked cell fewer.
    pub(crate) fn with_free(&self, cell: Cell) -> Self {
        self.with_blocked(self.blocked().filter(|&other| other != cell))
    }

    /// The same puzzle with other blocked cells, none of which may hold a fixed queen. The board must not be large.
    pub(crate) fn with_blocked(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { blocked: self.shared(cells), ..self.clone() }
    }

    /// The same puzzle with other fixed queens, none of which may be on a blocked cell. The board must not be large.
    pub(crate) fn with_fixed(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { fixed: self.shared(cells), ..self.clone() }
    }

    fn shared(&self, cells: impl IntoIterator<Item = Cell>) -> Option<Arc<Cells>> {
        Some(Cells::of(self.n as usize, cells)).filter(|cells| cells.len() > 0).map(Arc::new)
    }

    /// The same level with other regions, of which there must be as many. The names go to the regions in the
    /// order in which those first appear, so a name does not give away the row of its queen.
    pub(crate) fn with_regions(&self, regions: impl IntoIterator<Item = u8>) -> Self {
        Self { regions: numbered(regions).0.into_iter().map(|region| region as u8).collect(), ..self.clone() }
    }

    /// Saves memory where many puzzles of a file inherit one board. The puzzle stays the same.
    pub(crate) fn share_parts_with(&mut self, other: &Self) {
        fn share<T: Clone + PartialEq>(own: &mut T, other: &T) {
            if own == other {
                own.clone_from(other);
            }
        }
        share(&mut self.blocked, &other.blocked);
        share(&mut self.fixed, &other.fixed);
        share(&mut self.sparse_blocked, &other.sparse_blocked);
        share(&mut self.sparse_fixed, &other.sparse_fixed);
        share(&mut self.regions, &other.regions);
        share(&mut self.region_names, &other.region_names);
    }
}

fn in_either<'a>(
    masks: Option<&'a Cells>,
    sparse: Option<&'a SparseCells>,
) -> impl Iterator<Item = Cell> + 'a {
    masks.into_iter().flat_map(Cells::iter).chain(sparse.into_iter().flat_map(SparseCells::iter))
}

/// Numbers the names in the order in which they first appear. Returns the numbers, and the name of each number.
fn numbered<Name: PartialEq>(names: impl IntoIterator<Item = Name>) -> (Vec<usize>, Vec<Name>) {
    let mut known: Vec<Name> = Vec::new();
    let number = |name: Name| {
        known.iter().position(|earlier| *earlier == name).unwrap_or_else(|| {
            known.push(name);
            known.len() - 1
        })
    };
    (names.into_iter().map(number).collect(), known)
}

/// The start of a region's name, for a message or a picture.
pub(crate) fn short_name(name: &str) -> String {
    name.chars().take(LONGEST_NAME_SHOWN).collect()
}

/// A cell as users number it.
fn from_one((row, column): Cell) -> (u64, u64) {
    (row as u64 + 1, column as u64 + 1)
}
