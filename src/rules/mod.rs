//! Which cells attack each other. Each set of rules is one small file that implements `Rule`.
//!
//! A rule states its attacks once for each of the three general searches, so that they can check each other.
//! `reach` is for the core, and `attacked` and `step` are for the plain search. `attack` compares two cells of a
//! board of any size, for the search by lines, for fixed queens and for checking a placement.

mod queens;
mod reach;
mod regions;
mod spread;
mod stars;
mod superqueens;
mod toroidal;

pub use queens::{Attacks, Queens};
pub use reach::Reach;
pub use regions::{RegionAttacks, Regions};
pub use spread::Spread;
pub use stars::{most_stars, touch};
pub use superqueens::Superqueens;
pub use toroidal::Toroidal;

use crate::board::{Cell, Cells, Symmetry};

pub trait Rule: Send + Sync {
    /// What the search must remember of the queens in the rows above.
    type State: Copy + Default + Send + Sync;

    fn attacked(&self, state: Self::State, row: usize) -> u64;
    /// The state of the next row, with a queen on `bit` of this one, or with none if `bit` is 0.
    fn step(&self, state: Self::State, row: usize, bit: u64) -> Self::State;
    /// What a queen in row `from` attacks in row `to`, which is another row.
    fn reach(&self, from: usize, to: usize) -> Reach;
    /// How two cells that share no row and no column attack each other, as in "they share a diagonal".
    fn attack(&self, first: Cell, second: Cell) -> Option<&'static str>;
    /// The symmetries that preserve these attacks. They must form a group, with the identity first. Searches
    /// use them to skip work, so a wrong one gives wrong counts, while a missing one only costs time.
    fn symmetries(&self) -> &'static [Symmetry];
    /// Whether attacks are also preserved when every cell moves one column to the right, and the last column
    /// becomes the first.
    fn is_kept_by_shifts(&self) -> bool {
        false
    }
    /// Whether a theorem says that even the open board has no full placement.
    fn is_known_unsolvable(&self) -> bool {
        false
    }
}

/// A rule set as a variant names it, apart from any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleSet {
    Queens,
    Toroidal,
    Superqueens,
    Regions,
}

impl RuleSet {
    /// `regions` gives each cell's region in reading order, where the rule set has them.
    pub fn on(self, side: usize, regions: &[u8]) -> Rules {
        match self {
            Self::Queens => Rules::Queens(Queens),
            Self::Toroidal => Rules::Toroidal(Toroidal { side }),
            Self::Superqueens => Rules::Superqueens(Superqueens),
            Self::Regions => Rules::Regions(Regions::new(side, regions)),
        }
    }
}

/// A rule set on one board.
#[derive(Clone, Debug)]
pub enum Rules {
    Queens(Queens),
    Toroidal(Toroidal),
    Superqueens(Superqueens),
    Regions(Regions),
    Spread(Spread),
}

/// Evaluates an expression with the rule's own type, so that it is compiled for each.
macro_rules! with_rule {
    ($rules:expr, $rule:ident => $body:expr) => {
        match $rules {
            $crate::rules::Rules::Queens($rule) => $body,
            $crate::rules::Rules::Toroidal($rule) => $body,
            $crate::rules::Rules::Superqueens($rule) => $body,
            $crate::rules::Rules::Regions($rule) => $body,
            $crate::rules::Rules::Spread($rule) => $body,
        }
    };
}
pub(crate) use with_rule;

impl Rules {
    /// A cell does not attack itself.
    pub fn attacks(&self, first: Cell, second: Cell) -> bool {
        if first.0 == second.0 || first.1 == second.1 {
            return first != second;
        }
        self.attack(first, second).is_some()
    }

    /// See [`Rule::attack`].
    pub fn attack(&self, first: Cell, second: Cell) -> Option<&'static str> {
        with_rule!(self, rule => rule.attack(first, second))
    }

    /// See [`Rule::reach`].
    pub fn reach(&self, from: usize, to: usize) -> Reach {
        with_rule!(self, rule => rule.reach(from, to))
    }

    /// The regions, if each must hold one queen as the rows and columns do.
    pub fn regions(&self) -> Option<&Regions> {
        if let Self::Regions(regions) = self { Some(regions) } else { None }
    }

    pub fn symmetries(&self) -> &'static [Symmetry] {
        with_rule!(self, rule => rule.symmetries())
    }

    pub fn is_kept_by_shifts(&self) -> bool {
        with_rule!(self, rule => rule.is_kept_by_shifts())
    }

    pub fn is_known_unsolvable(&self) -> bool {
        with_rule!(self, rule => rule.is_known_unsolvable())
    }
}

/// Where queens may stand, and how they attack.
#[derive(Clone, Debug)]
pub struct Board {
    pub usable: Cells,
    pub rules: Rules,
}

impl Board {
    pub fn of_queens(usable: Cells) -> Self {
        Self { usable, rules: Rules::Queens(Queens) }
    }

    pub fn with(&self, usable: Cells) -> Self {
        Self { usable, rules: self.rules.clone() }
    }

    /// The board on which every full placement has a queen on `queen`.
    pub fn holding(&self, queen: Cell) -> Self {
        self.with(self.usable.filter(|cell| !self.rules.attacks(queen, cell)))
    }

    /// Whether the symmetry keeps both the rules and the usable cells, and so maps solutions to solutions.
    pub fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        self.rules.symmetries().contains(&symmetry) && self.usable.is_kept_by(symmetry)
    }

    /// Whether the board is an open torus.
    pub fn is_kept_by_shifts(&self) -> bool {
        self.rules.is_kept_by_shifts() && self.usable == Cells::all(self.side())
    }

    pub fn side(&self) -> usize {
        self.usable.side()
    }
}
