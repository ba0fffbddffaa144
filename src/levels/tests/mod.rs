//! The engine against the naive rules and against the search, on seeded random levels.

mod naive;

use super::bits::MOST_WORDS;
use super::level::Level;
use super::{Difficulty, rate};
use crate::board::Cell;
use crate::puzzle::{Puzzle, Quantity, Variant};
use crate::random::Random;
use crate::solver::Solver;
use naive::Naive;
use std::collections::BTreeSet;

/// An easy, a medium, a hard and an expert level.
const GRADED: [&str; 4] = [
    "AAAABAABBBCCCBECDDEECEEEE",
    "AABDDCCBBDCCDDDCDDEEDDEEE",
    "AABBBBCCBBBBCCCCCBDCEEEEDDDEEEFFFEEE",
    "BBAAABCCCADCDCEDDDEEDDDEE",
];

/// One of those with some cells swapped, few or all; some cells blocked; and now and then a fixed queen.
fn random_level(seed: u64) -> Puzzle {
    let random = &mut Random::new(seed, 0);
    let mut regions: Vec<char> = GRADED[random.below(4)].chars().collect();
    let (area, side) = (regions.len(), regions.len().isqrt());
    (0..[0, 1, 2, 40][random.below(4)]).for_each(|_| regions.swap(random.below(area), random.below(area)));
    let mut cells: Vec<Cell> = (0..area).map(|cell| (cell / side, cell % side)).collect();
    random.shuffle(&mut cells);
    let (blocked, others) = cells.split_at([0, 0, 1, 4][random.below(4)]);
    let fixed = &others[..usize::from(random.below(8) == 0)];
    let builder = Puzzle::builder(Variant::RegionQueens, side as u64).regions(regions);
    builder.build().unwrap().with_blocked(blocked.iter().copied()).with_fixed(fixed.iter().copied())
}

fn solutions(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let cells = |columns: &[u64]| columns.iter().map(|&column| column as usize - 1).enumerate().collect();
    Solver::new().solutions(puzzle).map(|solution| cells(solution.unwrap().columns())).collect()
}

fn left_open<const WORDS: usize>(puzzle: &Puzzle, limit: Difficulty) -> Option<Vec<Cell>> {
    let (side, deduced) = (puzzle.n as usize, Level::<WORDS>::of(puzzle).deduce(limit)?);
    Some(deduced.open.iter().map(|cell| (cell / side, cell % side)).collect())
}

#[test]
fn each_grade_leaves_what_the_naive_rules_leave_and_every_solution() {
    let mut grades = BTreeSet::new();
    for puzzle in (0..400).map(random_level) {
        let (naive, solutions) = (Naive(&puzzle), solutions(&puzzle));
        if solutions.is_empty() {
            // The rules need not notice, but they must not solve it.
            let open = left_open::<2>(&puzzle, Difficulty::Expert);
            assert!(open.is_none_or(|open| open.len() > puzzle.n as usize), "{puzzle:?}");
            continue;
        }
        let mut expected = naive.start();
        for limit in &Difficulty::ALL[..4] {
            expected = naive.settled(expected, *limit);
            assert_eq!(left_open::<2>(&puzzle, *limit).as_ref(), Some(&expected), "{limit} {puzzle:?}");
            assert!(solutions.iter().flatten().all(|queen| expected.contains(queen)), "{limit} {puzzle:?}");
        }
        let grade = rate(&puzzle, &Quantity::Exactly((solutions.len() as u128).into()));
        assert_eq!(grade, (solutions.len() == 1).then(|| naive.grade()), "{puzzle:?}");
        grades.extend(grade);
    }
    assert!(grades.is_superset(&Difficulty::ALL[..4].iter().copied().collect()), "{grades:?}");
}

/// The rows are the regions, and all is blocked but a solution and the cells to its right.
#[test]
fn every_side_has_room_for_its_cells() {
    for side in 4..=64 {
        let regions = (0..side * side).map(|cell| char::from(b'0' + (cell / side) as u8));
        let columns: Vec<usize> = (1..side).step_by(2).chain((0..side).step_by(2)).collect();
        let blocked =
            columns.iter().enumerate().flat_map(|(row, &own)| (0..own).map(move |left| (row, left)));
        let builder = Puzzle::builder(Variant::RegionQueens, side as u64).regions(regions);
        let puzzle = builder.build().unwrap().with_blocked(blocked);
        assert_eq!(rate(&puzzle, &Quantity::AtLeast(1)), Some(Difficulty::Easy), "{side}");
        let queens = columns.into_iter().enumerate().collect();
        assert_eq!(left_open::<MOST_WORDS>(&puzzle, Difficulty::Easy), Some(queens));
    }
}

#[test]
fn no_step_removes_a_cell_of_a_solution_and_the_hardest_gives_the_grade() {
    use super::{Rule, explain};
    let mut rules = BTreeSet::new();
    for puzzle in (0..400).map(random_level) {
        let solutions = solutions(&puzzle);
        if solutions.is_empty() {
            continue;
        }
        let steps = explain(&puzzle, |_| false);
        let mut open = crate::board::Cells::of(puzzle.n as usize, puzzle.blocked.iter()).complement();
        for step in &steps {
            assert!(!step.place.is_empty() || !step.remove.is_empty(), "{step:?}");
            assert!(step.remove.iter().all(|&cell| open.contains(cell)), "{step:?}");
            step.remove.iter().for_each(|&cell| open.remove(cell));
            for solution in &solutions {
                assert!(solution.iter().all(|&queen| open.contains(queen)), "{step:?} {puzzle:?}");
                assert!(step.place.iter().all(|queen| solution.contains(queen)), "{step:?} {puzzle:?}");
            }
            rules.insert(step.rule);
        }
        assert_eq!(Some(open.iter().collect()), left_open::<2>(&puzzle, Difficulty::Expert));
        let hardest = match steps.iter().map(|step| step.rule).max() {
            _ if open.len() > puzzle.n as usize => Difficulty::Guess,
            Some(Rule::Trial) => Difficulty::Expert,
            Some(Rule::SeveralGroups) => Difficulty::Hard,
            Some(Rule::TwoGroups) => Difficulty::Medium,
            _ => Difficulty::Easy,
        };
        assert_eq!(rate(&puzzle, &Quantity::Exactly(1.into())), Some(hardest), "{puzzle:?}");
    }
    assert_eq!(rules.len(), 7, "{rules:?}");
}
