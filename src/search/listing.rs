//! Lists full placements, by the core or by lines.

use super::core::{Core, NODE_NANOSECONDS, Visit};
use super::lines::{self, Lines, Order};
use super::plain::size_of_search;
use super::tree::Tree;
use super::{Machine, StopCheck, Stopped};
use crate::board::Symmetry;
use crate::rules::{Board, with_rule};

/// The search by lines is estimated only if the core takes this many times as long as that estimate does.
const SETUP_FACTOR: f64 = 4.0;
/// What reading off a solution adds to the search by lines.
const LINES_SOLUTION_NANOSECONDS: f64 = 30.0;

#[derive(Clone, Copy, Debug)]
pub enum Lister {
    Core,
    Lines,
}

/// The cheaper way to list all of a board's solutions, and what it expects.
pub struct ListingCost {
    pub lister: Lister,
    pub nanoseconds: f64,
    pub solutions: f64,
}

impl ListingCost {
    pub fn of(board: &Board) -> Self {
        let size = size_of_search(board, board.side());
        let by_core =
            Self { lister: Lister::Core, nanoseconds: size.nodes * NODE_NANOSECONDS, solutions: size.leaves };
        if by_core.nanoseconds < SETUP_FACTOR * Lines::setup_nanoseconds(board) {
            return by_core;
        }
        let by_lines = Lines::new(board, Symmetry::Identity).map(|lines| Self {
            lister: Lister::Lines,
            nanoseconds: lines.nanoseconds + lines.solutions * LINES_SOLUTION_NANOSECONDS,
            solutions: lines.solutions,
        });
        by_lines.filter(|by_lines| by_lines.nanoseconds < by_core.nanoseconds).unwrap_or(by_core)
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
        if let Self::Lines = self
            && let Some(listed) = lines::list(board, order, machine, stop, visit)
        {
            return listed;
        }
        list_by_core(board, board.side(), stop, visit)
    }
}

/// Visits the placements of that many queens in lexicographic order.
pub fn list_by_core<'p>(
    board: &Board,
    queens: usize,
    stop: &mut StopCheck<'p>,
    visit: &mut Visit<'_, 'p>,
) -> Result<(), Stopped> {
    with_rule!(&board.rules, rule => {
        let core = Core { rule, rows: board.usable.rows(), queens };
        core.list(&core.root(), stop, visit)
    })
}
