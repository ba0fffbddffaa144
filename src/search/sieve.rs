//! A second opinion on two colours, for boards where a nested search is too slow.
//!
//! Every solution is tried against a batch of others, with a bitset of the batch for each cell. It
//! shares only the core with `pairs`: no symmetry, no sorting and no vector code.

use super::core::{Core, NODE_NANOSECONDS, Visit};
use super::plain::size_of_search;
use super::rules::{Board, Queens};
use super::{Machine, Pace, Stopped, Task, Units};
use crate::board::Cells;

const BATCH_WORDS: usize = 128;
const BATCH: usize = 64 * BATCH_WORDS;
const WORD_NANOSECONDS: f64 = 0.4;

pub struct Sieve {
    usable: Cells,
    nanoseconds: f64,
}

fn batch_bytes(side: usize) -> usize {
    side * side * BATCH / 8
}

impl Sieve {
    /// `None` if a unit cannot run in `max_bytes`.
    pub fn new(usable: Cells, max_bytes: usize) -> Option<Self> {
        let side = usable.side();
        if batch_bytes(side) > max_bytes {
            return None;
        }
        let size = size_of_search(&Board::of_queens(usable.clone()), side);
        let batches = size.leaves / BATCH as f64 + side as f64;
        let trials = size.leaves * ((side + 4) * BATCH_WORDS) as f64 * WORD_NANOSECONDS;
        let nanoseconds = batches * (size.nodes * NODE_NANOSECONDS + trials);
        Some(Self { usable, nanoseconds })
    }
}

impl Task for Sieve {
    fn identity(&self) -> &'static str {
        "sieve.1"
    }

    /// One for each column of the first colour's first queen.
    fn units(&self) -> u64 {
        self.usable.side() as u64
    }

    fn nanoseconds(&self) -> f64 {
        self.nanoseconds
    }

    fn unit_bytes(&self, _: &Machine) -> usize {
        batch_bytes(self.usable.side())
    }

    fn prepare<'a>(&'a self, machine: &'a Machine, _: &mut Pace<'_>) -> Result<Box<dyn Units + 'a>, Stopped> {
        Ok(Box::new(Sifting { usable: &self.usable, batch: BATCH.min(machine.cutoffs.longest_list) }))
    }
}

struct Sifting<'a> {
    usable: &'a Cells,
    batch: usize,
}

struct Batch {
    len: usize,
    /// By row, then column: the solutions that have a queen there.
    through_cell: Vec<[u64; BATCH_WORDS]>,
}

fn list<'p>(usable: &Cells, pace: &mut Pace<'p>, visit: &mut Visit<'_, 'p>) -> Result<(), Stopped> {
    Core { rule: &Queens, rows: usable.rows(), queens: usable.side() }.list_all(pace, visit)
}

fn cells(columns: &[u8]) -> impl Iterator<Item = usize> {
    columns.iter().enumerate().map(|(row, &column)| row * columns.len() + usize::from(column) - 1)
}

impl Sifting<'_> {
    /// Counts the batch's pairs with all solutions, and empties it.
    fn drain(&self, batch: &mut Batch, pace: &mut Pace<'_>) -> Result<i128, Stopped> {
        let mut pairs = 0;
        list(self.usable, pace, &mut |columns, pace| {
            let mut clashing = [0; BATCH_WORDS];
            for cell in cells(columns) {
                clashing.iter_mut().zip(&batch.through_cell[cell]).for_each(|(word, more)| *word |= more);
            }
            let clashes: u32 = clashing.iter().map(|word| word.count_ones()).sum();
            pairs += batch.len as i128 - i128::from(clashes);
            pace.spend(columns.len() * BATCH_WORDS / 2)
        })?;
        batch.through_cell.fill([0; BATCH_WORDS]);
        batch.len = 0;
        Ok(pairs)
    }
}

impl Units for Sifting<'_> {
    fn count(&self, unit: u64, pace: &mut Pace<'_>) -> Result<i128, Stopped> {
        let firsts = self.usable.filter(|(row, column)| row > 0 || column as u64 == unit);
        let mut batch = Batch { len: 0, through_cell: vec![[0; BATCH_WORDS]; self.usable.side().pow(2)] };
        let mut pairs = 0;
        list(&firsts, pace, &mut |columns, pace| {
            for cell in cells(columns) {
                batch.through_cell[cell][batch.len / 64] |= 1 << (batch.len % 64);
            }
            batch.len += 1;
            if batch.len == self.batch {
                pairs += self.drain(&mut batch, pace)?;
            }
            Ok(())
        })?;
        Ok(pairs + if batch.len > 0 { self.drain(&mut batch, pace)? } else { 0 })
    }
}
