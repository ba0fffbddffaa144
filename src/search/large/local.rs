//! Fills the open rows of a large board by local search, after Sosič and Gu.
//!
//! Each open row is paired with an open column. A pair's queen is either on the board or waiting, and those
//! on the board never attack each other. So one bit for each diagonal tells whether a cell is free, and those
//! bits fit in the processor's cache.

use super::open::{FreeCells, OpenLines};
use crate::random::Random;
use crate::search::{StopCheck, Stopped};
use fixedbitset::FixedBitSet;

/// How many of the unplaced columns a row tries before it waits.
const TRIES: usize = 128;
/// One step in this many takes an attacked cell even though the line has a free one, so that two pairs cannot
/// exchange a column for ever. Such a step looks at every pair, so it is rarer when there are more pairs.
const STEPS_PER_FORCING: usize = 50;

struct Search<'a, 'b> {
    rows: &'a [u32],
    columns: &'a mut [u32],
    /// The free cells given only the fixed queens, and given all the queens on the board.
    allowed: &'a FreeCells<'b>,
    free: FreeCells<'b>,
    /// The pairs whose queens wait, as a list and as a set.
    waiting: Vec<usize>,
    waits: FixedBitSet,
    random: &'a mut Random,
}

/// Reorders the open `columns` so that, with the open rows, they complete the board. It returns `false` only
/// if a row or column has no free cell. On any other board without a solution, it runs until it is stopped.
pub fn fill(
    open: &OpenLines<'_>,
    columns: &mut [u32],
    random: &mut Random,
    stop: &mut StopCheck<'_>,
) -> Result<bool, Stopped> {
    let (rows, allowed, waits) = (&open.rows, &open.free, FixedBitSet::with_capacity(open.rows()));
    let mut search =
        Search { rows, columns, allowed, free: allowed.clone(), waiting: Vec::new(), waits, random };
    search.place_most(stop)?;
    while !search.waiting.is_empty() {
        if !search.step(stop)? {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Search<'_, '_> {
    /// Each row in turn takes the first free one of the columns that are left.
    fn place_most(&mut self, stop: &mut StopCheck<'_>) -> Result<(), Stopped> {
        for (pair, &row) in self.rows.iter().enumerate() {
            let found =
                self.columns[pair..].iter().take(TRIES).position(|&column| self.free.contains(row, column));
            stop.poll((found.unwrap_or(TRIES) + 1) * self.free.look_nanoseconds())?;
            self.columns.swap(pair, pair + found.unwrap_or(0));
            self.place_or_wait(pair);
        }
        Ok(())
    }

    fn place_or_wait(&mut self, pair: usize) {
        if self.free.contains(self.rows[pair], self.columns[pair]) {
            self.free.flip(self.rows[pair], self.columns[pair]);
        } else {
            self.waits.toggle(pair);
            self.waiting.push(pair);
        }
    }

    /// Takes the pair's queen off the board, or off the waiting list.
    fn lift(&mut self, pair: usize) {
        if self.waits.contains(pair) {
            self.waits.toggle(pair);
            let place = self.waiting.iter().rposition(|&other| other == pair).expect("it waits");
            self.waiting.swap_remove(place);
        } else {
            self.free.flip(self.rows[pair], self.columns[pair]);
        }
    }

    /// Gives a waiting queen's row, or else its column, a free cell, by exchanging columns with another
    /// pair. If that one's queen must then wait instead, the next step may have more luck with it.
    fn step(&mut self, stop: &mut StopCheck<'_>) -> Result<bool, Stopped> {
        let (last, pairs) = (self.waiting.len() - 1, self.rows.len());
        self.waiting.swap(self.random.below(last + 1), last);
        let (pair, along_row, start) =
            (self.waiting[last], self.random.below(2) == 0, self.random.below(pairs));
        let cell = |other: usize| {
            if along_row {
                (self.rows[pair], self.columns[other])
            } else {
                (self.rows[other], self.columns[pair])
            }
        };
        let mut looks = 0;
        let mut first_in = |cells: &FreeCells<'_>, others: &mut dyn Iterator<Item = usize>| {
            others.inspect(|_| looks += 1).find(|&other| cells.contains(cell(other).0, cell(other).1))
        };
        let all = || (start..pairs).chain(0..start);
        let mut other = first_in(&self.free, &mut self.waiting.iter().rev().take(TRIES).copied());
        if other.is_none() && self.random.below(STEPS_PER_FORCING.max(pairs)) > 0 {
            other = first_in(&self.free, &mut all());
        }
        let is_forced = other.is_none();
        let Some(other) = other.or_else(|| first_in(self.allowed, &mut all())) else { return Ok(false) };
        let (row, column) = cell(other);
        stop.poll((looks + 10 + if is_forced { pairs } else { 0 }) * self.free.look_nanoseconds())?;

        let mut moved = vec![if along_row { pair } else { other }];
        moved.extend((other != pair).then_some(if along_row { other } else { pair }));
        moved.iter().for_each(|&pair| self.lift(pair));
        self.columns.swap(pair, other);
        if is_forced {
            for attacker in 0..pairs {
                let attacks = self.rows[attacker].abs_diff(row) == self.columns[attacker].abs_diff(column);
                if attacks && !self.waits.contains(attacker) && !moved.contains(&attacker) {
                    self.lift(attacker);
                    moved.push(attacker);
                }
            }
        }
        moved.iter().for_each(|&pair| self.place_or_wait(pair));
        Ok(true)
    }
}
