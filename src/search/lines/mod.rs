//! The method `lines`, for boards with few solutions under any rule.
//!
//! A *line* is a row, a column, a region or a diagonal of a torus, and each needs exactly one queen. The search branches on the line
//! with the fewest free cells, and backtracks as soon as any line has none.

pub(super) mod descent;
pub(super) mod layout;
pub(super) mod masks;
mod narrow;
pub(super) mod whole;

use super::Visit;
use super::rough::rough_size;
use super::tree::{Size, Tree, probe};
use super::{Backend, Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::Symmetry;
use crate::rules::{Board, Rules};
use layout::Layout;
use masks::with_masks;

/// The most solutions that an ordered listing holds at once.
const MOST_SORTED: usize = 4096;
/// Measured times for making and probing the masks: a fixed time, one for each cell, and one for each two
/// cells.
const SETUP_NANOSECONDS: f64 = 20_000.0;
const CELL_SETUP_NANOSECONDS: f64 = 150.0;
const CELL_PAIR_SETUP_NANOSECONDS: f64 = 1.5;
/// On a small open board, lines try about this many nodes for every `side` of the plain search's. With blocked
/// cells that falls as the square of the density.
const PRUNED_ROWS: f64 = 3.0;
/// A search that takes this many times as long as its setup can afford a probe of its tree. A probe notices
/// patterns that the formula misses, such as blocked diagonals. A nearly open board has no such pattern.
const UNPROBED_SETUPS: f64 = 50.0;
const NEARLY_OPEN: f64 = 0.9;

/// The order in which solutions are listed.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// No more than `batch` solutions are found ahead of the one that is visited.
    Lexicographic {
        batch: usize,
    },
    Any,
}

pub struct Lines {
    layout: Layout,
    pub nanoseconds: f64,
    pub solutions: f64,
}

impl Lines {
    /// Counts the full placements that `symmetry` leaves unchanged, which for the identity is all.
    /// `None` if both a row and a column have 64 usable cells, one more than a lane holds.
    pub fn new(board: &Board, symmetry: Symmetry) -> Option<Self> {
        let layout = Layout::with_diagonals(board, symmetry)?;
        let setup = Self::setup_nanoseconds(&layout.board);
        let nanoseconds = |size: &Size| setup / 2.0 + size.nodes * layout.step_nanoseconds();
        let (side, cells) = (board.side() as f64, board.usable.len() as f64);
        let density = cells / (side * side);
        let is_good_enough =
            |rough: &Size| density > NEARLY_OPEN || nanoseconds(rough) < UNPROBED_SETUPS * setup;
        let size = rough_size(board)
            .map(|by_rows| Size { nodes: by_rows.nodes * density * density * PRUNED_ROWS / side, ..by_rows })
            .filter(|rough| symmetry == Symmetry::Identity && is_good_enough(rough))
            // The back end changes nothing but how soon the probe is done.
            .unwrap_or_else(|| with_masks!(&layout, 0, Backend::fastest(), masks => probe(&masks)));
        let nanoseconds = nanoseconds(&size);
        Some(Self { layout, nanoseconds, solutions: size.leaves })
    }

    pub fn into_task(self) -> Task {
        // Diagonals change the tree of a torus, and so its units.
        let is_torus = matches!(self.layout.board.rules, Rules::Toroidal(_));
        Task::of_tree(if is_torus { "lines.2" } else { "lines.1" }, self.nanoseconds, self.layout)
    }

    /// What it costs to make and probe the masks, known before either is done.
    pub fn setup_nanoseconds(board: &Board) -> f64 {
        let cells = board.usable.len() as f64;
        SETUP_NANOSECONDS + cells * (CELL_SETUP_NANOSECONDS + cells * CELL_PAIR_SETUP_NANOSECONDS)
    }
}

/// Visits a board's full placements. It returns `None` for the same boards as `Lines::new` does.
pub fn list<'p>(
    board: &Board,
    order: Order,
    machine: &Machine,
    stop: &mut StopCheck<'p>,
    visit: &mut Visit<'_, 'p>,
) -> Option<Result<(), Stopped>> {
    let layout = Layout::with_diagonals(board, Symmetry::Identity)?;
    Some(with_masks!(&layout, machine.cutoffs.lane_bits, machine.backend, masks => match order {
        Order::Lexicographic { batch } => whole::list_in_order(&masks, &masks.root(), 0, batch.clamp(1, MOST_SORTED), stop, visit),
        Order::Any => whole::search_below(&masks, &masks.root(), stop, Some(visit)).map(drop),
    }))
}

impl Search for Layout {
    fn prepare<'a>(&'a self, units: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(
            with_masks!(self, machine.cutoffs.lane_bits, machine.backend, masks => Box::new(move |unit, stop| {
                masks.count_part(unit, units, stop, |node, stop| whole::search_below(&masks, node, stop, None))
            })),
        )
    }
}
