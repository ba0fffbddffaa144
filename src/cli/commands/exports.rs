//! The files of region levels that `queenset show` writes for other programs.

use super::sheets::Board;
use crate::author::export::{self, JsonLevel, JsonLevels};
use crate::cli::destination;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::terminal::Console;
use crate::input::Entry;
use crate::report::json;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(
    next_help_heading = "Region levels for other programs, instead of drawing here (a FILE of - is standard output)"
)]
pub struct Exports {
    /// Write the levels as JSON, each with its name, grade and solution
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write the levels as puzz.link addresses, one a line
    #[arg(long, value_name = "FILE")]
    links: Option<PathBuf>,
    /// Let --json and --links replace a file that holds something else
    #[arg(long)]
    overwrite: bool,
}

impl Exports {
    pub fn paths(&self) -> Vec<&Path> {
        [&self.json, &self.links].into_iter().filter_map(Option::as_deref).collect()
    }

    /// A puzzle that a form cannot hold is named and left out, and the others are still written.
    pub fn write(&self, boards: &[Board<'_>], entries: &[Entry], console: &Console) -> CommandResult {
        let mut is_whole = true;
        let mut leave_out = |id: &str, flag: &str, why: String| {
            console.error(&format!("{id} is left out of {flag}: {why}"));
            is_whole = false;
        };
        let mut files: Vec<(&Path, Vec<u8>)> = Vec::new();
        if let Some(path) = &self.json {
            let level = |board: &Board<'_>| {
                let mut level = JsonLevel::new(&board.name, &board.spec.puzzle)
                    .map_err(|why| leave_out(&board.id, "--json", why))
                    .ok()?;
                level.difficulty = board.grade.map(|grade| grade.name());
                level.solution = board.solution.as_ref().map(|solution| solution.columns().into());
                Some(level)
            };
            let (levels, mut bytes): (Vec<JsonLevel>, _) =
                (boards.iter().filter_map(level).collect(), Vec::new());
            if !levels.is_empty() {
                json::write_document(&JsonLevels { levels }, &mut bytes)
                    .map_err(|error| error.to_string())?;
            }
            files.push((path, bytes));
        }
        if let Some(path) = &self.links {
            let link = |Board { id, spec, .. }: &Board<'_>| {
                export::link(spec).map_err(|why| leave_out(id, "--links", why)).ok()
            };
            files.push((
                path,
                boards.iter().filter_map(link).map(|link| link + "\n").collect::<String>().into(),
            ));
        }
        // A file of no levels would not read back, and one that is up to date needs no --overwrite.
        files.retain(|(path, bytes)| {
            let is_there =
                || !destination::is_stream(path) && std::fs::read(path).is_ok_and(|old| old == *bytes);
            !bytes.is_empty() && !is_there()
        });
        let paths: Vec<&Path> = files.iter().map(|(path, _)| *path).collect();
        destination::try_puzzles(&paths, self.overwrite, entries.iter())?;
        destination::write_puzzles(&files, self.overwrite, console)?;
        Ok(if is_whole { Exit::Success } else { Exit::Unusable })
    }
}
