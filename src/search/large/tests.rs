//! Every search of a large board, against a plain search of its open rows.

use super::*;
use crate::board::Cell;
use crate::planning::tests::{PLANNER, count, fastest_machine};
use crate::planning::{self, Method, count_witnesses};
use crate::puzzle::{Count, Puzzle, Variant};
use crate::random_puzzles::cases::seeded;
use proptest::prelude::*;

fn puzzle(n: usize, fixed: &[Cell], blocked: &[Cell]) -> Puzzle {
    let builder = Puzzle::builder(Variant::NQueens, n as u64);
    let builder =
        blocked.iter().fold(builder, |builder, cell| builder.blocked(cell.0 as u64 + 1, cell.1 as u64 + 1));
    fixed
        .iter()
        .fold(builder, |builder, cell| builder.fixed(cell.0 as u64 + 1, cell.1 as u64 + 1))
        .build()
        .unwrap()
}

/// It fails, and does not hang, if a search needs over a second of the work that it notes.
fn soon<T>(search: impl FnOnce(&mut StopCheck<'_>) -> Result<T, Stopped>) -> T {
    StopCheck::within(2000, search).unwrap()
}

fn any_solution(puzzle: &Puzzle) -> Option<Placement> {
    soon(|stop| planning::find_solutions(puzzle, 1, &fastest_machine(), stop)).pop()
}

/// A solution's queens, in a random order.
fn planted(n: usize, random: &mut Random) -> Vec<Cell> {
    let solution = any_solution(&puzzle(n, &[(random.below(n), random.below(n))], &[])).unwrap();
    let mut queens: Vec<Cell> =
        solution.columns().iter().map(|&column| column as usize - 1).enumerate().collect();
    random.shuffle(&mut queens);
    queens
}

/// Tries each open row's cells against every queen so far.
fn by_plain_search(n: usize, fixed: &[Cell], blocked: &[Cell]) -> u64 {
    fn attack(first: Cell, second: Cell) -> bool {
        first.0 == second.0 || first.1 == second.1 || first.0.abs_diff(second.0) == first.1.abs_diff(second.1)
    }
    fn below(rows: &[Vec<Cell>], placed: &[Cell]) -> u64 {
        let [row, later @ ..] = rows else { return 1 };
        let free = row.iter().filter(|&&cell| placed.iter().all(|&queen| !attack(queen, cell)));
        free.map(|&cell| below(later, &[placed, &[cell]].concat())).sum()
    }
    if (0..fixed.len()).any(|last| fixed[..last].iter().any(|&queen| attack(queen, fixed[last]))) {
        return 0;
    }
    let is_free = |cell: &Cell| fixed.iter().all(|&queen| !attack(queen, *cell)) && !blocked.contains(cell);
    let open = (0..n).filter(|&row| fixed.iter().all(|queen| queen.0 != row));
    below(
        &open.map(|row| (0..n).map(|column| (row, column)).filter(is_free).collect()).collect::<Vec<_>>(),
        &[],
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn exact_counts_agree_with_a_plain_search(n in 65..100_usize, rows in 0..=18_usize, seed: u64) {
        let random = &mut Random::new(seed, 0);
        let mut fixed = planted(n, random);
        let lifted = fixed.split_off(n - rows);
        let mut crossing = || (lifted[random.below(rows)].0, lifted[random.below(rows)].1);
        let blocked: Vec<Cell> = (0..rows * (seed % 3) as usize).map(|_| crossing()).collect();
        // One board in five has a fixed queen astray, which may attack others.
        if seed % 5 == 0 {
            fixed[0].1 = random.below(n);
        }
        let (puzzle, expected) = (puzzle(n, &fixed, &blocked), by_plain_search(n, &fixed, &blocked));
        let machine = &fastest_machine();
        for method in [Method::Auto, Method::Plain, Method::Lanes] {
            prop_assert_eq!(count(&PLANNER.plan(&puzzle, method), machine), Count::from(u128::from(expected)));
        }
        prop_assert_eq!(soon(|stop| count_witnesses(&puzzle, 1000, machine, stop)), expected.min(1000));
        if let Some(open) = OpenLines::new(n, puzzle.fixed.iter(), puzzle.blocked.listed()) {
            let mut check = |found: &dyn Fn() -> Placement| found().check(&puzzle).unwrap();
            let quota = &mut Quota::new(1000, Some(&mut check));
            prop_assert_eq!(soon(|stop| quota.of(|quota| tightest::find(&open, quota, stop))), expected.min(1000));
            prop_assert!(expected == 0 || !soon(|stop| open.has_dead_line(stop)));
        }
    }

    #[test]
    fn planted_boards_are_completed(n in 65..400_usize, percent in 0..100_usize, seed: u64) {
        let random = &mut Random::new(seed, 0);
        let queens = planted(n, random);
        let mut blocked: Vec<Cell> = (0..n * (seed % 8) as usize).map(|_| (random.below(n), random.below(n))).collect();
        blocked.retain(|cell| !queens.contains(cell));
        let fixed = &queens[..n * percent / 100];
        let solution = any_solution(&puzzle(n, fixed, &blocked)).unwrap();
        let found: Vec<Cell> = solution.columns().iter().map(|&column| column as usize - 1).enumerate().collect();
        prop_assert_eq!((found.len(), by_plain_search(n, &found, &[])), (n, 1));
        prop_assert!(fixed.iter().all(|queen| found.contains(queen)) && !blocked.iter().any(|cell| found.contains(cell)));
    }

    #[test]
    fn the_quick_check_agrees_with_that_of_every_pair(n in 65..100_usize, moves in 0..3_usize, seed: u64) {
        let random = &mut Random::new(seed, 0);
        let mut queens = planted(n, random);
        queens.sort_unstable();
        for _ in 0..moves {
            let (first, second) = (random.below(n), random.below(n));
            let exchanged = std::mem::replace(&mut queens[first].1, n);
            queens[first].1 = if seed % 4 == 0 || first == second { second } else { std::mem::replace(&mut queens[second].1, exchanged) };
        }
        let claim = Placement { colours: vec![queens.iter().map(|queen| queen.1 as u64 + 1).collect()] };
        prop_assert_eq!(claim.check(&puzzle(n, &[], &[])).is_ok(), by_plain_search(n, &queens, &[]) == 1);
    }
}

#[test]
fn a_bound_on_many_open_rows_is_met_by_different_true_solutions() {
    let puzzle = puzzle(200, &planted(200, &mut Random::new(1, 0))[..50], &[]);
    assert_eq!(soon(|stop| count_witnesses(&puzzle, 300, &fastest_machine(), stop)), 300);
}

#[test]
fn the_first_rows_of_a_staircase_are_completed() {
    let stairs: Vec<Cell> = (1..300).step_by(2).chain((0..300).step_by(2)).enumerate().collect();
    for rows in [135, 150, 210, 260] {
        let puzzle = puzzle(300, &stairs[..rows], &[]);
        assert_eq!(any_solution(&puzzle).unwrap().check(&puzzle), Ok(()));
    }
}

/// 70 open rows, of which some have only the cells of one column, or none.
#[test]
fn many_open_rows_give_0_only_with_a_proof() {
    let all_but = |row: usize, kept: usize| {
        (0..70).filter(move |&column| column != kept).map(move |column| (row, column))
    };
    let dead_row: Vec<Cell> = all_but(9, 70).collect();
    let dead_column: Vec<Cell> = dead_row.iter().map(|&(row, column)| (column, row)).collect();
    for blocked in [dead_row, dead_column] {
        let puzzle = puzzle(70, &[], &blocked);
        assert_eq!(count(&PLANNER.plan(&puzzle, Method::Auto), &fastest_machine()), Count::from(0));
        assert_eq!(any_solution(&puzzle), None);
    }
    let rivals = puzzle(70, &[], &all_but(9, 5).chain(all_but(30, 5)).collect::<Vec<_>>());
    assert!(PLANNER.plan(&rivals, Method::Auto).is_out_of_reach());
    assert_eq!(any_solution(&rivals), None);
}
