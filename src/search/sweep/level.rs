//! A region level as the sweep sees it: for each row, what a queen on each cell takes.

use crate::board::{Cells, Symmetry, ones};
use crate::rules::Regions;

/// A set of columns, in the low half, and of regions, in the high half.
pub type Taken = u128;

const ALL_COLUMNS: Taken = u64::MAX as Taken;

/// Columns, or regions, that have no usable cell below some row.
#[derive(Clone, Copy)]
struct Deadline {
    lines: Taken,
    /// The rows that are left for them, with the present one.
    rows: u32,
}

struct LevelRow {
    /// Each usable cell's column, and its column and region as a set.
    cells: Vec<(usize, Taken)>,
    deadlines: Vec<Deadline>,
}

pub struct RegionLevel {
    rows: Vec<LevelRow>,
    /// Every column and region.
    pub all: Taken,
}

impl RegionLevel {
    /// With `Symmetry::Flip`, the rows are swept from the bottom up.
    pub fn new(usable: &Cells, regions: &Regions, direction: Symmetry) -> Self {
        let side = usable.side();
        let all: Taken = (0..side).map(|line| 1 << line | 1 << (64 + line)).sum();
        let cells_of = |row: usize| -> Vec<(usize, Taken)> {
            let row = direction.apply(side, (row, 0)).0;
            let takes = |column: usize| 1 << column | 1 << (64 + regions.of((row, column)));
            ones(usable.rows()[row]).map(|column| (column, takes(column))).collect()
        };
        let cells: Vec<Vec<(usize, Taken)>> = (0..side).map(cells_of).collect();
        let mut ended_by = vec![all; side];
        for row in (1..side).rev() {
            ended_by[row - 1] = cells[row].iter().fold(ended_by[row], |ended, (_, takes)| ended & !takes);
        }
        let deadlines = |row: usize| -> Vec<Deadline> {
            let mut deadlines = Vec::new();
            for half in [ALL_COLUMNS, !ALL_COLUMNS] {
                let mut earlier = if row == 0 { 0 } else { ended_by[row - 1] & half };
                // The last row is no deadline: there are always as many lines left as rows.
                for (rows, ended) in (1..).zip(&ended_by[row..side - 1]) {
                    let lines = ended & half;
                    if lines != earlier && lines.count_ones() >= rows {
                        deadlines.push(Deadline { lines, rows });
                    }
                    earlier = lines;
                }
            }
            deadlines
        };
        let rows =
            cells.into_iter().enumerate().map(|(row, cells)| LevelRow { cells, deadlines: deadlines(row) });
        Self { rows: rows.collect(), all }
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    /// Each column that the row's queen can take, with what is taken then. If three regions must get
    /// their queens in the next three rows, only cells in those regions are offered.
    #[inline(always)]
    pub fn moves(&self, row: usize, taken: Taken) -> impl Iterator<Item = (usize, Taken)> + '_ {
        let mut allowed = !taken;
        for &Deadline { lines, rows } in &self.rows[row].deadlines {
            let waiting = (lines & !taken).count_ones();
            let other_half = if lines & ALL_COLUMNS == 0 { ALL_COLUMNS } else { !ALL_COLUMNS };
            if waiting >= rows {
                allowed &= if waiting == rows { lines | other_half } else { 0 };
            }
        }
        let cells = self.rows[row].cells.iter().filter(move |(_, takes)| takes & !allowed == 0);
        cells.map(move |&(column, takes)| (column, taken | takes))
    }
}
