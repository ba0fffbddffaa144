//! The files that `queenset show` writes: a sheet to print, its key, and one board as SVG.

use crate::cli::destination::{self, Fill};
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::limit_long_ids;
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec};
use crate::levels;
use crate::picture::paper;
use crate::picture::sheet::{self, Figure};
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::solver::{Interruption, Limit, Solver};
use clap::Args;
use std::path::{Path, PathBuf};
use std::time::Duration;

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
}

/// What a short search found out about a board.
pub struct Found {
    pub solutions: Vec<Placement>,
    pub searched: Result<(), Interruption>,
    pub budget: Duration,
}

const USUAL_BUDGET: Duration = Duration::from_secs(2);

impl Found {
    pub fn search(spec: &Spec, wanted: usize, solver: &Solver) -> Self {
        let (budget, mut solutions) = (solver.timeout_or(spec.timeout).unwrap_or(USUAL_BUDGET), Vec::new());
        let searched =
            solver.first_solutions(&spec.puzzle, wanted, Limit::Time(Some(budget)), &mut solutions);
        Self { solutions, searched, budget }
    }

    /// The first solutions, or the one that `any` asks for.
    pub fn to_draw(spec: &Spec, wanted: usize, solver: &Solver) -> Self {
        if !spec.any || wanted == 0 {
            return Self::search(spec, wanted, solver);
        }
        let budget = solver.timeout_or(spec.timeout).unwrap_or(USUAL_BUDGET);
        let found = solver.find_solutions(&spec.puzzle, 1, Limit::Time(Some(budget)));
        Self {
            searched: found.as_ref().map(drop).map_err(|why| *why),
            solutions: found.unwrap_or_default(),
            budget,
        }
    }

    /// The same for a region level, within the time that `spec` allows. Deductions do what they can first.
    pub fn in_level(spec: &Spec, level: &Puzzle, wanted: usize, solver: &Solver) -> Self {
        match levels::narrowed(level) {
            Some(puzzle) => Self::search(&Spec { puzzle, ..spec.clone() }, wanted, solver),
            None => Self { solutions: Vec::new(), searched: Ok(()), budget: Duration::ZERO },
        }
    }

    /// For a search that wanted two.
    fn caption(&self, spec: &Spec) -> String {
        let apart_from = if spec.puzzle.variant.goal() == Goal::Classes { ", up to symmetry" } else { "" };
        match (&self.solutions[..], self.searched) {
            ([], Ok(())) => "There is no solution.".into(),
            ([], Err(_)) => "No solution was found in time, but there may be one.".into(),
            ([only], Ok(())) if !spec.any => format!("The only solution{apart_from}: {only}"),
            ([first], _) => format!("A solution, perhaps not the only one: {first}"),
            ([first, ..], _) => format!("One of several solutions: {first}"),
        }
    }
}

impl Sheets {
    fn paths(&self) -> Vec<&Path> {
        [&self.sheet, &self.answers, &self.svg].into_iter().filter_map(Option::as_deref).collect()
    }

    pub fn is_wanted(&self) -> bool {
        !self.paths().is_empty()
    }

    /// A bad puzzle is named and left out, and the others are still drawn.
    pub fn write(
        &self,
        title: &str,
        entries: &[Entry],
        solves_svg: bool,
        solver: &Solver,
        console: &Console,
    ) -> CommandResult {
        if self.svg.is_some() && entries.len() > 1 {
            return Err(format!(
                "--svg draws one board, but there are {}; choose one with --filter",
                entries.len()
            )
            .into());
        }
        limit_long_ids(entries)?;
        destination::try_all(&self.paths(), entries.iter())?;
        let boards: Vec<(String, &Spec)> = entries
            .iter()
            .filter_map(|entry| Some((entry.id.to_string(), drawable(entry, console)?)))
            .collect();
        let mut exit = if boards.len() < entries.len() { Exit::Unusable } else { Exit::Success };
        if boards.is_empty() {
            return Ok(exit);
        }

        let needs_solutions = self.answers.is_some() || self.svg.is_some() && solves_svg;
        let to_solve = boards.iter().map(|(_, spec)| *spec).filter(|_| needs_solutions).collect();
        let found: Vec<Found> = solver.map(to_solve, |spec| Found::to_draw(spec, 2, solver));
        for ((id, _), found) in boards.iter().zip(&found) {
            if found.searched == Err(Interruption::LimitReached) && found.solutions.is_empty() {
                let budget = humantime::format_duration(found.budget);
                console.warn(&format!("{id}: no solution was found in {budget}; --timeout raises that"));
                exit = exit.max(Exit::Incomplete);
            }
        }

        let unsolved = boards
            .iter()
            .filter_map(|(id, Spec { puzzle, .. })| Figure::new(id, puzzle, None, sheet::task(puzzle)));
        let solved = boards.iter().zip(&found).filter_map(|((id, spec), found)| {
            Figure::new(id, &spec.puzzle, found.solutions.first(), found.caption(spec))
        });
        let solution = found.first().and_then(|found| found.solutions.first()).filter(|_| solves_svg);
        let svg = || paper::draw(&boards[0].1.puzzle, solution).unwrap_or_default();
        let files: [(&Option<PathBuf>, Fill<'_>); _] = [
            (&self.sheet, Box::new(|out| sheet::write(title, unsolved.clone(), out))),
            (&self.answers, Box::new(|out| sheet::write(&format!("{title}: answers"), solved.clone(), out))),
            (&self.svg, Box::new(|out| writeln!(out, "{}", svg()))),
        ];
        let is_written =
            destination::write_all(&destination::wanted(files), || solver.is_cancelled(), console)?;
        if is_written { Ok(exit) } else { Err("stopped by a signal; nothing was written".into()) }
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
