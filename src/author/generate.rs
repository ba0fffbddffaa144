//! Draws one random puzzle of a given kind and size.
//!
//! A puzzle that must have a solution is built around one: a random solution is *planted* first, and its
//! cells are never blocked.

use super::kind::{Promise, PuzzleKind};
use super::solutions::{is_solvable, plant, rival};
use super::star_levels;
use crate::board::{Cell, Cells};
use crate::levels::{Difficulty, Order};
use crate::puzzle::{Goal, Puzzle, Variant};
use crate::random::Random;
use crate::solver::{NoCount, Solver};

const USUAL_ATTEMPTS: usize = 200;

pub struct Generator<'a> {
    pub kind: PuzzleKind,
    /// See [`PuzzleKind::open_board`].
    pub open: Puzzle,
    pub solver: &'a Solver,
}

impl Generator<'_> {
    /// How many cells can be blocked around a solution.
    pub fn spare_cells(&self) -> usize {
        let pieces = self.open.k.saturating_mul(self.kind.variant.goal().colours() as u64);
        self.open.n.saturating_pow(2).saturating_sub(pieces) as usize
    }

    /// Says why, if no puzzle of this kind and size with so many blocked cells can have a solution.
    pub fn obstacle(&self, blocked_cells: usize) -> Result<Option<String>, NoCount> {
        let (PuzzleKind { variant, min_region, difficulty, .. }, n, stars) =
            (self.kind, self.open.n, self.open.stars());
        Ok(Some(if stars > 1 && self.open.is_overfull() {
            format!("{stars} stars in each row need a side of {} or more", 4 * stars)
        } else if variant.has_regions() && (n == 2 || n == 3) {
            "queens on a board of this size always touch".into()
        } else if min_region as u64 > n {
            format!("a {n}×{n} board has no room for regions of {min_region} cells each")
        } else if difficulty == Some(Difficulty::Hard) && n < 6 {
            // Whatever three of five groups rule out, the other two rule out as well.
            "no level below 6×6 is hard, as the medium rules solve all that the hard ones do".into()
        } else if self.open.is_overfull()
            || self.open.side().is_some() && !is_solvable(&self.open, self.solver)?
        {
            "even the open board has no solution".into()
        } else if blocked_cells > self.spare_cells() {
            format!("too few cells are left for the {}s", variant.definition().piece)
        } else {
            return Ok(None);
        }))
    }

    /// Without `blocked_cells`, the puzzle has as many as a unique solution needs, and otherwise none.
    /// `None` if every attempt failed. Unless `promise` is `Nothing`, there must be no `obstacle`.
    pub fn draw(
        &self,
        promise: Promise,
        blocked_cells: Option<usize>,
        fixed_queens: usize,
        random: &mut Random,
    ) -> Result<Option<Puzzle>, NoCount> {
        // Most attempts at a small graded level fail, but each is quick.
        let attempts =
            self.kind.difficulty.map_or(USUAL_ATTEMPTS, |_| 2_000_000 / self.open.n.max(7).pow(3) as usize);
        for _ in 0..attempts {
            if self.solver.is_cancelled() {
                return Err(NoCount::Cancelled);
            }
            let Some((puzzle, planted)) = self.attempt(promise, blocked_cells, fixed_queens, random)? else {
                continue;
            };
            let mut spare: Vec<Cell> = planted.complement().iter().collect();
            let needed = &puzzle.blocked;
            spare.retain(|&cell| !needed.contains(cell));
            random.shuffle(&mut spare);
            spare.truncate(blocked_cells.map_or(0, |cells| cells - needed.len()));
            let mut fixed: Vec<Cell> = planted.iter().collect();
            random.shuffle(&mut fixed);
            return Ok(Some(
                puzzle
                    .with_blocked(needed.iter().chain(spare))
                    .with_fixed(fixed.into_iter().take(fixed_queens)),
            ));
        }
        Ok(None)
    }

    /// A puzzle with only the blocked cells that its promise needs, and its planted solution.
    fn attempt(
        &self,
        promise: Promise,
        most_blocked: Option<usize>,
        fixed_queens: usize,
        random: &mut Random,
    ) -> Result<Option<(Puzzle, Cells)>, NoCount> {
        let (Self { kind, open, solver }, side) = (self, self.open.n as usize);
        match promise {
            Promise::Unique if kind.variant == Variant::RegionQueens => {
                let difficulty = kind.difficulty.unwrap_or(Difficulty::Easy);
                let order = Order { side, difficulty, min_region: kind.min_region.max(2).min(side) };
                Ok(order.attempt(random).map(|(regions, queens)| (open.with_regions(regions), queens)))
            }
            _ if kind.variant.has_regions() => star_levels::attempt(*kind, open, solver, random),
            Promise::Nothing if fixed_queens == 0 => Ok(Some((open.clone(), Cells::none(side)))),
            // Only the fixed queens are planted, so the board may have no solution.
            Promise::Nothing => {
                let mut fewer = open.clone();
                fewer.k = fixed_queens as u64;
                let planted =
                    is_solvable(&fewer, solver)?.then(|| plant(&fewer, solver, random)).transpose()?;
                Ok(planted.map(|queens| (open.clone(), queens)))
            }
            Promise::Solvable => Ok(Some((open.clone(), plant(open, solver, random)?))),
            Promise::Unique => self.attempt_unique(most_blocked, random),
        }
    }

    /// Plants a solution, and blocks a cell of each rival until there is none.
    fn attempt_unique(
        &self,
        most_blocked: Option<usize>,
        random: &mut Random,
    ) -> Result<Option<(Puzzle, Cells)>, NoCount> {
        let (planted, mut puzzle) = (plant(&self.open, self.solver, random)?, self.open.clone());
        // A mirror image counts as a rival too, since more blocked cells may break the board's symmetry.
        if puzzle.variant.goal() == Goal::Classes {
            puzzle.variant = Variant::NQueens;
        }
        while let Some(cells) = rival(&puzzle, &planted, self.solver)? {
            if Some(puzzle.blocked.len()) == most_blocked {
                return Ok(None);
            }
            puzzle = puzzle.also_blocking(cells[random.below(cells.len())]);
        }
        Ok(Some((self.open.with_blocked(puzzle.blocked.iter()), planted)))
    }
}
