//! Lists a quadrant's placements on a set of columns, with the core's step turned on its side.

use super::Join;
use crate::board::{low_bits, ones};
use crate::search::backend::{MAX_LANES, Word};
use crate::search::rules::Attacks;
use crate::search::{Pace, Stopped};

/// The sets of a half's rows, by size and in rising order.
pub struct RowSets {
    pub of_size: Vec<Vec<u16>>,
    place: Vec<u16>,
}

impl RowSets {
    pub fn new(rows: usize) -> Self {
        let mut of_size = vec![Vec::new(); rows + 1];
        let mut place = Vec::with_capacity(1 << rows);
        for set in 0..=low_bits(rows) as u16 {
            let peers = &mut of_size[set.count_ones() as usize];
            place.push(peers.len() as u16);
            peers.push(set);
        }
        Self { of_size, place }
    }
}

/// Keys grouped by the rows that are the left quadrant's, so that both quadrants of a half are read
/// forward, which is how the processor prefetches.
pub struct Placements<K: Word> {
    /// Ends in slack for a whole-vector load.
    pub keys: Vec<K>,
    /// Where each group starts, and where the last one ends.
    pub starts: Vec<u32>,
    pub longest_group: usize,
}

impl<K: Word> Placements<K> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.starts[..])
    }

    pub fn is_empty(&self) -> bool {
        self.keys.len() == MAX_LANES
    }
}

pub struct Quadrant {
    usable_rows: Vec<u64>,
    /// By column, then row.
    keys: Vec<[u64; 16]>,
    /// The middle row and column, where the queens on them must stand in order.
    ordered_middle: Option<usize>,
    /// All rows in a right quadrant, to turn those that it uses into those that it leaves.
    to_left_rows: u16,
}

/// A placement on the columns before `column`.
#[derive(Clone, Copy)]
struct Partial {
    column: usize,
    attacks: Attacks,
    key: u64,
    /// The rows on which the middle column's queen keeps the order.
    middle_rows: u64,
}

impl Quadrant {
    pub fn new(join: &Join, quadrant: usize) -> Self {
        let piece = &join.piece;
        let usable_rows = piece.columns(quadrant);
        let mut keys = vec![[0; 16]; usable_rows.len()];
        for (column, &rows) in usable_rows.iter().enumerate() {
            ones(rows).for_each(|row| keys[column][row] = join.keys.of(piece.cell(quadrant, row, column)));
        }
        let ordered_middle = (piece.ordered_cross && quadrant == 0).then_some(piece.extents[1]);
        let to_left_rows = if quadrant % 2 == 1 { low_bits(piece.extents[quadrant / 2]) as u16 } else { 0 };
        Self { usable_rows, keys, ordered_middle, to_left_rows }
    }

    pub fn list<K: Word>(
        &self,
        columns: u64,
        row_sets: &RowSets,
        pace: &mut Pace<'_>,
    ) -> Result<Placements<K>, Stopped> {
        let mut found: Vec<(u16, K)> = Vec::new();
        let start = Partial { column: 0, attacks: Attacks::default(), key: 0, middle_rows: 0 };
        if columns == 0 {
            found.push((0, K::ZERO));
        } else {
            self.extend(columns, start, &mut found, pace)?;
        }
        let groups = row_sets.of_size.get(columns.count_ones() as usize).map_or(0, Vec::len);
        let mut starts = vec![0_u32; groups + 1];
        for (rows, _) in &mut found {
            *rows = row_sets.place[usize::from(*rows ^ self.to_left_rows)];
            starts[usize::from(*rows)] += 1;
        }
        let longest_group = starts.iter().max().map_or(0, |&len| len as usize);
        // Each entry becomes its group's end, and falls back to its start as the group is filled.
        (1..=groups).for_each(|group| starts[group] += starts[group - 1]);
        let mut keys = vec![K::ZERO; found.len() + MAX_LANES];
        for (group, key) in found {
            starts[usize::from(group)] -= 1;
            keys[starts[usize::from(group)] as usize] = key;
        }
        Ok(Placements { keys, starts, longest_group })
    }

    fn extend<K: Word>(
        &self,
        columns: u64,
        partial: Partial,
        found: &mut Vec<(u16, K)>,
        pace: &mut Pace<'_>,
    ) -> Result<(), Stopped> {
        pace.spend(20)?;
        let column = columns.trailing_zeros() as usize;
        let attacks = partial.attacks.skip(column - partial.column);
        let mut free = self.usable_rows[column] & !attacks.all();
        if self.ordered_middle == Some(column) {
            free &= partial.middle_rows;
        }
        let later_columns = columns & (columns - 1);
        for row in ones(free) {
            let key = partial.key | self.keys[column][row];
            if later_columns == 0 {
                found.push(((attacks.columns | 1 << row) as u16, K::truncate(key)));
                continue;
            }
            let middle_rows =
                if self.ordered_middle == Some(row) { !low_bits(column + 1) } else { partial.middle_rows };
            let next = Partial { column: column + 1, attacks: attacks.step(1 << row), key, middle_rows };
            self.extend(later_columns, next, found, pace)?;
        }
        Ok(())
    }
}
