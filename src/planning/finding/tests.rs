//! Finding against the naive oracle, and on boards that could never be counted.

use super::*;
use crate::board::Cells;
use crate::planning::machine;
use crate::planning::tests::{PLANNER, against_oracle, case_of, fastest_machine, open};
use crate::puzzle::Variant;
use crate::random::Random;
use crate::random_puzzles::cases::{cases, seeded};
use crate::random_puzzles::oracle::Case;
use crate::random_puzzles::puzzle;
use crate::search::{Backend, Cutoffs};
use proptest::prelude::*;

const ALONE: Urgency = Urgency { is_alone: true, may_go_on_for_ever: false };

/// Every back end and lane width. Short lists also make the search restart after a step or a few.
fn machines() -> impl Iterator<Item = Machine> {
    Backend::available().into_iter().flat_map(|backend| {
        [(16, usize::MAX), (32, 1), (64, 9)].map(|(lane_bits, longest_list)| Machine {
            cutoffs: Cutoffs { lane_bits, longest_list, ..Cutoffs::default() },
            ..machine(backend, 1 << 30, 1)
        })
    })
}

/// Within a second of the work that searches note, which no clock affects. `None` if it gave up.
fn at_once(puzzle: &Puzzle, limit: u64) -> Option<u64> {
    StopCheck::within(2000, |stop| PLANNER.find(puzzle, limit, ALONE, None, &fastest_machine(), stop))
        .unwrap()
}

fn agrees_with_oracle(case: &Case) {
    let (puzzle, count, stop) =
        (puzzle(case), case.solutions().len() as u64, &mut StopCheck::new(&|| Ok(())));
    for machine in machines() {
        for limit in [0, 1, count / 2, count.saturating_sub(1), count, count + 1, u64::MAX] {
            let found = find(&puzzle, limit, None, &machine, stop);
            assert_eq!(found, Ok(count.min(limit)), "up to {limit} on {machine:?}");
        }
    }
    for (machine, limit) in machines().zip([count + 1, count / 2, count]) {
        assert_eq!(count_witnesses(&puzzle, limit, &machine, stop), Ok(count.min(limit)), "up to {limit}");
    }
}

against_oracle! {
    n_queens_are_found: "n-queens", 1..=10, 100;
    two_colours_are_found: "2n-queens", 1..=8, 60;
    two_queens_are_found: "two-queens", 1..=9, 30;
    k_queens_are_found: "k-queens", 1..=7, 100;
    classes_are_found: "n-queens-up-to-symmetry", 1..=9, 100;
    toroidal_queens_are_found: "toroidal-queens", 1..=11, 100;
    superqueens_are_found: "superqueens", 10..=12, 15;
    region_queens_are_found: "region-queens", 1..=8, 100;
}

#[test]
fn solutions_through_the_cells_set_apart_on_the_widest_board_are_found_once() {
    let n = 64;
    // The even columns and then the odd ones, whose only queen on the main diagonal is at (21, 21) here.
    let column_of = |row: usize| n - 1 - if row < n / 2 { 2 * row + 1 } else { 2 * (row - n / 2) };
    let flipped = |row: usize| column_of(n - 1 - row);
    for solution in [&column_of as &dyn Fn(usize) -> usize, &flipped] {
        let mut random = Random::new(1, 0);
        let mut free = Cells::of(n, (0..60).map(|_| (random.below(n), random.below(n))));
        (0..n).for_each(|row| free.insert((row, solution(row))));
        let on_diagonal = (0..n).find(|&row| solution(row) == row).unwrap_or(n - 1);
        for line in 0..n {
            [(on_diagonal, line), (line, on_diagonal), (n - 2, line)]
                .into_iter()
                .for_each(|cell| free.insert(cell));
        }
        let case = case_of("n-queens", n, n, free.complement().iter().collect());
        let count = case.solutions().len() as u64;
        assert!(count > 0);
        assert_eq!(at_once(&puzzle(&case), count + 1), Some(count));
    }
}

#[test]
fn wide_open_boards_answer_at_once() {
    use Variant::{KQueens, NQueens, Superqueens, TwoNQueens, UpToSymmetry};
    for n in [20, 33, 64] {
        let full = [NQueens, TwoNQueens, UpToSymmetry, Superqueens].map(|variant| (variant, n));
        for (variant, k) in full.into_iter().chain([7, n / 2, n - 1].map(|k| (KQueens, k))) {
            let open = Puzzle::builder(variant, n).k(k).build().unwrap();
            assert_eq!(at_once(&open, 1000), Some(1000), "{variant} n={n} k={k}");
        }
    }
    for n in 13..=64 {
        let torus = open(Variant::ToroidalQueens, n);
        assert_eq!(at_once(&torus, 1000), Some(if n % 2 == 0 || n % 3 == 0 { 0 } else { 1000 }), "n={n}");
    }
}

#[test]
fn built_solutions_on_a_torus_are_true_ones() {
    for n in [35, 49, 55, 61] {
        let torus = Puzzle::builder(Variant::ToroidalQueens, n).blocked(1, 2).build().unwrap();
        let machine = fastest_machine();
        assert_eq!(StopCheck::within(2000, |stop| count_witnesses(&torus, 5000, &machine, stop)), Ok(5000));
    }
}

#[test]
fn finding_gives_up_where_counting_is_quicker() {
    let open = open(Variant::NQueens, 17);
    assert_eq!([at_once(&open, 1000), at_once(&open, 1 << 40)], [Some(1000), None]);
}

#[test]
fn a_search_that_is_stopped_gives_no_number() {
    for (variant, k) in [(Variant::NQueens, 40), (Variant::TwoNQueens, 40), (Variant::KQueens, 30)] {
        let (open, machine) = (Puzzle::builder(variant, 40).k(k).build().unwrap(), fastest_machine());
        let found = StopCheck::within(60, |stop| PLANNER.find(&open, u64::MAX, ALONE, None, &machine, stop));
        assert_eq!(found, Err(Stopped));
    }
}
