//! The one region level that a command works on.

use super::reading::Reading;
use super::selection::{OneInput, Selection, glob};
use crate::cli::exit::Abort;
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec};
use crate::levels::is_level;
use crate::solver::Solver;
use clap::Args;
use globset::GlobMatcher;
use std::path::PathBuf;

#[derive(Args)]
pub struct OneLevel {
    /// A file with a region level; without one, or with -, standard input
    pub file: Option<PathBuf>,
    /// Choose one of the file's levels by its id, such as '*#2'
    #[arg(long, value_name = "GLOB", value_parser = glob)]
    filter: Vec<GlobMatcher>,
    #[command(flatten)]
    pub reading: Reading,
}

impl OneLevel {
    /// From now on a signal cancels this solver, instead of ending the process.
    pub fn solver(&self) -> Solver {
        Solver::new().with_timeout(self.reading.timeout).with_cancel(signals::catch())
    }

    pub fn load(&self, console: &Console) -> Result<(Entry, Spec), Abort> {
        let mut entries = OneInput { file: self.file.clone(), n: None }.load(&self.reading.reader()?);
        let selection = Selection { paths: Vec::new(), filter: self.filter.clone() };
        // A fault of the whole file is shown whatever the filter.
        if !matches!(entries[..], [Entry { content: Err(_), .. }]) {
            entries.retain(|entry| selection.selects(&entry.id.text()));
        }
        let entry = match &entries[..] {
            [] => return Err("no puzzle found that matches --filter".into()),
            [entry] => entry,
            [first, ..] => {
                let (count, id) = (entries.len(), &first.id);
                return Err(format!(
                    "there are {count} puzzles; choose one with --filter, such as --filter '{id}'"
                )
                .into());
            }
        };
        let spec = entry.content.as_ref().map_err(|fault| {
            console.fault(&entry.id.text(), 0, fault);
            Abort { reason: None }
        })?;
        if spec.puzzle.stars() > 1 {
            let why = "levels with several stars have no difficulty and no steps";
            return Err(format!(
                "{} has {} stars, and {why}; this command is for those with one",
                entry.id,
                spec.puzzle.stars()
            )
            .into());
        }
        if !is_level(&spec.puzzle) {
            return Err(format!(
                "{} is {}, and this command is for region-queens",
                entry.id, spec.puzzle.variant
            )
            .into());
        }
        Ok((entry.clone(), Spec::clone(spec)))
    }
}
