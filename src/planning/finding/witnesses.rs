//! Verifies "at least N" by producing N solutions, the *witnesses*. Each is checked against the puzzle queen
//! by queen and compared with the earlier ones, so nothing that the search computed has to be trusted.

use super::{find, position};
use crate::board::{Cells, Symmetry};
use crate::puzzle::{Placement, Puzzle};
use crate::search::{Machine, StopCheck, Stopped};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// The hashes of this many solutions take about a megabyte, and checking them takes under a second.
const MOST_WITNESSES: u64 = 100_000;
const MOST_ROWS_CHECKED: u64 = 50_000_000;

/// Whether this many solutions can be checked in reasonable time. A board that only a formula can count has
/// no witnesses.
pub fn can_be_witnessed(puzzle: &Puzzle, bound: u64) -> bool {
    bound <= MOST_WITNESSES
        && (puzzle.side().is_some() || puzzle.is_large() && bound * puzzle.n <= MOST_ROWS_CHECKED)
}

/// How many different valid solutions finding gives, up to `limit`.
pub fn count_witnesses(
    puzzle: &Puzzle,
    limit: u64,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    // Two solutions with one hash would count as one, so no bound is ever wrongly confirmed.
    let (group, mut hashes) = (position::class_symmetries(puzzle), HashSet::new());
    let mut hear =
        |solution: &dyn Fn() -> Placement| hashes.extend(hash_if_true(puzzle, &group, &solution()));
    find(puzzle, limit, Some(&mut hear), machine, stop)?;
    Ok(limit.min(hashes.len() as u64))
}

/// The hash of a valid solution, which is the same for all its images under `group`.
fn hash_if_true(puzzle: &Puzzle, group: &[Symmetry], placement: &Placement) -> Option<u64> {
    placement.check(puzzle).ok()?;
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    if group.len() == 1 {
        return Some(hasher.hash_one(placement));
    }
    let queens = Cells::of(puzzle.n as usize, placement.cells(puzzle));
    group.iter().map(|&symmetry| hasher.hash_one(queens.image(symmetry))).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Variant;

    fn accepted(puzzle: &Puzzle, heard: &[(&[u8], &[u8])]) -> usize {
        let group = position::class_symmetries(puzzle);
        let hashes = heard.iter().filter_map(|(black, white)| {
            hash_if_true(
                puzzle,
                &group,
                &Placement::of(&[*black, *white][..2 - usize::from(white.is_empty())]),
            )
        });
        hashes.collect::<HashSet<_>>().len()
    }

    #[test]
    fn false_and_repeated_solutions_do_not_count() {
        let four = |variant| Puzzle::builder(variant, 4);
        let (first, second): (&[u8], &[u8]) = (&[2, 4, 1, 3], &[3, 1, 4, 2]);
        let heard: [(&[u8], &[u8]); 5] =
            [(first, &[]), (first, &[]), (second, &[]), (&[1, 3, 4, 2], &[]), (&[2, 4, 1, 0], &[])];
        assert_eq!(accepted(&four(Variant::NQueens).build().unwrap(), &heard), 2);
        assert_eq!(accepted(&four(Variant::NQueens).blocked(1, 2).build().unwrap(), &heard), 1);
        assert_eq!(accepted(&four(Variant::NQueens).fixed(1, 2).build().unwrap(), &heard), 1);
        assert_eq!(accepted(&four(Variant::UpToSymmetry).build().unwrap(), &heard), 1);
        let pairs = [(first, second), (second, first), (first, first), (first, &[])];
        assert_eq!(accepted(&four(Variant::TwoNQueens).build().unwrap(), &pairs), 2);
    }
}
