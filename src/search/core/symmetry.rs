//! Splits a symmetric board into weighted cases, so that only one of each solution's images is searched for.
//!
//! An *orbit* is a cell with its images. The orbits are taken in order, and every solution has a first one that holds
//! any of its queens. A case blocks the earlier orbits, and says exactly which cells of this one have a queen. Cases
//! that are images of each other have equal counts, so one stands for all.
//!
//! A few queens on an open board can also be shifted. Their *frame* is the smallest rectangle that holds them, so
//! each of its four edges has a queen. Each size of frame is counted once, and weighted by its places on the board.

use super::partial::{Next, Partial};
use crate::board::{Cell, Symmetry, low_bits, ones};
use crate::rules::Reach;

/// The frames for that many queens, on an open board. A frame also stands for itself turned on its side.
pub fn frames(side: usize, queens: usize) -> impl Iterator<Item = Partial> {
    let sizes = (queens..=side).flat_map(move |width| (queens..=width).map(move |height| [height, width]));
    sizes.map(move |[height, width]| {
        let group = Symmetry::ALL
            .into_iter()
            .filter(|symmetry| height == width || !symmetry.turns_rows_into_columns());
        Partial {
            free: (0..side).map(|row| if row < height { low_bits(width) } else { 0 }).collect(),
            queens,
            weight: ((side + 1 - height) * (side + 1 - width)) as u64 * if height == width { 1 } else { 2 },
            needed_rows: 1 | 1 << (height - 1),
            needed_columns: 1 | 1 << (width - 1),
            next: Next::Orbits(group.collect(), [height, width]),
        }
    })
}

/// The cases of a node that has a queen to place, and that `group` keeps within a frame of this `size`. The orbits of
/// `cells` are taken in order, and every solution must have a queen on one of those cells.
pub fn cases(
    node: &Partial,
    group: &[Symmetry],
    size: [usize; 2],
    cells: Vec<Cell>,
    reaches: &[Vec<Reach>],
) -> Vec<Partial> {
    let (mut rest, mut cases) = (node.clone(), Vec::new());
    for cell in cells {
        if !rest.is_free(cell) || !rest.is_alive() {
            continue;
        }
        let mut orbit: Vec<Cell> = group.iter().map(|symmetry| symmetry.apply_within(size, cell)).collect();
        orbit.sort_unstable();
        orbit.dedup();
        // A set of the orbit's cells is a mask of their places in it.
        let image = |set: u64, symmetry: Symmetry| -> u64 {
            let places = ones(set)
                .filter_map(|place| orbit.binary_search(&symmetry.apply_within(size, orbit[place])).ok());
            places.map(|place| 1 << place).sum()
        };
        let mut sets = vec![(0_u64, rest.clone())];
        for (place, &cell) in orbit.iter().enumerate() {
            let open = sets.iter().filter(|(_, case)| case.queens > 0 && case.is_free(cell));
            let larger: Vec<_> =
                open.map(|(set, case)| (set | 1 << place, case.with_queen(cell, reaches))).collect();
            sets.extend(larger);
        }
        for (set, mut case) in sets {
            orbit.iter().for_each(|&(row, column)| case.free[row] &= !(1 << column));
            if set == 0 {
                rest = case;
            } else if case.is_alive() && group.iter().all(|&symmetry| image(set, symmetry) >= set) {
                let keeping: Vec<Symmetry> =
                    group.iter().copied().filter(|&symmetry| image(set, symmetry) == set).collect();
                case.weight *= (group.len() / keeping.len()) as u64;
                // Cases with several queens are small, so what is left of their symmetry is not worth using.
                if keeping.len() > 1 && set.is_power_of_two() {
                    case.next = Next::Orbits(keeping, size);
                }
                cases.push(case);
            }
        }
    }
    cases
}
