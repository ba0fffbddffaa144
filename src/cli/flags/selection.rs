//! The puzzles that a command line selects.

use super::filter::Filter;
use super::reading::Reading;
use crate::batch;
use crate::cli::exit::Abort;
use crate::cli::terminal::{Console, prompt};
use crate::disk::is_same_file;
use crate::input::{Entry, Loaded, Reader, Sizes};
use crate::solver::Solver;
use clap::Args;
use std::io::IsTerminal;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
const LONGEST_USUAL_ID: usize = 255;
const MOST_LONG_ID_BYTES: usize = 32 << 20;

#[derive(Args)]
pub struct Selection {
    /// Folders and files of puzzles
    #[arg(default_value = "puzzles", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Args)]
pub struct OneInput {
    /// A puzzle file; without one, or with -, standard input
    pub file: Option<PathBuf>,
    /// An open N×N board instead of a file, or a range of them such as 4..8
    #[arg(short, long, value_name = "N", conflicts_with_all = ["file", "format"], allow_negative_numbers = true, value_parser = Sizes::parse)]
    pub n: Option<Sizes>,
}

impl Selection {
    pub fn title(&self) -> String {
        self.paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" ")
    }

    /// It may hold no puzzle.
    pub fn load_any(&self, reading: &Reading, solver: &Solver) -> Result<Loaded, Abort> {
        let reader = reading.reader()?;
        for path in &self.paths {
            path.symlink_metadata().map_err(|error| {
                let advice = match board_size(path) {
                    Some(n) => format!("for an open board, use `queenset solve -n {n}`"),
                    None => "name a folder or file of puzzles, or start a set with `queenset init`".into(),
                };
                format!("no puzzle found: cannot read {}: {error}; {advice}", path.display())
            })?;
        }
        let mut loaded = batch::load(solver, &self.paths, &reader)?;
        self.filter.apply(&mut loaded.entries);
        Ok(loaded)
    }

    pub fn load(&self, reading: &Reading, solver: &Solver, console: &Console) -> Result<Loaded, Abort> {
        let loaded = self.load_any(reading, solver)?;
        reading.warn(&loaded.entries, console);
        if loaded.entries.is_empty() { Err(self.nothing_found(&loaded).into()) } else { Ok(loaded) }
    }

    pub fn nothing_found(&self, loaded: &Loaded) -> String {
        let why = match loaded.skipped.len() {
            _ if self.filter.is_given() => " that matches --filter".into(),
            0 => "; `queenset init` shows what puzzle files look like".into(),
            files => {
                format!(
                    "; {files} skipped, as excluded or not ending in .toml, .txt, .in or .param; --include takes other files"
                )
            }
        };
        format!("no puzzle found in {}{why}", self.title())
    }

    /// Where the report of the whole of one folder belongs.
    pub fn report_path(&self) -> Option<PathBuf> {
        let [folder] = &self.paths[..] else { return None };
        report_path_of(folder)
    }
}

/// For work that holds every id in memory, some of it several times. A range repeats its name for each size,
/// so a small file can have gigabytes of ids.
pub fn limit_long_ids<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Result<(), Abort> {
    let mut total = 0;
    for entry in entries {
        let length = entry.id.text().len();
        total += if length > LONGEST_USUAL_ID { length } else { 0 };
        if total > MOST_LONG_ID_BYTES {
            return Err(format!(
                "the names in {} are too long: ids of over {LONGEST_USUAL_ID} bytes may total 32 MiB; shorten the \
                 `name` of a range, or take fewer puzzles with --filter",
                entry.source.path.display()
            )
            .into());
        }
    }
    Ok(())
}

/// `None` if it is not a folder.
pub fn report_path_of(folder: &Path) -> Option<PathBuf> {
    let real = folder.canonicalize().ok().filter(|real| real.is_dir())?;
    let typed: PathBuf = folder.components().filter(|part| *part != Component::CurDir).collect();
    let below = if typed.components().all(|part| matches!(part, Component::Normal(_))) {
        Some(typed.as_path())
    } else {
        Path::new(".").canonicalize().ok().and_then(|here| real.strip_prefix(here).ok())
    };
    let own_name = real.file_name().unwrap_or("root".as_ref());
    let mut name = below.filter(|below| *below != "").unwrap_or(own_name.as_ref()).as_os_str().to_owned();
    // A folder from elsewhere must not take the report of one that has the same name here.
    if Path::new(&name).is_dir() && !is_same_file(name.as_ref(), &real) {
        name.extend(["@".as_ref(), real.parent().and_then(Path::file_name).unwrap_or_default()]);
    }
    Some(Path::new("results").join(name).with_added_extension("csv"))
}

impl OneInput {
    pub fn load(&self, reader: &Reader) -> Vec<Entry> {
        match (self.n, self.file.as_deref()) {
            (Some(n), _) => open_board(n, reader),
            (None, Some(file)) if file != "-" => {
                let mut entries = reader.load_one(file);
                if let (Some(n), [Entry { content: Err(fault), .. }]) = (board_size(file), &mut entries[..]) {
                    Arc::make_mut(fault).hint = Some(format!("for an open board, use `-n {n}`"));
                }
                entries
            }
            (None, _) => {
                if std::io::stdin().is_terminal() {
                    prompt(&format!(
                        "note: type a puzzle and end it with {END_OF_INPUT}; or give a file, or a size such as -n 8"
                    ));
                }
                reader.parse("<stdin>", std::io::stdin().lock())
            }
        }
    }
}

/// The number, if one was typed in the place of a file.
fn board_size(path: &Path) -> Option<u64> {
    path.to_str()?.parse().ok().filter(|_| path.symlink_metadata().is_err())
}

fn open_board(Sizes { first, last, is_range }: Sizes, reader: &Reader) -> Vec<Entry> {
    let n = if is_range { format!("{first}..{last}") } else { first.to_string() };
    let mut entries = reader.parse(&format!("-n {n}"), format!("n: {n}").as_bytes());
    for fault in entries.iter_mut().filter_map(|entry| entry.content.as_mut().err()) {
        // The user wrote no line to point at.
        Arc::make_mut(fault).place = None;
    }
    entries
}
