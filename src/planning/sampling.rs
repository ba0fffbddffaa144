//! Which puzzles can be sampled, and the sampler for one.

use super::position;
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::search::sampling::Sampler;

pub fn can_be_sampled(puzzle: &Puzzle) -> bool {
    puzzle.side().is_some() && puzzle.variant.goal() == Goal::Placements && !puzzle.variant.has_regions()
}

/// `None` if the puzzle cannot be sampled, or plainly has no solution.
pub fn sampler(puzzle: &Puzzle) -> Option<Sampler> {
    let side = puzzle.side().filter(|_| can_be_sampled(puzzle) && !position::is_known_unsolvable(puzzle))?;
    let (board, queens) = if puzzle.is_full() {
        (position::board(puzzle, side), side)
    } else {
        position::loose_queens(puzzle, side)?
    };
    Some(Sampler::new(&board, queens))
}

/// The whole solution, from the columns that its sampler gives.
pub fn sampled_solution(puzzle: &Puzzle, columns: &[u8]) -> Placement {
    position::with_fixed(puzzle, Placement::of(&[columns]))
}
