//! The solutions that a generator asks the solver for: one to build a puzzle around, and its rivals.
//!
//! The work of each search is limited by its estimate and not by a clock, so a seed gives the same puzzles on a
//! slow machine as on a fast one.

use crate::board::{Cell, Cells};
use crate::puzzle::{Placement, Puzzle};
use crate::random::Random;
use crate::solver::{Limit, NoCount, Solver};

/// For a question that needs an answer: half a minute.
const LONG_SEARCH: Limit = Limit::Work(3e10);
/// For a board that can be given up in favour of an easier one: 3 ms.
const SHORT_SEARCH: Limit = Limit::Work(3e6);

pub fn is_solvable(puzzle: &Puzzle, solver: &Solver) -> Result<bool, NoCount> {
    Ok(!solver.find_solutions(puzzle, 1, LONG_SEARCH)?.is_empty())
}

/// A solution, if a short search finds one.
pub fn quick_solution(puzzle: &Puzzle, solver: &Solver) -> Result<Option<Placement>, NoCount> {
    match solver.find_solutions(puzzle, 1, SHORT_SEARCH) {
        Err(NoCount::GaveUp) => Ok(None),
        found => Ok(found?.pop()),
    }
}

/// The cells of a random solution of an open board, which must have one.
///
/// The search always gives the same solution for the same board. So this blocks every cell, and frees
/// them in a random order until the search finds a solution among the free ones.
pub fn plant(open: &Puzzle, solver: &Solver, random: &mut Random) -> Result<Cells, NoCount> {
    let side = open.n as usize;
    let mut cells: Vec<Cell> = Cells::all(side).iter().collect();
    random.shuffle(&mut cells);
    let mut free = open.k as usize;
    let solution = loop {
        if free >= cells.len() {
            break solver.find_solutions(open, 1, LONG_SEARCH)?.pop();
        }
        if let Some(solution) = quick_solution(&open.with_blocked(cells[free..].iter().copied()), solver)? {
            break Some(solution);
        }
        // The steps are small at both ends, so that the board which succeeds has few solutions.
        free += (free.min(cells.len() - free) / 3).max(1);
    };
    Ok(Cells::of(side, solution.expect("the open board has a solution").cells(open)))
}

/// Finds a rival of the planted solution, which is any other solution, and returns its cells that are not
/// planted. `None` if the planted solution is the only one.
pub fn rival(puzzle: &Puzzle, planted: &Cells, solver: &Solver) -> Result<Option<Vec<Cell>>, NoCount> {
    let not_planted = |solution: &Placement| -> Vec<Cell> {
        solution.cells(puzzle).filter(|&cell| !planted.contains(cell)).collect()
    };
    Ok(solver.find_solutions(puzzle, 2, LONG_SEARCH)?.iter().map(not_planted).find(|cells| !cells.is_empty()))
}
