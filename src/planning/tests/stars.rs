//! Levels with several stars, against the oracle where it can count them, and else one method against the other.

use super::{PLANNER, count, fastest_machine, first, solutions_of};
use crate::planning::{Method, Source, count_witnesses, stars};
use crate::puzzle::{Count, Placement, Puzzle, Variant};
use crate::random::Random;
use crate::random_puzzles::{oracle::Case, puzzle};
use crate::search::StopCheck;
use crate::search::finding::Quota;
use crate::search::stars::{Learning, find};

/// The columns are its regions, but for so many cells that take a neighbour's.
fn loose(n: usize, stars: usize, changes: usize, random: &mut Random) -> Case {
    let mut regions: Vec<usize> = (0..n * n).map(|cell| cell % n).collect();
    for _ in 0..changes {
        let cell = n + random.below(n * n - n - 1);
        regions[cell] = regions[[cell - 1, cell + 1, cell - n][random.below(3)]];
    }
    Case { variant: "star-battle", n, k: n * stars, blocked: Vec::new(), fixed: Vec::new(), regions }
}

/// Each seed gives other regions, and other blocked cells and fixed stars.
fn random_case(n: usize, stars: usize, seed: u64) -> Case {
    let random = &mut Random::new(seed, n as u64);
    let case = loose(n, stars, random.below(n * n), random);
    let mut cells: Vec<(usize, usize)> = (0..n * n).map(|cell| (cell / n, cell % n)).collect();
    random.shuffle(&mut cells);
    let (blocked, fixed) =
        (cells.drain(..random.below(n)).collect(), cells.drain(..random.below(3)).collect());
    Case { blocked, fixed, ..case }
}

/// By both methods, whole and in units.
fn counts(puzzle: &Puzzle) -> Vec<Count> {
    let ways = [Method::Plain, Method::Learning].into_iter().flat_map(|method| [(method, 1), (method, 37)]);
    let plan = |(method, units)| PLANNER.by(puzzle, method).unwrap().cut_into(&[units], 1).unwrap();
    ways.map(|way| count(&plan(way), &fastest_machine())).collect()
}

#[test]
fn counts_lists_and_finds_agree_with_the_oracle() {
    let open = [8, 9].map(|n| loose(n, 2, 0, &mut Random::new(0, 0)));
    let mut totals = Vec::new();
    for case in open.into_iter().chain((0..40).map(|seed| random_case(9 - usize::from(seed < 8), 2, seed))) {
        let (puzzle, solutions, machine) = (puzzle(&case), solutions_of(&case), fastest_machine());
        let all = solutions.len() as u64;
        assert_eq!(counts(&puzzle), vec![Count::from(u128::from(all)); 4], "{case:?}");
        assert_eq!(first(1000, &puzzle, Source::Search(Method::Auto), &machine), solutions, "{case:?}");
        for limit in [1, 2, all.max(1), all + 1] {
            let found = count_witnesses(&puzzle, limit, &machine, &mut StopCheck::new(&|| Ok(())));
            assert_eq!(found, Ok(limit.min(all)), "{case:?}");
        }
        totals.push(all);
    }
    assert_eq!(totals[..2], [2, 664]);
    assert!(totals.iter().filter(|&&total| total > 1).count() > 8 && totals.contains(&0), "{totals:?}");
}

/// These are long enough for learning to start again, and to forget.
#[test]
fn the_methods_agree_on_larger_levels() {
    let mut solvable = 0;
    for (n, stars, seeds) in [(10, 2, 12), (12, 3, 4), (13, 3, 8), (16, 4, 2)] {
        for seed in 0..seeds {
            let counts = counts(&puzzle(&random_case(n, stars, seed)));
            assert!(counts.iter().all(|count| *count == counts[0]), "n = {n}, seed {seed}: {counts:?}");
            solvable += usize::from(counts[0] > 0.into());
        }
    }
    assert!(solvable > 10, "{solvable}");
    assert_eq!(counts(&puzzle(&loose(10, 2, 0, &mut Random::new(0, 0))))[2], 146_510.into());
}

#[test]
fn stars_fit_just_where_the_oracle_finds_a_solution() {
    for n in 1..=8 {
        let case = loose(n, 2, 0, &mut Random::new(0, 0));
        assert_eq!(puzzle(&case).is_overfull(), case.solutions().is_empty(), "n = {n}");
    }
    let (tight, stop) = (loose(11, 3, 0, &mut Random::new(0, 0)), &mut StopCheck::new(&|| Ok(())));
    let board = stars::board(&puzzle(&Case { k: 22, ..tight.clone() })).unwrap();
    let searched =
        find(&crate::search::stars::StarBoard { stars: 3, ..board }, &mut Quota::new(1, None), stop);
    assert_eq!((puzzle(&tight).is_overfull(), searched), (true, Ok(0)));
}

#[test]
fn a_fault_far_from_every_edge_is_found_at_once() {
    let case = Case { fixed: vec![(9, 9), (10, 10)], ..loose(20, 2, 0, &mut Random::new(0, 0)) };
    let (puzzle, machine) = (puzzle(&case), fastest_machine());
    assert_eq!(StopCheck::within(100, |stop| count_witnesses(&puzzle, 1, &machine, stop)), Ok(0));
    let plan = PLANNER.plan(&puzzle, Method::Auto);
    assert_eq!((plan.method, count(&plan, &machine)), (Method::Learning, 0.into()));
}

#[test]
fn the_widest_board_has_true_solutions_and_a_hopeless_count() {
    let puzzle = puzzle(&loose(64, 3, 500, &mut Random::new(1, 0)));
    assert_eq!(
        StopCheck::within(4000, |stop| count_witnesses(&puzzle, 20, &fastest_machine(), stop)),
        Ok(20)
    );
    assert!(PLANNER.plan(&puzzle, Method::Auto).nanoseconds > crate::planning::HOPELESS_NANOSECONDS);
    let search = Learning::new(&stars::board(&puzzle).unwrap());
    assert!(StopCheck::within(50, |stop| search.each_solution(stop, &mut |_| Ok(()))).is_err());
}

#[test]
fn the_check_of_a_placement_accepts_just_the_oracles_solutions() {
    let open = loose(9, 2, 0, &mut Random::new(0, 0)).solutions();
    for case in (8..20).map(|seed| random_case(9, 2, seed)) {
        let puzzle = puzzle(&case);
        let accepted = open.iter().filter(|claim| Placement::parse(claim).unwrap().check(&puzzle).is_ok());
        assert!(accepted.eq(&case.solutions()), "{case:?}");
    }
}

#[test]
fn one_star_is_region_queens() {
    let level =
        |variant| Puzzle::builder(variant, 4).stars(1).regions("ABCD".repeat(4).chars()).build().unwrap();
    assert_eq!(level(Variant::StarBattle), level(Variant::RegionQueens));
}
