//! The method `memo`, which verifies the sweep on levels with too many solutions to visit one by one.
//!
//! It is the plain search with a cache of the counts below the states that it has seen. It takes only its
//! estimates and the level's orientation from the sweep, and no code that counts.

use super::Sweep;
use crate::board::Cells;
use crate::rules::{Board, RegionAttacks, Regions};
use crate::search::rows::RowSearch;
use crate::search::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Measured time for one move, which is mostly a look into memory.
const MOVE_NANOSECONDS: f64 = 60.0;
/// A state that loses its slot is counted again, so there are slots to spare.
const SLOTS_PER_STATE: f64 = 4.0;
const FEWEST_SLOTS: f64 = 4096.0;

type MemoEntry = (RegionAttacks, u128);

pub struct Memo {
    usable: Cells,
    regions: Regions,
    slots: usize,
    /// The columns and the regions that have a usable cell in each row or below it.
    below: Vec<(u64, u64)>,
}

impl Memo {
    /// `None` where `Sweep::new` is, or if the states are unlikely to fit in `max_bytes`.
    pub fn task(board: &Board, max_bytes: usize) -> Option<Task> {
        let Sweep { usable, regions, direction, layers, units: 1, .. } = Sweep::new(board, max_bytes)? else {
            return None;
        };
        let slots = ((layers.entries * SLOTS_PER_STATE).max(FEWEST_SLOTS) as usize)
            .min(max_bytes / size_of::<MemoEntry>());
        let nanoseconds = layers.entries * (layers.entries / layers.groups + 1.0) * MOVE_NANOSECONDS;
        let (usable, regions) = (usable.image(direction), regions.image(direction));
        let mut below = vec![(0, 0); usable.side() + 1];
        for cell in usable.iter() {
            for (columns_below, regions_below) in &mut below[..=cell.0] {
                *columns_below |= 1 << cell.1;
                *regions_below |= 1 << regions.of(cell);
            }
        }
        let memo = Self { usable, regions, slots, below };
        (slots as f64 > layers.entries).then(|| Task::new("memo.1", 1, nanoseconds, memo))
    }

    fn count_from(
        &self,
        row: usize,
        state: RegionAttacks,
        seen: &mut [MemoEntry],
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        stop.poll(MOVE_NANOSECONDS as usize)?;
        let search = RowSearch { rule: &self.regions, rows: self.usable.rows(), queens: self.usable.side() };
        let (queens_left, (columns, regions)) = (search.queens - row, self.below[row]);
        let within_reach =
            (columns & !state.columns).count_ones().min((regions & !state.regions).count_ones());
        if queens_left == 0 || queens_left > within_reach as usize {
            return Ok(u128::from(queens_left == 0));
        }
        let slot = BuildHasherDefault::<DefaultHasher>::new().hash_one(state) as usize % seen.len();
        // Empty slots hold the first row's state, which is met only once.
        if row > 0 && seen[slot].0 == state {
            return Ok(seen[slot].1);
        }
        let mut total = 0;
        search.each_move(row, queens_left, state, |_, _, next| {
            total += self.count_from(row + 1, next, seen, stop)?;
            Ok(())
        })?;
        seen[slot] = (state, total);
        Ok(total)
    }
}

impl Search for Memo {
    fn unit_bytes(&self, _: &Machine) -> usize {
        self.slots * size_of::<MemoEntry>()
    }

    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(Box::new(|_, stop| {
            let mut seen = vec![MemoEntry::default(); self.slots.min(machine.cutoffs.longest_list)];
            Ok(self.count_from(0, RegionAttacks::default(), &mut seen, stop)? as i128)
        }))
    }
}
