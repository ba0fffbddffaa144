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
pub use builder::{Part, PuzzleBuilder, PuzzleError};
pub use count::{Count, ParseCountError};
pub use digest::Digest;
pub use placement::Placement;
pub(crate) use quantity::Quantity;
pub(crate) use variant::{Goal, normalised};
pub use variant::{ParseVariantError, Variant};

use crate::board::{Cell, Cells, MAX_SIDE, SharedCells, SharedList, pieces};
use crate::rules::{Rules, most_stars};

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
    pub(crate) blocked: SharedCells,
    pub(crate) fixed: SharedCells,
    /// Each cell's region in reading order, numbered as they first appear; or empty.
    pub(crate) regions: SharedList<u8>,
    pub(crate) region_names: SharedList<String>,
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
        self.blocked.iter().map(from_one)
    }

    /// The row and column of each fixed queen, from 1 and in reading order.
    pub fn fixed_queens(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.fixed.iter().map(from_one)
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
        self.blocked == SharedCells::None && self.fixed == SharedCells::None
    }

    /// The regions that are in several pieces, each as often as it has further pieces. Cells that only touch at a
    /// corner are apart.
    pub(crate) fn disconnected_regions(&self) -> Vec<u8> {
        let side = self.regions.len().isqrt();
        let region = |(row, column): Cell| self.regions[row * side + column];
        let (mut pieces_seen, mut regions_seen, mut disconnected) = (0, 0, Vec::new());
        // Pieces and regions are both numbered as they first appear.
        for (piece, &region) in
            pieces(side, |cell, next| region(cell) == region(next)).into_iter().zip(&*self.regions)
        {
            disconnected.extend((piece == pieces_seen && region < regions_seen).then_some(region));
            (pieces_seen, regions_seen) = (pieces_seen.max(piece + 1), regions_seen.max(region + 1));
        }
        disconnected
    }

    /// The cells that are neither blocked nor fixed, in reading order. The board must not be large.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = Cell> + use<> {
        Vec::from_iter(
            Cells::of(self.n as usize, self.blocked.iter().chain(self.fixed.iter())).complement().iter(),
        )
        .into_iter()
    }

    pub(crate) fn also_blocking(&self, cell: Cell) -> Self {
        self.with_blocked(self.blocked.iter().chain([cell]))
    }

    pub(crate) fn also_fixing(&self, cell: Cell) -> Self {
        self.with_fixed(self.fixed.iter().chain([cell]))
    }

    /// The same puzzle with one blocked cell fewer.
    pub(crate) fn with_free(&self, cell: Cell) -> Self {
        self.with_blocked(self.blocked.iter().filter(|&other| other != cell))
    }

    /// The same puzzle with other blocked cells, none of which may hold a fixed queen. The board must not be large.
    pub(crate) fn with_blocked(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { blocked: Cells::of(self.n as usize, cells).into(), ..self.clone() }
    }

    /// The same puzzle with other fixed queens, none of which may be on a blocked cell. The board must not be large.
    pub(crate) fn with_fixed(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { fixed: Cells::of(self.n as usize, cells).into(), ..self.clone() }
    }

    /// The same level with other regions, of which there must be as many. The names go to the regions in the
    /// order in which those first appear, so a name does not give away the row of its queen.
    pub(crate) fn with_regions(&self, regions: impl IntoIterator<Item = u8>) -> Self {
        Self { regions: numbered(regions).0.into(), ..self.clone() }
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
        share(&mut self.regions, &other.regions);
        share(&mut self.region_names, &other.region_names);
    }
}

/// Numbers the names in the order in which they first appear. Returns the numbers, and the name of each number. Numbers
/// past 255 wrap around, but no valid board has that many regions.
fn numbered<Name: PartialEq>(names: impl IntoIterator<Item = Name>) -> (Vec<u8>, Vec<Name>) {
    let mut known: Vec<Name> = Vec::new();
    let number = |name: Name| {
        known.iter().position(|earlier| *earlier == name).unwrap_or_else(|| {
            known.push(name);
            known.len() - 1
        }) as u8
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
