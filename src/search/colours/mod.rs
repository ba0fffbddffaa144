//! The colour split: for large boards with many solutions. The idea is from
//! SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens.
//!
//! A queen on a white cell and a queen on a black cell never share a diagonal. So once the rows and
//! columns are shared out between the colours, each colour is a puzzle of its own, and the solutions
//! of that *share* are white's placements times black's. The count is the sum over all shares.
//!
//! ```text
//!     0 1 2 3 4 5     A cell is white if its row and column are both even or both odd.
//!  0  . B . . . .     In this solution's share, white has rows 1 and 4 and columns 2 and 3.
//!  1  . . . W . .
//!  2  . . . . . B     lattice                        rows   columns  placements
//!  3  B . . . . .     white, even rows even columns  4      2        (4,2)
//!  4  . . W . . .     white, odd rows  odd columns   1      3        (1,3)
//!  5  . . . . B .     black, even rows odd columns   0 2    1 5      (0,1)(2,5) or (0,5)(2,1)
//!                     black, odd rows  even columns  3 5    0 4      (3,0)(5,4) or (3,4)(5,0)
//! ```
//!
//! A colour is two *lattices*, which meet only on diagonals. White's one pair of placements has no
//! diagonal in common. Of black's four pairs, only the first with the first has none. So this share
//! has 1 × 1 solutions.
//!
//! - A task has all shares with one number of black queens (`split`), apart from those that a
//!   symmetry makes needless (`shares`). A unit has a tile of them (`tiles`).
//! - For one share of the columns, each colour's placements are counted for every share of the rows
//!   at once, which gives two matrices. Their dot product is the number of solutions (`counts`).
//! - `meet` fills a matrix by testing all pairs of the two lattices' placements, hundreds in a step.
//! - Where a colour has so many queens that hardly any pair fits, it gets no matrix. `frontier`
//!   searches for its placements, and each looks up the other colour's count.

mod cost;
mod counts;
mod frontier;
mod lattice;
mod meet;
mod shares;
mod split;
mod tiles;
mod unit;

use super::placements::MAX_GRID_SIDE;
use super::{Cutoffs, Machine, Preparation, Search, StopCheck, Task};
use crate::board::Cells;
use split::Split;
use tiles::Tiling;
use unit::TileCounter;

pub struct Colours {
    split: Split,
    tiling: Tiling,
}

impl Colours {
    /// Tasks that add up to the board's full placements, if each unit fits in `max_bytes`.
    pub fn tasks(usable: &Cells, max_bytes: usize) -> Option<Vec<Task>> {
        if !(2..=2 * MAX_GRID_SIDE).contains(&usable.side()) {
            return None;
        }
        let task = |split: Split| {
            let tiling = Tiling::new(&split);
            let fits = cost::unit_bytes(&split, &tiling, &Cutoffs::default()) <= max_bytes;
            fits.then(|| Self::task(tiling, split))
        };
        Split::all(usable).into_iter().map(task).collect()
    }

    fn task(tiling: Tiling, split: Split) -> Task {
        let nanoseconds = cost::nanoseconds(&split, &tiling, &Cutoffs::default());
        Task::new("colours.1", tiling.units(), nanoseconds, Self { split, tiling })
    }

    /// About how long `tasks` takes.
    pub fn setup_nanoseconds(side: usize) -> f64 {
        cost::planning_nanoseconds(side)
    }

    /// Tasks that are cut as a far larger board's would be.
    #[cfg(test)]
    pub fn in_small_tiles(usable: &Cells) -> impl Iterator<Item = Task> + use<> {
        let task = |split: Split| Self::task(Tiling::with_shape(&split, 3, [2, 3], false), split);
        Split::all(usable).into_iter().map(task)
    }
}

impl Search for Colours {
    fn unit_bytes(&self, machine: &Machine) -> usize {
        cost::unit_bytes(&self.split, &self.tiling, &machine.cutoffs)
    }

    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        let counter = TileCounter::new(&self.split, &self.tiling, machine);
        Ok(Box::new(move |unit, stop| counter.count(unit, stop)))
    }
}
