//! The method `plain`, which counts every variant with the row-by-row search alone. It is slow on large boards, but simple
//! enough to check the other methods with.

use super::rough::rough_size;
use super::rows::{NODE_NANOSECONDS, Node, RowSearch};
use super::tree::{Size, Tree, probe};
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::Symmetry;
use crate::rules::{Board, Rule, with_rule};

/// Up to this side the whole search of a region level takes about as long as probing it would.
const UNPROBED_SIDE: usize = 8;
/// Such a search is taken to grow by this factor with each row, and to have this many nodes for each leaf.
const UNPROBED_GROWTH: f64 = 2.6;
const UNPROBED_NODES_PER_LEAF: f64 = 20.0;

/// What each finished placement adds to the count.
#[derive(Clone, Debug)]
pub enum LeafValue {
    One,
    /// The placements of a second set of queens on the cells that it leaves.
    SecondSet,
    /// One if it is the first of its class under these symmetries.
    FirstOfClass(Vec<Symmetry>),
}

pub struct Plain {
    board: Board,
    queens: usize,
    leaf_value: LeafValue,
}

impl Plain {
    pub fn task(board: Board, queens: usize, leaf_value: LeafValue) -> Task {
        let size = size_of_search(&board, queens);
        let searches = if matches!(leaf_value, LeafValue::SecondSet) { 1.0 + size.leaves / 2.0 } else { 1.0 };
        let nanoseconds = size.nodes * searches * NODE_NANOSECONDS;
        Task::of_tree("plain.1", nanoseconds, Self { board, queens, leaf_value })
    }
}

pub(super) fn size_of_search(board: &Board, queens: usize) -> Size {
    let side = board.side();
    if let Some(size) = (queens == side).then(|| rough_size(board)).flatten() {
        return size;
    }
    if side <= UNPROBED_SIDE && queens == side {
        let nodes = super::power(UNPROBED_GROWTH, side);
        return Size { nodes, leaves: nodes / UNPROBED_NODES_PER_LEAF };
    }
    with_rule!(&board.rules, rule => probe(&RowSearch { rule, rows: board.usable.rows(), queens }))
}

impl Search for Plain {
    fn prepare<'a>(&'a self, units: u64, _: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(with_rule!(&self.board.rules, rule => Box::new(move |unit, stop| {
            let search = RowSearch { rule, rows: self.board.usable.rows(), queens: self.queens };
            search.count_part(unit, units, stop, |node, stop| self.leaf_value.sum_below(&search, node, stop))
        })))
    }
}

impl LeafValue {
    fn sum_below<R: Rule>(
        &self,
        search: &RowSearch<'_, R>,
        node: &Node<R::State>,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let mut total = 0;
        match self {
            Self::One => total = search.count(node, stop)?,
            Self::SecondSet => search.list(node, stop, &mut |columns, stop| {
                let left = search.rows.iter().zip(columns).map(|(row, column)| row & !(1 << (column - 1)));
                let second = RowSearch { rows: &left.collect::<Vec<u64>>(), ..*search };
                total += second.count(&second.root(), stop)?;
                Ok(())
            })?,
            Self::FirstOfClass(group) => search.list(node, stop, &mut |columns, _| {
                total += u128::from(Symmetry::class_size_if_first(group, columns).is_some());
                Ok(())
            })?,
        }
        Ok(total)
    }
}
