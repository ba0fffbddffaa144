//! The files that `queenset show` writes instead of drawing: pages to print, and levels for other programs.

use super::looking;
use super::sheets::{Board, write_pages};
use crate::author::export::{self, JsonLevel, JsonLevels};
use crate::cli::destination;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::limit_long_ids;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::Console;
use crate::input::Entry;
use crate::picture::paper;
use crate::report::json;
use crate::solver::{Found, NoCount, Solver};
use crate::words::STOPPED;
use clap::Args;
use std::io::Write;
use std::path::PathBuf;

const LEVELS: &str =
    "Region levels for other programs, instead of drawing here (a FILE of - is standard output)";

#[derive(Args)]
#[command(next_help_heading = "Files to print, instead of drawing here (a FILE of - is standard output)")]
pub struct Exports {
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
    /// Let an output replace a file that holds something else, unless it is another puzzle
    #[arg(long)]
    overwrite: bool,
    /// Write the levels as JSON, each with its name, grade and solution
    #[arg(long, value_name = "FILE", help_heading = LEVELS)]
    json: Option<PathBuf>,
    /// Write the levels as puzz.link addresses, one a line
    #[arg(long, value_name = "FILE", help_heading = LEVELS)]
    links: Option<PathBuf>,
}

impl Exports {
    pub fn outputs(&self) -> Vec<Output<'_>> {
        let levels = [(&self.json, Kind::JsonLevels), (&self.links, Kind::Links)];
        let pages = [(&self.sheet, Kind::Sheet), (&self.answers, Kind::Key), (&self.svg, Kind::Svg)];
        destination::wanted(self.overwrite, &[&levels[..], &pages].concat())
    }

    /// A puzzle that is bad, or that a form cannot hold, is named and left out. `title` is used unless `--title`
    /// gives another.
    pub fn write(
        &self,
        title: &str,
        entries: &[Entry],
        solves_svg: bool,
        solver: &Solver,
        console: &Console,
    ) -> CommandResult {
        if self.svg.is_some() && entries.len() > 1 {
            let boards = entries.len();
            return Err(
                format!("--svg draws one board, but there are {boards}; choose one with --filter").into()
            );
        }
        limit_long_ids(entries)?;
        let boards = Board::all(entries, solver, console);
        let mut exit = if boards.len() == entries.len() { Exit::Success } else { Exit::Unusable };
        let mut leave_out = |board: &Board<'_>, flag: &str, why: String| {
            console.error(&format!("{} is left out of {flag}: {why}", board.id));
            exit = Exit::Unusable;
        };
        let (mut levels, mut links, mut json) = (Vec::new(), String::new(), Vec::new());
        for board in boards.iter().filter(|_| self.json.is_some()) {
            let level = JsonLevel::new(&board.name, &board.spec.puzzle, board.grade, board.solution.as_ref());
            levels.extend(level.map_err(|why| leave_out(board, "--json", why)));
        }
        for board in boards.iter().filter(|_| self.links.is_some()) {
            links.extend(export::link(board.spec).map_err(|why| leave_out(board, "--links", why)));
        }
        if !levels.is_empty() {
            json::write_document(&JsonLevels { levels }, &mut json).map_err(|error| error.to_string())?;
        }
        let bytes = |kind: Kind| if kind == Kind::Links { links.as_bytes() } else { &json };
        let mut outputs = self.outputs();
        // A file of no levels would not read back, and one that is up to date needs no --overwrite.
        outputs.retain(|&Output { path, kind, .. }| {
            let is_there =
                || !destination::is_stream(path) && std::fs::read(path).is_ok_and(|old| old == bytes(kind));
            !boards.is_empty() && !(kind.holds_puzzles() && (bytes(kind).is_empty() || is_there()))
        });
        destination::try_all(&outputs, entries.iter())?;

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
        let title = self.title.as_deref().unwrap_or(title);
        let solution = found.first().and_then(|found| found.solutions.first()).filter(|_| solves_svg);
        let fill = |output: &Output<'_>, out: &mut dyn Write| match output.kind {
            Kind::Sheet => write_pages(title, &boards, &[], out),
            Kind::Key => write_pages(&format!("{title}: answers"), &boards, &found, out),
            Kind::Svg => {
                writeln!(out, "{}", paper::draw(&boards[0].spec.puzzle, solution, &[]).unwrap_or_default())
            }
            kind => out.write_all(bytes(kind)),
        };
        let is_written = destination::write_all(&outputs, &fill, || solver.is_cancelled(), console)?;
        if is_written { Ok(exit) } else { Err(STOPPED.into()) }
    }
}
