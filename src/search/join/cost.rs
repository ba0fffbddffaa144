//! Estimates the time and memory of a join. The constants were fitted to measured runs.

use super::piece::Piece;
use crate::search::core::Core;
use crate::search::rules::Queens;
use crate::search::tree::probe;
use crate::search::{Machine, binomial, power};

/// Lists longer than this gain little more from sorting. It also keeps the lane counts of a
/// direct comparison within 32 bits.
const LONGEST_LIST: usize = 1 << 24;
/// Two lists of 8-byte keys, their sorted copies and ranks, and room to grow.
const BYTES_PER_LISTED_KEY: usize = 64;
/// Two large quadrants and the unsorted list of one.
const BYTES_PER_PLACEMENT: f64 = 48.0;
/// Below this, it is better to run fewer threads than to shorten the lists further.
const SHORTEST_SHARED_LIST: usize = 1 << 18;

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
    pub fn new(piece: &Piece, key_bits: usize, max_bytes: usize) -> Option<Self> {
        let [near, far] = piece.extents;
        let rows = piece.usable.rows();
        let sets = piece.column_sets().max(1) as f64;
        let bottom_rows: Vec<u64> = rows.iter().rev().take(far).copied().collect();
        let halves = |rows: &[u64]| probe(&Core { rule: &Queens, rows, queens: rows.len() }).leaves / sets;
        let (mut top, mut bottom) = (halves(&rows[..near]), halves(&bottom_rows));
        if near + far == rows.len() && rows[near - 1] >> far == 0 {
            // On the cross, only tops that hold the middle column count, and maybe in one order.
            top *= if piece.ordered_cross { 0.15 } else { 0.3 };
        }

        let density = piece.usable.len() as f64 / ((near + far) * (near + far)) as f64;
        let placements = |queens: usize| quadrant_placements(near, queens, density);
        // The estimate is up to twice too high for crowded quadrants, which covers the freest sets of
        // columns. On the cross, the quadrant of the full size needs two queens in given lines.
        let largest =
            (0..=near).map(placements).fold(0.0, f64::max) * if piece.ordered_cross { 0.3 } else { 1.0 };
        let quadrant_bytes = (largest * BYTES_PER_PLACEMENT) as usize;
        let room = max_bytes.checked_sub(quadrant_bytes)? / BYTES_PER_LISTED_KEY;
        let list_limit = room.min(LONGEST_LIST).min((4.0 * top.max(bottom)) as usize + 4096);
        if list_limit == 0 {
            return None;
        }

        let units = sets / piece.symmetries.len() as f64 * if piece.can_turn() { 2.0 } else { 1.0 };
        if piece.can_turn() {
            (top, bottom) = (top * 0.75, bottom * 0.75);
        }
        let all_placements: f64 =
            (0..=near).map(|queens| placements(queens) * binomial(near, queens) as f64).sum();
        let listed = if all_placements * 32.0 < max_bytes as f64 {
            all_placements
        } else {
            units * placements(near / 2)
        };
        let groups = binomial(near, near / 2) as f64 * 0.8;
        let filled_groups = groups.min(3.0 * (top + bottom));
        let width = if key_bits > 32 { 1.3 } else { 1.0 };
        let mut pairs = top * bottom * 1.3;
        // Each bit that the lists are sorted by spares about a fifth of the pairs.
        let mut part = top.min(list_limit as f64);
        while part > 600.0 {
            (pairs, part) = (pairs * 0.78, part / 2.0);
        }
        let tables = (top.min(bottom) * top.max(bottom) * 0.08).min(500.0 + 1.5 * top.max(bottom));
        let unit = 150.0
            + 3.0 * groups
            + 20.0 * filled_groups
            + width * (2.0 * (top + bottom) + tables + pairs * 0.0055);
        let setup =
            20_000.0 + 60.0 * power(2.0, near) + 1200.0 * sets.min(2000.0) / piece.symmetries.len() as f64;
        let nanoseconds = setup + 4.0 * listed * 14.0 + sets * 40.0 + units * unit;
        Some(Self { nanoseconds, set_nanoseconds: unit, quadrant_bytes, list_limit })
    }

    /// Halves that a unit holds at once: few enough to leave room for the other threads' units.
    pub fn list_limit(&self, machine: &Machine) -> usize {
        let share = machine.bytes_per_thread.saturating_sub(self.quadrant_bytes) / BYTES_PER_LISTED_KEY;
        self.list_limit.min(share.max(SHORTEST_SHARED_LIST)).min(machine.cutoffs.longest_list)
    }

    pub fn unit_bytes(&self, machine: &Machine) -> usize {
        self.quadrant_bytes + self.list_limit(machine) * BYTES_PER_LISTED_KEY
    }
}

/// The expected placements on a given set of `queens` columns of a quadrant, as if each pair of
/// queens met on a diagonal independently of the others.
fn quadrant_placements(side: usize, queens: usize, density: f64) -> f64 {
    let peaceful = if side < 3 { 1.0 } else { 1.0 - (4 * side - 2) as f64 / (3 * side * (side - 1)) as f64 };
    (0..queens).map(|placed| (side - placed) as f64 * density * power(peaceful, placed)).product()
}
