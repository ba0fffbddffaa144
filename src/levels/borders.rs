//! Moves cells from one region of a level to another, while one solution stays valid.

use super::bits::Bits;
use super::level::Level;
use crate::board::neighbours;
use crate::random::Random;

/// The longest path from an unwanted cell to the border of its region, in cells.
const LONGEST_PATH: usize = 4;

/// Cells that change their region together. The region that they leave stays connected, and keeps its queen.
#[derive(Clone, Copy, Debug)]
pub struct Move<const WORDS: usize> {
    pub cells: Bits<WORDS>,
    pub from: usize,
    pub to: usize,
}

pub struct Borders<const WORDS: usize> {
    pub level: Level<WORDS>,
    /// The cells of the solution.
    pub queens: Bits<WORDS>,
    /// The cells that share an edge with each cell.
    beside: Vec<Bits<WORDS>>,
}

impl<const WORDS: usize> Borders<WORDS> {
    pub fn new(level: Level<WORDS>, queens: Bits<WORDS>) -> Self {
        let side = level.side;
        let beside = |cell: usize| {
            Bits::of(neighbours(side, (cell / side, cell % side)).map(|(row, column)| row * side + column))
        };
        Self { level, queens, beside: (0..side * side).map(beside).collect() }
    }

    pub fn region(&self, number: usize) -> Bits<WORDS> {
        self.level.groups[number]
    }

    /// How many of the cells beside this one are in a region.
    pub fn contacts(&self, cell: usize, region: usize) -> usize {
        (self.beside[cell] & self.region(region)).len()
    }

    /// A move of this cell to a region.
    pub fn move_to(&self, cell: usize, to: usize) -> Option<Move<WORDS>> {
        let is_allowed = self.contacts(cell, to) > 0 && !self.queens.contains(cell);
        is_allowed.then(|| self.with_cut_off(Bits::of([cell]), self.level.region(cell), to))
    }

    /// A random region that borders on the cell, other than its own.
    pub fn region_beside(&self, cell: usize, random: &mut Random) -> Option<usize> {
        let other = pick(self.beside[cell] - self.region(self.level.region(cell)), random)?;
        Some(self.level.region(other))
    }

    /// Draws a move of an open cell that is not in the solution, together with a path from it to a border.
    /// The move destroys every other solution that uses this cell. `None` if the draw failed.
    ///
    /// A region with few open cells is close to allowing a deduction. So it is the likeliest to lose a cell,
    /// and seldom gains one.
    pub fn aimed_move(&self, open: Bits<WORDS>, random: &mut Random) -> Option<Move<WORDS>> {
        let unwanted = |region: usize| self.region(region) & (open - self.queens);
        let mut draw_region = || pick(open - self.queens, random).map(|cell| self.level.region(cell));
        let from = std::cmp::min_by_key(draw_region()?, draw_region()?, |&region| unwanted(region).len());
        let (mut cell, mut path) = (pick(unwanted(from), random)?, Bits::NONE);
        for _ in 0..LONGEST_PATH {
            path.insert(cell);
            if let Some(to) = self.region_beside(cell, random) {
                let is_wise = unwanted(to).len() >= unwanted(from).len() || random.below(10) == 0;
                return is_wise.then(|| self.with_cut_off(path, from, to));
            }
            cell = pick(self.beside[cell] - path - self.queens, random)?;
        }
        None
    }

    /// The move of these cells, and of any others that they would cut off from their region's queen.
    fn with_cut_off(&self, cells: Bits<WORDS>, from: usize, to: usize) -> Move<WORDS> {
        let rest = self.region(from) - cells;
        let apart = rest - self.joined(rest & self.queens, rest);
        Move { cells: self.joined(cells, apart), from, to }
    }

    /// The cells, and all that they reach through `passable`.
    fn joined(&self, mut cells: Bits<WORDS>, passable: Bits<WORDS>) -> Bits<WORDS> {
        let mut newest = cells;
        while !newest.is_empty() {
            newest =
                newest.iter().fold(Bits::NONE, |next, cell| next | self.beside[cell]) & (passable - cells);
            cells = cells | newest;
        }
        cells
    }

    pub fn apply(&mut self, Move { cells, to, .. }: Move<WORDS>) {
        cells.iter().for_each(|cell| self.level.give(cell, to));
    }

    pub fn undo(&mut self, made: Move<WORDS>) {
        self.apply(Move { to: made.from, ..made });
    }
}

fn pick<const WORDS: usize>(cells: Bits<WORDS>, random: &mut Random) -> Option<usize> {
    if cells.is_empty() { None } else { cells.nth(random.below(cells.len())) }
}
