//! One colour's placements on the even rows, stored as bits so that hundreds are tested in one step.
//!
//! A *lane* is one byte, and holds up to eight placements on the same set of rows. For each diagonal
//! there is a *plane*, with a byte for each lane. A bit of it is 1 if that placement leaves the
//! diagonal free.
//!
//! ```text
//!                lane 0    lane 1    lane 2
//! group          0         0         1          group 0 has 11 placements, and group 1 has 5
//! diagonal 0     11111011  00000111  00011101
//! diagonal 1     01101110  00000010  00011111   a bit that stands for no placement is always 0
//! ```
//!
//! Placements that have the same *leaders*, the queens on their first few columns, make a *bundle*.
//! Each leader rules out more than half of the placements on the odd rows, for the whole
//! bundle at once.

use crate::board::{Cell, low_bits, ones};
use crate::search::colours::lattice::{Lattice, RowGroups};
use crate::search::colours::shares::LineSet;
use crate::search::placements::{GridColumn, Placements, Unsorted};
use crate::search::{StopCheck, Stopped};

pub const PLACEMENTS_PER_LANE: usize = 8;
/// The most lanes that a register has.
pub const MOST_LANES: usize = 64;

#[derive(Clone)]
pub struct Bundle {
    pub leaders: Vec<Cell>,
    /// For each lane, in rising order.
    pub groups: Vec<u16>,
    /// One plane after another, and then slack for a whole-vector load.
    planes: Vec<u8>,
}

impl Bundle {
    /// The keys of `placements` have a bit for each diagonal that they take.
    fn new(leaders: Vec<Cell>, placements: &Placements<u64>, diagonals: usize) -> Self {
        let lanes = || {
            let groups = placements.starts.windows(2).enumerate();
            groups.flat_map(|(group, bounds)| {
                let keys = &placements.keys[bounds[0] as usize..bounds[1] as usize];
                keys.chunks(PLACEMENTS_PER_LANE).map(move |keys| (group as u16, keys))
            })
        };
        let (groups, mut planes): (Vec<u16>, Vec<u8>) =
            lanes().map(|(group, keys)| (group, low_bits(keys.len()) as u8)).unzip();
        let width = groups.len();
        planes.reserve_exact((diagonals - 1) * width + MOST_LANES);
        (1..diagonals).for_each(|_| planes.extend_from_within(..width));
        planes.resize(diagonals * width + MOST_LANES, 0);
        for (lane, (_, keys)) in lanes().enumerate() {
            for (bit, &key) in keys.iter().enumerate() {
                ones(key).for_each(|diagonal| planes[diagonal * width + lane] ^= 1 << bit);
            }
        }
        Self { leaders, groups, planes }
    }

    /// A plane from `first_lane` on. Whatever follows its last lane means nothing.
    #[inline(always)]
    pub fn plane(&self, diagonal: usize, first_lane: usize) -> &[u8] {
        &self.planes[diagonal * self.groups.len() + first_lane..]
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.leaders[..]) + size_of_val(&self.groups[..]) + self.planes.len()
    }
}

/// All the bundles of one set of columns. They are in the order of a depth-first search, so neighbours
/// share their first leaders.
#[derive(Clone, Default)]
pub struct Bundles(pub Vec<Bundle>);

impl Bundles {
    /// There are no more `leaders` than columns.
    pub fn list(
        lattice: &Lattice,
        rows: &RowGroups,
        white_columns: LineSet,
        leaders: usize,
        stop: &mut StopCheck<'_>,
    ) -> Result<Self, Stopped> {
        let (mut bundles, mut unsorted) = (Vec::new(), Unsorted::default());
        // The leaders so far, their rows, and the columns that are left.
        let mut waiting = vec![(Vec::new(), 0_u16, lattice.columns_marked_by_diagonals(white_columns, rows))];
        while let Some((placed, leaders_rows, columns)) = waiting.pop() {
            if placed.len() < leaders {
                let GridColumn { position, usable_rows, .. } = columns[0];
                for row in ones(usable_rows.into()) {
                    let with_leader = [&placed[..], &[lattice.cell(row, position)]].concat();
                    let later = columns[1..].iter().map(|column| column.avoiding(row, position)).collect();
                    waiting.push((with_leader, leaders_rows | 1 << row, later));
                }
                continue;
            }
            unsorted.list(&columns, rows.required & !leaders_rows, stop)?;
            let group_of = |used: u16| rows.group_of[usize::from(used | leaders_rows)];
            let placements = unsorted.sort(rows.sets.len(), group_of);
            if !placements.is_empty() {
                // One more plane, of no diagonal, has a 1 for every placement.
                bundles.push(Bundle::new(placed, &placements, lattice.diagonal_numbers() + 1));
            }
            stop.poll(2 * rows.sets.len() + 10 * placements.keys.len())?;
        }
        Ok(Self(bundles))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Bundle::bytes).sum()
    }
}
