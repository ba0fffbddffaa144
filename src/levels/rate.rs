//! Gives a level its difficulty.

use super::bits::for_side;
use super::difficulty::Difficulty;
use super::level::Level;
use crate::puzzle::{Puzzle, Quantity, Variant};

/// Whether the rules of this module hold for the puzzle: one queen in each row, column and region.
pub fn is_level(puzzle: &Puzzle) -> bool {
    puzzle.variant == Variant::RegionQueens
}

/// A level's grade, given what a search `found`. `None` unless it is known to have exactly one solution.
pub fn rate(puzzle: &Puzzle, found: &Quantity) -> Option<Difficulty> {
    if !is_level(puzzle) || found.least() != 1.into() {
        return None;
    }
    let grade = for_side!(puzzle.n, grade(puzzle))?;
    // Rules that solve a level prove it unique, even where the search stopped at its first solution.
    (grade != Difficulty::Guess || found.count().is_some()).then_some(grade)
}

fn grade<const WORDS: usize>(puzzle: &Puzzle) -> Option<Difficulty> {
    Level::<WORDS>::of(puzzle).deduce(Difficulty::Expert).map(|deduced| deduced.grade)
}
