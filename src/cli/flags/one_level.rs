//! The one region level that a command works on.

use super::filter::Filter;
use super::reading::FileFlags;
use super::selection::OneInput;
use crate::batch;
use crate::cli::exit::Abort;
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec, parse_timeout};
use crate::levels::is_level;
use crate::solver::Solver;
use clap::Args;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct OneLevel {
    /// A file with a region level; without one, or with -, standard input
    pub file: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
    /// How long the search for the level's solutions may take; by default 2s
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub files: FileFlags,
}

impl OneLevel {
    /// From now on a signal cancels this solver, instead of ending the process.
    pub fn solver(&self) -> Solver {
        Solver::new().with_timeout(self.timeout).with_cancel(signals::catch())
    }

    pub fn load(&self, console: &Console) -> Result<(Entry, Spec), Abort> {
        let mut entries = OneInput { file: self.file.clone(), n: None }.load(&self.files.reader());
        // A fault of the whole file is shown whatever the filter.
        if !matches!(entries[..], [Entry { content: Err(_), .. }]) {
            entries.retain(|entry| self.filter.selects(&entry.id.text()));
        }
        batch::settle_objections(&Solver::new().with_timeout(self.timeout), &mut entries);
        let (count, entry) = (entries.len(), entries.into_iter().next());
        let entry @ Entry { id, content, .. } = &entry.ok_or("no puzzle found that matches --filter")?;
        let why_not = match content {
            _ if count > 1 => format!("there are {count} puzzles; choose one, as with --filter '{id}'"),
            Err(fault) => {
                console.fault(&id.text(), 0, fault);
                return Err(Abort { reason: None });
            }
            Ok(spec) if is_level(&spec.puzzle) => return Ok((entry.clone(), Spec::clone(spec))),
            Ok(spec) if spec.puzzle.stars() > 1 => {
                format!("{id} is Star Battle, and levels with several stars have no difficulty and no steps")
            }
            Ok(spec) => format!("{id} is {}, and this command is for region-queens", spec.puzzle.variant),
        };
        Err(why_not.into())
    }
}
