//! The rule for the open rows and columns of a large board. They are searched as if they were a small board,
//! but attacks follow their true positions.
//!
//! ```text
//!       3     6 7
//! 2     a . . b c          a b c       Here a attacks e, as both are 3 apart on the large board.
//!       . . . . .    =>    d e f       b attacks d, and neither attacks f.
//!       . . . . .
//! 5     d . . e f
//! ```

use super::{Queens, Reach, Rule};
use crate::board::{Cell, MAX_SIDE, Symmetry};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug)]
pub struct Spread {
    /// Where each row and column lies on the large board, in ascending order.
    rows: Arc<[u32]>,
    columns: Arc<[u32]>,
    /// By row, and then by a cell above it: the cells of the row that a queen there attacks.
    attacked: Arc<OnceLock<Vec<u64>>>,
}

/// The column of each row above.
#[derive(Clone, Copy)]
pub struct Placed([u8; MAX_SIDE]);

impl Default for Placed {
    fn default() -> Self {
        Self([0; MAX_SIDE])
    }
}

impl Spread {
    pub fn new(rows: &[u32], columns: &[u32]) -> Self {
        Self { rows: rows.into(), columns: columns.into(), attacked: Arc::default() }
    }

    pub fn on_large_board(&self, (row, column): Cell) -> Cell {
        (self.rows[row] as usize, self.columns[column] as usize)
    }

    fn all_attacked(&self) -> Vec<u64> {
        let (side, mut all) = (self.rows.len(), Vec::new());
        for row in self.rows.iter() {
            for cell in 0..side * side {
                let (down, column) = (row.abs_diff(self.rows[cell / side]), self.columns[cell % side]);
                let reached = [column.wrapping_sub(down), column, column + down];
                let reached = reached.iter().filter_map(|column| self.columns.binary_search(column).ok());
                all.push(reached.fold(0, |mask, column| mask | 1 << column));
            }
        }
        all
    }
}

/// This works only for full placements, as the state cannot record a row without a queen.
impl Rule for Spread {
    type State = Placed;

    fn attacked(&self, Placed(columns): Placed, row: usize) -> u64 {
        let side = self.rows.len();
        let by_cell = &self.attacked.get_or_init(|| self.all_attacked())[row * side * side..];
        (0..row).fold(0, |mask, above| mask | by_cell[above * side + usize::from(columns[above])])
    }

    fn step(&self, Placed(mut columns): Placed, row: usize, bit: u64) -> Placed {
        columns[row] = bit.trailing_zeros() as u8;
        Placed(columns)
    }

    fn reach(&self, from: usize, to: usize) -> Reach {
        let columns = 0..self.columns.len();
        let attacked = |queen: usize| {
            columns.clone().filter(move |&column| self.attack((from, queen), (to, column)).is_some())
        };
        let groups =
            columns.clone().map(|queen| [1 << queen, attacked(queen).map(|column| 1 << column).sum()]);
        Reach { sideways: [0; 2], groups: groups.filter(|[_, cells]| *cells != 0).collect() }
    }

    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        Queens.attack(self.on_large_board(first), self.on_large_board(second))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &[Symmetry::Identity]
    }
}
