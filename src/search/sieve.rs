//! The method `sieve`, which verifies counts of 2n-queens where a nested search would be too slow.
//!
//! Every solution is tried against a batch of others, with a bitset of the batch for each cell. It
//! lists them by the plain search, which `pairs` uses only on small boards, and it has no symmetry, no sorting and no vector code.

use super::listing::list_by_rows;
use super::plain::size_of_search;
use super::rows::NODE_NANOSECONDS;
use super::{Machine, Preparation, Search, StopCheck, Stopped, Task};
use crate::board::Cells;
use crate::rules::Board;

const BATCH_WORDS: usize = 128;
const BATCH: usize = 64 * BATCH_WORDS;
/// Measured time for one word of one row. Counting a word's bits takes as long as this many rows.
const WORD_NANOSECONDS: f64 = 0.4;
const ROWS_PER_BIT_COUNT: usize = 4;

pub struct Sieve {
    board: Board,
}

fn batch_bytes(side: usize) -> usize {
    side * side * BATCH / 8
}

impl Sieve {
    /// `None` if a unit cannot run in `max_bytes`.
    pub fn task(usable: Cells, max_bytes: usize) -> Option<Task> {
        let side = usable.side();
        if batch_bytes(side) > max_bytes {
            return None;
        }
        let board = Board::of_queens(usable);
        let size = size_of_search(&board, side);
        let batches = size.leaves / BATCH as f64 + side as f64;
        let trials = size.leaves * ((side + ROWS_PER_BIT_COUNT) * BATCH_WORDS) as f64 * WORD_NANOSECONDS;
        let nanoseconds = batches * (size.nodes * NODE_NANOSECONDS + trials);
        // A unit for each column of the first set's first queen.
        Some(Task::new("sieve.1", side as u64, nanoseconds, Self { board }))
    }
}

impl Search for Sieve {
    fn unit_bytes(&self, _: &Machine) -> usize {
        batch_bytes(self.board.side())
    }

    fn prepare<'a>(&'a self, _: u64, machine: &'a Machine, _: &mut StopCheck<'_>) -> Preparation<'a> {
        Ok(Box::new(|unit, stop| self.count(unit, BATCH.min(machine.cutoffs.longest_list), stop)))
    }
}

struct Batch {
    len: usize,
    /// By row, then column: the solutions that have a queen there.
    through_cell: Vec<[u64; BATCH_WORDS]>,
}

fn cells(columns: &[u8]) -> impl Iterator<Item = usize> {
    columns.iter().enumerate().map(|(row, &column)| row * columns.len() + usize::from(column) - 1)
}

impl Sieve {
    /// Counts the batch's pairs with all solutions, and empties it.
    fn drain(&self, batch: &mut Batch, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        let mut pairs = 0;
        list_by_rows(&self.board, self.board.side(), stop, &mut |columns, stop| {
            let mut clashing = [0; BATCH_WORDS];
            for cell in cells(columns) {
                clashing.iter_mut().zip(&batch.through_cell[cell]).for_each(|(word, more)| *word |= more);
            }
            let clashes: u32 = clashing.iter().map(|word| word.count_ones()).sum();
            pairs += batch.len as i128 - i128::from(clashes);
            stop.poll(columns.len() * BATCH_WORDS / 2)
        })?;
        batch.through_cell.fill([0; BATCH_WORDS]);
        batch.len = 0;
        Ok(pairs)
    }

    fn count(&self, unit: u64, batch_length: usize, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        let firsts =
            self.board.with(self.board.usable.filter(|(row, column)| row > 0 || column as u64 == unit));
        let mut batch = Batch { len: 0, through_cell: vec![[0; BATCH_WORDS]; self.board.side().pow(2)] };
        let mut pairs = 0;
        list_by_rows(&firsts, firsts.side(), stop, &mut |columns, stop| {
            for cell in cells(columns) {
                batch.through_cell[cell][batch.len / 64] |= 1 << (batch.len % 64);
            }
            batch.len += 1;
            if batch.len == batch_length {
                pairs += self.drain(&mut batch, stop)?;
            }
            Ok(())
        })?;
        Ok(pairs + if batch.len > 0 { self.drain(&mut batch, stop)? } else { 0 })
    }
}
