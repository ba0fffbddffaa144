//! One queen in each region, and no two touching. Long diagonals do not attack.

use super::{Reach, Rule};
use crate::board::{Cell, Symmetry, ones};

#[derive(Clone, Debug)]
pub struct Regions {
    side: usize,
    /// Each cell's region, in reading order.
    region_of: Vec<u8>,
    /// For each row, each region's cells in it.
    row_parts: Vec<u64>,
}

impl Regions {
    /// There are `side` regions, numbered from 0.
    pub fn new(side: usize, region_of: &[u8]) -> Self {
        let mut row_parts = vec![0; side * side];
        for (index, &region) in region_of.iter().enumerate() {
            row_parts[index / side * side + usize::from(region)] |= 1 << (index % side);
        }
        Self { side, region_of: region_of.to_vec(), row_parts }
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        Self::new(self.side, &symmetry.apply_to_grid(&self.region_of))
    }

    pub fn of(&self, (row, column): Cell) -> usize {
        usize::from(self.region_of[row * self.side + column])
    }
}

/// The columns and regions that are taken, and the queen of the row above.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RegionAttacks {
    pub columns: u64,
    above: u64,
    pub regions: u64,
}

impl Rule for Regions {
    type State = RegionAttacks;

    fn attacked(&self, state: RegionAttacks, row: usize) -> u64 {
        let near = state.columns | state.above << 1 | state.above >> 1;
        ones(state.regions).fold(near, |cells, region| cells | self.row_parts[row * self.side + region])
    }

    fn step(&self, state: RegionAttacks, row: usize, bit: u64) -> RegionAttacks {
        let region = if bit == 0 { 0 } else { 1 << self.of((row, bit.trailing_zeros() as usize)) };
        RegionAttacks { columns: state.columns | bit, above: bit, regions: state.regions | region }
    }

    fn reach(&self, from: usize, to: usize) -> Reach {
        let parts = |region: usize| [from, to].map(|row| self.row_parts[row * self.side + region]);
        let groups = (0..self.side).map(parts).filter(|parts| !parts.contains(&0)).collect();
        Reach { sideways: [u32::from(from.abs_diff(to) == 1); 2], groups }
    }

    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        let touch = first.0.abs_diff(second.0) * first.1.abs_diff(second.1) == 1;
        (self.of(first) == self.of(second))
            .then_some("share a region")
            .or(touch.then_some("touch at a corner"))
    }

    /// Few levels are symmetric, so it is not worth looking.
    fn symmetries(&self) -> &'static [Symmetry] {
        &[Symmetry::Identity]
    }
}
