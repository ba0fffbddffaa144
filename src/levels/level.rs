//! A level as groups of cells, each of which holds one queen.

use super::bits::Bits;
use crate::board::ones;
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Region,
    Row,
    Column,
}

/// Some groups of one kind, as a mask of their numbers from 0.
#[derive(Clone, Copy, Debug)]
pub struct Groups {
    pub kind: Kind,
    pub numbers: u64,
}

/// A *group* is a region, a row or a column. In this module a cell is the number `row * side + column`.
#[derive(Clone)]
pub struct Level<const WORDS: usize> {
    pub side: usize,
    /// The cells that are not blocked.
    pub free: Bits<WORDS>,
    pub fixed: Bits<WORDS>,
    /// The cells of the regions, then of the rows, then of the columns.
    pub groups: Vec<Bits<WORDS>>,
    /// Each cell's group of each kind.
    numbers: Vec<[u8; 3]>,
    /// Each cell's row, column and the cells that touch it.
    reach: Vec<Bits<WORDS>>,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Region, Self::Row, Self::Column];
}

impl<const WORDS: usize> Level<WORDS> {
    /// `regions` gives each cell's region, from 0.
    pub fn new(side: usize, regions: &[u8]) -> Self {
        let numbers: Vec<[u8; 3]> = (regions.iter().enumerate())
            .map(|(cell, &region)| [region, (cell / side) as u8, (cell % side) as u8])
            .collect();
        let mut groups = vec![Bits::NONE; 3 * side];
        for (cell, numbers) in numbers.iter().enumerate() {
            (0..3).for_each(|kind| groups[kind * side + usize::from(numbers[kind])].insert(cell));
        }
        let (rows, columns) = groups[side..].split_at(side);
        let band = |lines: &[Bits<WORDS>], line: usize| {
            lines[line.saturating_sub(1)] | lines[line] | lines[(line + 1).min(side - 1)]
        };
        let reach = numbers.iter().map(|numbers| {
            let [_, row, column] = numbers.map(usize::from);
            rows[row] | columns[column] | band(rows, row) & band(columns, column)
        });
        Self {
            side,
            free: Bits::of(0..side * side),
            fixed: Bits::NONE,
            reach: reach.collect(),
            groups,
            numbers,
        }
    }

    /// The puzzle must have regions.
    pub fn of(puzzle: &Puzzle) -> Self {
        let side = puzzle.n as usize;
        let mut level = Self::new(side, &puzzle.regions);
        puzzle.blocked.iter().for_each(|(row, column)| level.free.remove(row * side + column));
        puzzle.fixed.iter().for_each(|(row, column)| level.fixed.insert(row * side + column));
        level
    }

    /// The free cells that no fixed queen attacks, which changes as cells change their region.
    pub fn start(&self) -> Bits<WORDS> {
        self.fixed.iter().fold(self.free, |open, queen| open - self.attacked(queen))
    }

    pub fn number(&self, kind: Kind, cell: usize) -> usize {
        self.numbers[cell][kind as usize].into()
    }

    pub fn region(&self, cell: usize) -> usize {
        self.number(Kind::Region, cell)
    }

    pub fn cells(&self, Groups { kind, numbers }: Groups) -> Bits<WORDS> {
        ones(numbers)
            .fold(Bits::NONE, |cells, number| cells | self.groups[kind as usize * self.side + number])
    }

    /// The cells that a queen here attacks, and the cell itself.
    pub fn covered(&self, cell: usize) -> Bits<WORDS> {
        self.reach[cell] | self.groups[self.region(cell)]
    }

    pub fn attacked(&self, cell: usize) -> Bits<WORDS> {
        let mut cells = self.covered(cell);
        cells.remove(cell);
        cells
    }

    /// Moves a cell to another region.
    pub fn give(&mut self, cell: usize, region: usize) {
        let owner = self.region(cell);
        self.groups[owner].remove(cell);
        self.groups[region].insert(cell);
        self.numbers[cell][Kind::Region as usize] = region as u8;
    }

    pub fn regions(&self) -> Vec<u8> {
        self.numbers.iter().map(|numbers| numbers[Kind::Region as usize]).collect()
    }
}
