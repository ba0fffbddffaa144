//! The method `join`, for boards with many solutions. It cuts the board into four quadrants, lists the
//! placements in each, and counts the combinations that fit together.
//!
//! ```text
//!   left    right       A unit says which columns have their queen in the top half.
//! +-------+-------+     1. Each quadrant's placements on its columns are listed, once for all
//! |   0   |   1   | top    units, and grouped by the rows that they use (`quadrant`).
//! +-------+-------+     2. Placements of two neighbours on opposite rows make a half (`halves`).
//! |   2   |   3   |     3. A top half and a bottom half make a solution (`disjoint`).
//! +-------+-------+
//! ```
//!
//! A placement is only a key: a bit for each diagonal that it takes and another quadrant could
//! take too. Two placements fit together exactly when their keys share no bit.

mod buckets;
mod cost;
mod disjoint;
mod halves;
mod keys;
mod quadrant;
mod quartering;
mod stream;
mod tables;
mod unit;

use super::{Machine, Preparation, Search, StopCheck, Task};
use crate::board::Cells;
use cost::Cost;
use keys::Keys;
use quartering::Quartering;
use unit::Joiner;

/// Keys are 64 bits at most.
const MAX_SIDE: usize = 32;
/// A kill loses the running unit, so one should not take much longer than this.
const LONGEST_UNIT_NANOSECONDS: f64 = 1e10;
const MOST_STRIPES: u64 = 1024;
/// Ten times as long as it takes to estimate a small join.
const LEAST_WEIGHED_NANOSECONDS: f64 = 8e5;
/// What a set of columns costs even where symmetry skips it.
const LEAST_SET_NANOSECONDS: f64 = 200.0;

pub struct Join {
    quartering: Quartering,
    keys: Keys,
    cost: Cost,
    /// Each set of columns is this many units, which divide up the top half's sets of rows.
    stripes: u64,
}

impl Join {
    /// If another method takes less than this, the join cannot beat it or is not worth estimating.
    pub fn least_nanoseconds(side: usize) -> f64 {
        LEAST_WEIGHED_NANOSECONDS.max(LEAST_SET_NANOSECONDS * super::binomial(side, side / 2) as f64)
    }

    /// Weighted tasks that add up to the board's full placements, if each unit fits in `max_bytes`.
    pub fn tasks(usable: &Cells, max_bytes: usize) -> Option<Vec<(u64, Task)>> {
        if !(2..=MAX_SIDE).contains(&usable.side()) {
            return None;
        }
        let weighted = quartering::cut(usable).into_iter().map(|(weight, quartering)| {
            let keys = Keys::new(&quartering);
            let cost = Cost::new(&quartering, keys.bits, max_bytes)?;
            let stripes = ((cost.set_nanoseconds / LONGEST_UNIT_NANOSECONDS) as u64 + 1).min(MOST_STRIPES);
            let (units, nanoseconds) = (quartering.column_sets() * stripes, cost.nanoseconds);
            Some((weight, Task::new("join.1", units, nanoseconds, Self { quartering, keys, cost, stripes })))
        });
        weighted.collect()
    }
}

impl Search for Join {
    fn recut(&mut self, saved: u64) -> Option<u64> {
        self.stripes = (saved / self.quartering.column_sets().max(1)).clamp(1, MOST_STRIPES);
        Some(self.quartering.column_sets() * self.stripes)
    }

    fn unit_bytes(&self, machine: &Machine) -> usize {
        self.cost.unit_bytes(machine)
    }

    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        let is_narrow = self.keys.bits.max(machine.cutoffs.lane_bits) <= 32;
        Ok(if is_narrow {
            Joiner::<u32>::counter(self, machine)
        } else {
            Joiner::<u64>::counter(self, machine)
        })
    }
}
