//! Estimates the time and memory of a join.

use super::quartering::Quartering;
use crate::rules::Queens;
use crate::search::rows::RowSearch;
use crate::search::tree::probe;
use crate::search::{Machine, binomial, power};

// Measured nanoseconds for one of each, on a core with AVX2.
const TASK: f64 = 20000.0;
/// One set of a half's rows or columns, in the task's tables.
const TABLED_SET: f64 = 60.0;
/// What a list of placements costs even if it is empty.
const LIST: f64 = 100.0;
const LISTED_PLACEMENT: f64 = 3.0;
/// Finding a set of columns and its weight, and counting it if that is not 0.
const WEIGHED_SET: f64 = 220.0;
const COUNTED_SET: f64 = 250.0;
/// Looking at one group of rows, and making the halves of one that has any.
const GROUP: f64 = 1.5;
const FILLED_GROUP: f64 = 8.5;
const HALF: f64 = 2.3;
/// A top half and a bottom half: compared directly in short lists, and through tables in long ones.
const DIRECT_PAIR: f64 = 0.27;
const TABLED_PAIR: f64 = 0.013;
/// Making tables of a list, and each key that is streamed past them.
const TABLES: f64 = 1200.0;
const STREAMED_KEY: f64 = 0.3;

/// Keys of over 32 bits take this much longer.
const WIDE_KEY_FACTOR: f64 = 1.3;
/// On the cross, the fraction of the top halves that hold the middle column, and those in one order too.
const CROSS_FRACTION: f64 = 0.3;
const ORDERED_CROSS_FRACTION: f64 = 0.15;
/// On the ordered cross, the quadrant of the full size needs two queens in given lines.
const ORDERED_QUADRANT_FRACTION: f64 = 0.3;
/// The fraction of the halves whose rank is high enough, where the board can turn.
const RANKED_FRACTION: f64 = 0.75;
/// A quadrant's groups, on average, as a fraction of the most that any has.
const MEAN_GROUPS_FRACTION: f64 = 0.8;
const FILLED_GROUPS_PER_HALF: f64 = 3.0;
/// Each time that a list doubles past this length it is sorted by one more bit, which leaves a fraction
/// of the pairs to be tested.
const LONGEST_UNSORTED_LIST: f64 = 600.0;
const PAIRS_LEFT_BY_A_BIT: f64 = 0.69;
/// No more sets of columns than this need lists of their own.
const MOST_LISTS: f64 = 2000.0;

/// Lists longer than this gain little more from sorting. It also keeps the lane counts of a
/// direct comparison within 32 bits.
const LONGEST_LIST: usize = 1 << 24;
/// Two lists of 8-byte keys, their sorted copies and ranks, and room to grow.
const BYTES_PER_LISTED_KEY: usize = 64;
/// Two large quadrants and the unsorted list of one.
const BYTES_PER_PLACEMENT: f64 = 48.0;
/// One key in each of the four quadrants.
const BYTES_PER_KEPT_PLACEMENT: f64 = 32.0;
/// Below this, it is better to run fewer threads than to shorten the lists further.
const SHORTEST_SHARED_LIST: usize = 1 << 18;
/// The longest list of halves has up to this many times the average, and this many more.
const LIST_SPREAD: f64 = 4.0;
const LIST_SLACK: usize = 4096;

pub struct Cost {
    pub nanoseconds: f64,
    /// For one set of columns.
    pub set_nanoseconds: f64,
    quadrant_bytes: usize,
    /// The most halves that one unit could use, or has room for if it runs alone.
    list_limit: usize,
}

impl Cost {
    /// `None` if a unit cannot run in `max_bytes`.
    pub fn new(quartering: &Quartering, key_bits: usize, max_bytes: usize) -> Option<Self> {
        let [near, far] = quartering.extents;
        let rows = quartering.usable.rows();
        let sets = quartering.column_sets().max(1) as f64;
        let bottom_rows: Vec<u64> = rows.iter().rev().take(far).copied().collect();
        let halves =
            |rows: &[u64]| probe(&RowSearch { rule: &Queens, rows, queens: rows.len() }).leaves / sets;
        let (mut top, mut bottom) = (halves(&rows[..near]), halves(&bottom_rows));
        if near + far == rows.len() && rows[near - 1] >> far == 0 {
            top *= if quartering.ordered_cross { ORDERED_CROSS_FRACTION } else { CROSS_FRACTION };
        }

        let density = quartering.usable.len() as f64 / ((near + far) * (near + far)) as f64;
        let placements = |queens: usize| quadrant_placements(near, queens, density);
        // The estimate is up to twice too high for crowded quadrants, which covers the freest sets of columns.
        let largest = (0..=near).map(placements).fold(0.0, f64::max)
            * if quartering.ordered_cross { ORDERED_QUADRANT_FRACTION } else { 1.0 };
        let quadrant_bytes = (largest * BYTES_PER_PLACEMENT) as usize;
        let room = max_bytes.checked_sub(quadrant_bytes)? / BYTES_PER_LISTED_KEY;
        let list_limit = room.min(LONGEST_LIST).min((LIST_SPREAD * top.max(bottom)) as usize + LIST_SLACK);
        if list_limit == 0 {
            return None;
        }

        let symmetries = quartering.symmetries.len() as f64;
        let counted_sets = sets / symmetries * if quartering.can_turn() { 2.0 } else { 1.0 };
        if quartering.can_turn() {
            (top, bottom) = (top * RANKED_FRACTION, bottom * RANKED_FRACTION);
        }
        let all_placements: f64 =
            (0..=near).map(|queens| placements(queens) * binomial(near, queens) as f64).sum();
        let listed = if all_placements * BYTES_PER_KEPT_PLACEMENT < max_bytes as f64 {
            all_placements
        } else {
            counted_sets * placements(near / 2)
        };
        let groups = binomial(near, near / 2) as f64 * MEAN_GROUPS_FRACTION;
        let filled_groups = groups.min(FILLED_GROUPS_PER_HALF * (top + bottom));
        let joined = joining(top, bottom, list_limit) * if key_bits > 32 { WIDE_KEY_FACTOR } else { 1.0 };
        let set_nanoseconds = COUNTED_SET + GROUP * groups + FILLED_GROUP * filled_groups + joined;
        let once = TASK
            + TABLED_SET * power(2.0, near)
            + LIST * sets.min(MOST_LISTS) / symmetries
            + LISTED_PLACEMENT * 4.0 * listed
            + WEIGHED_SET * sets;
        let nanoseconds = once + set_nanoseconds * counted_sets;
        Some(Self { nanoseconds, set_nanoseconds, quadrant_bytes, list_limit })
    }

    /// How many halves a unit holds at once. It is few enough to leave memory for the other threads' units.
    pub fn list_limit(&self, machine: &Machine) -> usize {
        let room = machine.bytes_per_thread.saturating_sub(self.quadrant_bytes) / BYTES_PER_LISTED_KEY;
        self.list_limit.min(room.max(SHORTEST_SHARED_LIST)).min(machine.cutoffs.longest_list)
    }

    pub fn unit_bytes(&self, machine: &Machine) -> usize {
        self.quadrant_bytes + self.list_limit(machine) * BYTES_PER_LISTED_KEY
    }
}

/// Making so many top and bottom halves, and counting the pairs that fit.
fn joining(top: f64, bottom: f64, list_limit: usize) -> f64 {
    let (mut pairs, mut bucket) = (top * bottom, top.min(list_limit as f64));
    while bucket > LONGEST_UNSORTED_LIST {
        (pairs, bucket) = (pairs * PAIRS_LEFT_BY_A_BIT, bucket / 2.0);
    }
    let (direct, tabled) = (DIRECT_PAIR * top * bottom, TABLES + STREAMED_KEY * top.max(bottom));
    direct.min(tabled) + HALF * (top + bottom) + TABLED_PAIR * pairs
}

/// The expected placements on a given set of `queens` columns of a quadrant, as if each pair of
/// queens met on a diagonal independently of the others.
fn quadrant_placements(side: usize, queens: usize, density: f64) -> f64 {
    let peaceful = if side < 3 { 1.0 } else { 1.0 - (4 * side - 2) as f64 / (3 * side * (side - 1)) as f64 };
    (0..queens).map(|placed| (side - placed) as f64 * density * power(peaceful, placed)).product()
}
