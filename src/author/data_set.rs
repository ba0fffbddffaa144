//! A data set: different puzzles over a range of sizes, of which most have a solution.
//!
//! It is drawn in rounds. A round deals the missing puzzles to the sizes that have the fewest, draws
//! them in parallel, and keeps those that are new. A size that yields nothing new for long is used up:
//! with `-n 1..8` there is just one 1×1 board, and its share goes to the others.
//!
//! Zero answers stay few without any counting. Every puzzle is built around a solution, except a
//! quarter that are left to chance, and a single one for each size that has no solution at all.
//!
//! A seed must give the same set in every release and at any thread count, so every draw has its own
//! stream of random numbers.

use super::amount::Amount;
use super::generate::{ATTEMPTS, Generator, Promise, PuzzleKind};
use crate::board::MAX_SIDE;
use crate::puzzle::{Digest, Puzzle};
use crate::random::Random;
use crate::solver::Solver;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::ops::RangeInclusive;

/// One puzzle in this many is left to chance.
const CHANCE_PERIOD: usize = 4;
/// For each size. It bounds the draws that are wasted on one that is nearly used up.
const MOST_IN_A_ROUND: usize = 256;

#[derive(Clone, Debug)]
pub struct Request {
    pub kind: PuzzleKind,
    pub sizes: RangeInclusive<u64>,
    pub blocked: Option<Amount>,
    pub seed: u64,
}

pub struct DataSet {
    /// By rising size, and then by the number of blocked cells. Fewer than were asked for if no more
    /// were found.
    pub puzzles: Vec<Puzzle>,
    /// How many are of a size that has no solution.
    pub unsolvable: usize,
    /// Sizes that should have had a puzzle, and have none.
    pub left_out: Vec<u64>,
}

/// One size, and how its drawing goes.
struct SizeInSet<'a> {
    n: u64,
    /// `None` where the open board is the only puzzle.
    generator: Option<Generator<'a>>,
    blocked: Option<RangeInclusive<usize>>,
    is_solvable: bool,
    puzzles: Vec<Puzzle>,
    draws: usize,
    misses_in_a_row: usize,
}

/// One attempt at a puzzle.
#[derive(Clone, Copy)]
struct Draw {
    /// The index of its size.
    size: usize,
    /// Among the draws of its size, from 0.
    number: usize,
    promise: Promise,
}

/// `usize::MAX` if it is too large to work out.
fn binomial(all: usize, chosen: usize) -> usize {
    let step = |ways: usize, done: usize| Some(ways.checked_mul(all - done)? / (done + 1));
    (0..chosen.min(all - chosen)).try_fold(1, step).unwrap_or(usize::MAX)
}

impl Request {
    /// No puzzle has a digest that is `taken`.
    pub fn draw(&self, count: usize, mut taken: HashSet<Digest>, solver: &Solver) -> Result<DataSet, String> {
        let mut sizes = self.sizes_for(count, &taken, solver)?;
        let unsolvable_sizes = sizes.iter().filter(|size| !size.is_solvable).count();
        let mut chances = (count / CHANCE_PERIOD).saturating_sub(unsolvable_sizes);
        let mut missing = count;
        loop {
            let draws = self.deal(&mut sizes, missing, chances);
            if draws.is_empty() {
                break;
            }
            let drawn = solver.map(draws.clone(), |draw| self.attempt(&sizes[draw.size], draw, taken.len()));
            for (draw, puzzle) in draws.into_iter().zip(drawn) {
                let size = &mut sizes[draw.size];
                let Some(puzzle) = puzzle?.filter(|puzzle| taken.insert(Digest::of(puzzle))) else {
                    size.misses_in_a_row += if size.generator.is_some() { 1 } else { ATTEMPTS };
                    continue;
                };
                size.puzzles.push(puzzle);
                size.misses_in_a_row = 0;
                missing -= 1;
                chances -= usize::from(size.is_solvable && draw.promise == Promise::Nothing);
            }
        }
        let mut set = DataSet { puzzles: Vec::new(), unsolvable: 0, left_out: Vec::new() };
        for mut size in sizes {
            set.left_out.extend(size.puzzles.is_empty().then_some(size.n));
            set.unsolvable += if size.is_solvable { 0 } else { size.puzzles.len() };
            size.puzzles.sort_by_cached_key(|puzzle| puzzle.blocked_count());
            set.puzzles.extend(size.puzzles);
        }
        Ok(set)
    }

    /// No set can have more puzzles than this. It takes no search, so it counts unsolvable boards too.
    pub fn most_puzzles(&self) -> usize {
        let boards = |n: u64| {
            let cells = n.min(MAX_SIDE as u64).pow(2) as usize;
            let blocked = match self.blocked.and_then(|amount| amount.cells(cells).ok()) {
                _ if self.kind.variant.has_regions() => return usize::MAX,
                Some(blocked) => blocked,
                None if self.kind.promise == Promise::Unique => 0..=cells,
                None => 0..=0,
            };
            blocked.map(|blocked| binomial(cells, blocked)).fold(0, usize::saturating_add)
        };
        self.sizes.clone().map(boards).fold(0, usize::saturating_add)
    }

    /// All the sizes of the range or, for fewer puzzles, evenly spaced ones of those that can give any.
    fn sizes_for<'a>(
        &self,
        count: usize,
        taken: &HashSet<Digest>,
        solver: &'a Solver,
    ) -> Result<Vec<SizeInSet<'a>>, String> {
        let sizes = self.sizes.clone().map(|n| self.size(n, solver));
        let mut sizes: Vec<SizeInSet<'_>> = sizes.collect::<Result<_, _>>()?;
        if sizes.len() > count {
            let is_taken =
                |n: u64| self.kind.open_board(n).is_ok_and(|open| taken.contains(&Digest::of(&open)));
            sizes.retain(|size| self.wants_more(size) && (size.generator.is_some() || !is_taken(size.n)));
        }
        if sizes.len() > count {
            // From the largest down, which a set of one then has.
            let last = sizes.len() - 1;
            let chosen: HashSet<u64> =
                (0..count).map(|step| sizes[last - step * last / (count - 1).max(1)].n).collect();
            sizes.retain(|size| chosen.contains(&size.n));
        }
        Ok(sizes)
    }

    fn size<'a>(&self, n: u64, solver: &'a Solver) -> Result<SizeInSet<'a>, String> {
        let mut size = SizeInSet {
            n,
            generator: None,
            blocked: None,
            is_solvable: self.kind.queens(n)? <= n,
            puzzles: Vec::new(),
            draws: 0,
            misses_in_a_row: 0,
        };
        if n > MAX_SIDE as u64 {
            return Ok(size);
        }
        let generator = Generator::new(self.kind, n as usize, solver)?;
        let blocked = self.blocked.map(|amount| amount.cells((n * n) as usize)).transpose()?;
        let least = blocked.as_ref().map_or(0, |blocked| *blocked.start());
        let room = generator.room()?.filter(|&room| room >= least);
        size.is_solvable = room.is_some();
        size.blocked = blocked.map(|blocked| least..=room.unwrap_or(usize::MAX).min(*blocked.end()));
        let blocks_cells = size.blocked.as_ref().is_some_and(|blocked| *blocked.end() > 0);
        let is_varied =
            blocks_cells || self.kind.promise == Promise::Unique || self.kind.variant.has_regions();
        size.generator = Some(generator).filter(|_| is_varied);
        Ok(size)
    }

    /// The most puzzles that are worth asking of a size.
    fn capacity(&self, size: &SizeInSet<'_>) -> usize {
        match (size.is_solvable, &size.generator) {
            (false, _) if self.kind.is_planted() => 0,
            (false, _) | (true, None) => 1,
            (true, Some(_)) => usize::MAX,
        }
    }

    fn wants_more(&self, size: &SizeInSet<'_>) -> bool {
        size.puzzles.len() < self.capacity(size) && size.misses_in_a_row < ATTEMPTS
    }

    /// Up to `missing` draws, each for the size that has the fewest puzzles; of equals, the largest.
    fn deal(&self, sizes: &mut [SizeInSet<'_>], missing: usize, mut chances: usize) -> Vec<Draw> {
        let waiting = sizes.iter().enumerate().filter(|(_, size)| self.wants_more(size));
        let mut queue: BinaryHeap<(Reverse<usize>, usize)> =
            waiting.map(|(index, size)| (Reverse(size.puzzles.len()), index)).collect();
        let mut draws = Vec::new();
        while draws.len() < missing
            && let Some((Reverse(dealt), index)) = queue.pop()
        {
            let size = &mut sizes[index];
            let is_its_turn = (size.draws + index) % CHANCE_PERIOD == CHANCE_PERIOD - 1;
            let promise = match self.kind.promise {
                Promise::Unique => Promise::Unique,
                _ if !size.is_solvable => Promise::Nothing,
                Promise::Nothing if is_its_turn && chances > 0 => {
                    chances -= 1;
                    Promise::Nothing
                }
                _ => Promise::Solvable,
            };
            draws.push(Draw { size: index, number: size.draws, promise });
            size.draws += 1;
            let is_enough =
                dealt + 1 >= self.capacity(size) || dealt + 1 - size.puzzles.len() >= MOST_IN_A_ROUND;
            if !is_enough {
                queue.push((Reverse(dealt + 1), index));
            }
        }
        draws
    }

    /// `earlier` is how many puzzles there are already. It keeps a set that is appended from repeating
    /// the draws of the first.
    fn attempt(&self, size: &SizeInSet<'_>, draw: Draw, earlier: usize) -> Result<Option<Puzzle>, String> {
        let Some(generator) = &size.generator else { return self.kind.open_board(size.n).map(Some) };
        // The size has the top byte, so no stream is that of a numbered file, or of another size.
        let stream = size.n << 56 | (earlier as u64) << 32 | draw.number as u64;
        let random = &mut Random::new(self.seed, stream);
        // The largest board with the fewest blocked cells is the test of a program's speed.
        let is_slowest = size.n == *self.sizes.end() && draw.number == 1;
        let blocked_cells = size.blocked.as_ref().map(|blocked| {
            let (least, most) = (*blocked.start(), *blocked.end());
            if is_slowest { least } else { least + random.below(most - least + 1) }
        });
        generator.attempt(draw.promise, blocked_cells, random)
    }
}
