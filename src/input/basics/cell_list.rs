//! The blocked cells or fixed queens that a file lists.

use crate::board::{MAX_SIDE, SparseCells};
use std::sync::Arc;

/// Rows and columns from 1. Cloning it shares the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum CellList {
    #[default]
    Empty,
    /// In the file's order.
    Small(Arc<Vec<(u64, u64)>>),
    /// It has a cell that only a large board could hold.
    Sparse(Arc<SparseCells>),
}

impl CellList {
    /// None, if they are `sparse`.
    pub fn small(&self) -> &[(u64, u64)] {
        if let Self::Small(cells) = self { cells } else { &[] }
    }

    pub fn sparse(&self) -> Option<Arc<SparseCells>> {
        if let Self::Sparse(cells) = self { Some(Arc::clone(cells)) } else { None }
    }
}

/// However long the list of a small board is, a few thousand cells are kept: enough to give the same board
/// or the same error. That is two mentions of each cell, since a queen that is listed twice is an error.
impl FromIterator<(u64, u64)> for CellList {
    fn from_iter<Listed: IntoIterator<Item = (u64, u64)>>(listed: Listed) -> Self {
        // Row 0 and column 0 are on no board, which the puzzle's builder will say.
        let mut mentions = [[0_u8; MAX_SIDE + 1]; MAX_SIDE + 1];
        let (mut listed, mut cells) = (listed.into_iter(), Vec::new());
        while let Some((row, column)) = listed.next() {
            if row.max(column) > MAX_SIDE as u64 {
                return Self::Sparse(Arc::new(
                    cells.into_iter().chain([(row, column)]).chain(listed).collect(),
                ));
            }
            let mentions = &mut mentions[row as usize][column as usize];
            if *mentions < 2 {
                *mentions += 1;
                cells.push((row, column));
            }
        }
        if cells.is_empty() { Self::Empty } else { Self::Small(cells.into()) }
    }
}
