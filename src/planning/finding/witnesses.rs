//! Verifies "at least N" by the solutions themselves. They are found again, and each is checked against
//! the puzzle queen by queen, and against those before it. No mask or count of the search is believed.

use super::{find, position};
use crate::board::{Cells, Symmetry};
use crate::puzzle::{Placement, Puzzle};
use crate::search::finding::Quota;
use crate::search::{Machine, StopCheck, Stopped};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Their hashes take about a megabyte, and their checks under a second.
pub const MOST_WITNESSES: u64 = 100_000;

/// How many different true solutions finding gives, up to `limit`.
pub fn count_witnesses(
    puzzle: &Puzzle,
    limit: u64,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u64, Stopped> {
    // Two solutions with one hash would count as one, so no bound is ever wrongly confirmed.
    let (group, mut hashes) = (position::class_symmetries(puzzle), HashSet::new());
    let mut hear = |black: &[u8], white: &[u8]| hashes.extend(hash_if_true(puzzle, &group, black, white));
    find(puzzle, &mut Quota::new(limit, Some(&mut hear)), machine, stop)?;
    Ok(limit.min(hashes.len() as u64))
}

/// Images under `group` have one hash. The fixed queens may be left out of `black`.
fn hash_if_true(puzzle: &Puzzle, group: &[Symmetry], black: &[u8], white: &[u8]) -> Option<u64> {
    let widened = |columns: &[u8]| -> Vec<u64> { columns.iter().copied().map(u64::from).collect() };
    let mut colours = vec![widened(black)];
    puzzle.fixed().for_each(|(row, column)| colours[0][row] = column as u64 + 1);
    let queens = colours[0].iter().enumerate().filter(|(_, column)| **column > 0);
    let queens = Cells::of(black.len(), queens.map(|(row, &column)| (row, column as usize - 1)));
    colours.extend((!white.is_empty()).then(|| widened(white)));
    Placement { colours }.check(puzzle).ok()?;
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    group.iter().map(|&symmetry| hasher.hash_one((queens.image(symmetry), white))).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Variant;

    fn accepted(puzzle: &Puzzle, heard: &[(&[u8], &[u8])]) -> usize {
        let group = position::class_symmetries(puzzle);
        let hashes = heard.iter().filter_map(|(black, white)| hash_if_true(puzzle, &group, black, white));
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
