//! Makes a level with several solutions unique, by moving few cells between regions.
//!
//! An attempt keeps one solution and moves cells that only others use, until the rules solve the level.
//! Then it takes back the moves that were not needed. Of many attempts, the one with the fewest cells wins.

use super::bits::{Bits, for_side};
use super::borders::Borders;
use super::difficulty::Difficulty;
use super::level::Level;
use crate::puzzle::{Placement, Puzzle};
use crate::random::Random;

/// The work that a repair may take: for each cell of the board, and at most. It is counted in moves drawn and
/// open cells examined, and not in time, so that every machine gives the same repair.
const EFFORT_PER_CELL: usize = 12_000;
const MOST_EFFORT: usize = 1_500_000;
/// Where more cells than this are open, trials cost much and seldom fail.
const MOST_CELLS_TRIED: usize = 150;
/// An attempt ends when it has drawn this many moves for each row without making progress.
const IDLE_DRAWS: usize = 30;

pub struct Repaired {
    pub puzzle: Puzzle,
    pub solution: Placement,
}

/// A level that has one of the `solutions`, and no other. `None` if none was found.
pub fn repair(puzzle: &Puzzle, solutions: &[Placement], is_stopped: &dyn Fn() -> bool) -> Option<Repaired> {
    let (regions, solution) = for_side!(puzzle.n, best_repair(puzzle, solutions, is_stopped))?;
    let names = regions.iter().map(|&region| puzzle.region_names[usize::from(region)].as_str());
    let open = Puzzle::builder(puzzle.variant, puzzle.n).named_regions(names).build().ok()?;
    Some(Repaired {
        puzzle: open.with_blocked(puzzle.blocked.iter()).with_fixed(puzzle.fixed.iter()),
        solution,
    })
}

fn best_repair<const WORDS: usize>(
    puzzle: &Puzzle,
    solutions: &[Placement],
    is_stopped: &dyn Fn() -> bool,
) -> Option<(Vec<u8>, Placement)> {
    let original = Level::<WORDS>::of(puzzle);
    let mut search = Search {
        borders: Borders::new(original.clone(), Bits::NONE),
        original: &puzzle.regions,
        random: Random::new(0, 0),
        // Each open cell of a wider board costs more.
        effort: (EFFORT_PER_CELL * puzzle.regions.len()).min(MOST_EFFORT) / WORDS.div_ceil(6),
        is_stopped,
    };
    let (mut fewest, mut best) = (usize::MAX, None);
    while fewest > 1 && search.goes_on() {
        let kept = solutions.get(search.random.below(solutions.len()))?;
        let queens = Bits::of(kept.cells(puzzle).map(|(row, column)| row * original.side + column));
        (search.borders.level, search.borders.queens) = (original.clone(), queens);
        if search.climb(fewest.saturating_add(fewest / 2)).is_some() {
            search.take_back();
            if search.moved().count() < fewest {
                (fewest, best) =
                    (search.moved().count(), Some((search.borders.level.regions(), kept.clone())));
            }
        }
    }
    best
}

struct Search<'a, const WORDS: usize> {
    borders: Borders<WORDS>,
    original: &'a [u8],
    random: Random,
    /// The work that is left; see `EFFORT_PER_CELL`.
    effort: usize,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<const WORDS: usize> Search<'_, WORDS> {
    fn goes_on(&self) -> bool {
        self.effort > 0 && !(self.is_stopped)()
    }

    fn moved(&self) -> impl Iterator<Item = usize> {
        (0..self.original.len())
            .filter(|&cell| self.borders.level.region(cell) != usize::from(self.original[cell]))
    }

    /// The cells that the rules leave open. They always include those of the solution.
    fn open(&mut self) -> Bits<WORDS> {
        let level = &self.borders.level;
        let left_by = |limit: Difficulty| level.deduce(limit).map_or(level.free, |deduced| deduced.open);
        let open = left_by(Difficulty::Hard);
        self.effort = self.effort.saturating_sub(open.len());
        if (level.side + 1..=MOST_CELLS_TRIED).contains(&open.len()) {
            left_by(Difficulty::Expert)
        } else {
            open
        }
    }

    /// Moves cells until the rules solve the level. `None` if it gets stuck, or moves more than `most` cells.
    fn climb(&mut self, most: usize) -> Option<()> {
        let (side, mut open, mut idle) = (self.borders.level.side, self.open(), 0);
        while open.len() > side {
            idle += 1;
            self.effort = self.effort.saturating_sub(1);
            if idle > IDLE_DRAWS * side || !self.goes_on() {
                return None;
            }
            let Some(change) = self.borders.aimed_move(open, &mut self.random) else { continue };
            // Moves of several cells, and those that gain nothing at once, wait until others have failed.
            let is_stuck = idle > 3 * side;
            if change.cells.len() > 1 + idle / side {
                continue;
            }
            self.borders.apply(change);
            if self.moved().count() > most {
                return None;
            }
            let now = self.open();
            if now.len() < open.len() {
                idle = 0;
            }
            if now.len() < open.len() + usize::from(is_stuck) {
                open = now
            } else {
                self.borders.undo(change)
            }
        }
        Some(())
    }

    /// Returns each moved cell to its old region, if the rules still solve the level afterwards.
    fn take_back(&mut self) {
        let mut moved = usize::MAX;
        while self.moved().count() < moved {
            let cells: Vec<usize> = self.moved().collect();
            moved = cells.len();
            for cell in cells.into_iter().take_while(|_| !(self.is_stopped)()) {
                let change = self.borders.move_to(cell, self.original[cell].into());
                let Some(change) = change.filter(|change| change.cells.len() == 1) else { continue };
                self.borders.apply(change);
                if self.open().len() > self.borders.level.side {
                    self.borders.undo(change);
                }
            }
        }
    }
}
