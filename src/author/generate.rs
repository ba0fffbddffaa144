//! Seeded random puzzles.
//!
//! A seed must give the same files in every release. So every choice comes from `Random`, and the
//! search is only asked questions with one right answer: is there a solution, and which are the first.

use super::sketch::Sketch;
use super::{levels, plant, star_levels};
use crate::board::{Cell, Cells, MAX_SIDE};
use crate::puzzle::{Goal, Puzzle, PuzzleBuilder, Variant};
use crate::random::Random;
use crate::solver::Solver;

pub const ATTEMPTS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    Solvable,
    Unique,
}

/// What the puzzles of a set have in common.
#[derive(Clone, Copy, Debug)]
pub struct PuzzleKind {
    pub variant: Variant,
    pub k: Option<u64>,
    pub stars: Option<u64>,
    pub promise: Promise,
    /// The fewest cells in a region of a level.
    pub min_region: usize,
}

impl PuzzleKind {
    /// The queens of one colour, if `k` and `n` suit the variant.
    pub fn queens(self, n: u64) -> Result<u64, String> {
        if !self.variant.has_regions() {
            return self.open_board(n).map(|puzzle| puzzle.k);
        }
        // Any regions will do to check the rest: here each row is one.
        let side = n.min(MAX_SIDE as u64 + 1) as u8;
        let rows = (0..side).flat_map(|row| (0..side).map(move |_| char::from(row)));
        self.build(Puzzle::builder(self.variant, n).regions(rows)).map(|puzzle| puzzle.k)
    }

    pub fn open_board(self, n: u64) -> Result<Puzzle, String> {
        self.build(Puzzle::builder(self.variant, n))
    }

    fn build(self, builder: PuzzleBuilder) -> Result<Puzzle, String> {
        let builder = self.stars.into_iter().fold(builder, PuzzleBuilder::stars);
        self.k.into_iter().fold(builder, PuzzleBuilder::k).build().map_err(|error| error.to_string())
    }

    /// Whether each puzzle is built around a solution.
    pub fn is_planted(self) -> bool {
        self.promise != Promise::Nothing || self.variant.has_regions()
    }
}

/// Draws puzzles of one kind and size.
pub struct Generator<'a> {
    kind: PuzzleKind,
    open: Sketch<'a>,
}

impl<'a> Generator<'a> {
    pub fn new(kind: PuzzleKind, side: usize, solver: &'a Solver) -> Result<Self, String> {
        let PuzzleKind { variant, promise, .. } = kind;
        if variant.goal() == Goal::TwoColours && promise == Promise::Unique {
            return Err(format!("{variant} never has just one solution, since the colours can be swapped"));
        }
        let queens = kind.queens(side as u64)? as usize;
        let open = Sketch { variant, side, queens, blocked: Cells::none(side), regions: Vec::new(), solver };
        Ok(Self { kind, open })
    }

    fn queens_of_all_colours(&self) -> usize {
        self.open.queens.saturating_mul(self.kind.variant.goal().colours())
    }

    /// The most cells that can be blocked around a solution. `None` if no board of this size has one.
    pub fn room(&self) -> Result<Option<usize>, String> {
        let is_solvable = if self.kind.variant.has_regions() {
            levels::is_possible(self.open.side, self.open.in_row(), self.kind.min_region).is_ok()
        } else {
            plant::is_solvable(&self.open)?
        };
        Ok(self.open.side.pow(2).checked_sub(self.queens_of_all_colours()).filter(|_| is_solvable))
    }

    /// The puzzle of a seed's file `number`. Without `blocked_cells`, it has as many as a unique
    /// solution needs, and otherwise none.
    pub fn numbered(&self, seed: u64, number: u64, blocked_cells: Option<usize>) -> Result<Puzzle, String> {
        let (PuzzleKind { variant, promise, .. }, needed) = (self.kind, self.queens_of_all_colours());
        if variant.has_regions() {
            levels::is_possible(self.open.side, self.open.in_row(), self.kind.min_region)?;
        }
        if self.kind.is_planted() && blocked_cells.unwrap_or(0).saturating_add(needed) > self.open.side.pow(2)
        {
            return Err(format!("too few cells are left for {needed} {}s", variant.definition().piece));
        }
        let random = &mut Random::new(seed, number);
        for _ in 0..ATTEMPTS {
            if let Some(puzzle) = self.attempt(promise, blocked_cells, random)? {
                return Ok(puzzle);
            }
        }
        let advice = match variant.has_regions() {
            true if self.kind.min_region > 1 => "; lower --min-region",
            false if promise == Promise::Unique => "; block more cells, or leave out --blocked",
            _ => "",
        };
        Err(format!("none was found in {ATTEMPTS} attempts{advice}"))
    }

    /// `None` if it came to nothing.
    pub fn attempt(
        &self,
        promise: Promise,
        blocked_cells: Option<usize>,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, String> {
        let open = &self.open;
        if open.solver.is_cancelled() {
            return Err("it was cancelled".into());
        }
        let drawn = match promise {
            _ if open.variant.takes_stars() => {
                star_levels::draw(open, promise == Promise::Unique, self.kind.min_region, random)?
            }
            _ if open.variant.has_regions() => {
                levels::draw(open, promise == Promise::Unique, self.kind.min_region, random)?
            }
            Promise::Nothing => Some((open.clone(), Vec::new())),
            Promise::Solvable => plant::plant(open, random)?.map(|solution| (open.clone(), solution)),
            Promise::Unique => draw_unique(open, blocked_cells.unwrap_or(usize::MAX), random)?,
        };
        let Some((mut sketch, solution)) = drawn else { return Ok(None) };
        let mut spare: Vec<Cell> =
            sketch.blocked.complement().iter().filter(|cell| !solution.contains(cell)).collect();
        random.shuffle(&mut spare);
        let more = blocked_cells.map_or(0, |cells| cells - sketch.blocked.len());
        spare.into_iter().take(more).for_each(|cell| sketch.blocked.insert(cell));
        sketch.puzzle(&[]).map(Some)
    }
}

/// Plants a solution, and blocks a cell of each rival until there is none.
fn draw_unique<'a>(
    open: &Sketch<'a>,
    most_blocked: usize,
    random: &mut Random,
) -> Result<Option<(Sketch<'a>, Vec<Cell>)>, String> {
    let Some(planted) = plant::plant(open, random)? else { return Ok(None) };
    let mut sketch = open.of_placements();
    while let Some(rival) = sketch.strays(&planted)? {
        if sketch.blocked.len() == most_blocked {
            return Ok(None);
        }
        sketch.blocked.insert(rival[random.below(rival.len())]);
    }
    Ok(Some((Sketch { variant: open.variant, ..sketch }, planted)))
}
