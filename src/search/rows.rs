//! The plain backtracking search: one placement at a time, from the top row down, under any rule. It starts at
//! once and meets solutions in lexicographic order. As it shares no code with the core, each can check the other.
//!
//! Blocked cells, and the cells that fixed queens attack, are already missing from each row's usable cells.

use super::tree::Tree;
use super::{StopCheck, Stopped, Visit};
use crate::board::{MAX_SIDE, ones};
use crate::rules::Rule;

/// Measured time for one node.
pub const NODE_NANOSECONDS: f64 = 10.5;

pub struct RowSearch<'a, R: Rule> {
    pub rule: &'a R,
    pub rows: &'a [u64],
    pub queens: usize,
}

/// A partial placement, with the rows before `row` decided.
#[derive(Clone)]
pub struct Node<State> {
    pub row: usize,
    pub queens_left: usize,
    pub state: State,
    columns: [u8; MAX_SIDE],
}

impl<R: Rule> RowSearch<'_, R> {
    /// Calls `place` with the row, the cell and the next row's state, for each cell that the next
    /// queen can take while leaving a row for each later one.
    #[inline(always)]
    pub fn each_move<E>(
        &self,
        first_row: usize,
        queens_left: usize,
        mut state: R::State,
        mut place: impl FnMut(usize, u64, R::State) -> Result<(), E>,
    ) -> Result<(), E> {
        for row in first_row..(self.rows.len() + 1).saturating_sub(queens_left) {
            let mut free = self.rows[row] & !self.rule.attacked(state, row);
            while free != 0 {
                let bit = free & free.wrapping_neg();
                free ^= bit;
                place(row, bit, self.rule.step(state, row, bit))?;
            }
            state = self.rule.step(state, row, 0);
        }
        Ok(())
    }

    /// Counts the placements below a node.
    pub fn count(&self, node: &Node<R::State>, stop: &mut StopCheck<'_>) -> Result<u128, Stopped> {
        let mut total = u128::from(self.is_leaf(node));
        if !self.is_leaf(node) {
            self.count_from(node.row, node.queens_left, node.state, &mut total, stop)?;
        }
        Ok(total)
    }

    fn count_from(
        &self,
        row: usize,
        queens_left: usize,
        state: R::State,
        total: &mut u128,
        stop: &mut StopCheck<'_>,
    ) -> Result<(), Stopped> {
        stop.poll(NODE_NANOSECONDS as usize)?;
        self.each_move(row, queens_left, state, |row, _, next| {
            if queens_left == 1 {
                *total += 1;
            } else if self.may_go_on(row + 1, queens_left - 1, next) {
                self.count_from(row + 1, queens_left - 1, next, total, stop)?;
            }
            Ok(())
        })
    }

    /// False if the row needs a queen and has no free cell. Most rows that are reached are like that, so this
    /// saves many calls.
    #[inline(always)]
    fn may_go_on(&self, row: usize, queens_left: usize, state: R::State) -> bool {
        self.rows.len() - row != queens_left
            || queens_left == 0
            || self.rows[row] & !self.rule.attacked(state, row) != 0
    }

    /// Visits the placements below a node in lexicographic order.
    pub fn list<'p>(
        &self,
        node: &Node<R::State>,
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        let mut columns = node.columns;
        self.list_from(node.row, node.queens_left, node.state, &mut columns[..self.rows.len()], stop, visit)
    }

    fn list_from<'p>(
        &self,
        row: usize,
        queens_left: usize,
        state: R::State,
        columns: &mut [u8],
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        stop.poll(NODE_NANOSECONDS as usize)?;
        if queens_left == 0 {
            return visit(columns, stop);
        }
        if self.rows.len() - row > queens_left {
            self.list_from(row + 1, queens_left, self.rule.step(state, row, 0), columns, stop, visit)?;
        }
        for column in ones(self.rows[row] & !self.rule.attacked(state, row)) {
            let next = self.rule.step(state, row, 1 << column);
            if self.may_go_on(row + 1, queens_left - 1, next) {
                columns[row] = column as u8 + 1;
                self.list_from(row + 1, queens_left - 1, next, columns, stop, visit)?;
            }
        }
        columns[row] = 0;
        Ok(())
    }
}

impl<R: Rule> Tree for RowSearch<'_, R> {
    type Node = Node<R::State>;

    fn root(&self) -> Node<R::State> {
        Node { row: 0, queens_left: self.queens, state: R::State::default(), columns: [0; MAX_SIDE] }
    }

    fn is_leaf(&self, node: &Node<R::State>) -> bool {
        node.queens_left == 0
    }

    fn push_children(&self, node: &Node<R::State>, children: &mut Vec<Node<R::State>>) -> usize {
        let before = children.len();
        let Ok(()) = self.each_move(node.row, node.queens_left, node.state, |row, bit, state| {
            let mut columns = node.columns;
            columns[row] = bit.trailing_zeros() as u8 + 1;
            children.push(Node { row: row + 1, queens_left: node.queens_left - 1, state, columns });
            Ok::<(), std::convert::Infallible>(())
        });
        children.len() - before
    }
}
