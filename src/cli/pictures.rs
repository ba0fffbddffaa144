//! Draws the boards of a report, each with its first solution if a short search finds it.

use crate::batch::Outcome;
use crate::picture::svg;
use crate::report::{Pictures, worst_first};
use crate::solver::{Limit, Solver};
use crate::words::counted;
use std::collections::HashMap;

/// Each picture costs a search, and up to a few kilobytes.
const MOST_DRAWN: usize = 2000;
/// About a tenth of a second, and the same work on every machine.
const LIMIT_PER_PICTURE: Limit = Limit::Work(1e8);

pub fn draw(outcomes: &[Outcome], solver: &Solver) -> Pictures {
    let boards =
        worst_first(outcomes).into_iter().filter_map(|index| Some((index, &outcomes[index].spec()?.puzzle)));
    let (mut drawable, too_wide): (Vec<_>, Vec<_>) = boards.partition(|(_, puzzle)| puzzle.side().is_some());
    let too_many = drawable.len().saturating_sub(MOST_DRAWN);
    drawable.truncate(MOST_DRAWN);
    let drawn = solver.map(drawable, |(index, puzzle)| {
        let outcome = &outcomes[index];
        // The work on a board that timed out or was refused has already passed its limit.
        let is_uncounted = outcome.count().is_none() && outcome.status.is_trouble();
        let is_searched = !is_uncounted && outcome.count() != Some(&0.into());
        let first = match outcome.any.as_deref().or(outcome.listed.first()).cloned() {
            None if is_searched => solver.first_solutions(puzzle, 1, LIMIT_PER_PICTURE).solutions.pop(),
            known => known,
        };
        let is_unsolved = is_searched && first.is_none();
        Some((index, svg::draw(puzzle, first.as_ref())?, is_uncounted, is_unsolved))
    });
    let (mut svgs, mut uncounted, mut unsolved) = (HashMap::new(), 0, 0);
    for (index, svg, is_uncounted, is_unsolved) in drawn.into_iter().flatten() {
        svgs.insert(index, svg);
        uncounted += usize::from(is_uncounted);
        unsolved += usize::from(is_unsolved);
    }
    let reasons = [
        (too_many, &*format!("after the first {} not drawn", svgs.len())),
        (too_wide.len(), "wider than 64 not drawn"),
        (uncounted, "drawn without a solution, as there is no count"),
        (unsolved, "drawn without a solution, as none was found quickly"),
    ];
    let undrawn = reasons.iter().filter(|(boards, _)| *boards > 0);
    Pictures {
        svgs,
        undrawn: undrawn.map(|(boards, why)| format!("{} {why}", counted(*boards, "board"))).collect(),
    }
}
