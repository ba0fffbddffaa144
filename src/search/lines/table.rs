//! The state of the search by lines, and what a queen on each cell does to it.
//!
//! ```text
//!          lane 0: row 1        lane 1: row 2            one lane for each line
//! state   [1|0 0 0 1 1 0 1]    [0|0 0 0 0 0 0 0]  ...
//!          | its free cells     a line that has its queen is all zero
//!          still needs a queen
//! ```
//!
//! A lane has bits for the line's usable cells only, so a sparse 56×56 board fits 16-bit lanes.
//! Placing a queen is one AND with the cell's mask.

use super::layout::{Layout, orbit};
use super::search::{Branch, Narrow, Search};
use crate::board::{Cell, Symmetry, low_bits, ones};
use crate::search::backend::Word;
use crate::search::core::Visit;
use crate::search::listing::Order;
use crate::search::rules::{Rule, with_rule};
use crate::search::tree::Tree;
use crate::search::{Backend, Pace, Stopped};

/// The most solutions that an ordered listing holds at once.
const LARGEST_BATCH: usize = 4096;

pub struct Table<W: Word> {
    backend: Backend,
    pub side: usize,
    cells: Vec<Cell>,
    /// The lines that each cell is on, with its bit in each.
    places: Vec<Vec<(usize, W)>>,
    /// Lanes in a state: whole vectors.
    pub width: usize,
    start: Vec<W>,
    /// For each cell, what a queen there leaves.
    pub masks: Vec<W>,
    /// By line, then bit.
    pub cell_at: Vec<u16>,
    /// Each lane's number, less 256: see `Branch`.
    pub labels: Vec<W>,
}

#[derive(Clone)]
pub struct Node<W: Word> {
    pub state: Vec<W>,
    pub branch: Branch,
}

impl<W: Word> Table<W> {
    pub fn new(layout: &Layout, backend: Backend) -> Self {
        let (side, cells): (usize, Vec<Cell>) = (layout.board.side(), layout.board.usable.iter().collect());
        let width = layout.lines.len().next_multiple_of(backend.vector_bits() / W::BITS);
        let needs_queen = W::truncate(1 << (W::BITS - 1));
        let mut start = vec![W::ZERO; width];
        let mut places = vec![Vec::new(); cells.len()];
        let mut cell_at = vec![0; width * W::BITS];
        for (line, members) in layout.lines.iter().enumerate() {
            start[line] = needs_queen | W::truncate(low_bits(members.len()));
            for (bit, &cell) in members.iter().enumerate() {
                places[usize::from(cell)].push((line, W::truncate(1 << bit)));
                cell_at[line * W::BITS + bit] = cell;
            }
        }

        let mut masks = vec![!W::ZERO; cells.len() * width];
        let mut forbid = |queen: usize, other: usize| {
            for &(line, bit) in &places[other] {
                masks[queen * width + line] &= !bit;
            }
        };
        with_rule!(&layout.board.rules, rule => {
            for (first, &cell) in cells.iter().enumerate() {
                for (second, &other) in cells[..first].iter().enumerate() {
                    if cell.0 == other.0 || cell.1 == other.1 || rule.attacks(cell, other) {
                        forbid(first, second);
                        forbid(second, first);
                    }
                }
            }
        });
        for (queen, own_places) in places.iter().enumerate() {
            own_places.iter().for_each(|&(line, _)| masks[queen * width + line] = W::ZERO);
        }
        if layout.symmetry != Symmetry::Identity {
            let alone = masks.clone();
            for (mask, &cell) in masks.chunks_exact_mut(width).zip(&cells) {
                for image in
                    orbit(side, layout.symmetry, cell).filter_map(|image| cells.binary_search(&image).ok())
                {
                    mask.iter_mut().zip(&alone[image * width..]).for_each(|(lane, &more)| *lane &= more);
                }
            }
        }
        let labels = (0..width as u64).map(|lane| W::truncate(lane.wrapping_sub(256))).collect();
        Self { backend, side, cells, places, width, start, masks, cell_at, labels }
    }

    fn narrow(&self, state: &[W], mask: &[W]) -> Node<W> {
        let mut child = vec![W::ZERO; self.width];
        let branch = self.backend.run(Narrow { state, mask, labels: &self.labels, child: &mut child });
        Node { state: child, branch }
    }

    fn place(&self, node: &Node<W>, cell: usize) -> Node<W> {
        self.narrow(&node.state, &self.masks[cell * self.width..][..self.width])
    }

    pub fn list<'p>(
        &self,
        order: Order,
        pace: &mut Pace<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        match order {
            Order::Lexicographic { batch } => {
                self.list_below(&self.root(), &[], batch.clamp(1, LARGEST_BATCH), pace, visit)
            }
            Order::Any => self
                .search_below(&self.root(), &[], pace, |columns, pace| visit(columns, pace).map(|()| true)),
        }
    }

    fn search_below<'p>(
        &self,
        node: &Node<W>,
        first_rows: &[u8],
        pace: &mut Pace<'p>,
        mut wants_more: impl FnMut(&[u8], &mut Pace<'p>) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        let mut columns = first_rows.to_vec();
        columns.resize(self.side, 0);
        let mut show = |queens: &[u16], pace: &mut Pace<'p>| {
            for (row, column) in queens.iter().map(|&cell| self.cells[usize::from(cell)]) {
                columns[row] = column as u8 + 1;
            }
            wants_more(&columns, pace)
        };
        self.backend.run(Search { table: self, node, pace, wants_more: Some(&mut show) }).map(drop)
    }

    /// The search finds solutions in no useful order. If there are few they are sorted; if not, the
    /// next row is tried from left to right.
    fn list_below<'p>(
        &self,
        node: &Node<W>,
        first_rows: &[u8],
        batch: usize,
        pace: &mut Pace<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        let mut found: Vec<Vec<u8>> = Vec::new();
        self.search_below(node, first_rows, pace, |columns, _| {
            found.push(columns.to_vec());
            Ok(found.len() <= batch)
        })?;
        if found.len() <= batch {
            found.sort_unstable();
            return found.iter().try_for_each(|columns| visit(columns, pace));
        }
        drop(found);
        for (index, &(row, column)) in self.cells.iter().enumerate() {
            let (line, bit) = self.places[index][0];
            if row == first_rows.len() && node.state[line] & bit != W::ZERO {
                let rows = [first_rows, &[column as u8 + 1]].concat();
                self.list_below(&self.place(node, index), &rows, batch, pace, visit)?;
            }
        }
        Ok(())
    }
}

impl<W: Word> Tree for Table<W> {
    type Node = Node<W>;

    fn root(&self) -> Node<W> {
        self.narrow(&self.start, &self.start)
    }

    fn is_leaf(&self, node: &Node<W>) -> bool {
        node.branch.is_solved()
    }

    fn push_children(&self, node: &Node<W>, children: &mut Vec<Node<W>>) -> usize {
        let (line, choices) = (node.branch.line(), node.branch.choices(&node.state));
        let all = ones(choices).map(|bit| self.place(node, self.cell_at[line * W::BITS + bit].into()));
        children.extend(all.filter(|child| !child.branch.is_dead()));
        choices.count_ones() as usize
    }

    fn count(&self, node: &Node<W>, pace: &mut Pace<'_>) -> Result<u128, Stopped> {
        self.backend.run(Search { table: self, node, pace, wants_more: None })
    }
}
