//! The boards that `queenset show` writes to files, and the pages to print.

use super::looking;
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec};
use crate::levels::{self, Difficulty, is_level};
use crate::picture::sheet::{self, Figure};
use crate::puzzle::{Goal, Placement, Puzzle, Quantity};
use crate::solver::{Found, Limit, Solver};
use crate::words::counted;
use std::io::{self, Write};

/// A board that is written to a file.
pub struct Board<'a> {
    pub id: String,
    pub spec: &'a Spec,
    /// What readers call it: its `name`, or else its id without the file's ending.
    pub name: String,
    /// These two are only for a level, and only if a short search settles them.
    pub grade: Option<Difficulty>,
    pub solution: Option<Placement>,
}

impl<'a> Board<'a> {
    /// The entries that can be drawn. It names the others, and warns of levels without exactly one solution.
    pub fn all(entries: &'a [Entry], solver: &Solver, console: &Console) -> Vec<Self> {
        let drawable = entries.iter().filter_map(|entry| Some((entry, drawable(entry, console)?))).collect();
        let boards = solver.map(drawable, |(entry, spec)| Self::new(entry, spec, solver));
        let flawed: Vec<&str> =
            boards.iter().filter(|(_, is_flawed)| *is_flawed).map(|(board, _)| &*board.id).collect();
        if let Some(first) = flawed.first() {
            let levels = counted(flawed.len(), "level");
            console.warn(&format!(
                "{levels} may have several solutions or none, such as {first}; `queenset show` draws them"
            ));
        }
        boards.into_iter().map(|(board, _)| board).collect()
    }

    /// Also returns whether it is a level that is not known to have exactly one solution.
    fn new(entry: &Entry, spec: &'a Spec, solver: &Solver) -> (Self, bool) {
        let (id, puzzle) = (entry.id.to_string(), &spec.puzzle);
        let ending = entry.source.path.extension().map(|ending| format!(".{}", ending.display()));
        let short_id = ending.map_or(id.clone(), |ending| id.replacen(&ending, "", 1)).replacen('#', " ", 1);
        let name = match (&spec.name, puzzle.variant.has_regions()) {
            (Some(name), _) => name.to_string(),
            _ if short_id.parse::<u64>().is_err() => short_id,
            (_, true) => format!("Level {short_id}"),
            (_, false) => format!("Puzzle {short_id}"),
        };
        let searched = if is_level(puzzle) { levels::narrowed(puzzle) } else { Some(puzzle.clone()) };
        let solve = |level: Puzzle| solver.find_solutions(&level, 2, Limit::Time(looking::budget(spec))).ok();
        let found = searched.filter(|level| level.variant.has_regions()).and_then(solve).unwrap_or_default();
        let grade = levels::rate(puzzle, &Quantity::found(found.len() as u64, 2));
        let is_flawed = puzzle.variant.has_regions() && found.len() != 1;
        (Self { id, spec, name, grade, solution: found.into_iter().next() }, is_flawed)
    }
}

/// What a key says under a board, after a search that wanted two solutions.
fn caption(found: &Found, spec: &Spec) -> String {
    let apart_from = if spec.puzzle.variant.goal() == Goal::Classes { ", up to symmetry" } else { "" };
    match (&found.solutions[..], &found.searched) {
        ([], Ok(())) => "There is no solution.".into(),
        ([], Err(_)) => "No solution was found in time, but there may be one.".into(),
        ([only], Ok(())) if !spec.any => format!("The only solution{apart_from}: {only}"),
        ([first], _) => format!("A solution, perhaps not the only one: {first}"),
        ([first, ..], _) => format!("One of several solutions: {first}"),
    }
}

/// `found` is empty for a sheet, and has each board's solutions for a key.
pub fn write_pages(
    title: &str,
    boards: &[Board<'_>],
    found: &[Found],
    out: &mut dyn Write,
) -> io::Result<()> {
    let figures = boards.iter().enumerate().map(|(place, Board { spec, name, grade, .. })| Figure {
        heading: grade.map_or(name.clone(), |grade| format!("{name} ({grade})")),
        puzzle: &spec.puzzle,
        answer: found.get(place).map(|found| (found.solutions.first(), caption(found, spec))),
    });
    sheet::write(title, &figures.collect::<Vec<_>>(), out)
}

/// Says why, if the entry cannot be drawn.
pub fn drawable<'a>(entry: &'a Entry, console: &Console) -> Option<&'a Spec> {
    match &entry.content {
        Ok(spec) if spec.puzzle.side().is_some() => return Some(spec),
        Ok(_) => console.error(&format!(
            "{}: a board can be drawn only up to n = 64; `solve --any` prints a solution",
            entry.id
        )),
        Err(fault) => console.fault(&entry.id.text(), 0, fault),
    }
    None
}
