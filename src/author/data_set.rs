//! Draws a set of random puzzles, shared evenly among a range of sizes.
//!
//! Each size has an endless sequence of numbered draws, and each draw has its own stream of random numbers.
//! The set takes the first draws that it can use, so it is the same on any number of threads. A size that
//! runs out of new puzzles, as 1×1 does at once, leaves its share to the others.

use super::amount::Amount;
use super::generate::Generator;
use super::kind::{Promise, PuzzleKind};
use super::solutions::quick_solution;
use crate::board::{MAX_SIDE, Symmetry};
use crate::levels::Difficulty;
use crate::puzzle::{Digest, Puzzle};
use crate::random::Random;
use crate::solver::{NoCount, Solver, Tracker};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// In a set for judging, at most one puzzle in this many has no solution.
const PUZZLES_PER_ZERO: usize = 4;
/// A size has run out after this many duplicates in a row.
const MOST_MISSES: usize = 200;

/// Every size must suit `kind` and `blocked`.
#[derive(Clone, Debug)]
pub struct Request {
    pub kind: PuzzleKind,
    /// The grades share the count evenly, and each in turn becomes that of `kind`. Other puzzles have one `None`.
    pub grades: Vec<Option<Difficulty>>,
    pub sizes: RangeInclusive<u64>,
    pub blocked: Option<Amount>,
    /// A percentage of these is one of the queens.
    pub fixed: Option<Amount>,
    pub seed: u64,
    /// With this, the set may have duplicates. It is the draws from this number on, in their order.
    pub first_number: Option<u64>,
    /// The set is for testing programs: few answers are 0, a wide range has small sizes, and one puzzle is as
    /// slow to count as any can be. Without this, the puzzles are a fair sample.
    pub is_for_judging: bool,
}

#[derive(Default)]
pub struct DataSet {
    /// By rising grade, then by size, and then by the numbers of blocked cells and fixed queens. There may be fewer than were asked for.
    pub puzzles: Vec<Puzzle>,
    /// The grade that each was made for.
    pub grades: Vec<Option<Difficulty>>,
    /// How many of them are of a size that has no solution.
    pub unsolvable: usize,
    /// The sizes that should have had a puzzle, and have none.
    pub left_out: Vec<u64>,
    /// Why the largest size that can have no solution has none, if there is such a size.
    pub obstacle: Option<String>,
}

/// One size of the set.
struct Size<'a> {
    generator: Generator<'a>,
    blocked: Option<RangeInclusive<usize>>,
    /// Why no puzzle of this size has a solution, if none has.
    obstacle: Option<String>,
    /// Whether the open board is the only puzzle.
    is_always_open: bool,
    /// The most puzzles that it can give, as far as is known.
    capacity: usize,
    puzzles: Vec<Puzzle>,
    draws: usize,
}

/// What the sizes share while a set is drawn.
struct Drawing<'a> {
    request: &'a Request,
    /// The digests of the puzzles so far, and of those that were there before.
    taken: HashSet<Digest>,
    /// How many were there before. It keeps a set that is appended from repeating the draws of the first.
    earlier: usize,
    /// How many more puzzles without a solution a set for judging may have.
    zeros_left: usize,
    tracker: Option<&'a Tracker<'a>>,
}

impl Request {
    /// Unless duplicates are allowed, no puzzle has a digest that is `taken`.
    pub fn draw(&self, count: usize, taken: &HashSet<Digest>, solver: &Solver) -> Result<DataSet, NoCount> {
        let (mut set, tracker) = (DataSet::default(), solver.tracker(|| count as f64));
        for (place, &difficulty) in self.grades.iter().enumerate().take(count) {
            let request = Self { kind: PuzzleKind { difficulty, ..self.kind }, ..self.clone() };
            request.add_to(
                &mut set,
                (count - place).div_ceil(self.grades.len()),
                taken.clone(),
                tracker.as_ref(),
                solver,
            )?;
        }
        Ok(set)
    }

    fn add_to(
        &self,
        set: &mut DataSet,
        count: usize,
        taken: HashSet<Digest>,
        tracker: Option<&Tracker<'_>>,
        solver: &Solver,
    ) -> Result<(), NoCount> {
        let mut sizes = self.sizes_for(count, &taken, solver)?;
        let unsolvable_sizes = sizes.iter().filter(|size| size.obstacle.is_some()).count();
        let zeros_left = (count / PUZZLES_PER_ZERO).saturating_sub(unsolvable_sizes);
        let mut drawing = Drawing { request: self, earlier: taken.len(), taken, zeros_left, tracker };
        loop {
            let missing = count - sizes.iter().map(|size| size.puzzles.len()).sum::<usize>();
            let mut open: Vec<&mut Size<'_>> =
                sizes.iter_mut().filter(|size| size.puzzles.len() < size.capacity).collect();
            if missing == 0 || open.is_empty() {
                break;
            }
            open.sort_by_key(|size| size.puzzles.len());
            let sharers = open.len();
            for (place, size) in open.into_iter().enumerate() {
                drawing.add(size, missing.saturating_sub(place).div_ceil(sharers))?;
            }
        }
        for mut size in sizes {
            set.left_out.extend(size.puzzles.is_empty().then_some(size.generator.open.n));
            set.unsolvable += if size.obstacle.is_some() { size.puzzles.len() } else { 0 };
            set.obstacle = size.obstacle.or(set.obstacle.take());
            if self.first_number.is_none() {
                size.puzzles.sort_by_cached_key(|puzzle| (puzzle.blocked.len(), puzzle.fixed.len()));
            }
            set.grades.extend(size.puzzles.iter().map(|_| self.kind.difficulty));
            set.puzzles.extend(size.puzzles);
        }
        Ok(())
    }

    /// How many different boards these flags allow, with or without a solution.
    pub fn most_puzzles(&self) -> usize {
        // This is exact up to far more puzzles than can be asked for.
        let ways = |all: usize, chosen: usize| {
            (0..chosen.min(all - chosen).min(32))
                .fold(1.0, |ways: f64, done: usize| ways * (all - done) as f64 / (done + 1) as f64)
        };
        let boards = |n: u64| -> f64 {
            let cells = n.min(MAX_SIDE as u64).pow(2) as usize;
            match self.blocked {
                _ if self.kind.variant.has_regions() || self.fixed.is_some() => f64::INFINITY,
                Some(amount) => amount.cells(cells).map(|blocked| ways(cells, blocked)).sum(),
                None if self.kind.promise == Promise::Unique => (cells as f64).exp2(),
                None => 1.0,
            }
        };
        self.sizes.clone().map(boards).sum::<f64>() as usize
    }

    /// All the sizes of the range or, for fewer puzzles, a choice of those that can give any.
    fn sizes_for<'a>(
        &self,
        count: usize,
        taken: &HashSet<Digest>,
        solver: &'a Solver,
    ) -> Result<Vec<Size<'a>>, NoCount> {
        let mut sizes: Vec<Size<'_>> =
            self.sizes.clone().map(|n| self.size(n, solver)).collect::<Result<_, _>>()?;
        let can_give = |size: &Size<'_>| {
            size.capacity > 0 && !(size.is_always_open && taken.contains(&Digest::of(&size.generator.open)))
        };
        let usable: Vec<u64> =
            sizes.iter().filter(|size| can_give(size)).map(|size| size.generator.open.n).collect();
        if sizes.len() > count && usable.len() >= count {
            let chosen: HashSet<u64> =
                (0..count).map(|step| usable[self.place_of(step, count, usable.len())]).collect();
            sizes.retain(|size| chosen.contains(&size.generator.open.n));
        }
        Ok(sizes)
    }

    /// Which of `all` sizes is number `step` of the `count` that are chosen. They are evenly spaced, and the last
    /// is the largest. For judging they grow by an even factor instead, so that a wide range has small ones too.
    fn place_of(&self, step: usize, count: usize, all: usize) -> usize {
        if step + 1 == count || !self.is_for_judging {
            return all - 1 - (count - 1 - step) * (all - 1) / (count - 1).max(1);
        }
        let smallest = *self.sizes.start() as f64;
        let growth = ((all - 1) as f64 / smallest).ln_1p() * step as f64 / (count - 1) as f64;
        ((smallest * growth.exp_m1()).round() as usize).max(step)
    }

    fn size<'a>(&self, n: u64, solver: &'a Solver) -> Result<Size<'a>, NoCount> {
        let kind = self.kind;
        let generator =
            Generator { kind, open: kind.open_board(n).expect("every size suits the kind"), solver };
        let mut blocked = self.blocked.map(|amount| amount.cells((n * n) as usize));
        let obstacle = generator.obstacle(blocked.as_ref().map_or(0, |blocked| *blocked.start()))?;
        if obstacle.is_none() && (kind.promise != Promise::Nothing || self.is_for_judging) {
            blocked = blocked.map(|blocked| *blocked.start()..=generator.spare_cells().min(*blocked.end()));
        }
        let is_always_open = blocked.as_ref().is_none_or(|blocked| *blocked.end() == 0)
            && self.fixed.is_none()
            && kind.promise != Promise::Unique
            && !kind.variant.has_regions();
        let capacity = match obstacle {
            Some(_) if kind.promise != Promise::Nothing => 0,
            _ if self.first_number.is_some() => usize::MAX,
            Some(_) if self.is_for_judging => 1,
            _ if is_always_open => 1,
            _ => usize::MAX,
        };
        Ok(Size { generator, blocked, obstacle, is_always_open, capacity, puzzles: Vec::new(), draws: 0 })
    }
}

impl Drawing<'_> {
    /// Adds so many puzzles to a size, or else lowers its capacity to what it has.
    fn add(&mut self, size: &mut Size<'_>, more: usize) -> Result<(), NoCount> {
        let (solver, wanted, mut misses) = (size.generator.solver, size.puzzles.len() + more, 0);
        while size.puzzles.len() < wanted.min(size.capacity) {
            // The batches double in length, so that a size whose draws all fail wastes little work.
            let batch =
                (wanted.min(size.capacity) - size.puzzles.len()).min(size.draws.max(solver.threads()));
            let drawn = solver.map((size.draws..size.draws + batch).collect(), |number| {
                let drawn = self.draw(size, number);
                self.tracker.iter().for_each(|tracker| tracker.advance(1.0));
                drawn
            });
            size.draws += batch;
            for drawn in drawn {
                let Some((puzzle, is_zero)) = drawn?.filter(|_| misses < MOST_MISSES) else {
                    size.capacity = size.puzzles.len();
                    break;
                };
                misses += 1;
                if (!is_zero || self.zeros_left > 0) && self.take(&puzzle) {
                    (self.zeros_left, misses) = (self.zeros_left - usize::from(is_zero), 0);
                    size.puzzles.push(puzzle);
                }
            }
        }
        Ok(())
    }

    /// Notes the puzzle as taken, and returns whether the set may have it. A graded level also counts as a
    /// duplicate of its rotations and mirror images.
    fn take(&mut self, puzzle: &Puzzle) -> bool {
        let is_image_taken = |symmetry: Symmetry| {
            let regions = symmetry.apply_to_grid(&puzzle.regions);
            self.taken.contains(&Digest::of(&puzzle.with_regions(regions)))
        };
        let is_like_another =
            self.request.kind.difficulty.is_some() && Symmetry::ALL.into_iter().any(is_image_taken);
        self.request.first_number.is_some() || !is_like_another && self.taken.insert(Digest::of(puzzle))
    }

    /// A size's draw of this number, and whether it counts against `zeros_left`.
    fn draw(&self, size: &Size<'_>, number: usize) -> Result<Option<(Puzzle, bool)>, NoCount> {
        let (request, generator, n) = (self.request, &size.generator, size.generator.open.n);
        if size.is_always_open {
            return Ok(Some((generator.open.clone(), false)));
        }
        let start = request.first_number.unwrap_or((self.earlier as u64) << 32);
        // Levels of different grades must not grow from the same solution.
        let grade = request.kind.difficulty.map_or(0, |grade| grade as u64);
        let random = &mut Random::new(request.seed, (n << 56) + (grade << 53) + start + number as u64);
        // The largest board with the fewest blocked cells tests a program's speed.
        let is_slowest = request.is_for_judging && n == *request.sizes.end() && number == 1;
        let mut one_of = |range: RangeInclusive<usize>| {
            let more = random.below(range.end() - range.start() + 1);
            range.start() + if is_slowest { 0 } else { more }
        };
        let blocked_cells = size.blocked.clone().map(&mut one_of);
        let fixed = request.fixed.map_or(0, |fixed| one_of(fixed.cells(generator.open.k as usize)));
        let Some(puzzle) = generator.draw(request.kind.promise, blocked_cells, fixed, random)? else {
            return Ok(None);
        };
        let may_be_zero = request.kind.promise == Promise::Nothing && size.obstacle.is_none();
        if !request.is_for_judging || !may_be_zero || quick_solution(&puzzle, generator.solver)?.is_some() {
            return Ok(Some((puzzle, false)));
        }
        // The draws take turns at keeping a board without a solution, so that those spread over all sizes.
        if !is_slowest && (number + n as usize).is_multiple_of(PUZZLES_PER_ZERO) {
            return Ok(Some((puzzle, true)));
        }
        Ok(generator.draw(Promise::Solvable, blocked_cells, fixed, random)?.map(|puzzle| (puzzle, false)))
    }
}
