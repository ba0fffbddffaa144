//! Star Battle with several stars: two methods that count, and finding and listing on top of both.
//! `docs/internals/star-battle.md` compares them. The stars must fit the board.

mod board;
mod learning;
pub mod rows;

pub use board::StarBoard;
pub use learning::Learning;

use super::finding::Quota;
use super::{StopCheck, Stopped};
use crate::board::Cells;
use crate::puzzle::Placement;

/// A callback for each solution, which gets the cells of its stars.
pub type Visit<'a> = dyn FnMut(&Cells) -> Result<(), Stopped> + 'a;

/// On boards where the search by rows is likely to be quicker, finding tries it for this long. Then it starts
/// again with `Learning`.
const ROWS_NANOSECONDS: f64 = 2e7;
/// Listing sorts up to this many solutions at once. A board with more is split in two.
const SORTED_AT_ONCE: u64 = 32;

/// The count or the quota's limit, whichever is less.
pub fn find(board: &StarBoard, quota: &mut Quota<'_>, stop: &mut StopCheck<'_>) -> Result<u64, Stopped> {
    match find_by_rows(board, quota, stop)? {
        Some(found) => Ok(found),
        None => quota.of(|quota| Learning::new(board).each_solution(stop, &mut |stars| add(stars, quota))),
    }
}

/// The first part of `find`. `None` if it gave up.
pub fn find_by_rows(
    board: &StarBoard,
    quota: &mut Quota<'_>,
    stop: &mut StopCheck<'_>,
) -> Result<Option<u64>, Stopped> {
    // A side that is little more than four times the stars leaves few ways to fill the rows.
    let (side, stars) = (board.side(), board.stars);
    if !matches!((side, stars), (..=10, 2) | (..=13, 3) | (..=17, 4)) {
        return Ok(None);
    }
    let is_spent = |spent: f64| spent > ROWS_NANOSECONDS;
    stop.until(is_spent, |stop| {
        quota.of(|quota| rows::each_solution(board, stop, &mut |stars| add(stars, quota)))
    })
}

fn add(stars: &Cells, quota: &mut Quota<'_>) -> Result<(), Stopped> {
    quota.show_and_add(&|| Placement {
        colours: vec![stars.iter().map(|(_, column)| column as u64 + 1).collect()],
    })
}

/// Visits the solutions in lexicographic order. Those with a star on the first undecided cell come before those
/// without, so the board is split on that cell until a part has few enough to sort.
pub fn list(
    board: &StarBoard,
    stop: &mut StopCheck<'_>,
    visit: &mut dyn FnMut(Placement) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    // Each part has the solutions that are known of it already.
    let mut parts: Vec<(StarBoard, Vec<Placement>)> = vec![(board.clone(), Vec::new())];
    while let Some((mut part, mut known)) = parts.pop() {
        if (known.len() as u64) < SORTED_AT_ONCE {
            find(&part, &mut Quota::new(SORTED_AT_ONCE, Some(&mut |solution| known.push(solution()))), stop)?;
            known.sort_unstable();
            known.dedup();
        }
        let undecided = part.blocked.complement().iter().find(|&cell| !part.fixed.contains(cell));
        let Some(cell) = undecided.filter(|_| known.len() as u64 >= SORTED_AT_ONCE) else {
            known.into_iter().try_for_each(&mut *visit)?;
            continue;
        };
        let has_cell = |solution: &Placement| {
            solution.columns()[cell.0 * board.stars..][..board.stars].contains(&(cell.1 as u64 + 1))
        };
        let (with, without) = known.into_iter().partition(has_cell);
        let mut rest = part.clone();
        rest.blocked.insert(cell);
        part.fixed.insert(cell);
        parts.extend([(rest, without), (part, with)]);
    }
    Ok(())
}
