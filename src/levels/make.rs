//! Makes a level of a given difficulty, with no search: one that the rules solve has one solution.
//!
//! First the regions grow around the queens of a random solution. Then cells move between regions until the
//! easy rules solve the level; a move is kept unless it leaves more cells undecided. For a harder grade the
//! moves go on, and are kept if that grade's rules still solve the level, until the easier rules no longer
//! do.

use super::bits::{Bits, for_side};
use super::borders::{Borders, Move};
use super::difficulty::Difficulty;
use super::level::Level;
use super::sketch::Sketch;
use crate::board::Cells;
use crate::random::Random;

/// An attempt ends when it has drawn this many moves for each cell of the board without making progress.
const IDLE_DRAWS: usize = 20;
/// A region of up to this many cells counts as tiny.
const CRUMB: usize = 3;

/// The level that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub side: usize,
    pub difficulty: Difficulty,
    /// The fewest cells in a region.
    pub min_region: usize,
}

impl Order {
    /// Each cell's region, and the cells of the solution. `None` if this attempt failed. The side must not be
    /// 2 or 3, where queens always touch.
    pub fn attempt(self, random: &mut Random) -> Option<(Vec<u8>, Cells)> {
        let mut columns: Vec<usize> = (0..self.side).collect();
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            random.shuffle(&mut columns);
        }
        let regions = for_side!(self.side, attempt(self, &columns, random))?;
        Some((regions, Cells::of(self.side, columns.into_iter().enumerate())))
    }

    /// Whether the move keeps the proportions that players' own levels have: no region has over 2¾ times the
    /// average area, and at most a quarter of the regions become tiny.
    fn allows<const WORDS: usize>(self, borders: &Borders<WORDS>, change: Move<WORDS>) -> bool {
        let area = |region: usize| borders.region(region).len();
        let (before, moved) = (area(change.from), change.cells.len());
        let crumbs = || (0..self.side).filter(|&region| area(region) <= CRUMB).count();
        before - moved >= self.min_region
            && area(change.to) + moved <= self.side * 11 / 4
            && (before <= CRUMB || before - moved > CRUMB || crumbs() < (self.side / 4).max(2))
    }
}

fn attempt<const WORDS: usize>(order: Order, columns: &[usize], random: &mut Random) -> Option<Vec<u8>> {
    let side = order.side;
    let queens = Bits::<WORDS>::of(columns.iter().enumerate().map(|(row, column)| row * side + column));
    let mut sketch = Sketch::new(side);
    columns.iter().enumerate().for_each(|(row, &column)| sketch.assign((row, column), row));
    sketch.grow(order.min_region, random, |_, _| true).then_some(())?;
    let mut borders = Borders::new(Level::new(side, &sketch.regions), queens);
    let (mut best, mut idle) = (borders.level.deduce(Difficulty::Easy)?, 0);
    while best.grade != order.difficulty {
        idle += 1;
        if idle > IDLE_DRAWS * side * side {
            return None;
        }
        let is_solved = best.undecided == 0;
        let change = if is_solved || random.below(2) == 0 {
            tidying_move(&borders, random)
        } else {
            borders.aimed_move(best.open, random)
        };
        let Some(change) = change.filter(|&change| order.allows(&borders, change)) else { continue };
        borders.apply(change);
        let now = borders.level.deduce(if is_solved { order.difficulty } else { Difficulty::Easy })?;
        if now.undecided < best.undecided {
            idle = 0;
        }
        if now.undecided <= best.undecided { best = now } else { borders.undo(change) }
    }
    Some(borders.level.regions())
}

/// A move of any one cell. Most shorten a border, or give to a smaller region.
fn tidying_move<const WORDS: usize>(borders: &Borders<WORDS>, random: &mut Random) -> Option<Move<WORDS>> {
    let cell = random.below(borders.level.side.pow(2));
    let (from, to) = (borders.level.region(cell), borders.region_beside(cell, random)?);
    let pull =
        |region: usize| (borders.contacts(cell, region), std::cmp::Reverse(borders.region(region).len()));
    if pull(to) <= pull(from) && random.below(5) > 0 {
        return None;
    }
    borders.move_to(cell, to).filter(|change| change.cells.len() == 1)
}
