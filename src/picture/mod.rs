//! Draws a board and a solution as terminal text, as SVG or as a page to print. It never searches for
//! solutions.

pub mod heat;
pub mod paper;
pub mod sheet;
pub mod svg;
pub mod terminal;

use crate::board::Cell;
use crate::puzzle::{Placement, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    Free,
    Blocked,
    Fixed,
    Queen,
    WhiteQueen,
}

/// What stands on each cell.
struct Scene<'a> {
    puzzle: &'a Puzzle,
    side: usize,
    solution: Option<&'a Placement>,
}

impl<'a> Scene<'a> {
    /// `None` if the board is too wide to draw.
    fn new(puzzle: &'a Puzzle, solution: Option<&'a Placement>) -> Option<Self> {
        Some(Self { puzzle, side: puzzle.side()?, solution })
    }

    fn at(&self, cell: Cell) -> Content {
        let holds = |columns: &[u64]| {
            columns
                .chunks(self.puzzle.stars() as usize)
                .nth(cell.0)
                .is_some_and(|row| row.contains(&(cell.1 as u64 + 1)))
        };
        match self.solution.map(|solution| [solution.columns(), solution.white_columns()]) {
            _ if self.puzzle.blocked.contains(cell) => Content::Blocked,
            _ if self.puzzle.fixed.contains(cell) => Content::Fixed,
            Some([black, _]) if holds(black) => Content::Queen,
            Some([_, white]) if holds(white) => Content::WhiteQueen,
            _ => Content::Free,
        }
    }

    fn region(&self, (row, column): Cell) -> Option<usize> {
        self.puzzle.regions.get(row * self.side + column).map(|&region| region.into())
    }
}

/// Pale colours of the 6×6×6 cube of terminals, under which black stays readable.
const REGION_COLOURS: [[u8; 3]; 18] = [
    [5, 3, 3],
    [3, 4, 5],
    [3, 5, 3],
    [5, 5, 2],
    [4, 3, 5],
    [5, 4, 2],
    [2, 5, 5],
    [5, 3, 5],
    [4, 4, 4],
    [4, 5, 1],
    [5, 2, 1],
    [1, 4, 3],
    [2, 3, 5],
    [4, 3, 2],
    [5, 2, 3],
    [3, 4, 2],
    [5, 5, 4],
    [3, 2, 4],
];

fn region_colour(region: usize) -> [u8; 3] {
    REGION_COLOURS[region % REGION_COLOURS.len()]
}
