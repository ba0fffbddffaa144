//! The queen of chess.

use super::{Reach, Rule};
use crate::board::{Cell, Symmetry};

#[derive(Clone, Copy, Debug)]
pub struct Queens;

/// The cells of one row that are attacked along columns and along the two diagonal directions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attacks {
    pub columns: u64,
    pub rightward: u64,
    pub leftward: u64,
}

impl Attacks {
    #[inline(always)]
    pub fn all(self) -> u64 {
        self.columns | self.rightward | self.leftward
    }

    /// The next row's attacks, with a queen on `bit` of this row.
    #[inline(always)]
    pub fn step(self, bit: u64) -> Self {
        Self {
            columns: self.columns | bit,
            rightward: (self.rightward | bit) << 1,
            leftward: (self.leftward | bit) >> 1,
        }
    }
}

impl Rule for Queens {
    type State = Attacks;

    #[inline(always)]
    fn attacked(&self, state: Attacks, _row: usize) -> u64 {
        state.all()
    }

    #[inline(always)]
    fn step(&self, state: Attacks, _row: usize, bit: u64) -> Attacks {
        state.step(bit)
    }

    fn reach(&self, from: usize, to: usize) -> Reach {
        Reach::sideways(from.abs_diff(to), from.abs_diff(to))
    }

    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        (first.0.abs_diff(second.0) == first.1.abs_diff(second.1)).then_some("share a diagonal")
    }

    fn symmetries(&self) -> &'static [Symmetry] {
        &Symmetry::ALL
    }
}
