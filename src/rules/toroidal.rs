//! Queens whose diagonals wrap round the board.

use super::{Attacks, Queens, Reach, Rule};
use crate::board::{Cell, Symmetry, low_bits};

#[derive(Clone, Copy, Debug)]
pub struct Toroidal {
    pub side: usize,
}

impl Rule for Toroidal {
    type State = Attacks;

    #[inline(always)]
    fn attacked(&self, state: Attacks, _row: usize) -> u64 {
        state.all()
    }

    #[inline(always)]
    fn step(&self, state: Attacks, _row: usize, bit: u64) -> Attacks {
        let (rightward, leftward, last) = (state.rightward | bit, state.leftward | bit, self.side - 1);
        Attacks {
            columns: state.columns | bit,
            rightward: (rightward << 1 | rightward >> last) & low_bits(self.side),
            leftward: leftward >> 1 | (leftward & 1) << last,
        }
    }

    fn reach(&self, from: usize, to: usize) -> Reach {
        Reach::sideways(from.abs_diff(to), self.side - from.abs_diff(to))
    }

    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        let wraps = first.0.abs_diff(second.0) + first.1.abs_diff(second.1) == self.side;
        Queens.attack(first, second).or(wraps.then_some("share a diagonal that wraps round the board"))
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &Symmetry::ALL
    }

    fn is_kept_by_shifts(&self) -> bool {
        true
    }

    /// Pólya, 1918. The rows, the columns, their sums and their differences must each take every value
    /// modulo the side. Adding them up fails on an even side, and adding their squares on a multiple of 3.
    fn is_known_unsolvable(&self) -> bool {
        self.side.is_multiple_of(2) || self.side.is_multiple_of(3)
    }
}
