//! Finds, decodes and parses puzzle files. Does not know how puzzles are solved.
//!
//! A reader for each format turns text into drafts; `draft` settles their defaults and makes
//! puzzles of them. Whatever goes wrong becomes a [`Fault`] in the place of the puzzle.

mod answers;
mod config;
pub mod decode;
mod draft;
mod fault;
mod file;
mod find;
mod grid;
mod settings;
mod suggest;
#[cfg(test)]
mod tests;
mod text;
pub mod toml;

pub use answers::{answer_path_for, pairs_with_another};
pub use fault::Fault;
pub use file::{load, load_one, load_text, read_limited, read_text};
pub use settings::{Form, Settings, parse_free, parse_list, parse_timeout, parse_variant};

use crate::puzzle::{Count, Puzzle, Solution};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub const MAX_PUZZLES_IN_FILE: usize = 1_000_000;

/// One row of the report to be: a puzzle, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    pub source: Arc<Source>,
    pub content: Result<Spec, Box<Fault>>,
}

/// The file that entries came from.
#[derive(Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    pub answers: Option<PathBuf>,
    /// `None` for TOML, and for a file that could not be read.
    pub form: Option<Form>,
    /// Where a text file gives its own `expected`.
    pub expected_at: Option<Range<usize>>,
    pub puzzles: usize,
    /// Of the file's bytes, to tell whether it has changed since.
    pub hash: u64,
}

/// A puzzle and what its file asks of it.
#[derive(Clone, Debug)]
pub struct Spec {
    pub puzzle: Puzzle,
    pub expected: Option<Count>,
    pub expected_first: Option<Vec<Solution>>,
    pub list: usize,
    pub timeout: Option<Duration>,
    /// What was assumed or skipped in reading it.
    pub note: Option<Arc<str>>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub struct Origin {
    /// Its table or case in the file, from 0. The puzzles of a range share one.
    pub position: usize,
    /// How many sizes its range has, if it is of one.
    pub range: Option<usize>,
}

#[derive(Default)]
pub struct Loaded {
    pub entries: Vec<Entry>,
    /// Files that are neither puzzles, answers nor settings.
    pub passed_over: Vec<PathBuf>,
}
