//! The *core*: the backtracking search that counts and lists under any rule, with a partial placement in each lane
//! of a vector. Its method is called `lanes`.
//!
//! A node holds the free cells of every row that is left, and a new queen strikes her attacks from all of them. So
//! the search looks ahead: it drops a node as soon as too few rows, or a column that needs a queen, have no free
//! cell. It also lets the rows be filled in any order, and those in the middle come first, as they attack the most.
//!
//! `partial` and `symmetry` make the top of the tree, `levels` searches below that, and `step` has the hot loops.

mod levels;
mod partial;
mod step;
mod symmetry;

use super::backend::{Word, with_word};
use super::tree::{Size, Tree, probe};
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task, Visit, power};
use crate::board::{Cell, Cells, Symmetry, ones};
use crate::rules::{Board, Reach, Rules};
use levels::{Levels, Storage};
use partial::{Next, Partial};
use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

/// Measured times in 16-bit lanes: for a node, for each row of the board; and for the last two queens, for each two
/// of their rows.
const NODE_ROW_NANOSECONDS: f64 = 0.11;
const LAST_TWO_NANOSECONDS: f64 = 0.25;
/// The queens on the edges of frames are placed one by one. That takes this long, times the side to the sixth power.
const EDGES_NANOSECONDS: f64 = 1.5;
/// Making the tables and probing the tree takes this long, times the cube of the side.
const SETUP_NANOSECONDS: f64 = 50.0;
/// See `lateness`.
const FEW_CELLS: usize = 7;
/// A unit takes about this long, so that its vectors are full for most of it. On a wide board it takes longer, since
/// finding its nodes does.
const UNIT_NANOSECONDS: f64 = 2e6;

/// Counts the ways to put that many queens on the free cells of each row, and may visit them.
pub type Completer<'a> = Box<
    dyn for<'p> FnMut(&[u64], usize, &mut StopCheck<'p>, Option<&mut Visit<'_, 'p>>) -> Result<u128, Stopped>
        + 'a,
>;

pub struct Core {
    root: Partial,
    /// The rows, in the order in which they are filled.
    order: Vec<usize>,
    /// By the row of a queen, and then by another row.
    reaches: Vec<Vec<Reach>>,
}

impl Core {
    /// The search for every placement of that many queens, with no use of symmetry.
    pub fn new(board: &Board, queens: usize) -> Self {
        let (side, free) = (board.side(), board.usable.rows());
        let reach =
            |from: usize, to: usize| if from == to { Reach::default() } else { board.rules.reach(from, to) };
        let reaches = (0..side).map(|from| (0..side).map(|to| reach(from, to)).collect()).collect();
        let mut order: Vec<usize> = (0..side).collect();
        order.sort_by_key(|&row| lateness(free, row));
        Self { root: Partial::new(free, queens), order, reaches }
    }

    /// The search that only counts, and so can use the symmetries of the board. `None` if a unit might not fit in
    /// `max_bytes`.
    pub fn task(board: &Board, queens: usize, max_bytes: usize) -> Option<Task> {
        let (side, mut core) = (board.side(), Self::new(board, queens));
        let group: Vec<Symmetry> =
            Symmetry::ALL.into_iter().filter(|&symmetry| board.is_kept_by(symmetry)).collect();
        let mut edges = 0.0;
        // With more queens than this, nearly every frame is the whole board.
        let is_few = (2..=2 * side / 3).contains(&queens);
        if is_few && matches!(board.rules, Rules::Queens(_)) && board.usable == Cells::all(side) {
            (core.root.next, edges) = (Next::Frames, EDGES_NANOSECONDS * power(side as f64, 6));
        } else if group.len() > 1 {
            core.root.next = Next::Orbits(group, [side; 2]);
        }
        let fits = core.bytes(side) <= max_bytes;
        let unit_nanoseconds = UNIT_NANOSECONDS.max(5.0 * Self::setup_nanoseconds(side));
        fits.then(|| Task::of_tree_in_units_of(unit_nanoseconds, "lanes.1", edges + core.nanoseconds(), core))
    }

    /// What it costs to make a task, known before that is done.
    pub fn setup_nanoseconds(side: usize) -> f64 {
        SETUP_NANOSECONDS * power(side as f64, 3)
    }

    /// The estimated time for counting.
    pub fn nanoseconds(&self) -> f64 {
        let (Size { nodes, leaves }, side, queens) = (probe(self), self.order.len(), self.root.queens);
        // The mean number of rows that are left to the last two queens.
        let last_rows = 2.0 + side.saturating_sub(queens) as f64 / (queens.max(2) - 1) as f64;
        let lane_width = side.next_power_of_two().max(16) as f64 / 16.0;
        let above_leaves = (nodes - leaves).max(0.0) * NODE_ROW_NANOSECONDS * side as f64;
        Self::setup_nanoseconds(side) / 2.0
            + lane_width * (above_leaves + leaves * LAST_TWO_NANOSECONDS * last_rows * last_rows)
    }

    /// Visits the placements in no particular order, but in the same one with every back end.
    pub fn list<'p>(
        &self,
        machine: &Machine,
        stop: &mut StopCheck<'p>,
        visit: &mut Visit<'_, 'p>,
    ) -> Result<(), Stopped> {
        self.completer(machine)(&self.root.free, self.root.queens, stop, Some(visit)).map(drop)
    }

    /// The result keeps its memory from one call to the next. Either all its calls visit, or none does.
    pub fn completer<'a>(&'a self, machine: &'a Machine) -> Completer<'a> {
        with_word!(self.lane_bits(machine), W => {
            let mut storage = Storage::<W>::new();
            Box::new(move |free, queens, stop, visit| self.search(&[Partial::new(free, queens)], &mut storage, machine, stop, visit))
        })
    }

    fn lane_bits(&self, machine: &Machine) -> usize {
        self.order.len().max(machine.cutoffs.lane_bits)
    }

    fn bytes(&self, lane_bits: usize) -> usize {
        with_word!(lane_bits, W => Levels::<W>::bytes(self.order.len(), self.root.queens))
    }

    /// The weighted count below some nodes. One with few queens left would leave most lanes empty, so such
    /// nodes are searched together.
    fn count<W: Word>(
        &self,
        nodes: &[Partial],
        storage: &mut Storage<W>,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let is_ready = |node: &Partial| matches!(node.next, Next::Queen) || node.queens == 0;
        let kind =
            |node: &Partial| (is_ready(node) && node.queens <= 3).then_some((node.queens, node.weight));
        let count = |alike: &[Partial]| {
            if is_ready(&alike[0]) {
                return Ok(self.search(alike, storage, machine, stop, None)? * u128::from(alike[0].weight));
            }
            let mut children = Vec::new();
            self.push_children(&alike[0], &mut children);
            self.count(&children, storage, machine, stop)
        };
        nodes.chunk_by(|first, second| kind(first).is_some() && kind(first) == kind(second)).map(count).sum()
    }

    /// The nodes have the same number of queens left.
    fn search<'p, W: Word>(
        &self,
        nodes: &[Partial],
        storage: &mut Storage<W>,
        machine: &Machine,
        stop: &mut StopCheck<'p>,
        visit: Option<&mut Visit<'_, 'p>>,
    ) -> Result<u128, Stopped> {
        let is_left =
            |row: &usize| nodes.iter().any(|node| node.free[*row] != 0 && node.needed_rows >> row & 1 == 0);
        let mut rows: Vec<usize> = (0..self.order.len()).filter(is_left).collect();
        match nodes {
            [only] => rows.sort_by_key(|&row| Reverse(lateness(&only.free, row))),
            _ => rows.sort_by_key(|row| Reverse(self.order.iter().position(|other| other == row))),
        }
        let mut levels =
            Levels::new(rows, nodes[0].queens, &self.reaches, storage, machine.backend, stop, visit);
        nodes.iter().try_for_each(|node| self.add_below(node, &mut levels))?;
        levels.finish()
    }

    /// Places the queens on the needed lines, and hands the rest of the work to the levels.
    fn add_below<W: Word>(&self, node: &Partial, levels: &mut Levels<'_, '_, '_, W>) -> Result<(), Stopped> {
        if !node.is_alive() {
            return Ok(());
        }
        let Some(cells) = node.needed_line() else { return levels.add(&node.free, node.queens) };
        cells.into_iter().try_for_each(|cell| self.add_below(&node.with_queen(cell, &self.reaches), levels))
    }

    /// The children that put the next queen in the next row or, while there are rows to spare, in a later one.
    fn next_queens(&self, node: &Partial) -> Vec<Partial> {
        let (mut rest, mut children) = (node.clone(), Vec::new());
        for &row in self.order.iter().filter(|&&row| node.free[row] != 0) {
            if !rest.is_alive() {
                break;
            }
            children.extend(ones(node.free[row]).map(|column| rest.with_queen((row, column), &self.reaches)));
            rest.free[row] = 0;
        }
        children
    }

    /// A node's free cells, row by row as they are filled, and each row from the middle outward.
    fn central_first(&self, node: &Partial) -> Vec<Cell> {
        let mut columns: Vec<usize> = (0..self.order.len()).collect();
        columns.sort_by_key(|&column| from_middle(column, self.order.len()));
        let cells = self.order.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
        cells.filter(|&cell| node.is_free(cell)).collect()
    }
}

/// Rows that have few free cells and lie near the middle are filled first. Where few cells are left, their number
/// matters more.
fn lateness(free: &[u64], row: usize) -> usize {
    let cells = free[row].count_ones() as usize;
    cells + 7 * cells.min(FEW_CELLS) + from_middle(row, free.len())
}

/// Twice the distance of a row or column from the middle of the board.
fn from_middle(line: usize, side: usize) -> usize {
    (2 * line + 1).abs_diff(side)
}

impl Tree for Core {
    type Node = Partial;

    fn root(&self) -> Partial {
        self.root.clone()
    }

    /// The last two queens are counted together.
    fn is_leaf(&self, node: &Partial) -> bool {
        node.queens <= 2
    }

    /// The vectors take a node far sooner than a probe does. A few queens on a wide board make very many children.
    fn sample_width(&self, nodes: f64) -> usize {
        ((nodes / 300_000.0) as usize).min(if self.order.len() > 32 { 16 } else { 128 })
    }

    fn push_children(&self, node: &Partial, children: &mut Vec<Partial>) -> usize {
        let all: Vec<Partial> = match (&node.next, node.needed_line()) {
            (Next::Frames, _) => symmetry::frames(self.order.len(), node.queens).collect(),
            (Next::Orbits(group, size), needed) => symmetry::cases(
                node,
                group,
                *size,
                needed.unwrap_or_else(|| self.central_first(node)),
                &self.reaches,
            ),
            (Next::Queen, Some(cells)) => {
                cells.into_iter().map(|cell| node.with_queen(cell, &self.reaches)).collect()
            }
            (Next::Queen, None) => self.next_queens(node),
        };
        let tried = all.len();
        children.extend(all.into_iter().filter(Partial::is_alive));
        tried
    }
}

impl Search for Core {
    fn unit_bytes(&self, machine: &Machine) -> usize {
        self.bytes(self.lane_bits(machine))
    }

    fn prepare<'a>(&'a self, units: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(with_word!(self.lane_bits(machine), W => {
            // A unit takes the memory that an earlier one has left, as new memory could take longer than its search.
            let spare: Mutex<Vec<Storage<W>>> = Mutex::default();
            Box::new(move |unit, stop| {
                let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
                let mut storage = spare().pop().unwrap_or_default();
                let mut nodes = Vec::new();
                self.count_part(unit, units, stop, |node, _| {
                    nodes.push(node.clone());
                    Ok(0)
                })?;
                let count = self.count(&nodes, &mut storage, machine, stop)? as i128;
                spare().push(storage);
                Ok(count)
            })
        }))
    }
}
