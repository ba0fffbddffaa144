//! A second opinion on the sweep, for levels with too many solutions to visit.
//!
//! It is the core's search, which remembers the counts below the states that it has seen. It takes from
//! the sweep only the estimates and the way round to hold the level: nothing that counts.

use super::Sweep;
use crate::board::Cells;
use crate::rules::{Board, RegionAttacks, Regions};
use crate::search::core::Core;
use crate::search::{Machine, StopCheck, Stopped, Task, Units};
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
    nanoseconds: f64,
}

impl Memo {
    /// `None` where `Sweep::new` is, or if the states are unlikely to fit in `max_bytes`.
    pub fn new(board: &Board, max_bytes: usize) -> Option<Self> {
        let Sweep { usable, regions, direction, layers, units: 1, .. } = Sweep::new(board, max_bytes)? else {
            return None;
        };
        let slots = ((layers.entries * SLOTS_PER_STATE).max(FEWEST_SLOTS) as usize)
            .min(max_bytes / size_of::<MemoEntry>());
        let nanoseconds = layers.entries * (layers.entries / layers.groups + 1.0) * MOVE_NANOSECONDS;
        let (usable, regions) = (usable.image(direction), regions.image(direction));
        (slots as f64 > layers.entries).then_some(Self { usable, regions, slots, nanoseconds })
    }
}

impl Task for Memo {
    fn identity(&self) -> &'static str {
        "memo.1"
    }

    fn units(&self) -> u64 {
        1
    }

    fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    fn unit_bytes(&self, _: &Machine) -> usize {
        self.slots * size_of::<MemoEntry>()
    }

    fn prepare<'a>(
        &'a self,
        machine: &'a Machine,
        _: &mut StopCheck<'_>,
    ) -> Result<Box<dyn Units + 'a>, Stopped> {
        let side = self.usable.side();
        let mut below = vec![(0, 0); side + 1];
        for cell in self.usable.iter() {
            for (columns, regions) in &mut below[..=cell.0] {
                *columns |= 1 << cell.1;
                *regions |= 1 << self.regions.of(cell);
            }
        }
        let core = Core { rule: &self.regions, rows: self.usable.rows(), queens: side };
        Ok(Box::new(Remembering { core, below, slots: self.slots.min(machine.cutoffs.longest_list) }))
    }
}

struct Remembering<'a> {
    core: Core<'a, Regions>,
    /// The columns and the regions that have a usable cell in each row or below it.
    below: Vec<(u64, u64)>,
    slots: usize,
}

impl Remembering<'_> {
    fn count_from(
        &self,
        row: usize,
        state: RegionAttacks,
        seen: &mut [MemoEntry],
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        stop.poll(MOVE_NANOSECONDS as usize)?;
        let (queens_left, (columns, regions)) = (self.core.queens - row, self.below[row]);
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
        self.core.each_move(row, queens_left, state, |_, _, next| {
            total += self.count_from(row + 1, next, seen, stop)?;
            Ok(())
        })?;
        seen[slot] = (state, total);
        Ok(total)
    }
}

impl Units for Remembering<'_> {
    fn count(&self, _: u64, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        let mut seen = vec![MemoEntry::default(); self.slots];
        Ok(self.count_from(0, RegionAttacks::default(), &mut seen, stop)? as i128)
    }
}
