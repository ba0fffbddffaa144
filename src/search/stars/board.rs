//! A level as it is searched.

use crate::board::{Cell, Cells};

#[derive(Clone, Debug)]
pub struct StarBoard {
    /// In each row, column and region.
    pub stars: usize,
    /// Each cell's region, in reading order. There are as many regions as rows.
    pub regions: Vec<u8>,
    pub blocked: Cells,
    pub fixed: Cells,
}

impl StarBoard {
    pub fn side(&self) -> usize {
        self.blocked.side()
    }

    pub fn region(&self, (row, column): Cell) -> usize {
        usize::from(self.regions[row * self.side() + column])
    }
}
