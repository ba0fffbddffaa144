//! The crowded colour's placements on the even rows, from which the search starts.

use crate::search::colours::lattice::{Lattice, RowGroups};
use crate::search::colours::shares::LineSet;
use crate::search::placements::Unsorted;
use crate::search::{StopCheck, Stopped};

#[derive(Clone, Default)]
pub struct Roots {
    /// For each column of the colour's lattice on the odd rows, the rows that each placement leaves free.
    pub free_rows: Vec<Vec<u16>>,
    /// Where each group starts, and where the last one ends.
    pub starts: Vec<u32>,
}

impl Roots {
    /// `lattices` are the colour's, on the even and on the odd rows.
    pub fn list(
        [even, odd]: &[Lattice; 2],
        rows: &RowGroups,
        white_columns: LineSet,
        stop: &mut StopCheck<'_>,
    ) -> Result<Self, Stopped> {
        let mut unsorted = Unsorted::<u64>::default();
        unsorted.list(&even.columns_marked_by_diagonals(white_columns, rows), rows.required, stop)?;
        let placements = unsorted.sort(rows.sets.len(), |used| rows.group_of[usize::from(used)]);
        drop(unsorted);
        let keys = &placements.keys[..placements.starts[rows.sets.len()] as usize];
        let free_rows = |(column, &usable): (usize, &u16)| {
            stop.poll(keys.len())?;
            // Both of a cell's diagonals have the next number in the next row.
            let [rising, falling] = odd.diagonals(0, column);
            Ok(keys.iter().map(|key| usable & !(key >> rising | key >> falling) as u16).collect())
        };
        let free_rows = odd.usable_rows.iter().enumerate().map(free_rows).collect::<Result<_, _>>()?;
        Ok(Self { free_rows, starts: placements.starts })
    }

    pub fn bytes(&self) -> usize {
        self.free_rows.iter().map(|masks| size_of_val(&masks[..])).sum::<usize>()
            + size_of_val(&self.starts[..])
    }
}
