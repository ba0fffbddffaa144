//! The regions of a level that is being made, and how they grow.

use crate::board::{Cell, Cells, neighbours};
use crate::random::Random;

#[derive(Clone)]
pub struct Sketch {
    /// The cells that are in no region yet.
    pub unassigned: Cells,
    /// Each cell's region, in reading order. It means nothing for an unassigned cell.
    pub regions: Vec<u8>,
}

impl Sketch {
    pub fn new(side: usize) -> Self {
        Self { unassigned: Cells::all(side), regions: vec![0; side * side] }
    }

    pub fn region(&self, (row, column): Cell) -> usize {
        self.regions[row * self.unassigned.side() + column].into()
    }

    pub fn cells_of(&self, region: usize) -> Cells {
        self.unassigned.complement().filter(|cell| self.region(cell) == region)
    }

    pub fn assign(&mut self, cell: Cell, region: usize) {
        self.unassigned.remove(cell);
        self.regions[cell.0 * self.unassigned.side() + cell.1] = region as u8;
    }

    /// Adds neighbouring cells to the regions, one at a time, for as long as any region can take one. The
    /// smallest region goes first until each has `min_region` cells, and the result says whether they got
    /// that far. `may_stay` is asked about each cell once it is added, and a refusal is final.
    pub fn grow(
        &mut self,
        min_region: usize,
        random: &mut Random,
        may_stay: impl Fn(&Self, Cell) -> bool,
    ) -> bool {
        let side = self.unassigned.side();
        let (mut candidates, mut areas) = (vec![Vec::new(); side], vec![0; side]);
        for cell in self.unassigned.complement().iter() {
            areas[self.region(cell)] += 1;
            candidates[self.region(cell)].extend(neighbours(side, cell));
        }
        let mut refused = vec![Cells::none(side); side];
        let mut growing: Vec<usize> = (0..side).collect();
        while !growing.is_empty() {
            let too_small = growing.iter().copied().filter(|&region| areas[region] < min_region);
            let smallest = too_small.min_by_key(|&region| areas[region]);
            let region = smallest.unwrap_or_else(|| growing[random.below(growing.len())]);
            let candidates = &mut candidates[region];
            candidates.retain(|&cell| self.unassigned.contains(cell) && !refused[region].contains(cell));
            let Some(&cell) = candidates.get(random.below(candidates.len())) else {
                growing.retain(|&other| other != region);
                continue;
            };
            self.assign(cell, region);
            if may_stay(self, cell) {
                areas[region] += 1;
                candidates.extend(neighbours(side, cell));
            } else {
                self.unassigned.insert(cell);
                refused[region].insert(cell);
            }
        }
        areas.iter().all(|&area| area >= min_region)
    }
}
