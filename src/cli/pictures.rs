//! Draws the boards of a report, each with its first solution if a short search finds it.

use crate::batch::Outcome;
use crate::picture::svg;
use crate::puzzle::{Puzzle, Solution};
use crate::report::{Pictures, worst_first};
use crate::solver::{Limit, Solver};

/// Each picture costs a search, and up to a few kilobytes.
const MOST_DRAWN: usize = 2000;
/// About a tenth of a second, and the same work on every machine.
const LIMIT_PER_PICTURE: Limit = Limit::Steps(200);

pub fn draw(outcomes: &[Outcome], solver: &Solver) -> Pictures {
    let boards =
        worst_first(outcomes).into_iter().filter_map(|index| Some((index, &outcomes[index].spec()?.puzzle)));
    let (mut drawable, too_wide): (Vec<_>, Vec<_>) = boards.partition(|(_, puzzle)| puzzle.side().is_some());
    let mut pictures = Pictures {
        too_many: drawable.len().saturating_sub(MOST_DRAWN),
        too_wide: too_wide.len(),
        ..Pictures::default()
    };
    drawable.truncate(MOST_DRAWN);
    let drawn = solver.map(drawable, |(index, puzzle)| {
        let outcome = &outcomes[index];
        // The work on a board that timed out or was refused has already passed its limit.
        let is_uncounted = outcome.count().is_none() && outcome.status.is_trouble();
        let is_searched = !is_uncounted && outcome.count() != Some(&0.into());
        let first = match outcome.listed.first() {
            None if is_searched => search_first(puzzle, solver),
            listed => listed.cloned(),
        };
        let is_unsolved = is_searched && first.is_none();
        Some((index, svg::draw(puzzle, first.as_ref())?, is_uncounted, is_unsolved))
    });
    for (index, svg, is_uncounted, is_unsolved) in drawn.into_iter().flatten() {
        pictures.svgs.insert(index, svg);
        pictures.uncounted += usize::from(is_uncounted);
        pictures.unsolved += usize::from(is_unsolved);
    }
    pictures
}

fn search_first(puzzle: &Puzzle, solver: &Solver) -> Option<Solution> {
    let mut found = Vec::new();
    solver.first_solutions(puzzle, 1, LIMIT_PER_PICTURE, &mut found).ok()?;
    found.pop()
}
