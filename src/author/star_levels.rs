//! Star Battle levels. Paths join a planted solution's stars into thin regions, which then grow as those of
//! one star do. That leaves some cells which every region beside them must refuse. So a cell at or near such a
//! place is forced on a region, and others are taken back until the solution is the only one again.

use super::levels::{grow, is_possible, renumbered};
use super::sketch::Sketch;
use crate::board::{Cell, Cells, neighbours};
use crate::random::Random;
use crate::rules::touch;
use std::collections::VecDeque;

/// An attempt ends after this many moves for each row of the board.
const MOVES_PER_ROW: usize = 60;
/// A forced cell is fewer steps than this from one that has no region.
const REACH: usize = 4;
/// A solution is joined up in this many ways before another is planted.
const JOININGS: usize = 50;

/// A level and its planted solution. `None` if this attempt came to nothing.
pub fn draw<'a>(
    open: &Sketch<'a>,
    unique: bool,
    min_region: usize,
    random: &mut Random,
) -> Result<Option<(Sketch<'a>, Vec<Cell>)>, String> {
    is_possible(open.side, open.in_row(), min_region)?;
    let stars = plant(open, random)?;
    let Some(mut sketch) = (0..JOININGS).find_map(|_| joined(open, &stars, random)) else { return Ok(None) };
    if unique && !make_unique(&mut sketch, &stars, random)? || !grow(&mut sketch, unique, min_region, random)?
    {
        return Ok(None);
    }
    for _ in 0..MOVES_PER_ROW * open.side {
        let left = sketch.blocked.len();
        if left == 0 {
            return Ok(Some((renumbered(sketch), stars.iter().collect())));
        }
        // One step backward is allowed, or it would soon be stuck.
        if let Some(mut moved) = forced(&sketch, &stars, random)
            && make_unique(&mut moved, &stars, random)?
            && moved.blocked.len() <= left + 1
            && (0..open.side).all(|region| cells_of(&moved, region).len() >= min_region)
        {
            sketch = moved;
        }
    }
    Ok(None)
}

/// Takes the cells in a random order, and puts a star on each that leaves a solution.
fn plant(open: &Sketch<'_>, random: &mut Random) -> Result<Cells, String> {
    let side = open.side;
    // With the rows as regions, there is no rule but theirs.
    let mut sketch = Sketch { regions: (0..side * side).map(|cell| cell / side).collect(), ..open.clone() };
    let (mut cells, mut stars): (Vec<Cell>, Vec<Cell>) = (Cells::all(side).iter().collect(), Vec::new());
    random.shuffle(&mut cells);
    for cell in cells {
        let is_full = |line: fn(&Cell) -> usize| {
            stars.iter().filter(|star| line(star) == line(&cell)).count() == open.in_row()
        };
        let is_ruled_out =
            is_full(|cell| cell.0) || is_full(|cell| cell.1) || stars.iter().any(|&star| touch(star, cell));
        stars.push(cell);
        if is_ruled_out || !sketch.is_solvable_with(&stars)? {
            stars.pop();
            sketch.blocked.insert(cell);
        }
    }
    Ok(Cells::of(side, stars))
}

/// Each region starts from the first star that has none, and takes the nearest others with a path to each.
/// All other cells are blocked. `None` if a star is cut off.
fn joined<'a>(open: &Sketch<'a>, stars: &Cells, random: &mut Random) -> Option<Sketch<'a>> {
    let side = open.side;
    let mut sketch = Sketch { blocked: Cells::all(side), regions: vec![0; side * side], ..open.clone() };
    for region in 0..side {
        let mut own = vec![stars.iter().find(|&star| sketch.blocked.contains(star))?];
        for _ in 1..open.in_row() {
            random.shuffle(&mut own);
            own.extend(path(&own, &sketch.blocked, stars, random)?);
        }
        for cell in own {
            sketch.blocked.remove(cell);
            sketch.regions[cell.0 * side + cell.1] = region;
        }
    }
    Some(sketch)
}

/// A shortest way over `passable` cells from `start` to another star, with that star.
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

/// Gives a random cell, near a blocked one, to a region beside it. `None` if this draw came to nothing.
fn forced<'a>(sketch: &Sketch<'a>, stars: &Cells, random: &mut Random) -> Option<Sketch<'a>> {
    let side = sketch.side;
    let step = |cell: Cell, random: &mut Random| {
        neighbours(side, cell).nth(random.below(neighbours(side, cell).count()))
    };
    let start = sketch.blocked.iter().nth(random.below(sketch.blocked.len()))?;
    let cell = (0..random.below(REACH)).try_fold(start, |cell, _| step(cell, random))?;
    let (beside, mut moved) = (step(cell, random)?, sketch.clone());
    if !sketch.blocked.contains(cell) {
        let lost = cut_off(sketch, stars, cell).filter(|_| sketch.region(cell) != sketch.region(beside))?;
        lost.iter().for_each(|cell| moved.blocked.insert(cell));
    }
    moved.blocked.remove(cell);
    moved.regions[cell.0 * side + cell.1] = sketch.region(beside);
    (!sketch.blocked.contains(beside)).then_some(moved)
}

/// Blocks a star of each rival solution, with what that cuts off. Says whether no rival is left.
fn make_unique(sketch: &mut Sketch<'_>, stars: &Cells, random: &mut Random) -> Result<bool, String> {
    while let Some(mut strays) = sketch.strays(&stars.iter().collect::<Vec<Cell>>())? {
        random.shuffle(&mut strays);
        let losses = strays.into_iter().filter_map(|stray| cut_off(sketch, stars, stray));
        let Some(lost) = losses.min_by_key(Cells::len) else { return Ok(false) };
        lost.iter().for_each(|cell| sketch.blocked.insert(cell));
    }
    Ok(true)
}

fn cells_of(sketch: &Sketch<'_>, region: usize) -> Cells {
    sketch.blocked.complement().filter(|cell| sketch.region(cell) == region)
}

/// The cell, and all that only it joins to the stars of its region. `None` if they cannot do without it.
fn cut_off(sketch: &Sketch<'_>, stars: &Cells, cell: Cell) -> Option<Cells> {
    let mut lost = cells_of(sketch, sketch.region(cell));
    let mut to_visit: Vec<Cell> = stars.iter().filter(|&star| lost.contains(star)).take(1).collect();
    while let Some(reached) = to_visit.pop() {
        if reached != cell && lost.contains(reached) {
            lost.remove(reached);
            to_visit.extend(neighbours(sketch.side, reached));
        }
    }
    let keeps_stars = !stars.iter().any(|star| lost.contains(star));
    keeps_stars.then_some(lost)
}
