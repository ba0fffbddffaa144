//! Region levels: each region grows a cell at a time from its queen, so it stays connected.

use super::sketch::Sketch;
use crate::board::{Cell, Cells, neighbours};
use crate::random::Random;
use crate::rules::most_stars;

/// Whether there is any level of this side.
pub fn is_possible(side: usize, stars: usize, min_region: usize) -> Result<(), String> {
    if stars as u64 > most_stars(side as u64) {
        return Err(format!("{stars} stars in each row need a side of {} or more", 4 * stars));
    }
    if side == 2 || side == 3 {
        return Err("queens on a board of this size always touch".into());
    }
    if min_region > side {
        return Err(format!("a {side}×{side} board has no room for regions of {min_region} cells each"));
    }
    Ok(())
}

/// Each row's column, for queens that do not touch. The side must be possible.
pub fn peaceful_columns(side: usize, random: &mut Random) -> Vec<usize> {
    let mut columns: Vec<usize> = (0..side).collect();
    random.shuffle(&mut columns);
    while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
        random.shuffle(&mut columns);
    }
    columns
}

/// A level and its planted solution. `None` if this attempt came to nothing.
///
/// Cells that have no region yet are blocked, so the level starts with one solution. To keep it
/// unique, a cell joins a region only if no solution would then use it. Regions of fewer than
/// `min_region` cells grow first, while there is room around them.
pub fn draw<'a>(
    open: &Sketch<'a>,
    unique: bool,
    min_region: usize,
    random: &mut Random,
) -> Result<Option<(Sketch<'a>, Vec<Cell>)>, String> {
    let side = open.side;
    is_possible(side, 1, min_region)?;
    let queens: Vec<Cell> = peaceful_columns(side, random).into_iter().enumerate().collect();
    let mut sketch = Sketch {
        blocked: Cells::of(side, queens.clone()).complement(),
        regions: vec![0; side * side],
        ..open.clone()
    };
    for (region, &queen) in queens.iter().enumerate() {
        sketch.regions[queen.0 * side + queen.1] = region;
    }
    let is_whole = grow(&mut sketch, unique, min_region, random)? && sketch.blocked.len() == 0;
    Ok(is_whole.then(|| (renumbered(sketch), queens)))
}

/// Gives blocked cells to the regions beside them, while any can take one. Says whether each has `min_region` cells.
pub fn grow(
    sketch: &mut Sketch<'_>,
    unique: bool,
    min_region: usize,
    random: &mut Random,
) -> Result<bool, String> {
    let side = sketch.side;
    let (mut offers, mut areas): (Vec<(Cell, usize)>, _) = (Vec::new(), vec![0; side]);
    for cell in sketch.blocked.complement().iter() {
        let region = sketch.region(cell);
        areas[region] += 1;
        offers.extend(neighbours(side, cell).map(|cell| (cell, region)));
    }
    // A solution that a cell would allow is still allowed later, so a refusal is final.
    let mut refused = vec![Cells::none(side); side];
    while !offers.is_empty() {
        let chosen = if areas.iter().all(|&area| area >= min_region) {
            random.below(offers.len())
        } else {
            let urgent: Vec<usize> =
                (0..offers.len()).filter(|&offer| areas[offers[offer].1] < min_region).collect();
            let Some(&offer) = urgent.get(random.below(urgent.len())) else { return Ok(false) };
            offer
        };
        let (cell, region) = offers.swap_remove(chosen);
        if !sketch.blocked.contains(cell) || refused[region].contains(cell) {
            continue;
        }
        sketch.blocked.remove(cell);
        sketch.regions[cell.0 * side + cell.1] = region;
        if unique && sketch.is_solvable_with(&[cell])? {
            sketch.blocked.insert(cell);
            refused[region].insert(cell);
        } else {
            areas[region] += 1;
            offers.extend(neighbours(side, cell).map(|cell| (cell, region)));
        }
    }
    Ok(areas.iter().all(|&area| area >= min_region))
}

/// Numbers the regions as they first appear, or a region's name would give away its queen's row.
pub fn renumbered(mut sketch: Sketch<'_>) -> Sketch<'_> {
    let mut seen = Vec::new();
    for region in &mut sketch.regions {
        if !seen.contains(region) {
            seen.push(*region);
        }
        *region = seen.iter().take_while(|earlier| *earlier != region).count();
    }
    sketch
}
