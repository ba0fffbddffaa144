//! Simplifies a board on which a program fails, until only the cause of the failure is left.

use crate::board::Cell;
use crate::puzzle::Puzzle;

/// Frees blocked cells for as long as the board `still_fails`. In the result, freeing any one more
/// cell ends the failure.
///
/// Cells are freed one at a time. Freeing many at once would take fewer runs, but could jump from a
/// sparse 40×40 board to one that nobody can count.
pub fn shrink<E>(
    mut puzzle: Puzzle,
    mut still_fails: impl FnMut(&Puzzle) -> Result<bool, E>,
) -> Result<Puzzle, E> {
    loop {
        let cells: Vec<Cell> = puzzle.blocked.iter().collect();
        for &cell in &cells {
            let simpler = puzzle.with_free(cell);
            if still_fails(&simpler)? {
                puzzle = simpler;
            }
        }
        // A cell that was needed may no longer be, once later ones have gone.
        if puzzle.blocked.len() == cells.len() {
            return Ok(puzzle);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[test]
    fn a_cell_is_tried_again_after_others_have_gone() {
        let board = Puzzle::builder(Variant::NQueens, 4).blocked(1, 1).blocked(2, 2).blocked(3, 3);
        // The last cell is the cause. While the second is there, the first is needed too.
        let fails = |puzzle: &Puzzle| {
            let has = |row: usize| puzzle.blocked.iter().any(|cell| cell.0 == row);
            Ok::<_, ()>(has(2) && (has(0) || !has(1)))
        };
        let shrunk = shrink(board.build().unwrap(), fails).unwrap();
        assert_eq!(shrunk.blocked_cells().collect::<Vec<_>>(), [(3, 3)]);
    }
}
