//! Fewer queens than rows, on any board: the search stops two queens early.
//!
//! The last two stand on the free cells of two rows. Of those pairs, the ones that attack are
//! counted by three shifts and bit counts.
//!
//! Where the mirror keeps the board, only one of each two mirror images is counted: the one whose
//! topmost queen off the middle column stands on the left. That is the first queen or the second,
//! since the middle column holds only one.

use super::backend::Kernel;
use super::core::{Core, Node};
use super::tree::{MOST_SHARES, Shares, Tree, probe};
use super::{Backend, Machine, StopCheck, Stopped, Task, Units, units_for};
use crate::board::{Cells, MAX_SIDE, Symmetry, low_bits};
use crate::rules::{Attacks, Board, Queens, Rules};
use fearless_simd::{Simd, SimdInt};

/// The mirror is used on the first two queens, which must not be the two that are counted by shifts.
const FEWEST_MIRRORED_QUEENS: usize = 4;
/// Measured times: for a node, for a row below the last node, and for each square of those rows.
const NODE_NANOSECONDS: f64 = 7.0;
const ROW_NANOSECONDS: f64 = 2.0;
const ROW_SQUARED_NANOSECONDS: f64 = 0.8;
/// What a call of the recursion reports to the stop check.
const CALL_NANOSECONDS: usize = 20;

pub struct Few {
    usable: Cells,
    queens: usize,
    uses_mirror: bool,
    nanoseconds: f64,
    units: u64,
}

impl Few {
    /// `None` for fewer than two queens, or for any but the ordinary rules, which the shifts stand for.
    pub fn new(board: Board, queens: usize, may_use_mirror: bool) -> Option<Self> {
        let uses_mirror =
            may_use_mirror && queens >= FEWEST_MIRRORED_QUEENS && board.is_kept_by(Symmetry::Mirror);
        let (Board { usable, rules: Rules::Queens(_) }, 2..) = (board, queens) else { return None };
        let mut few = Self { usable, queens, uses_mirror, nanoseconds: 0.0, units: 1 };
        let size = probe(&few.tree(Backend::Scalar));
        // The mean number of rows that a leaf leaves to the last two queens.
        let rows_below = 2.0 + few.usable.side().saturating_sub(queens) as f64 / (queens - 1) as f64;
        few.nanoseconds = size.nodes * NODE_NANOSECONDS
            + size.leaves * rows_below * (ROW_NANOSECONDS + rows_below * ROW_SQUARED_NANOSECONDS);
        few.units = units_for(few.nanoseconds);
        Some(few)
    }

    /// How many placements each counted one stands for.
    pub fn weight(&self) -> u64 {
        if self.uses_mirror { 2 } else { 1 }
    }

    fn tree(&self, backend: Backend) -> ShortTree<'_> {
        let core = Core { rule: &Queens, rows: self.usable.rows(), queens: self.queens };
        ShortTree { core, uses_mirror: self.uses_mirror, backend }
    }
}

impl Task for Few {
    fn identity(&self) -> &'static str {
        if self.uses_mirror { "few-mirrored.1" } else { "few.1" }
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

    fn prepare<'a>(
        &'a self,
        machine: &'a Machine,
        _: &mut StopCheck<'_>,
    ) -> Result<Box<dyn Units + 'a>, Stopped> {
        Ok(Box::new(Shares { tree: self.tree(machine.backend), units: self.units() }))
    }
}

/// The core's tree, cut off two queens early.
struct ShortTree<'a> {
    core: Core<'a, Queens>,
    uses_mirror: bool,
    backend: Backend,
}

impl ShortTree<'_> {
    /// Whether the queens so far are their own mirror image, so that the next must keep to the left.
    fn must_keep_left(&self, node: &Node<Queens>) -> bool {
        let side = self.core.rows.len();
        let middle_column = (side as u64 % 2) << (side / 2);
        self.uses_mirror && node.state.columns & !middle_column == 0
    }

    fn count_from(
        &self,
        row: usize,
        queens_left: usize,
        state: Attacks,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        if queens_left <= 3 {
            let rows_below = self.core.rows.len().saturating_sub(row);
            stop.poll(CALL_NANOSECONDS + rows_below.pow(3))?;
            return Ok(self.backend.run(LastQueens { core: &self.core, row, queens_left, state }).into());
        }
        stop.poll(CALL_NANOSECONDS)?;
        let mut total = 0;
        self.core.each_move(row, queens_left, state, |row, _, next| {
            total += self.count_from(row + 1, queens_left - 1, next, stop)?;
            Ok(())
        })?;
        Ok(total)
    }
}

impl Tree for ShortTree<'_> {
    type Node = Node<Queens>;

    fn root(&self) -> Self::Node {
        self.core.root()
    }

    fn is_leaf(&self, node: &Self::Node) -> bool {
        node.queens_left == 2
    }

    fn push_children(&self, node: &Self::Node, children: &mut Vec<Self::Node>) -> usize {
        let before = children.len();
        self.core.push_children(node, children);
        if self.must_keep_left(node) {
            let left_or_middle = low_bits(self.core.rows.len().div_ceil(2));
            let all = children.split_off(before);
            children.extend(all.into_iter().filter(|child| child.state.columns & !left_or_middle == 0));
        }
        children.len() - before
    }

    fn count(&self, node: &Self::Node, stop: &mut StopCheck<'_>) -> Result<u128, Stopped> {
        if self.must_keep_left(node) {
            let mut children = Vec::new();
            self.push_children(node, &mut children);
            return children.iter().map(|child| self.count(child, stop)).sum();
        }
        self.count_from(node.row, node.queens_left, node.state, stop)
    }
}

/// The last two or three queens. It is a kernel only to get the bit-count instruction.
struct LastQueens<'a> {
    core: &'a Core<'a, Queens>,
    row: usize,
    queens_left: usize,
    state: Attacks,
}

impl Kernel<u64> for LastQueens<'_> {
    type Output = u64;

    #[inline(always)]
    fn scalar(self) -> u64 {
        let mut free = [0; MAX_SIDE];
        if self.queens_left == 2 {
            return peaceful_pairs(&self.core.rows[self.row..], self.state, &mut free);
        }
        let mut total = 0;
        let Ok(()) = self.core.each_move(
            self.row,
            self.queens_left,
            self.state,
            #[inline(always)]
            |row, _, next| {
                total += peaceful_pairs(&self.core.rows[row + 1..], next, &mut free);
                Ok::<(), std::convert::Infallible>(())
            },
        );
        total
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = u64>>(self, _: S) -> u64 {
        self.scalar()
    }
}

/// The ways to put two queens on `rows`. Each row's free cells pair with all those above, less those in
/// the same column or, once shifted by the rows between them, on the same diagonal. `free` is scratch space.
#[inline(always)]
fn peaceful_pairs(rows: &[u64], mut state: Attacks, free: &mut [u64; MAX_SIDE]) -> u64 {
    let (mut cells_above, mut pairs) = (0, 0);
    for (row, usable) in rows.iter().enumerate() {
        let cells = usable & !state.all();
        state = state.step(0);
        pairs += cells_above * cells.count_ones();
        cells_above += cells.count_ones();
        let (mut rightward, mut leftward) = (cells, cells);
        for above in free[..row].iter().rev() {
            (rightward, leftward) = (rightward << 1, leftward >> 1);
            pairs -= (above & cells).count_ones()
                + (above & rightward).count_ones()
                + (above & leftward).count_ones();
        }
        free[row] = cells;
    }
    pairs.into()
}
