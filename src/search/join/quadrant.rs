//! Lists a quadrant's placements on a set of columns.

use super::keys::Keys;
use super::quartering::Quartering;
use crate::board::{low_bits, ones};
use crate::search::backend::Word;
use crate::search::placements::{GridColumn, MAX_GRID_SIDE, Placements, Unsorted};
use crate::search::{StopCheck, Stopped};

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

pub struct Quadrant {
    columns: Vec<GridColumn>,
    /// The middle row and column, where the queens on them must stand in order.
    ordered_middle: Option<usize>,
    /// All rows in a right quadrant, to turn those that it uses into those that it leaves.
    to_left_rows: u16,
}

impl Quadrant {
    pub fn new(quartering: &Quartering, keys: &Keys, quadrant: usize) -> Self {
        let column = |(position, usable_rows): (usize, u64)| {
            let mut marks = [0; MAX_GRID_SIDE];
            ones(usable_rows).for_each(|row| marks[row] = keys.of(quartering.cell(quadrant, row, position)));
            GridColumn { position, usable_rows: usable_rows as u16, marks }
        };
        let rows = quartering.extents[quadrant / 2];
        Self {
            columns: quartering.columns(quadrant).into_iter().enumerate().map(column).collect(),
            ordered_middle: (quartering.ordered_cross && quadrant == 0).then_some(quartering.extents[1]),
            to_left_rows: if quadrant % 2 == 1 { low_bits(rows) as u16 } else { 0 },
        }
    }

    /// The groups go by the rows that are the left quadrant's, so that both quadrants of a half are
    /// read forward, which is how the processor prefetches.
    pub fn list<K: Word>(
        &self,
        column_set: u64,
        row_sets: &RowSets,
        stop: &mut StopCheck<'_>,
    ) -> Result<Placements<K>, Stopped> {
        let columns: Vec<GridColumn> = ones(column_set).map(|position| self.columns[position]).collect();
        let mut unsorted = Unsorted::default();
        match self.ordered_middle.filter(|middle| column_set >> middle & 1 == 1) {
            Some(middle) => list_in_order(&columns, middle, &mut unsorted, stop)?,
            None => unsorted.list(&columns, 0, stop)?,
        }
        let groups = row_sets.of_size.get(columns.len()).map_or(0, Vec::len);
        Ok(unsorted.sort(groups, |rows| row_sets.place[usize::from(rows ^ self.to_left_rows)]))
    }
}

/// Lists the placements whose queen in the middle row is nearer the edge than the one in the middle
/// column, which is the last of `columns`.
fn list_in_order<K: Word>(
    columns: &[GridColumn],
    middle: usize,
    unsorted: &mut Unsorted<K>,
    stop: &mut StopCheck<'_>,
) -> Result<(), Stopped> {
    let last = columns.len() - 1;
    for (place, in_middle_row) in columns[..last].iter().enumerate() {
        let mut limited = columns.to_vec();
        limited[last].usable_rows &= !low_bits(in_middle_row.position + 1) as u16;
        limited[place].usable_rows &= 1 << middle;
        // The column with one choice goes first, so that the others avoid its queen.
        limited[..=place].rotate_right(1);
        unsorted.list(&limited, 0, stop)?;
    }
    Ok(())
}
