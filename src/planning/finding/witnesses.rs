//! Verifies "at least N" by the solutions themselves. They are found again, and each is checked against
//! the puzzle queen by queen, and against those before it. No mask or count of the search is believed.

use super::{find, position};
use crate::board::{Cell, Cells, Symmetry};
use crate::puzzle::{Goal, Puzzle};
use crate::rules::Rules;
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
    let Some(mut witnesses) = Witnesses::of(puzzle) else { return Ok(0) };
    find(
        puzzle,
        &mut Quota::new(limit, Some(&mut |black, white| witnesses.hear(black, white))),
        machine,
        stop,
    )?;
    Ok(limit.min(witnesses.hashes.len() as u64))
}

struct Witnesses<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    blocked: Cells,
    /// Images under these count as the same solution.
    group: Vec<Symmetry>,
    /// Two solutions with one hash would count as one, so no bound is ever wrongly confirmed.
    hashes: HashSet<u64>,
}

impl<'a> Witnesses<'a> {
    fn of(puzzle: &'a Puzzle) -> Option<Self> {
        let side = puzzle.side()?;
        let counts_classes = puzzle.variant.goal() == Goal::Classes;
        Some(Self {
            puzzle,
            rules: position::board(puzzle, side).rules,
            blocked: Cells::of(side, puzzle.blocked()),
            group: if counts_classes { position::symmetries(puzzle, side) } else { vec![Symmetry::Identity] },
            hashes: HashSet::new(),
        })
    }

    /// The fixed queens may be left out.
    fn hear(&mut self, black: &[u8], white: &[u8]) {
        let side = self.blocked.side();
        let black = Cells::of(side, queens_of(black).chain(self.puzzle.fixed()));
        let white = Cells::of(side, queens_of(white));
        let is_solution = self.is_placement(&black)
            && (self.puzzle.variant.goal() != Goal::TwoColours
                || self.is_placement(&white) && white.iter().all(|queen| !black.contains(queen)));
        if is_solution {
            let hash = |&symmetry: &Symmetry| {
                BuildHasherDefault::<DefaultHasher>::new()
                    .hash_one((black.image(symmetry).rows(), white.rows()))
            };
            self.hashes.extend(self.group.iter().map(hash).min());
        }
    }

    fn is_placement(&self, queens: &Cells) -> bool {
        let queens: Vec<Cell> = queens.iter().collect();
        let may_stand = |(index, &queen): (usize, &Cell)| {
            !self.blocked.contains(queen)
                && queens[..index].iter().all(|&other| !self.rules.attacks(queen, other))
        };
        queens.len() as u64 == self.puzzle.k && queens.iter().enumerate().all(may_stand)
    }
}

fn queens_of(columns: &[u8]) -> impl Iterator<Item = Cell> {
    columns.iter().enumerate().filter_map(|(row, &column)| Some((row, usize::from(column).checked_sub(1)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Variant;

    fn accepted(puzzle: &Puzzle, heard: &[(&[u8], &[u8])]) -> usize {
        let mut witnesses = Witnesses::of(puzzle).unwrap();
        heard.iter().for_each(|(black, white)| witnesses.hear(black, white));
        witnesses.hashes.len()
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
