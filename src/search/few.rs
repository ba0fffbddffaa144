//! Counts placements of fewer queens than rows, on any board. The search places all but the last two queens.
//!
//! The last two go on the free cells of two different rows. For each two rows, the pairs that attack each
//! other are counted with three shifts and bit counts, and subtracted from all pairs.
//!
//! If the board is the same in a mirror, only one of each two mirror images is counted: the one whose topmost
//! queen off the middle column stands on the left. That is the first queen or the second, since the middle
//! column holds only one.

use super::core::{Core, Node};
use super::tree::{Tree, probe};
use super::{Backend, Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::{Cells, MAX_SIDE, Symmetry, low_bits};
use crate::rules::{Attacks, Board, Queens, Rules};

/// The mirror is used on the first two queens, which must not be the two that are counted by shifts.
const FEWEST_MIRRORED_QUEENS: usize = 4;
/// Measured times: for a node, for a row below the last node, and for each square of those rows.
const NODE_NANOSECONDS: f64 = 7.0;
const ROW_NANOSECONDS: f64 = 2.0;
const ROW_SQUARED_NANOSECONDS: f64 = 0.8;
/// What a call of the recursion reports to the stop check.
const CALL_NANOSECONDS: usize = 20;

/// Its tree is the core's, cut off two queens early.
pub struct Few {
    usable: Cells,
    queens: usize,
    uses_mirror: bool,
}

impl Few {
    /// Returns the task's weight, which is 2 if it counts only one of each two mirror images, and the task.
    /// `None` for fewer than two queens, or for any rules but those of ordinary queens.
    pub fn task(board: Board, queens: usize) -> Option<(u64, Task)> {
        let uses_mirror = queens >= FEWEST_MIRRORED_QUEENS && board.is_kept_by(Symmetry::Mirror);
        let (Board { usable, rules: Rules::Queens(_) }, 2..) = (board, queens) else { return None };
        let few = Self { usable, queens, uses_mirror };
        let size = probe(&few);
        // The mean number of rows that a leaf leaves to the last two queens.
        let rows_below = 2.0 + few.usable.side().saturating_sub(queens) as f64 / (queens - 1) as f64;
        let nanoseconds = size.nodes * NODE_NANOSECONDS
            + size.leaves * rows_below * (ROW_NANOSECONDS + rows_below * ROW_SQUARED_NANOSECONDS);
        let (weight, identity) = if uses_mirror { (2, "few-mirrored.1") } else { (1, "few.1") };
        Some((weight, Task::of_tree(identity, nanoseconds, few)))
    }

    #[inline(always)]
    fn core(&self) -> Core<'_, Queens> {
        Core { rule: &Queens, rows: self.usable.rows(), queens: self.queens }
    }

    /// Whether the queens so far are their own mirror image, so that the next must keep to the left.
    fn must_keep_left(&self, node: &Node<Attacks>) -> bool {
        let side = self.usable.side();
        let middle_column = (side as u64 % 2) << (side / 2);
        self.uses_mirror && node.state.columns & !middle_column == 0
    }

    fn count(
        &self,
        node: &Node<Attacks>,
        backend: Backend,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        if self.must_keep_left(node) {
            let mut children = Vec::new();
            self.push_children(node, &mut children);
            return children.iter().map(|child| self.count(child, backend, stop)).sum();
        }
        self.count_from(node.row, node.queens_left, node.state, backend, stop)
    }

    fn count_from(
        &self,
        row: usize,
        queens_left: usize,
        state: Attacks,
        backend: Backend,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        if queens_left <= 3 {
            let rows_below = self.usable.side().saturating_sub(row);
            stop.poll(CALL_NANOSECONDS + rows_below.pow(3))?;
            let last = backend.run(
                #[inline(always)]
                move || last_queens(&self.core(), row, queens_left, state),
            );
            return Ok(last.into());
        }
        stop.poll(CALL_NANOSECONDS)?;
        let mut total = 0;
        self.core().each_move(row, queens_left, state, |row, _, next| {
            total += self.count_from(row + 1, queens_left - 1, next, backend, stop)?;
            Ok(())
        })?;
        Ok(total)
    }
}

impl Search for Few {
    fn prepare<'a>(&'a self, units: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(Box::new(move |unit, stop| {
            self.count_part(unit, units, stop, |node, stop| self.count(node, machine.backend, stop))
        }))
    }
}

impl Tree for Few {
    type Node = Node<Attacks>;

    fn root(&self) -> Self::Node {
        self.core().root()
    }

    fn is_leaf(&self, node: &Self::Node) -> bool {
        node.queens_left == 2
    }

    fn push_children(&self, node: &Self::Node, children: &mut Vec<Self::Node>) -> usize {
        let before = children.len();
        self.core().push_children(node, children);
        if self.must_keep_left(node) {
            let left_or_middle = low_bits(self.usable.side().div_ceil(2));
            let all = children.split_off(before);
            children.extend(all.into_iter().filter(|child| child.state.columns & !left_or_middle == 0));
        }
        children.len() - before
    }
}

/// The ways to put the last two or three queens.
#[inline(always)]
fn last_queens(core: &Core<'_, Queens>, row: usize, queens_left: usize, state: Attacks) -> u64 {
    let mut free = [0; MAX_SIDE];
    if queens_left == 2 {
        return peaceful_pairs(&core.rows[row..], state, &mut free);
    }
    let mut total = 0;
    let Ok(()) = core.each_move(
        row,
        queens_left,
        state,
        #[inline(always)]
        |row, _, next| {
            total += peaceful_pairs(&core.rows[row + 1..], next, &mut free);
            Ok::<(), std::convert::Infallible>(())
        },
    );
    total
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
