//! A puzzle's solutions in lexicographic order, without counting them first.

use super::plan::Method;
use super::{indexing, position, stars};
use crate::board::Symmetry;
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::search::index::Index;
use crate::search::lines::Order;
use crate::search::listing::{Lister, ListingCost, list_by_rows};
use crate::search::{self, Machine, StopCheck, Stopped};

/// A wider board is always listed by lines, without an estimate. Only the first few of its many solutions can
/// be wanted, and those lie in a thin part of the tree, where lines prune best.
const WIDEST_WEIGHED_SIDE: usize = 20;

/// Where a puzzle's first solutions come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Search(Method),
    Index(&'a Index),
}

/// Passes the solutions to `visit`, until it returns an error. A board wider than 64 lists nothing.
pub fn each_solution(
    puzzle: &Puzzle,
    method: Method,
    order: Order,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
    visit: &mut dyn FnMut(Placement) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let Some(side) = puzzle.side().filter(|_| !position::is_known_unsolvable(puzzle)) else { return Ok(()) };
    if let Some(board) = stars::board(puzzle) {
        return search::stars::list(&board, stop, visit);
    }
    if !puzzle.is_full() {
        let Some((board, queens)) = position::loose_queens(puzzle, side) else { return Ok(()) };
        return list_by_rows(&board, queens, stop, &mut |columns, _| {
            visit(position::with_fixed(puzzle, Placement::of(&[columns])))
        });
    }
    let board = position::board(puzzle, side);
    let lister = match method {
        Method::Plain => Lister::Plain,
        Method::Lines => Lister::Lines,
        _ if side > WIDEST_WEIGHED_SIDE => Lister::Lines,
        _ => ListingCost::of(&board, order).lister,
    };
    let (goal, group) = (puzzle.variant.goal(), position::class_symmetries(puzzle));
    lister.list(&board, order, machine, stop, &mut |columns, stop| match goal {
        Goal::TwoColours => {
            let rest =
                board.with(board.usable.filter(|(row, column)| usize::from(columns[row]) != column + 1));
            lister.list(&rest, order, machine, stop, &mut |white, _| visit(Placement::of(&[columns, white])))
        }
        Goal::Classes if Symmetry::class_size_if_first(&group, columns).is_none() => Ok(()),
        Goal::Classes | Goal::Placements => visit(Placement::of(&[columns])),
    })
}

/// Adds the first `wanted` solutions to `found`, which keeps what there was if the search is stopped.
pub fn first_solutions(
    puzzle: &Puzzle,
    source: Source<'_>,
    wanted: usize,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
    found: &mut Vec<Placement>,
) -> Result<(), Stopped> {
    if wanted == 0 {
        return Ok(());
    }
    let mut add = |solution: Placement| {
        found.push(solution);
        if found.len() < wanted { Ok(()) } else { Err(Stopped) }
    };
    let listed = match source {
        Source::Search(method) => {
            each_solution(puzzle, method, Order::Lexicographic { batch: wanted }, machine, stop, &mut add)
        }
        Source::Index(index) => indexing::each_solution(index, puzzle, machine, stop, &mut add),
    };
    if found.len() == wanted { Ok(()) } else { listed }
}
