//! Star Battle with several stars: two methods that count, and finding and listing on top of both.
//! `docs/internals/star-battle.md` compares them. The stars must fit the board.

mod board;
mod learning;
pub mod rows;

pub use board::StarBoard;
pub use learning::Learning;

use super::{StopCheck, Stopped};
use crate::board::Cells;

/// A callback for each solution, which gets the cells of its stars.
pub type Visit<'a> = dyn FnMut(&Cells) -> Result<(), Stopped> + 'a;

/// On boards where the search by rows is likely to be quicker, finding tries it for this long. Then it starts
/// again with `Learning`.
const ROWS_NANOSECONDS: f64 = 2e7;
/// Listing sorts up to this many solutions at once. A board with more is split in two.
const SORTED_AT_ONCE: u64 = 32;

/// The count or `limit`, whichever is less. `hear` is shown all that is counted, perhaps twice.
pub fn find(
    board: &StarBoard,
    limit: u64,
    stop: &mut StopCheck<'_>,
    hear: &mut dyn FnMut(&Cells),
) -> Result<u64, Stopped> {
    match find_by_rows(board, limit, stop, hear)? {
        Some(found) => Ok(found),
        None => up_to(limit, hear, |visit| Learning::new(board).each_solution(stop, visit)),
    }
}

/// The first part of `find`. `None` if it gave up.
pub fn find_by_rows(
    board: &StarBoard,
    limit: u64,
    stop: &mut StopCheck<'_>,
    hear: &mut dyn FnMut(&Cells),
) -> Result<Option<u64>, Stopped> {
    // A side that is little more than four times the stars leaves few ways to fill the rows.
    let (side, stars) = (board.side(), board.stars);
    if !matches!((side, stars), (..=10, 2) | (..=13, 3) | (..=17, 4)) {
        return Ok(None);
    }
    let is_spent = |spent: f64| spent > ROWS_NANOSECONDS;
    stop.until(is_spent, |stop| up_to(limit, hear, |visit| rows::each_solution(board, stop, visit)))
}

fn up_to(
    limit: u64,
    hear: &mut dyn FnMut(&Cells),
    search: impl FnOnce(&mut Visit<'_>) -> Result<(), Stopped>,
) -> Result<u64, Stopped> {
    let mut found = 0;
    let searched = search(&mut |stars| {
        hear(stars);
        found += 1;
        if found < limit { Ok(()) } else { Err(Stopped) }
    });
    if found >= limit { Ok(limit) } else { searched.map(|()| found) }
}

/// Each row's columns from 1, one row after another.
pub fn columns(stars: &Cells) -> Vec<u8> {
    stars.iter().map(|(_, column)| column as u8 + 1).collect()
}

/// Visits the solutions in lexicographic order. Those with a star on the first undecided cell come before those
/// without, so the board is split on that cell until a part has few enough to sort.
pub fn list(board: &StarBoard, stop: &mut StopCheck<'_>, visit: &mut Visit<'_>) -> Result<(), Stopped> {
    // Each part has the solutions that are known of it already.
    let mut parts: Vec<(StarBoard, Vec<Cells>)> = vec![(board.clone(), Vec::new())];
    while let Some((mut part, mut known)) = parts.pop() {
        if (known.len() as u64) < SORTED_AT_ONCE {
            find(&part, SORTED_AT_ONCE, stop, &mut |stars| known.push(stars.clone()))?;
            known.sort_by_cached_key(columns);
            known.dedup();
        }
        let undecided = part.blocked.complement().iter().find(|&cell| !part.fixed.contains(cell));
        let Some(cell) = undecided.filter(|_| known.len() as u64 >= SORTED_AT_ONCE) else {
            known.iter().try_for_each(&mut *visit)?;
            continue;
        };
        let (with, without) = known.into_iter().partition(|stars| stars.contains(cell));
        let mut rest = part.clone();
        rest.blocked.insert(cell);
        part.fixed.insert(cell);
        parts.extend([(rest, without), (part, with)]);
    }
    Ok(())
}
