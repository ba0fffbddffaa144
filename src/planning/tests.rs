//! Every method, on every back end and at lowered cut-offs, against the naive oracle.

mod benchmarks;
mod stars;

use super::*;
use crate::board::{Cell, Cells};
use crate::puzzle::{Count, Goal, Placement, Puzzle, Quantity, Variant};
use crate::random::Random;
use crate::random_puzzles::cases::{cases, seeded};
use crate::random_puzzles::oracle::Case;
use crate::random_puzzles::puzzle;
use crate::search::StopCheck;
use crate::search::colours::Colours;
use crate::search::core::Core;
use crate::search::index::Index;
use crate::search::join::Join;
use crate::search::pairs::Pairs;
use proptest::prelude::*;
use strum::IntoEnumIterator;

pub const PLANNER: Planner = Planner { unit_bytes: 1 << 30 };

pub fn open(variant: Variant, n: u64) -> Puzzle {
    Puzzle::builder(variant, n).build().unwrap()
}

/// With no fixed queens and no regions.
pub fn case_of(variant: &'static str, n: usize, k: usize, blocked: Vec<Cell>) -> Case {
    Case { variant, n, k, blocked, fixed: vec![], regions: vec![] }
}

pub fn fastest_machine() -> Machine {
    machine(Backend::fastest(), 1 << 30, 1)
}

fn machines() -> Vec<Machine> {
    let usual = Cutoffs::default();
    let lowered = Cutoffs {
        direct_keys: 0,
        sorted_keys: 0,
        bucket_keys: 1,
        pairs_per_member: 0,
        leaders: Some(2),
        ..usual
    };
    let settings = [
        (usual, 1 << 30),
        (Cutoffs { crowding: 0, lane_bits: 32, histogram_cells_per_member: 0, ..lowered }, 1 << 30),
        (
            Cutoffs {
                crowding: 99,
                lane_bits: 64,
                bucket_keys: 2,
                histogram_cells_per_member: 1000,
                ..lowered
            },
            1 << 30,
        ),
        (Cutoffs { longest_list: 3, crowding: 99, doubtful_tally_bits: 0xff, ..usual }, 0),
        (Cutoffs { longest_list: 9, leaders: Some(9), ..lowered }, 1 << 30),
    ];
    let on = |backend| {
        let roomy = || machine(backend, 2 << 30, 1);
        settings.map(|(cutoffs, bytes)| Machine { memory_pool: MemoryPool::new(bytes), cutoffs, ..roomy() })
    };
    Backend::available().into_iter().flat_map(on).collect()
}

pub fn block_sums(plan: &Plan, machine: &Machine) -> Vec<i128> {
    let stop = &mut StopCheck::new(&|| Ok(()));
    let prepared = plan.prepare(machine, stop).unwrap();
    let sum =
        |block| (0..plan.units_in(block)).map(|place| prepared.count(block, place, stop).unwrap()).sum();
    (0..plan.blocks()).map(sum).collect()
}

pub fn count(plan: &Plan, machine: &Machine) -> Count {
    plan.finish(block_sums(plan, machine).iter().sum()).unwrap()
}

fn solutions_of(case: &Case) -> Vec<Placement> {
    case.solutions().iter().map(|text| Placement::parse(text).unwrap()).collect()
}

fn first(wanted: usize, puzzle: &Puzzle, source: Source<'_>, machine: &Machine) -> Vec<Placement> {
    let (mut found, stop) = (Vec::new(), &mut StopCheck::new(&|| Ok(())));
    first_solutions(puzzle, source, wanted, machine, stop, &mut found).unwrap();
    found
}

fn agrees_with_oracle(case: &Case) {
    let (puzzle, solutions) = (puzzle(case), solutions_of(case));
    let expected = Count::from(solutions.len() as u128);
    let mut plans: Vec<Plan> = Method::iter().filter_map(|method| PLANNER.by(&puzzle, method)).collect();
    plans.push(PLANNER.plan(&puzzle, Method::Auto));
    if puzzle.variant == Variant::TwoNQueens {
        let mut in_units = Pairs::task(position::board(&puzzle, case.n).usable, 1 << 30);
        in_units.restore_units(2);
        plans.push(Plan::of_parts(Method::Pairs, vec![(1, in_units)]));
    }
    if puzzle.variant == Variant::NQueens
        && let Some(mut parts) = Join::tasks(&position::board(&puzzle, case.n).usable, 1 << 30)
    {
        // Three stripes for each set of columns.
        parts.iter_mut().for_each(|(_, join)| join.restore_units(3 * join.units));
        plans.push(Plan::of_parts(Method::Join, parts));
    }
    if puzzle.variant == Variant::NQueens && PLANNER.by(&puzzle, Method::Colours).is_some() {
        let tasks = Colours::in_small_tiles(&position::board(&puzzle, case.n).usable);
        plans.push(Plan::of_parts(Method::Colours, tasks.map(|task| (1, task)).collect()));
    }
    for backend in Backend::available() {
        index_agrees_with_oracle(&puzzle, &solutions, &machine(backend, 1 << 30, 1));
    }
    for (index, machine) in machines().iter().enumerate() {
        if puzzle.variant.goal() == Goal::Placements {
            assert_eq!(listed_by_core(&puzzle, machine), solutions, "on {machine:?}");
        }
        for plan in plans.iter().filter(|plan| index == 0 || plan.method != Method::Plain) {
            assert_eq!(count(plan, machine), expected, "{} on {machine:?}", plan.identity());
        }
        let methods =
            if index == 0 { &[Method::Plain, Method::Auto, Method::Lines][..] } else { &[Method::Lines] };
        for &method in methods {
            let wanted = [5000, 1, 3, 20][index % 4];
            let found = first(wanted, &puzzle, Source::Search(method), machine);
            assert_eq!(found, solutions[..wanted.min(solutions.len())], "by {method:?} on {machine:?}");
        }
    }
}

/// In lexicographic order.
fn listed_by_core(puzzle: &Puzzle, machine: &Machine) -> Vec<Placement> {
    let side = puzzle.n as usize;
    let search = if puzzle.is_full() {
        Some((position::board(puzzle, side), side))
    } else {
        position::loose_queens(puzzle, side)
    };
    let (mut found, stop) = (Vec::new(), &mut StopCheck::new(&|| Ok(())));
    if let Some((board, queens)) = search {
        let mut keep = |columns: &[u8], _: &mut StopCheck<'_>| {
            found.push(position::with_fixed(puzzle, Placement::of(&[columns])));
            Ok(())
        };
        Core::new(&board, queens).list(machine, stop, &mut keep).unwrap();
    }
    found.sort_by(|first, second| first.colours.cmp(&second.colours));
    found
}

fn index_of(puzzle: &Puzzle, machine: &Machine) -> Option<Index> {
    let family = Family::of(puzzle)?;
    let (listing, stop) = (family.listing().unwrap(), &mut StopCheck::new(&|| Ok(())));
    let parts = (0..listing.parts()).flat_map(|part| listing.list(part, |_| true, machine, stop).unwrap());
    let mut index = Index::new(family.side, parts.collect());
    if family.has_two_colours {
        index.add_partners(machine, stop).unwrap();
    }
    Some(index)
}

/// Counts, bounds and first solutions.
fn index_agrees_with_oracle(puzzle: &Puzzle, solutions: &[Placement], machine: &Machine) {
    let Some(index) = index_of(puzzle, machine) else { return };
    let (count, stop) = (solutions.len() as u64, &mut StopCheck::new(&|| Ok(())));
    for limit in [1, count.max(2) / 2, count.max(1), count + 1] {
        let found = look_up(&index, puzzle, Some(limit), machine, stop).unwrap();
        assert_eq!(found.up_to(Some(limit)), Quantity::found(count, limit), "on {machine:?}");
    }
    let found = first(5000, puzzle, Source::Index(&index), machine);
    assert_eq!(found, solutions[..solutions.len().min(5000)], "on {machine:?}");
}

/// Its bitsets are longer than one stretch of a look-up.
#[test]
fn a_long_index_agrees_with_the_oracle() {
    let blocked =
        (0..40).map(|step| (step * 5 % 13, step * step % 13)).filter(|&cell| cell != (6, 2)).collect();
    let case = Case { variant: "n-queens", n: 13, k: 13, blocked, fixed: vec![(6, 2)], regions: vec![] };
    let solutions = solutions_of(&case);
    assert!(solutions.len() > 10);
    for backend in Backend::available() {
        index_agrees_with_oracle(&puzzle(&case), &solutions, &machine(backend, 1 << 30, 1));
    }
}

/// The oracle's boards have too few pairs to fill a tally, or to reach a second chunk.
#[test]
fn an_index_counts_the_known_pairs_of_size_11() {
    let puzzle = Puzzle::builder(Variant::TwoNQueens, 11).build().unwrap();
    for backend in Backend::available() {
        let (machine, stop) = (machine(backend, 1 << 30, 1), &mut StopCheck::new(&|| Ok(())));
        let found = look_up(&index_of(&puzzle, &machine).unwrap(), &puzzle, None, &machine, stop);
        assert_eq!(found, Ok(Quantity::Exactly(2_732_488.into())));
    }
}

/// Makes property tests, which call the `agrees_with_oracle` of the module that they stand in.
macro_rules! against_oracle {
    ($($name:ident: $variant:literal, $sizes:expr, $cases:literal;)*) => {$(
        proptest! {
            #![proptest_config(seeded($cases))]
            #[test]
            fn $name(case in cases($variant, $sizes)) {
                agrees_with_oracle(&case);
            }
        }
    )*};
}
pub(crate) use against_oracle;

against_oracle! {
    small_n_queens_agree_with_the_oracle: "n-queens", 1..=8, 400;
    larger_n_queens_agree_with_the_oracle: "n-queens", 9..=11, 150;
    two_colours_agree_with_the_oracle: "2n-queens", 1..=9, 200;
    two_queens_agree_with_the_oracle: "two-queens", 1..=12, 100;
    k_queens_agree_with_the_oracle: "k-queens", 1..=8, 300;
    classes_agree_with_the_oracle: "n-queens-up-to-symmetry", 1..=10, 250;
    toroidal_queens_agree_with_the_oracle: "toroidal-queens", 1..=11, 150;
    superqueens_agree_with_the_oracle: "superqueens", 10..=12, 40;
    region_queens_agree_with_the_oracle: "region-queens", 1..=8, 200;
}

#[test]
fn open_boards_agree_with_the_oracle() {
    let tested: Vec<&str> = Backend::available().into_iter().map(Backend::name).collect();
    let left_out: Vec<&str> =
        ["avx512", "avx2", "sse4", "neon"].into_iter().filter(|name| !tested.contains(name)).collect();
    // Written past the test harness's capture, so that every run says what it could not reach.
    let note = format!("back ends tested: {tested:?}; left out on this processor: {left_out:?}\n");
    std::io::Write::write_all(&mut std::io::stderr(), note.as_bytes()).unwrap();
    for variant in ["n-queens", "2n-queens", "n-queens-up-to-symmetry", "toroidal-queens", "superqueens"] {
        for n in 1..=9 {
            agrees_with_oracle(&case_of(variant, n, n, vec![]));
        }
    }
    for (n, k) in (1..=7).flat_map(|n| (0..=n).map(move |k| (n, k))) {
        agrees_with_oracle(&case_of("k-queens", n, k, vec![]));
    }
}

/// The oracle's boards are too small to fill the core's batches, or to have many classes of triples.
#[test]
fn the_core_and_the_affine_method_give_the_published_counts() {
    let few = |n, k| Puzzle::builder(Variant::KQueens, n).k(k).build().unwrap();
    // OEIS A051223, A051906, A178721 and A252593.
    for (puzzle, method, expected) in [
        (open(Variant::Superqueens, 15), Method::Lanes, 32_516),
        (open(Variant::ToroidalQueens, 17), Method::Lanes, 140_692),
        (open(Variant::ToroidalQueens, 13), Method::Affine, 4524),
        (open(Variant::ToroidalQueens, 19), Method::Affine, 820_496),
        (few(11, 7), Method::Lanes, 23_636_352),
        (few(12, 8), Method::Lanes, 207_667_564),
    ] {
        let plan = PLANNER.by(&puzzle, method).unwrap();
        for machine in machines().iter().filter(|machine| machine.cutoffs.leaders != Some(9)) {
            assert_eq!(count(&plan, machine), Count::from(expected), "{} on {machine:?}", plan.identity());
        }
    }
    // From this side on, a class has several units.
    let plan = PLANNER.by(&open(Variant::ToroidalQueens, 23), Method::Affine).unwrap();
    assert_eq!(count(&plan, &fastest_machine()), Count::from(128_850_048));
}

/// A known solution with other cells scattered round it, on boards that reach the ends of the masks.
#[test]
fn wide_sparse_boards_agree_with_the_oracle() {
    for (n, extra_cells) in [(31, 110), (32, 110), (33, 110), (63, 90), (64, 90)] {
        let mut random = Random::new(n as u64, 0);
        let mut free = Cells::of(n, (0..extra_cells).map(|_| (random.below(n), random.below(n))));
        // The even columns and then the odd ones solve the boards whose side leaves 0, 1, 4 or 5 by 6.
        (0..n).for_each(|row| free.insert((row, if row < n / 2 { 2 * row + 1 } else { 2 * (row - n / 2) })));
        // A full row needs the widest lanes, and at 64 fits none.
        (0..n).for_each(|column| free.insert((n - 1, column)));
        for (variant, k) in [("n-queens", n), ("2n-queens", n), ("toroidal-queens", n), ("k-queens", 2)] {
            let case = case_of(variant, n, k, free.complement().iter().collect());
            let (puzzle, expected) = (puzzle(&case), Count::from(case.solutions().len() as u128));
            let plans = Method::iter().filter_map(|method| PLANNER.by(&puzzle, method));
            for plan in plans.filter(|plan| plan.nanoseconds < 1e9) {
                for backend in Backend::available() {
                    assert_eq!(
                        count(&plan, &machine(backend, 1 << 30, 1)),
                        expected,
                        "{variant} {n} by {}",
                        plan.identity()
                    );
                }
            }
        }
    }
}

#[test]
fn completions_of_the_widest_joined_boards_agree_between_methods() {
    for n in [29, 30, 31, 32] {
        let machine = fastest_machine();
        let first = first(1, &open(Variant::NQueens, n), Source::Search(Method::Lines), &machine);
        let kept = (1..).zip(&first[0].colours[0]).filter(|(row, _)| row % 5 < 3);
        let builder = kept
            .fold(Puzzle::builder(Variant::NQueens, n), |builder, (row, &column)| builder.fixed(row, column));
        let puzzle = builder.build().unwrap();
        let by = |method| count(&Planner { unit_bytes: 1 << 40 }.by(&puzzle, method).unwrap(), &machine);
        assert!(by(Method::Plain) > Count::from(0));
        for method in [Method::Join, Method::Colours, Method::Lines] {
            assert_eq!(by(method), by(Method::Plain), "n={n} by {method:?}");
        }
    }
}

/// The oracle's boards are too small for the colour split to fill several registers or batches, or to
/// have four tables.
#[test]
fn the_colour_split_agrees_with_the_join_on_larger_boards() {
    for (n, blocked_cells) in [(13, 0), (14, 0), (14, 40)] {
        let mut random = Random::new(n, blocked_cells);
        let blocked = (0..blocked_cells).map(|_| [0; 2].map(|_| 1 + random.below(n as usize) as u64));
        let builder = Puzzle::builder(Variant::NQueens, n);
        let puzzle =
            blocked.fold(builder, |builder, [row, column]| builder.blocked(row, column)).build().unwrap();
        let machines = machines();
        let expected = count(&PLANNER.by(&puzzle, Method::Join).unwrap(), &machines[0]);
        assert!(expected > Count::from(0));
        let plan = PLANNER.by(&puzzle, Method::Colours).unwrap();
        for machine in &machines {
            assert_eq!(count(&plan, machine), expected, "n={n} on {machine:?}");
        }
    }
}

#[test]
fn closed_forms_agree_with_generating_functions_at_every_residue() {
    let machine = machine(Backend::Scalar, 0, 1);
    // The periods divide 840, but no term has one above 8.
    for n in (7..130).chain((0..8).map(|less| 1_000_000_000_000_000_000 - less)) {
        for k in 0..=6 {
            let puzzle = Puzzle::builder(Variant::KQueens, n).k(k).build().unwrap();
            let by = |method| count(&PLANNER.by(&puzzle, method).unwrap(), &machine);
            assert_eq!(by(Method::Formula), by(Method::Series), "n={n}, k={k}");
        }
    }
}

#[test]
fn sums_beyond_64_bits_stay_exact() {
    let puzzle = open(Variant::UpToSymmetry, 29);
    let plan = PLANNER.plan(&puzzle, Method::Auto);
    assert_eq!(plan.finish(8 << 100), Some(Count::from(1 << 100)));
    assert_eq!(plan.finish((8 << 100) + 1), None, "a sum that Burnside's lemma cannot give is no count");
    assert_eq!(plan.blocks(), 65_536);
}

#[test]
fn a_method_that_would_pass_the_memory_limit_falls_back() {
    let (puzzle, usual) =
        (open(Variant::NQueens, 14), Planner { unit_bytes: unit_bytes(DEFAULT_MAX_MEMORY) });
    assert_eq!(PLANNER.plan(&puzzle, Method::Join).method, Method::Join);
    assert_eq!(usual.plan(&open(Variant::NQueens, 30), Method::Auto).method, Method::Colours);
    assert_eq!(Planner { unit_bytes: 1000 }.plan(&puzzle, Method::Join).method, Method::Lines);
}

#[test]
fn a_torus_whose_side_has_a_factor_of_2_or_3_is_never_searched() {
    let machine = machine(Backend::Scalar, 0, 1);
    for n in [24, 27, 63, 64] {
        let open = Puzzle::builder(Variant::ToroidalQueens, n);
        for puzzle in [open.clone(), open.blocked(1, 2).fixed(3, 3)].map(|builder| builder.build().unwrap()) {
            let plan = PLANNER.plan(&puzzle, Method::Auto);
            assert_eq!((plan.method, count(&plan, &machine)), (Method::Formula, Count::from(0)));
            let mut found = Vec::new();
            let listed = StopCheck::within(0, |stop| {
                first_solutions(&puzzle, Source::Search(Method::Auto), 1, &machine, stop, &mut found)
            });
            assert_eq!((listed, found), (Ok(()), vec![]));
        }
    }
}
