//! Makes Star Battle levels, and levels with one star that need not be unique.
//!
//! Paths join the stars of a planted solution into thin regions, which then grow. In a unique level a region
//! refuses any cell that would allow a second solution, so some cells are left in no region. To fill such a
//! gap, a cell in or near it is forced into a region, and other cells are taken out of theirs until the
//! solution is unique again.

use super::kind::{Promise, PuzzleKind};
use super::solutions::{is_solvable, plant, rival};
use crate::board::{Cell, Cells, neighbours, pieces};
use crate::levels::Sketch;
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solver::{NoCount, Solver};
use std::collections::VecDeque;

/// An attempt ends after this many moves for each row of the board.
const MOVES_PER_ROW: usize = 60;
/// A forced cell is fewer steps than this from a cell that has no region.
const REACH: usize = 4;
/// How often to try joining the stars of one solution, before another is planted.
const JOININGS: usize = 50;

/// A level and its planted solution. `None` if this attempt failed.
pub fn attempt(
    kind: PuzzleKind,
    open: &Puzzle,
    solver: &Solver,
    random: &mut Random,
) -> Result<Option<(Puzzle, Cells)>, NoCount> {
    let (stars, is_unique) = (plant(open, solver, random)?, kind.promise == Promise::Unique);
    let Some(mut sketch) = (0..JOININGS).find_map(|_| joined(&stars, random)) else { return Ok(None) };
    // A search that is interrupted counts as a refusal. If it was cancelled, the next one reports that.
    let keeps_promise = |sketch: &Sketch, cell: Cell| {
        !is_unique || matches!(is_solvable(&level(open, sketch).with_fixed([cell]), solver), Ok(false))
    };
    if is_unique && !make_unique(&mut sketch, open, &stars, solver, random)?
        || !sketch.grow(kind.min_region, random, keeps_promise)
    {
        return Ok(None);
    }
    for _ in 0..MOVES_PER_ROW * stars.side() {
        let gaps = sketch.unassigned.len();
        if gaps == 0 {
            return Ok(Some((level(open, &sketch), stars)));
        }
        // A move may leave one more gap than before, or the search would soon be stuck.
        if let Some(mut moved) = forced(&sketch, &stars, random)
            && make_unique(&mut moved, open, &stars, solver, random)?
            && moved.unassigned.len() <= gaps + 1
            && (0..stars.side()).all(|region| moved.cells_of(region).len() >= kind.min_region)
        {
            sketch = moved;
        }
    }
    Ok(None)
}

/// The sketch as a puzzle, in which the cells without a region are blocked.
fn level(open: &Puzzle, sketch: &Sketch) -> Puzzle {
    open.with_regions(sketch.regions.iter().copied()).with_blocked(sketch.unassigned.iter())
}

/// Each region starts from the first star that has none, and takes the nearest others with a path to each.
/// `None` if a star cannot be reached.
fn joined(stars: &Cells, random: &mut Random) -> Option<Sketch> {
    let mut sketch = Sketch::new(stars.side());
    for region in 0..stars.side() {
        let mut own = vec![stars.iter().find(|&star| sketch.unassigned.contains(star))?];
        for _ in 1..stars.len() / stars.side() {
            random.shuffle(&mut own);
            own.extend(path(&own, &sketch.unassigned, stars, random)?);
        }
        own.into_iter().for_each(|cell| sketch.assign(cell, region));
    }
    Some(sketch)
}

/// A shortest path over `passable` cells from `start` to another star. It includes that star.
fn path(start: &[Cell], passable: &Cells, stars: &Cells, random: &mut Random) -> Option<Vec<Cell>> {
    let mut unreached = passable.filter(|cell| !start.contains(&cell));
    let mut ends: VecDeque<(Cell, Vec<Cell>)> = start.iter().map(|&cell| (cell, Vec::new())).collect();
    loop {
        let (end, way) = ends.pop_front()?;
        if !way.is_empty() && stars.contains(end) {
            return Some(way);
        }
        let mut onward: Vec<Cell> =
            neighbours(stars.side(), end).filter(|&cell| unreached.contains(cell)).collect();
        random.shuffle(&mut onward);
        for cell in onward {
            unreached.remove(cell);
            ends.push_back((cell, [&way[..], &[cell]].concat()));
        }
    }
}

/// Gives a random cell in or near a gap to a region beside it. `None` if that cell cannot be moved.
fn forced(sketch: &Sketch, stars: &Cells, random: &mut Random) -> Option<Sketch> {
    let (side, gaps) = (stars.side(), &sketch.unassigned);
    let step = |cell: Cell, random: &mut Random| {
        neighbours(side, cell).nth(random.below(neighbours(side, cell).count()))
    };
    let start = gaps.iter().nth(random.below(gaps.len()))?;
    let cell = (0..random.below(REACH)).try_fold(start, |cell, _| step(cell, random))?;
    let (beside, mut moved) = (step(cell, random)?, sketch.clone());
    if !gaps.contains(cell) {
        let lost = cut_off(sketch, stars, cell).filter(|_| sketch.region(cell) != sketch.region(beside))?;
        lost.iter().for_each(|cell| moved.unassigned.insert(cell));
    }
    moved.assign(cell, sketch.region(beside));
    (!gaps.contains(beside)).then_some(moved)
}

/// Takes a cell of each rival solution out of its region. Returns whether no rival is left.
fn make_unique(
    sketch: &mut Sketch,
    open: &Puzzle,
    stars: &Cells,
    solver: &Solver,
    random: &mut Random,
) -> Result<bool, NoCount> {
    while let Some(mut cells) = rival(&level(open, sketch), stars, solver)? {
        random.shuffle(&mut cells);
        let losses = cells.into_iter().filter_map(|cell| cut_off(sketch, stars, cell));
        let Some(lost) = losses.min_by_key(Cells::len) else { return Ok(false) };
        lost.iter().for_each(|cell| sketch.unassigned.insert(cell));
    }
    Ok(true)
}

/// What a region loses with this cell: the cell, and all that it connects to the region's stars. `None` if
/// the stars themselves would be separated.
fn cut_off(sketch: &Sketch, stars: &Cells, cell: Cell) -> Option<Cells> {
    let region = sketch.cells_of(sketch.region(cell));
    let (side, rest) = (stars.side(), region.filter(|other| other != cell));
    let numbers = pieces(side, |first, second| rest.contains(first) && rest.contains(second));
    let piece = |(row, column): Cell| numbers[row * side + column];
    let kept = piece(stars.iter().find(|&star| rest.contains(star))?);
    let lost = region.filter(|other| piece(other) != kept);
    let keeps_stars = !stars.iter().any(|star| lost.contains(star));
    keeps_stars.then_some(lost)
}
