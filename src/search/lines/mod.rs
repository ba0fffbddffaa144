//! Most constrained line first: for boards with few solutions, under any rule.
//!
//! Every row, column and region needs exactly one queen. The search branches on the line with the
//! fewest free cells, and turns back as soon as any line has none.

mod aligned;
pub(super) mod descent;
pub(super) mod layout;
pub(super) mod masks;
mod narrow;
mod whole;

use super::core::Visit;
use super::tree::{MOST_SHARES, Shares, Size, Tree, probe};
use super::{Backend, Machine, StopCheck, Stopped, Task, Units, units_for};
use crate::board::Symmetry;
use crate::rules::Board;
use layout::Layout;
use masks::with_masks;

/// The most solutions that an ordered listing holds at once.
const MOST_SORTED: usize = 4096;
/// Measured times for making and probing the masks: in any case, for a cell, and for two cells.
const SETUP_NANOSECONDS: f64 = 20_000.0;
const CELL_SETUP_NANOSECONDS: f64 = 150.0;
const CELL_PAIR_SETUP_NANOSECONDS: f64 = 1.5;

pub struct Lines {
    layout: Layout,
    size: Size,
    units: u64,
}

impl Lines {
    /// Counts the full placements that `symmetry` leaves unchanged, which for the identity is all.
    /// `None` if both a row and a column have 64 usable cells, one more than a lane holds.
    pub fn new(board: &Board, symmetry: Symmetry) -> Option<Self> {
        let layout = Layout::new(board, symmetry)?;
        // The back end changes nothing but how soon the probe is done.
        let size = with_masks!(&layout, 0, Backend::fastest(), masks => probe(&masks));
        let lines = Self { layout, size, units: 1 };
        Some(Self { units: units_for(lines.nanoseconds()), ..lines })
    }

    /// What it costs to make and probe the masks, known before either is done.
    pub fn setup_nanoseconds(board: &Board) -> f64 {
        let cells = board.usable.len() as f64;
        SETUP_NANOSECONDS + cells * (CELL_SETUP_NANOSECONDS + cells * CELL_PAIR_SETUP_NANOSECONDS)
    }

    pub fn solutions(&self) -> f64 {
        self.size.leaves
    }
}

/// Visits a board's full placements: in order if it may hold a `sorted_batch` of them at once.
/// `None` where `Lines::new` is.
pub fn list<'p>(
    board: &Board,
    sorted_batch: Option<usize>,
    machine: &Machine,
    stop: &mut StopCheck<'p>,
    visit: &mut Visit<'_, 'p>,
) -> Option<Result<(), Stopped>> {
    let layout = Layout::new(board, Symmetry::Identity)?;
    Some(with_masks!(&layout, machine.cutoffs.lane_bits, machine.backend, masks => match sorted_batch {
        Some(batch) => whole::list_in_order(&masks, &masks.root(), 0, batch.clamp(1, MOST_SORTED), stop, visit),
        None => whole::list_below(&masks, &masks.root(), stop, visit),
    }))
}

impl Task for Lines {
    fn identity(&self) -> &'static str {
        "lines.1"
    }

    fn units(&self) -> u64 {
        self.units
    }

    fn restore_units(&mut self, units: u64) {
        self.units = units.clamp(1, MOST_SHARES);
    }

    fn nanoseconds(&self) -> f64 {
        Self::setup_nanoseconds(&self.layout.board) / 2.0 + self.size.nodes * self.layout.step_nanoseconds()
    }

    fn prepare<'a>(
        &'a self,
        machine: &'a Machine,
        _: &mut StopCheck<'_>,
    ) -> Result<Box<dyn Units + 'a>, Stopped> {
        Ok(with_masks!(&self.layout, machine.cutoffs.lane_bits, machine.backend, tree => {
            Box::new(Shares { tree, units: self.units() })
        }))
    }
}
