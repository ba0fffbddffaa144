//! Lists full placements, by the cheapest of the three general searches.

use super::core::Core;
use super::lines::{self, Lines, Order};
use super::plain::size_of_search;
use super::rows::{NODE_NANOSECONDS, RowSearch};
use super::tree::Tree;
use super::{Machine, StopCheck, Stopped, Visit};
use crate::board::Symmetry;
use crate::rules::{Board, with_rule};

/// A search is estimated only if the best so far takes this many times as long as that estimate does.
const SETUP_FACTOR: f64 = 4.0;
/// What reading off a solution adds to the search by lines, or to the core.
const SOLUTION_NANOSECONDS: f64 = 30.0;
/// The core takes this many times as long to list as to count, as its nodes also hold their queens.
pub(super) const CORE_LISTING_FACTOR: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub enum Lister {
    Plain,
    Lines,
    /// Only for `Order::Any`.
    Core,
}

/// The cheapest way to list all of a board's solutions, and what it expects.
pub struct ListingCost {
    pub lister: Lister,
    pub nanoseconds: f64,
    pub solutions: f64,
}

impl ListingCost {
    pub fn of(board: &Board, order: Order) -> Self {
        let (side, size) = (board.side(), size_of_search(board, board.side()));
        let mut best = Self {
            lister: Lister::Plain,
            nanoseconds: size.nodes * NODE_NANOSECONDS,
            solutions: size.leaves,
        };
        if matches!(order, Order::Any) && best.nanoseconds > SETUP_FACTOR * Core::setup_nanoseconds(side) {
            best.consider(Lister::Core, Core::new(board, side).nanoseconds() * CORE_LISTING_FACTOR);
        }
        if best.nanoseconds > SETUP_FACTOR * Lines::setup_nanoseconds(board)
            && let Some(lines) = Lines::new(board, Symmetry::Identity)
        {
            // This search meets solutions the most often, so it knows their number best.
            best.solutions = lines.solutions;
            best.consider(Lister::Lines, lines.nanoseconds);
        }
        best
    }

    fn consider(&mut self, lister: Lister, searching: f64) {
        let nanoseconds = searching + self.solutions * SOLUTION_NANOSECONDS;
        if nanoseconds < self.nanoseconds {
            (self.lister, self.nanoseconds) = (lister, nanoseconds);
        }
    }
}

impl Lister {
    pub fn list<'p>(
        self,
        board: &Board,
        order: Order,
        machine: &Machine,
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        let listed = match self {
            Self::Plain => None,
            Self::Lines => lines::list(board, order, machine, stop, visit),
            Self::Core => Some(Core::new(board, board.side()).list(machine, stop, visit)),
        };
        listed.unwrap_or_else(|| list_by_rows(board, board.side(), stop, visit))
    }
}

/// Visits the placements of that many queens in lexicographic order.
pub fn list_by_rows<'p>(
    board: &Board,
    queens: usize,
    stop: &mut StopCheck<'p>,
    visit: &mut Visit<'_, 'p>,
) -> Result<(), Stopped> {
    with_rule!(&board.rules, rule => {
        let search = RowSearch { rule, rows: board.usable.rows(), queens };
        search.list(&search.root(), stop, visit)
    })
}
