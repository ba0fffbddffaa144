//! The blocked cells or fixed queens that a file lists.

use crate::board::MAX_SIDE;
use std::sync::Arc;

/// Rows and columns from 1, in the file's order. Cloning it shares the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellList(Option<Arc<Vec<(u64, u64)>>>);

impl CellList {
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        self.0.iter().flat_map(|cells| cells.iter().copied())
    }
}

/// However long the list is, a few thousand cells are kept: enough to give the same board or the
/// same error. That is two mentions of each cell, since a queen that is listed twice is an error,
/// and the first two cells that no board has.
impl FromIterator<(u64, u64)> for CellList {
    fn from_iter<Listed: IntoIterator<Item = (u64, u64)>>(listed: Listed) -> Self {
        const OFF_EVERY_BOARD: usize = MAX_SIDE * MAX_SIDE;
        let mut mentions = [0_u8; OFF_EVERY_BOARD + 1];
        let lines = 1..=MAX_SIDE as u64;
        let is_needed = |&(row, column): &(u64, u64)| {
            let slot = if lines.contains(&row) && lines.contains(&column) {
                (row as usize - 1) * MAX_SIDE + column as usize - 1
            } else {
                OFF_EVERY_BOARD
            };
            mentions[slot] = mentions[slot].saturating_add(1);
            mentions[slot] <= 2
        };
        let cells: Vec<(u64, u64)> = listed.into_iter().filter(is_needed).collect();
        Self((!cells.is_empty()).then(|| cells.into()))
    }
}
