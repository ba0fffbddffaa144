//! A puzzle file: where it was found, and what reading it has shown.

use super::scope::Scope;
use crate::input::basics::Fault;
use crate::input::draft::Draft;
use crate::input::expansion::Expansion;
use crate::input::forms::Form;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Debug, Default)]
pub struct Source {
    /// What the ids of its puzzles start with.
    pub id: String,
    pub path: PathBuf,
    /// The first gives the expected values; any others are only compared with it.
    pub answers: Vec<PathBuf>,
    /// The `queenset.toml` files that hold for it.
    pub scope: Scope,
    /// Why it is not even opened, as for a broken link.
    pub fault: Option<Arc<Fault>>,
    /// `None` for TOML, and for a file that could not be read.
    pub form: Option<Form>,
    /// Where a text file gives its own `expected`.
    pub expected_at: Option<Range<usize>>,
    /// It is a b-file, or JSON with the key `expected`.
    pub has_expected_in_data: bool,
    /// It is 0 for a file that could not be read.
    pub puzzles: usize,
    /// Of the file's bytes, to tell whether it has changed since.
    pub hash: u64,
    /// A long list whose puzzles are made only when they are wanted. Its first entry then stands for all of them.
    pub deferred: Option<Box<(Expansion, Draft)>>,
}
