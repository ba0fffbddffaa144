//! The sweep: counts a region level row by row, merging the placements that have the same future.
//!
//! A queen in a level attacks only its row, column, region and neighbours. So the rows below need to
//! know only which columns and regions are taken, and where the last queen stands:
//!
//! ```text
//! Q . . . . .     . . Q . . .     If both take the same three regions, they have the same
//! . . Q . . .     Q . . . . .     completions. They become one entry, reached in two ways.
//! . . . . Q .     . . . . Q .
//! ```
//!
//! The entries for one number of rows are a layer. A level whose layers are too large for the memory
//! is split in two, again and again, by whether some column's queen is in its upper or lower cells.

mod estimate;
mod layers;
mod level;
mod memo;

pub use memo::Memo;

use super::tree::Tree;
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::{Cells, Symmetry, ones};
use crate::rules::{Board, Regions};
use estimate::{LayerSizes, estimate};
use layers::BYTES_PER_ENTRY;
use level::RegionLevel;

/// Measured times: for writing and reading an entry, for each column of each group, and for each cell
/// of the board in planning.
const ENTRY_NANOSECONDS: f64 = 15.0;
const GROUP_COLUMN_NANOSECONDS: f64 = 6.0;
const PLANNING_CELL_NANOSECONDS: f64 = 6000.0;
/// What each cell adds to preparing a part.
const PART_CELL_NANOSECONDS: usize = 10;
/// A unit may hold this many times the entries that were estimated, if there is memory for them.
const ESTIMATE_MARGIN: f64 = 16.0;
/// And this many in any case, since small estimates are rough.
const USUAL_LEAST_ROOM: usize = 1 << 16;
/// The start and one placement.
const LEAST_ROOM: usize = 2;
/// A level that needs more splits than this would take years.
const MOST_SPLITS: u32 = 24;

/// Its tree is that of the level's parts.
pub struct Sweep {
    /// The level, transposed if that suits the sweep.
    usable: Cells,
    regions: Regions,
    /// `Identity` for downward and `Flip` for upward. It does not change what a unit counts.
    direction: Symmetry,
    /// The estimated layers of a typical unit.
    layers: LayerSizes,
    /// Entries that a unit may hold.
    room: usize,
    nanoseconds: f64,
    units: u64,
}

impl Sweep {
    /// `None` for other rules, if the count might not fit in 127 bits, or if `max_bytes` is far too little.
    fn new(board: &Board, max_bytes: usize) -> Option<Self> {
        let (usable, regions) = oriented(&board.usable, board.rules.regions()?);
        if !count_surely_fits(&usable) {
            return None;
        }
        let layers_of = |usable: &Cells, direction: Symmetry| {
            let [down, up] =
                [Symmetry::Identity, Symmetry::Flip].map(|way| RegionLevel::new(usable, &regions, way));
            if direction == Symmetry::Flip { estimate(&up, &down) } else { estimate(&down, &up) }
        };
        let directions = [Symmetry::Identity, Symmetry::Flip].map(|way| (way, layers_of(&usable, way)));
        let (direction, mut layers) =
            directions.into_iter().min_by(|first, second| first.1.entries.total_cmp(&second.1.entries))?;

        let most_room = max_bytes / BYTES_PER_ENTRY;
        let (mut part, mut splits) = (usable.clone(), 0);
        while layers.most_held > most_room as f64 {
            // One upper and one lower half lead to a typical part.
            for half in [0, 1] {
                part = split(&part)?[half].clone();
            }
            splits += 2;
            layers = (splits <= MOST_SPLITS).then(|| layers_of(&part, direction))?;
        }
        let (units, side) = (1 << splits, usable.side() as f64);
        let unit = layers.entries * ENTRY_NANOSECONDS + layers.groups * side * GROUP_COLUMN_NANOSECONDS;
        let nanoseconds = side * side * GROUP_COLUMN_NANOSECONDS + units as f64 * unit;
        let room = most_room.min(((layers.most_held * ESTIMATE_MARGIN) as usize).max(USUAL_LEAST_ROOM));
        Some(Self { usable, regions, direction, layers, room, nanoseconds, units })
    }

    pub fn task(board: &Board, max_bytes: usize) -> Option<Task> {
        let sweep = Self::new(board, max_bytes)?;
        Some(Task { units: sweep.units, ..Task::of_tree("sweep.1", sweep.nanoseconds, sweep) })
    }

    /// What `new` costs.
    pub fn setup_nanoseconds(side: usize) -> f64 {
        (side * side) as f64 * PLANNING_CELL_NANOSECONDS
    }

    fn room(&self, machine: &Machine) -> usize {
        self.room.min(machine.cutoffs.longest_list).max(LEAST_ROOM)
    }

    fn count(&self, part: &Cells, room: usize, stop: &mut StopCheck<'_>) -> Result<u128, Stopped> {
        stop.poll(PART_CELL_NANOSECONDS * part.len())?;
        // A part that cannot be split has a cell for each column at most. Unless that is one for each row
        // too, it has no solution; and if it is, each layer has one entry and fits.
        if part.rows().contains(&0) {
            return Ok(0);
        }
        match layers::count(&RegionLevel::new(part, &self.regions, self.direction), room, stop)? {
            Some(count) => Ok(count),
            None => split(part).iter().flatten().map(|half| self.count(half, room, stop)).sum(),
        }
    }
}

/// A level has no more solutions than it has ways to fill the rows and columns. Those are at most
/// side!, which fits up to 33, and at most the product of (cells + 1) / 2 over the rows (Minc's bound).
fn count_surely_fits(usable: &Cells) -> bool {
    let bound: f64 = usable.rows().iter().map(|row| f64::from(row.count_ones() + 1) / 2.0).product();
    usable.side() <= 33 || bound < (1_u128 << 126) as f64
}

/// The level or its transpose: the one in which fewer regions reach across the gaps between rows, since
/// each that does may double a layer. What the units count depends on this choice.
fn oriented(usable: &Cells, regions: &Regions) -> (Cells, Regions) {
    let crossings = |(usable, regions): &(Cells, Regions)| -> u128 {
        let mut of_row = vec![0_u64; usable.side()];
        usable.iter().for_each(|cell| of_row[cell.0] |= 1 << regions.of(cell));
        let union = |rows: &[u64]| rows.iter().fold(0, |all, row| all | row);
        (1..of_row.len()).map(|gap| 1 << (union(&of_row[..gap]) & union(&of_row[gap..])).count_ones()).sum()
    };
    let transposed = (usable.image(Symmetry::Transpose), regions.image(Symmetry::Transpose));
    std::cmp::min_by_key((usable.clone(), regions.clone()), transposed, crossings)
}

/// Two boards that divide up the cells of the fullest column. `None` if no column has two.
fn split(usable: &Cells) -> Option<[Cells; 2]> {
    let columns = usable.image(Symmetry::Transpose);
    let (fullest, rows) = columns.rows().iter().enumerate().max_by_key(|(_, rows)| rows.count_ones())?;
    let middle = ones(*rows).nth((rows.count_ones() as usize / 2).max(1))?;
    Some(
        [true, false]
            .map(|upper| usable.filter(|(row, column)| column != fullest || (row < middle) == upper)),
    )
}

impl Search for Sweep {
    fn unit_bytes(&self, machine: &Machine) -> usize {
        self.room(machine) * BYTES_PER_ENTRY
    }

    fn prepare<'a>(&'a self, units: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(Box::new(move |unit, stop| {
            self.count_part(unit, units, stop, |part, stop| self.count(part, self.room(machine), stop))
        }))
    }
}

impl Tree for Sweep {
    type Node = Cells;

    fn root(&self) -> Cells {
        self.usable.clone()
    }

    fn is_leaf(&self, part: &Cells) -> bool {
        split(part).is_none()
    }

    fn push_children(&self, part: &Cells, children: &mut Vec<Cells>) -> usize {
        children.extend(split(part).into_iter().flatten());
        2
    }
}

#[cfg(test)]
mod tests;
