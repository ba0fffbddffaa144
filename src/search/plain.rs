//! Every variant on the core alone: slow on large boards, and simple enough to check the rest by.

use super::core::{Core, NODE_NANOSECONDS, Node};
use super::tree::{MOST_SHARES, Shares, Size, Tree, probe};
use super::{Machine, StopCheck, Stopped, Task, Units, units_for};
use crate::board::Symmetry;
use crate::rules::{Board, Rule, with_rule};

/// Up to this side a whole search takes about as long as probing it would.
const UNPROBED_SIDE: usize = 8;
/// Such a search is taken to grow by this factor with each row, and to have this many nodes for each leaf.
const UNPROBED_GROWTH: f64 = 2.6;
const UNPROBED_NODES_PER_LEAF: f64 = 20.0;

/// What a finished placement counts for.
#[derive(Clone, Debug)]
pub enum LeafValue {
    One,
    /// The placements of a second colour on the cells that it leaves.
    SecondColour,
    /// One if it is the first of its class under these symmetries.
    FirstOfClass(Vec<Symmetry>),
}

pub struct Plain {
    board: Board,
    queens: usize,
    leaf_value: LeafValue,
    nanoseconds: f64,
    units: u64,
}

impl Plain {
    pub fn new(board: Board, queens: usize, leaf_value: LeafValue) -> Self {
        let size = size_of_search(&board, queens);
        let searches =
            if matches!(leaf_value, LeafValue::SecondColour) { 1.0 + size.leaves / 2.0 } else { 1.0 };
        let nanoseconds = size.nodes * searches * NODE_NANOSECONDS;
        Self { board, queens, leaf_value, nanoseconds, units: units_for(nanoseconds) }
    }
}

pub(super) fn size_of_search(board: &Board, queens: usize) -> Size {
    let side = board.side();
    if side <= UNPROBED_SIDE && queens == side {
        let nodes = super::power(UNPROBED_GROWTH, side);
        return Size { nodes, leaves: nodes / UNPROBED_NODES_PER_LEAF };
    }
    with_rule!(&board.rules, rule => probe(&Core { rule, rows: board.usable.rows(), queens }))
}

/// The rows that a placement leaves to the other colour.
fn rows_left_by(rows: &[u64], columns: &[u8]) -> Vec<u64> {
    rows.iter().zip(columns).map(|(row, column)| row & !(1 << (column - 1))).collect()
}

impl Task for Plain {
    fn identity(&self) -> &'static str {
        "plain.1"
    }

    fn units(&self) -> u64 {
        self.units
    }

    fn restore_units(&mut self, units: u64) {
        self.units = units.clamp(1, MOST_SHARES);
    }

    fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    fn prepare<'a>(&'a self, _: &'a Machine, _: &mut StopCheck<'_>) -> Result<Box<dyn Units + 'a>, Stopped> {
        Ok(with_rule!(&self.board.rules, rule => {
            let core = Core { rule, rows: self.board.usable.rows(), queens: self.queens };
            Box::new(Shares { tree: Weighed { core, leaf_value: &self.leaf_value }, units: self.units() })
        }))
    }
}

/// The core's tree, with each leaf counted for what it is worth.
struct Weighed<'a, R: Rule> {
    core: Core<'a, R>,
    leaf_value: &'a LeafValue,
}

impl<R: Rule> Tree for Weighed<'_, R> {
    type Node = Node<R>;

    fn root(&self) -> Node<R> {
        self.core.root()
    }

    fn is_leaf(&self, node: &Node<R>) -> bool {
        self.core.is_leaf(node)
    }

    fn push_children(&self, node: &Node<R>, children: &mut Vec<Node<R>>) -> usize {
        self.core.push_children(node, children)
    }

    fn count(&self, node: &Node<R>, stop: &mut StopCheck<'_>) -> Result<u128, Stopped> {
        let mut total = 0;
        match self.leaf_value {
            LeafValue::One => total = self.core.count(node, stop)?,
            LeafValue::SecondColour => self.core.list(node, stop, &mut |columns, stop| {
                let second = Core { rows: &rows_left_by(self.core.rows, columns), ..self.core };
                total += second.count(&second.root(), stop)?;
                Ok(())
            })?,
            LeafValue::FirstOfClass(group) => self.core.list(node, stop, &mut |columns, _| {
                total += u128::from(Symmetry::class_size_if_first(group, columns).is_some());
                Ok(())
            })?,
        }
        Ok(total)
    }
}
