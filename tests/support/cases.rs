//! Seeded random puzzles for property tests.

use super::oracle::{Case, Cell, image};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::ops::RangeInclusive;

/// Every subgroup of the square's symmetries, in the oracle's numbering.
const GROUPS: [&[usize]; 10] = [
    &[0],
    &[0, 1],
    &[0, 2],
    &[0, 3],
    &[0, 4],
    &[0, 7],
    &[0, 1, 2, 3],
    &[0, 3, 4, 7],
    &[0, 3, 5, 6],
    &[0, 1, 2, 3, 4, 5, 6, 7],
];

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards whose blocked cells keep each group of symmetries, a third of them with fixed queens.
pub fn cases(variant: &'static str, sizes: RangeInclusive<usize>) -> impl Strategy<Value = Case> {
    let cells = |most| prop::collection::vec((0..64_usize, 0..64_usize), 0..=most);
    let regions = prop::collection::vec(0..64_usize, 144);
    (sizes, 0..10_usize, cells(24), 0..3, cells(3), 0..64_usize, regions).prop_map(
        move |(n, group, blocked, fixes, fixed, k, regions)| {
            let on_board =
                |cells: Vec<Cell>| cells.into_iter().map(move |(row, column)| (row % n, column % n));
            let seeds = on_board(blocked).take(n * n / 4 / GROUPS[group].len() + k % 2);
            let mut blocked: Vec<Cell> =
                seeds.flat_map(|cell| GROUPS[group].iter().map(move |&s| image(s, n, cell))).collect();
            let mut fixed: Vec<Cell> = on_board(fixed)
                .filter(|cell| fixes == 0 && variant != "2n-queens" && !blocked.contains(cell))
                .collect();
            for cells in [&mut blocked, &mut fixed] {
                cells.sort_unstable();
                cells.dedup();
            }
            let k = match variant {
                "k-queens" => k % (n + 2),
                "two-queens" => 2,
                "star-battle" => 2 * n,
                _ => n,
            };
            // Each region has its own cell of the first row, so that there are n.
            let region = |cell: usize| if cell < n { cell } else { regions[cell] % n };
            let regions = if ["region-queens", "star-battle"].contains(&variant) {
                (0..n * n).map(region).collect()
            } else {
                Vec::new()
            };
            Case { variant, n, k, blocked, fixed, regions }
        },
    )
}
