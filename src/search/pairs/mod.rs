//! The method `pairs`, for 2n-queens. It lists the solutions of one colour, and counts the ordered pairs of
//! them that share no cell.
//!
//! That is the number of all pairs, minus those that *clash* by sharing a cell. A clashing pair is counted at
//! the last cell that it shares. So unit 0 counts all pairs, and each further unit subtracts the clashes at
//! one cell.
//!
//! On a symmetric board, a pair's first solution is taken only from the first members of their classes,
//! weighted by the size of the class. If the board is the same in a mirror, the mirror images of those are
//! taken too. That doubles every sum, but lets a cell of the left half stand for its image on the right.

mod bitsets;
mod cost;
mod histogram;
mod lists;
mod sorting;

use super::lines::Order;
use super::listing::{Lister, ListingCost};
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::{Cell, Cells, MAX_SIDE, Symmetry};
use crate::rules::Board;
use lists::Lists;

/// With fewer solutions than this, all is one unit and symmetry costs more than it saves.
const FEW_SOLUTIONS: f64 = 2000.0;
/// A unit holds the solutions through one cell. On most boards, those are well under this many times the
/// mean of its row; and it gets room for this many more, since small estimates are rough.
const BUSIEST_CELL_FACTOR: f64 = 4.0;
const SPARE_SOLUTIONS: usize = 50_000;
/// Solutions that are leased from the memory pool at a time.
const LEASED_AT_ONCE: usize = 4096;
/// Two lists and their spare capacity.
const SHARED_BYTES_PER_ROW: usize = 3;

pub struct Pairs {
    board: Board,
    lister: Lister,
    group: Vec<Symmetry>,
    one_unit: bool,
    /// Solutions that one unit may hold.
    list_limit: usize,
}

/// Two lists, their spare capacity, and their parts at each depth of sorting.
fn bytes_per_solution(side: usize) -> usize {
    4 * side + 16
}

fn mirrored(columns: &[u8]) -> [u8; MAX_SIDE] {
    let mut image = [0; MAX_SIDE];
    image.iter_mut().zip(columns).for_each(|(image, column)| *image = columns.len() as u8 + 1 - column);
    image
}

impl Pairs {
    pub fn task(usable: Cells, max_bytes: usize) -> Task {
        let (side, board) = (usable.side(), Board::of_queens(usable));
        let ListingCost { lister, nanoseconds, solutions } = ListingCost::of(&board, Order::Any);
        let room = (max_bytes / bytes_per_solution(side)).clamp(1, u32::MAX as usize);
        let likely = (solutions * BUSIEST_CELL_FACTOR / side as f64) as usize;
        let list_limit = room.min(likely.saturating_add(SPARE_SOLUTIONS));
        let mut pairs = Self { board, lister, group: Vec::new(), one_unit: true, list_limit };
        let (units, symmetries) = (pairs.cut(solutions < FEW_SOLUTIONS), pairs.group.len());
        // If the solutions do not fit in the memory pool, each unit searches for its own.
        let lists_again = solutions * (SHARED_BYTES_PER_ROW * side) as f64 > max_bytes as f64;
        let listings = if lists_again { side as f64 } else { 1.0 };
        let listing = nanoseconds * listings / symmetries.min(2) as f64;
        Task::new("pairs.1", units, listing + cost::pairing_nanoseconds(side, solutions, symmetries), pairs)
    }

    /// Chooses between one unit and a unit for each cell, and returns the number of units.
    fn cut(&mut self, one_unit: bool) -> u64 {
        self.one_unit = one_unit;
        self.group = if one_unit { vec![Symmetry::Identity] } else { self.board.usable.symmetries() };
        if one_unit { 1 } else { 1 + self.cells().count() as u64 }
    }

    fn is_doubled(&self) -> bool {
        self.group.contains(&Symmetry::Mirror)
    }

    fn weight(&self, columns: &[u8]) -> usize {
        let own = |columns: &[u8]| Symmetry::class_size_if_first(&self.group, columns).unwrap_or(0);
        own(columns) + if self.is_doubled() { own(&mirrored(columns)[..columns.len()]) } else { 0 }
    }

    /// The cell of each unit after the first.
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.board.usable.iter().filter(|cell| !self.is_doubled() || 2 * cell.1 < self.board.side())
    }

    fn limit(&self, machine: &Machine) -> usize {
        self.list_limit.min(machine.cutoffs.longest_list)
    }

    /// Lists a board's solutions from `first_row` on. The lists are dropped once `may_hold` refuses
    /// a length, but the number of all pairs is still returned.
    fn gather(
        &self,
        board: &Board,
        first_row: usize,
        mut may_hold: impl FnMut(usize) -> bool,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<(u128, Option<Lists>), Stopped> {
        let mut lists = Some(Lists::new(board.side() - first_row));
        let (mut solutions, mut weights) = (0, 0);
        let mut add = |columns: &[u8]| {
            let weight = self.weight(columns);
            (solutions, weights) = (solutions + 1, weights + weight as u128);
            lists.take_if(|_| !may_hold(solutions));
            if let Some(lists) = &mut lists {
                lists.push(&columns[first_row..], weight as u8);
            }
        };
        // On a board that keeps the mirror, the first row's left half gives the right half too.
        let side = board.side();
        let mirrors = !self.one_unit && board.usable.is_kept_by(Symmetry::Mirror);
        let searched =
            board.with(board.usable.filter(|(row, column)| !mirrors || row > 0 || 2 * column < side));
        self.lister.list(&searched, Order::Any, machine, stop, &mut |columns, _| {
            add(columns);
            if mirrors && 2 * usize::from(columns[0]) <= side {
                add(&mirrored(columns)[..side]);
            }
            Ok(())
        })?;
        Ok((solutions as u128 * weights, lists))
    }

    /// The pairs on `board` that differ in every row from `first_row` on, within `list_limit`: where
    /// the lists are too long, each of their parts is searched for again.
    fn differing(
        &self,
        board: &Board,
        first_row: usize,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let (mut pairs, lists) =
            self.gather(board, first_row, |len| len <= self.limit(machine), machine, stop)?;
        if let Some(lists) = lists {
            return sorting::differing(&lists, board.side(), machine, stop);
        }
        for cell in board.usable.iter().filter(|cell| cell.0 >= first_row) {
            pairs -= self.differing(&board.holding(cell), cell.0 + 1, machine, stop)?;
        }
        Ok(pairs)
    }

    /// The pairs whose last clash is at `cell`. `lists` are the whole board's, if there was room for them.
    fn last_clashing_at(
        &self,
        cell: Cell,
        lists: Option<&Lists>,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        match lists.and_then(|lists| lists.through(cell, self.limit(machine))) {
            Some(part) => sorting::differing(&part, self.board.side(), machine, stop),
            None => self.differing(&self.board.holding(cell), cell.0 + 1, machine, stop),
        }
    }
}

impl Search for Pairs {
    fn recut(&mut self, saved: u64) -> Option<u64> {
        Some(self.cut(saved == 1))
    }

    fn unit_bytes(&self, machine: &Machine) -> usize {
        self.limit(machine) * bytes_per_solution(self.board.side())
    }

    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, stop: &mut StopCheck<'_>) -> Preparation<'a> {
        if self.one_unit {
            return Ok(Box::new(|_, stop| Ok(self.differing(&self.board, 0, machine, stop)? as i128)));
        }
        let (lease, side) = (machine.memory_pool.lease(), self.board.side());
        let bytes = LEASED_AT_ONCE * SHARED_BYTES_PER_ROW * side;
        let may_hold = |len: usize| len % LEASED_AT_ONCE != 1 || lease.grow(bytes);
        let (all_pairs, lists) = self.gather(&self.board, 0, may_hold, machine, stop)?;
        let halved = |sum: u128| if self.is_doubled() { sum / 2 } else { sum } as i128;
        Ok(Box::new(move |unit, stop| {
            let _held_as_long_as_the_lists = &lease;
            let Some(cell) = unit.checked_sub(1).and_then(|index| self.cells().nth(index as usize)) else {
                return Ok(halved(all_pairs));
            };
            let clashes = self.last_clashing_at(cell, lists.as_ref(), machine, stop)?;
            let is_own_image = 2 * cell.1 + 1 == side;
            Ok(-if is_own_image { halved(clashes) } else { clashes as i128 })
        }))
    }
}
