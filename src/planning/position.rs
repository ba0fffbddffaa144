//! Turns a puzzle's blocked cells and fixed queens into the set of usable cells that a search works on.

use crate::board::{Cells, Symmetry};
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::rules::Board;

/// A fixed queen's cell is the only usable one in its row. Fixed queens that attack each other
/// leave their rows empty.
pub fn board(puzzle: &Puzzle, side: usize) -> Board {
    let open = Board { usable: Cells::of(side, puzzle.blocked.iter()).complement(), rules: puzzle.rules() };
    puzzle.fixed.iter().fold(open, |board, queen| board.holding(queen))
}

/// The board for the queens that are not fixed, and their number. `None` if there is no placement.
pub fn loose_queens(puzzle: &Puzzle, side: usize) -> Option<(Board, usize)> {
    let mut board = board(puzzle, side);
    let mut queens = usize::try_from(puzzle.k).ok().filter(|&queens| queens <= side)?;
    for queen in puzzle.fixed.iter() {
        queens = queens.checked_sub(1).filter(|_| board.usable.contains(queen))?;
        board.usable.remove(queen);
    }
    Some((board, queens))
}

/// Completes a solution of the search. With fewer queens than rows, that has only the `loose_queens`.
pub fn with_fixed(puzzle: &Puzzle, mut solution: Placement) -> Placement {
    if puzzle.k < puzzle.n {
        puzzle.fixed.iter().for_each(|(row, column)| solution.colours[0][row] = column as u64 + 1);
    }
    solution
}

/// Whether the puzzle has no solution, whatever is blocked or fixed.
pub fn is_known_unsolvable(puzzle: &Puzzle) -> bool {
    puzzle.is_overfull() || puzzle.is_full() && puzzle.rules().is_known_unsolvable()
}

/// The symmetries whose images of a solution count as the same one. For classes, those are all that
/// keep the rules, the blocked cells and the fixed queens.
pub fn class_symmetries(puzzle: &Puzzle) -> Vec<Symmetry> {
    let (Goal::Classes, Some(side)) = (puzzle.variant.goal(), puzzle.side()) else {
        return vec![Symmetry::Identity];
    };
    let (blocked, fixed) = (Cells::of(side, puzzle.blocked.iter()), Cells::of(side, puzzle.fixed.iter()));
    let mut group = puzzle.rules().symmetries().to_vec();
    group.retain(|&symmetry| blocked.is_kept_by(symmetry) && fixed.is_kept_by(symmetry));
    group
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Cell;
    use crate::puzzle::Variant;

    /// A new variant is checked here without being named.
    #[test]
    fn every_rule_has_the_symmetries_that_it_states() {
        for (variant, side) in Variant::ALL.into_iter().flat_map(|variant| [(variant, 7), (variant, 8)]) {
            let uneven: Vec<u8> = (0..side * side).map(|cell| (cell * cell / 3 % side) as u8).collect();
            let (rules, cells) = (variant.definition().rules.on(side, &uneven), Cells::all(side));
            let keeps_attacks = |moved: &dyn Fn(Cell) -> Cell| {
                let mut pairs =
                    cells.iter().flat_map(|first| cells.iter().map(move |second| (first, second)));
                pairs.all(|(first, second)| {
                    rules.attacks(first, second) == rules.attacks(moved(first), moved(second))
                })
            };
            assert_eq!(rules.symmetries()[0], Symmetry::Identity);
            for symmetry in rules.symmetries() {
                assert!(keeps_attacks(&|cell| symmetry.apply(side, cell)), "{variant} {symmetry:?}");
            }
            assert_eq!(rules.is_kept_by_shifts(), keeps_attacks(&|(row, column)| (row, (column + 1) % side)));
        }
    }

    #[test]
    fn attacks_follow_the_variant() {
        let rows: Vec<u8> = (0..25).map(|cell| cell / 5).collect();
        let attacked = |variant: Variant| {
            let rules = variant.definition().rules.on(5, &rows);
            [(1, 1), (2, 2), (1, 2), (1, 4), (0, 3)].map(|cell| rules.attacks((0, 0), cell))
        };
        assert_eq!(attacked(Variant::TwoNQueens), [true, true, false, false, true]);
        assert_eq!(attacked(Variant::Superqueens), [true, true, true, false, true]);
        assert_eq!(attacked(Variant::ToroidalQueens), [true, true, false, true, true]);
        assert_eq!(attacked(Variant::RegionQueens), [true, false, false, false, true]);
    }
}
