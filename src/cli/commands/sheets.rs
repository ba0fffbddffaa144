//! The files that `queenset show` writes: a sheet to print, its key, and one board as SVG.

use super::looking;
use crate::cli::destination::{self, Fill};
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::limit_long_ids;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec};
use crate::levels::{self, Difficulty, is_level};
use crate::picture::paper;
use crate::picture::sheet::{self, Figure};
use crate::puzzle::{Goal, Placement, Puzzle, Quantity};
use crate::solver::{Found, Limit, NoCount, Solver};
use crate::words::{STOPPED, counted};
use clap::Args;
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "Files to print, instead of drawing here (a FILE of - is standard output)")]
pub struct Sheets {
    /// Write a web page of the boards, without solutions
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Write the same page with each board's first solution
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Write one board as SVG; with --list 1, its first solution too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// The heading of each page; by default the name of the folder or file
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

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

impl Sheets {
    pub fn outputs(&self, overwrite: bool) -> Vec<Output<'_>> {
        let flags =
            [(&self.sheet, Kind::Sheet, ()), (&self.answers, Kind::Sheet, ()), (&self.svg, Kind::Svg, ())];
        destination::wanted(overwrite, flags).into_iter().map(|(output, ())| output).collect()
    }

    /// Refuses entries that the files cannot hold, before any work.
    pub fn check(&self, entries: &[Entry]) -> Result<(), Abort> {
        if self.svg.is_some() && entries.len() > 1 {
            return Err(format!(
                "--svg draws one board, but there are {}; choose one with --filter",
                entries.len()
            )
            .into());
        }
        limit_long_ids(entries)
    }

    /// `title` is used unless `--title` gives another. There must be a board.
    pub fn write(
        &self,
        title: &str,
        boards: &[Board<'_>],
        solves_svg: bool,
        overwrite: bool,
        solver: &Solver,
        console: &Console,
    ) -> CommandResult {
        let (title, mut exit) = (self.title.as_deref().unwrap_or(title), Exit::Success);
        let needs_solutions = self.answers.is_some() || self.svg.is_some() && solves_svg;
        let to_solve = boards.iter().map(|board| board.spec).filter(|_| needs_solutions).collect();
        let found: Vec<Found> = solver.map(to_solve, |spec| looking::to_draw(spec, 2, solver));
        for (Board { id, .. }, found) in boards.iter().zip(&found) {
            if let (Err(NoCount::TimedOut(budget)), []) = (&found.searched, &found.solutions[..]) {
                let budget = humantime::format_duration(*budget);
                console.warn(&format!("{id}: no solution was found in {budget}; --timeout raises that"));
                exit = exit.max(Exit::Incomplete);
            }
        }

        let heading = |Board { name, grade, .. }: &Board<'_>| {
            grade.map_or(name.clone(), |grade| format!("{name} ({grade})"))
        };
        let headings: Vec<String> = boards.iter().map(heading).collect();
        let write_pages = |title: &str, found: &[Found], out: &mut dyn Write| {
            let figures =
                boards.iter().zip(&headings).enumerate().map(|(place, (Board { spec, .. }, heading))| {
                    let answer =
                        found.get(place).map(|found| (found.solutions.first(), caption(found, spec)));
                    Figure { heading, puzzle: &spec.puzzle, answer }
                });
            sheet::write(title, &figures.collect::<Vec<_>>(), out)
        };
        let solution = found.first().and_then(|found| found.solutions.first()).filter(|_| solves_svg);
        let svg = || paper::draw(&boards[0].spec.puzzle, solution, &[]).unwrap_or_default();
        let files: [(&Option<PathBuf>, Kind, Fill<'_>); _] = [
            (&self.sheet, Kind::Sheet, Box::new(|out| write_pages(title, &[], out))),
            (
                &self.answers,
                Kind::Sheet,
                Box::new(|out| write_pages(&format!("{title}: answers"), &found, out)),
            ),
            (&self.svg, Kind::Svg, Box::new(|out| writeln!(out, "{}", svg()))),
        ];
        let is_written = destination::write_all(
            &destination::wanted(overwrite, files),
            || solver.is_cancelled(),
            console,
        )?;
        if is_written { Ok(exit) } else { Err(STOPPED.into()) }
    }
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
