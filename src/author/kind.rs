//! What the puzzles of a generated set have in common.

use super::text::REGION_NAMES;
use crate::board::MAX_SIDE;
use crate::levels::Difficulty;
use crate::puzzle::{Puzzle, PuzzleBuilder, PuzzleError, Variant};

/// What is guaranteed about the solutions of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    Solvable,
    Unique,
}

#[derive(Clone, Copy, Debug)]
pub struct PuzzleKind {
    pub variant: Variant,
    pub k: Option<u64>,
    pub stars: Option<u64>,
    /// For a level, this is never `Nothing`.
    pub promise: Promise,
    /// The fewest cells in a region of a level.
    pub min_region: usize,
    /// The grade that was asked for. Only unique levels with one star have one.
    pub difficulty: Option<Difficulty>,
}

impl PuzzleKind {
    /// The board with no blocked cells. In a level each row is a region, so the regions add no rule.
    pub fn open_board(self, n: u64) -> Result<Puzzle, PuzzleError> {
        let side = if self.variant.has_regions() { n.min(MAX_SIDE as u64) as usize } else { 0 };
        let rows = (0..side * side).map(|cell: usize| REGION_NAMES[cell / side].into());
        let builder = Puzzle::builder(self.variant, n).regions(rows);
        let builder = self.stars.into_iter().fold(builder, PuzzleBuilder::stars);
        self.k.into_iter().fold(builder, PuzzleBuilder::k).build()
    }
}
