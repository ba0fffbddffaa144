//! The files of region levels that `queenset show` writes for other programs.

use super::sheets::Board;
use crate::author::export::{self, JsonLevel, JsonLevels};
use crate::cli::destination;
use crate::cli::exit::Abort;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::Console;
use crate::report::json;
use clap::Args;
use std::path::PathBuf;

type Files<'a> = Vec<(Output<'a>, Vec<u8>)>;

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
}

impl Exports {
    pub fn is_wanted(&self) -> bool {
        self.json.is_some() || self.links.is_some()
    }

    /// The files that have to be written, and whether every board is in them. A puzzle that a form cannot
    /// hold is named and left out.
    pub fn files(
        &self,
        boards: &[Board<'_>],
        overwrite: bool,
        console: &Console,
    ) -> Result<(Files<'_>, bool), Abort> {
        let mut is_whole = true;
        let mut leave_out = |id: &str, flag: &str, why: String| {
            console.error(&format!("{id} is left out of {flag}: {why}"));
            is_whole = false;
        };
        let mut files: Files<'_> = Vec::new();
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
            files.push((Output { path, kind: Kind::JsonLevels, overwrite }, bytes));
        }
        if let Some(path) = &self.links {
            let link = |Board { id, spec, .. }: &Board<'_>| {
                export::link(spec).map_err(|why| leave_out(id, "--links", why)).ok()
            };
            files.push((
                Output { path, kind: Kind::Links, overwrite },
                boards.iter().filter_map(link).map(|link| link + "\n").collect::<String>().into(),
            ));
        }
        // A file of no levels would not read back, and one that is up to date needs no --overwrite.
        files.retain(|(Output { path, .. }, bytes)| {
            let is_there =
                || !destination::is_stream(path) && std::fs::read(path).is_ok_and(|old| old == *bytes);
            !bytes.is_empty() && !is_there()
        });
        Ok((files, is_whole))
    }
}
