//! Heat maps, random solutions and approximate counts, against the oracle.

use super::{InstructionSet, Method, NoCount, Question, Solver};
use crate::planning::tests::{against_oracle, case_of, open};
use crate::puzzle::{Placement, Puzzle, Variant};
use crate::random::Random;
use crate::random_puzzles::cases::{cases, seeded};
use crate::random_puzzles::{oracle::Case, puzzle};
use proptest::prelude::*;
use std::collections::HashMap;

fn sampling() -> Solver {
    Solver::new().with_method(Method::Sampling)
}

/// How many of the solutions use each cell.
fn oracle_heat(case: &Case, solutions: &[String]) -> Vec<u128> {
    let (mut heat, in_row) = (vec![0; case.n * case.n], (case.k / case.n).max(1));
    for colour in solutions.iter().flat_map(|solution| solution.split(" / ")) {
        for (place, column) in colour.split(' ').map(|column| column.parse::<usize>().unwrap()).enumerate() {
            let row = if case.variant == "star-battle" { place / in_row } else { place };
            column.checked_sub(1).into_iter().for_each(|column| heat[row * case.n + column] += 1);
        }
    }
    heat
}

fn agrees_with_oracle(case: &Case) {
    let (puzzle, solutions, solver) = (puzzle(case), case.solutions(), Solver::new().with_threads(1));
    let heat = solver.heat(Question::count(&puzzle)).unwrap();
    assert_eq!(heat.counts.unwrap(), oracle_heat(case, &solutions));
    let drawn = solver.draw(Question::count(&puzzle), 3, 1).unwrap();
    assert!(drawn.is_uniform && drawn.solutions.len() == if solutions.is_empty() { 0 } else { 3 });
    assert!(drawn.solutions.iter().all(|solution| solutions.contains(&solution.to_string())));
}

against_oracle! {
    heat_and_draws_of_n_queens: "n-queens", 1..=9, 60;
    heat_and_draws_of_two_colours: "2n-queens", 1..=7, 30;
    heat_and_draws_of_k_queens: "k-queens", 1..=7, 60;
    heat_and_draws_of_the_torus: "toroidal-queens", 5..=7, 20;
    heat_and_draws_of_superqueens: "superqueens", 10..=11, 10;
    heat_and_draws_of_levels: "region-queens", 4..=7, 30;
    heat_and_draws_of_stars: "star-battle", 8..=8, 6;
}

/// Pearson's statistic for draws that should be uniform over so many solutions, in standard deviations from its mean.
fn chi_squared(drawn: &[Placement], solutions: usize) -> f64 {
    let mut seen: HashMap<&Placement, f64> = HashMap::new();
    drawn.iter().for_each(|solution| *seen.entry(solution).or_default() += 1.0);
    assert_eq!(seen.len(), solutions);
    let (each, freedom) = (drawn.len() as f64 / solutions as f64, solutions as f64 - 1.0);
    (seen.values().map(|seen| (seen - each).powi(2) / each).sum::<f64>() - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn draws_pass_a_chi_squared_test_both_by_rank_and_by_weight() {
    let eight = open(Variant::NQueens, 8);
    for (solver, approx) in [(Solver::new(), None), (sampling(), Some(0.01))] {
        let drawn = solver.draw(Question { approx, ..Question::count(&eight) }, 9200, 1).unwrap();
        assert_eq!(drawn.is_uniform, approx.is_none());
        assert!(drawn.solutions.iter().all(|solution| solution.check(&eight).is_ok()));
        assert!(chi_squared(&drawn.solutions, 92).abs() < 3.0, "{approx:?}");
        // Their order is random too, so any part of them is a fair sample.
        assert!(chi_squared(&drawn.solutions[..2000], 92).abs() < 3.0, "{approx:?}");
    }
    let pairs = Solver::new().draw(Question::count(&open(Variant::TwoNQueens, 5)), 4000, 1).unwrap();
    assert!(chi_squared(&pairs.solutions, 40).abs() < 3.0);
}

#[test]
fn single_draws_that_split_the_board_follow_its_heat_map() {
    // One draw among thousands of solutions is found by counting parts of the board, and not by listing them all.
    let case = case_of("k-queens", 7, 4, vec![(0, 1), (3, 3), (5, 2)]);
    let (puzzle, solutions, solver) = (puzzle(&case), case.solutions(), Solver::new().with_threads(1));
    assert!(solutions.len() > 4000);
    let draw = |seed| solver.draw(Question::count(&puzzle), 1, seed).unwrap().solutions[0].to_string();
    let seen = oracle_heat(&case, &(0..1000).map(draw).collect::<Vec<_>>());
    for (seen, all) in seen.into_iter().zip(oracle_heat(&case, &solutions)) {
        let expected = 1000.0 * all as f64 / solutions.len() as f64;
        assert!((seen as f64 - expected).abs() <= 4.0 * expected.sqrt(), "{seen} against {expected}");
    }
}

#[test]
fn sampled_heat_is_close_to_the_exact_one() {
    for (variant, n, k) in [("n-queens", 10, 10), ("k-queens", 8, 5)] {
        let puzzle = puzzle(&Case { fixed: vec![(2, 3)], ..case_of(variant, n, k, vec![(0, 0), (4, 4)]) });
        let exact = Solver::new().heat(Question::count(&puzzle)).unwrap();
        let sampled = sampling().heat(Question { approx: Some(0.002), ..Question::count(&puzzle) }).unwrap();
        assert!(sampled.counts.is_none());
        for (sampled, exact) in sampled.shares.into_iter().zip(exact.shares) {
            assert!(
                (sampled - exact).abs() < 0.02 && (sampled == 0.0) == (exact == 0.0),
                "{sampled} against {exact}"
            );
        }
    }
}

/// A quick part of the benchmark `calibration`.
#[test]
fn estimates_lie_within_their_errors() {
    let kinds =
        [("n-queens", 13, 13), ("superqueens", 15, 15), ("k-queens", 10, 6), ("toroidal-queens", 13, 13)];
    let mut distances = Vec::new();
    for (seed, (variant, n, k)) in (0..60).zip(kinds.into_iter().cycle()) {
        let (mut random, most) = (Random::new(seed, 0), if k < n { 65 } else { 15 });
        let percent = random.below(most);
        let blocked =
            (0..n * n).filter(|_| random.below(100) < percent).map(|cell| (cell / n, cell % n)).collect();
        let puzzle = puzzle(&case_of(variant, n, k, blocked));
        let count = Solver::new().count(&puzzle).unwrap().to_u128().unwrap() as f64;
        let about = sampling().approximate(&puzzle, 0.03).unwrap();
        assert!(about.error > 0.0 && about.error <= 0.03);
        distances.push((about.count - count).abs() / (about.count * about.error));
    }
    let within = |errors: f64| distances.iter().filter(|&&distance| distance <= errors).count();
    // Errors that were far too large would put nearly all within one.
    assert!((30..=52).contains(&within(1.0)) && within(2.0) >= 53 && within(4.0) == 60, "{distances:.1?}");
}

#[test]
fn an_estimate_is_the_same_on_any_threads_and_back_end() {
    for puzzle in [open(Variant::NQueens, 34), puzzle(&case_of("k-queens", 20, 12, vec![(1, 2)]))] {
        let estimate = |(backend, threads)| {
            sampling().with_instruction_set(backend).with_threads(threads).approximate(&puzzle, 0.1).unwrap()
        };
        let all: Vec<_> =
            InstructionSet::available().into_iter().zip([1, 2].into_iter().cycle()).map(estimate).collect();
        assert!(all.iter().all(|about| *about == all[0]), "{all:?}");
    }
}

#[test]
fn samples_that_fail_give_no_estimate() {
    let ask = |puzzle: &Puzzle| {
        let question = Question {
            timeout: Some(std::time::Duration::from_secs(30)),
            approx: Some(0.01),
            ..Question::count(puzzle)
        };
        let solver = sampling();
        solver.alone(question, |job| job.approximate(solver.plan_sampling(question).unwrap().unwrap()))
    };
    // Two columns are blocked but for the same row, so there is no solution, and no row shows that.
    let blocked = (1..20).flat_map(|row| [(row, 3), (row, 11)]).collect();
    assert!(matches!(ask(&puzzle(&case_of("n-queens", 20, 20, blocked))), Err(NoCount::NoSample)));
    assert!(matches!(ask(&open(Variant::ToroidalQueens, 37)), Err(NoCount::NoSample | NoCount::Uneven(_))));
}
