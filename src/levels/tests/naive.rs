//! The rules word for word as the manual has them, on lists of cells. It shares no code with the engine.

use crate::board::Cell;
use crate::levels::Difficulty;
use crate::puzzle::Puzzle;

pub struct Naive<'a>(pub &'a Puzzle);

impl Naive<'_> {
    fn side(&self) -> usize {
        self.0.n as usize
    }

    fn groups_of(&self, (row, column): Cell) -> [usize; 3] {
        [row, column, self.0.regions[row * self.side() + column].into()]
    }

    fn attacks(&self, queen: Cell, cell: Cell) -> bool {
        let touches = queen.0.abs_diff(cell.0) <= 1 && queen.1.abs_diff(cell.1) <= 1;
        let shares = (0..3).any(|kind| self.groups_of(queen)[kind] == self.groups_of(cell)[kind]);
        queen != cell && (touches || shares)
    }

    fn with_queen(&self, queen: Cell, open: &[Cell]) -> Vec<Cell> {
        open.iter().copied().filter(|&cell| !self.attacks(queen, cell)).collect()
    }

    fn has_empty_group(&self, open: &[Cell]) -> bool {
        let met = |kind: usize| open.iter().fold(0_u32, |met, &cell| met | 1 << self.groups_of(cell)[kind]);
        (0..3).any(|kind| met(kind).count_ones() < self.side() as u32)
    }

    /// Tries every set of up to `most` groups that the cell is not in.
    fn is_crowded_out(&self, cell: Cell, open: &[Cell], most: usize) -> bool {
        let kinds = [(0, 1), (1, 0), (0, 2), (2, 0), (1, 2), (2, 1)];
        let sets = (1_u32..1 << self.side()).filter(|set| set.count_ones() as usize <= most);
        sets.flat_map(|set| kinds.map(|kinds| (set, kinds))).any(|(set, (inner, outer))| {
            let inside =
                open.iter().map(|&other| self.groups_of(other)).filter(|of| set >> of[inner] & 1 == 1);
            let own = self.groups_of(cell);
            set >> own[inner] & 1 == 0 && {
                let met = inside.fold(0_u32, |met, of| met | 1 << of[outer]);
                met.count_ones() == set.count_ones() && met >> own[outer] & 1 == 1
            }
        })
    }

    fn goes(&self, cell: Cell, open: &[Cell], grade: Difficulty) -> bool {
        match grade {
            Difficulty::Easy => self.has_empty_group(&self.with_queen(cell, open)),
            Difficulty::Medium => self.is_crowded_out(cell, open, 2),
            Difficulty::Hard => self.is_crowded_out(cell, open, self.side()),
            _ => self.has_empty_group(&self.settled(self.with_queen(cell, open), Difficulty::Easy)),
        }
    }

    /// What the rules up to `limit` leave of the open cells.
    pub fn settled(&self, mut open: Vec<Cell>, limit: Difficulty) -> Vec<Cell> {
        let grades = || Difficulty::ALL.into_iter().filter(|&grade| grade <= limit);
        while let Some(place) =
            grades().find_map(|grade| open.iter().position(|&cell| self.goes(cell, &open, grade)))
        {
            open.remove(place);
        }
        open
    }

    pub fn start(&self) -> Vec<Cell> {
        let cells = (0..self.side()).flat_map(|row| (0..self.side()).map(move |column| (row, column)));
        let free = cells.filter(|&cell| self.0.blocked.iter().all(|blocked| blocked != cell)).collect();
        self.0.fixed.iter().fold(free, |open: Vec<Cell>, queen| self.with_queen(queen, &open))
    }

    pub fn grade(&self) -> Difficulty {
        let mut open = self.start();
        let solves = |&limit: &Difficulty| {
            open = self.settled(std::mem::take(&mut open), limit);
            open.len() == self.side()
        };
        Difficulty::ALL[..4].iter().copied().find(solves).unwrap_or(Difficulty::Guess)
    }
}
