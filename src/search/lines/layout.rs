//! Which lines a board has, and which cells lie on them.

use crate::board::{Cell, Symmetry};
use crate::rules::{Board, Rules};

/// Measured time for placing a queen, to which the state adds a nanosecond for each so many bits.
const STEP_NANOSECONDS: f64 = 12.0;
const STATE_BITS_PER_NANOSECOND: f64 = 180.0;

pub struct Layout {
    pub board: Board,
    /// A queen always comes with its images under this symmetry.
    pub symmetry: Symmetry,
    /// Each line's cells, by their place among the board's usable cells.
    pub lines: Vec<Vec<u16>>,
    /// A bit for each cell of the fullest line and one more, rounded up to a lane.
    pub lane_bits: usize,
}

/// A cell, its image, its image's image and so on.
pub fn orbit(side: usize, symmetry: Symmetry, start: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |&cell| {
        Some(symmetry.apply(side, cell)).filter(|&next| next != start)
    })
}

impl Layout {
    pub fn new(board: &Board, symmetry: Symmetry) -> Option<Self> {
        let side = board.side();
        let can_stand = |cell: Cell| {
            orbit(side, symmetry, cell)
                .all(|image| board.usable.contains(image) && !board.rules.attacks(cell, image))
        };
        let board = board.with(board.usable.filter(can_stand));
        let mut families = vec![vec![Vec::new(); side]; if board.rules.regions().is_some() { 3 } else { 2 }];
        for (index, cell) in board.usable.iter().enumerate() {
            families[0][cell.0].push(index as u16);
            families[1][cell.1].push(index as u16);
            if let Some(regions) = board.rules.regions() {
                families[2][regions.of(cell)].push(index as u16);
            }
        }
        // A line that is left out still bounds the search through the attacks of its queen. So it is
        // enough that all rows, or all columns, are there.
        let fullest = |family: &[Vec<u16>]| family.iter().map(Vec::len).max().unwrap_or(0);
        let (row, column) = (fullest(&families[0]), fullest(&families[1]));
        if row.min(column) == 64 {
            return None;
        }
        let lane_bits = (row.max(column) + 1).next_power_of_two().clamp(16, 64);
        let lines = families.into_iter().flatten().filter(|line| line.len() < lane_bits).collect();
        Some(Self { board, symmetry, lines, lane_bits })
    }

    /// The same, but on a torus the diagonals are lines too. Finding does without them, as reports hold the solution
    /// that it meets first.
    pub fn with_diagonals(board: &Board, symmetry: Symmetry) -> Option<Self> {
        let (mut layout, side) = (Self::new(board, symmetry)?, board.side());
        if let Rules::Toroidal(_) = board.rules {
            let mut diagonals = vec![Vec::new(); 2 * side];
            for (index, (row, column)) in layout.board.usable.iter().enumerate() {
                diagonals[(row + column) % side].push(index as u16);
                diagonals[side + (side + row - column) % side].push(index as u16);
            }
            layout.lines.extend(diagonals.into_iter().filter(|line| line.len() < layout.lane_bits));
        }
        Some(layout)
    }

    pub fn step_nanoseconds(&self) -> f64 {
        STEP_NANOSECONDS + (self.lines.len() * self.lane_bits) as f64 / STATE_BITS_PER_NANOSECOND
    }
}
