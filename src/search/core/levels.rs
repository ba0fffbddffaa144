//! Takes nodes down through the levels, until their queens are placed.
//!
//! A *level* holds the nodes that have the same rows and the same number of queens left, and whose next queen goes in
//! the next of those rows. It is worked on as soon as it has a batch of nodes. So vectors are full, and the busy
//! levels fit the first-level cache. A node that has rows to spare also joins the levels with fewer rows: there it
//! stands for the placements that leave its next rows empty.

use super::step::{BATCH, LastTwo, Level, Masks, Step};
use crate::board::MAX_SIDE;
use crate::rules::Reach;
use crate::search::backend::Word;
use crate::search::{Backend, StopCheck, Stopped, Visit};

/// What it takes to make a node to start from.
const ADDING_NANOSECONDS: usize = 150;

/// The levels by queens left, and then by rows left. Each gets its memory when it is first used. A search that finishes
/// leaves them all empty, so that the next can use them.
pub type Storage<W> = Vec<Vec<Level<W>>>;

pub struct Levels<'a, 'v, 'p, W: Word> {
    backend: Backend,
    side: usize,
    /// The rows of the board that are to be filled, the last one first.
    rows: Vec<usize>,
    /// For each of those rows, what it attacks in the rows before it.
    reaches: Vec<Vec<Reach>>,
    levels: &'a mut Storage<W>,
    /// With this many queens left, a node is counted or visited, and not searched.
    last_queens: usize,
    solutions: u128,
    stop: &'a mut StopCheck<'p>,
    visit: Option<&'a mut Visit<'v, 'p>>,
}

impl<'a, 'v, 'p, W: Word> Levels<'a, 'v, 'p, W> {
    /// `rows` are filled from the last to the first, with up to `queens` queens. `all_reaches` is by the two rows.
    pub fn new(
        rows: Vec<usize>,
        queens: usize,
        all_reaches: &[Vec<Reach>],
        levels: &'a mut Storage<W>,
        backend: Backend,
        stop: &'a mut StopCheck<'p>,
        visit: Option<&'a mut Visit<'v, 'p>>,
    ) -> Self {
        let to_earlier =
            |place: usize| rows[..place].iter().map(|&to| all_reaches[rows[place]][to].clone()).collect();
        let reaches: Vec<Vec<Reach>> = (0..rows.len()).map(to_earlier).collect();
        let only_shifts =
            reaches.iter().flatten().all(|reach| reach.groups.is_empty() && reach.sideways[0] > 0);
        let last_queens = if only_shifts && visit.is_none() { 2 } else { 0 };
        levels.resize_with(levels.len().max(queens + 1), || vec![Level::default(); all_reaches.len() + 1]);
        Self {
            backend,
            side: all_reaches.len(),
            rows,
            reaches,
            levels,
            last_queens,
            solutions: 0,
            stop,
            visit,
        }
    }

    /// The most memory that the levels of a search take.
    pub fn bytes(rows: usize, queens: usize) -> usize {
        let masks =
            |left: usize| (left..=left + rows.saturating_sub(queens)).map(|rows| rows + 1).sum::<usize>();
        (0..=queens).map(masks).sum::<usize>() * size_of::<Masks<W>>()
    }

    /// Adds a node to start from. `free` has the free cells of each row of the board.
    pub fn add(&mut self, free: &[u64], queens: usize) -> Result<(), Stopped> {
        let (rows, columns) = (self.rows.len(), free.iter().fold(0, |columns, row| columns | row));
        let needed = if columns.count_ones() as usize == queens { columns } else { 0 };
        self.allocate(rows, queens);
        let level = &mut self.levels[queens][rows];
        let node = [needed].into_iter().chain(self.rows.iter().map(|&row| free[row]));
        level.masks.iter_mut().zip(node).for_each(|(masks, mask)| masks[level.len] = W::truncate(mask));
        let first_new = level.len;
        level.len += 1;
        self.stop.poll(ADDING_NANOSECONDS)?;
        self.take_in(rows, queens, first_new)
    }

    /// Searches all that is left, and returns the number of solutions below the nodes that were added.
    pub fn finish(mut self) -> Result<u128, Stopped> {
        for queens in (0..self.levels.len()).rev() {
            (0..=self.rows.len()).try_for_each(|rows| self.work_off(rows, queens, 1))?;
        }
        Ok(self.solutions)
    }

    fn allocate(&mut self, rows: usize, queens: usize) {
        let masks = 1 + if self.visit.is_some() { self.rows.len() } else { rows };
        self.levels[queens][rows].masks.resize(masks, [W::ZERO; _]);
    }

    /// Copies a level's new nodes to the levels that skip some of their rows, and works off every full batch.
    fn take_in(&mut self, rows: usize, queens: usize, first_new: usize) -> Result<(), Stopped> {
        let is_last = queens == self.last_queens || queens == 0;
        for fewer in (queens..rows).filter(|_| !is_last) {
            self.allocate(fewer, queens);
            let (lower, own) = self.levels[queens].split_at_mut(rows);
            let (from, to) = (&own[0], &mut lower[fewer]);
            for (place, (masks, source)) in to.masks.iter_mut().zip(&from.masks).enumerate() {
                let copies = &mut masks[to.len..][..from.len - first_new];
                if (fewer + 1..=rows).contains(&place) {
                    copies.fill(W::ZERO)
                } else {
                    copies.copy_from_slice(&source[first_new..from.len])
                }
            }
            to.len += from.len - first_new;
            self.work_off(fewer, queens, BATCH)?;
        }
        self.work_off(rows, queens, BATCH)
    }

    /// Works on a level until it has fewer than `limit` nodes, and leaves those below it with less than a batch.
    fn work_off(&mut self, rows: usize, queens: usize, limit: usize) -> Result<(), Stopped> {
        while self.levels[queens][rows].len >= limit {
            self.stop.poll(self.levels[queens][rows].len * rows)?;
            if queens == self.last_queens || queens == 0 {
                return self.complete(rows, queens);
            }
            self.allocate(rows - 1, queens - 1);
            let (lower, own) = self.levels.split_at_mut(queens);
            let (parents, children) = (&mut own[0][rows], &mut lower[queens - 1][rows - 1]);
            let first_new = children.len;
            self.backend.run(Step {
                parents,
                children,
                reaches: &self.reaches[rows - 1],
                queens: queens - 1,
            });
            self.take_in(rows - 1, queens - 1, first_new)?;
        }
        Ok(())
    }

    /// Counts or visits the solutions of a last level, and empties it.
    fn complete(&mut self, rows: usize, queens: usize) -> Result<(), Stopped> {
        let nodes = &mut self.levels[queens][rows];
        let solutions = if queens == 0 {
            nodes.len as u64
        } else {
            self.backend.run(LastTwo { nodes, reaches: &self.reaches[..rows] })
        };
        self.solutions += u128::from(solutions);
        let len = std::mem::take(&mut nodes.len);
        let Some(visit) = &mut self.visit else { return Ok(()) };
        let mut columns = [0; MAX_SIDE];
        for node in 0..len {
            for (&row, masks) in self.rows.iter().zip(&nodes.masks[1..]).skip(rows) {
                columns[row] = (u64::BITS - masks[node].into().leading_zeros()) as u8;
            }
            visit(&columns[..self.side], self.stop)?;
        }
        Ok(())
    }
}
