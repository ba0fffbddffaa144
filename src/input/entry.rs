//! What reading gives: an entry for each row of the report.

use super::basics::Fault;
use super::folder::Scope;
use super::forms::Form;
use super::spec::Spec;
use crate::puzzle::Digest;
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A puzzle, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: Id,
    pub source: Arc<Source>,
    pub content: Content,
}

/// Boxed, as an entry is moved several times. All the files beneath a bad `queenset.toml` share its one fault.
pub type Content = Result<Box<Spec>, Arc<Fault>>;

/// What the report calls an entry, such as `a.toml#big/n=8`.
#[derive(Clone, Debug)]
pub struct Id {
    /// Shared by the sizes of a range or the boards of a list, since a name may be long.
    pub start: Arc<str>,
    /// The size or position that follows `start`.
    pub number: Option<u64>,
}

impl Id {
    pub fn text(&self) -> Cow<'_, str> {
        let Some(number) = self.number else { return Cow::Borrowed(&self.start) };
        (String::with_capacity(self.start.len() + 8) + &self.start + itoa::Buffer::new().format(number))
            .into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

/// The file that entries came from.
#[derive(Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    /// The first gives the expected values; any others are only compared with it.
    pub answers: Vec<PathBuf>,
    /// The `queenset.toml` files that hold for it.
    pub scope: Scope,
    /// `None` for TOML, and for a file that could not be read.
    pub form: Option<Form>,
    /// Where a text file gives its own `expected`.
    pub expected_at: Option<Range<usize>>,
    /// It is a b-file, or JSON with the key `expected`.
    pub has_expected_in_data: bool,
    pub puzzles: usize,
    /// Of the file's bytes, to tell whether it has changed since.
    pub hash: u64,
}

impl Entry {
    /// `None` if it holds no puzzle.
    pub fn digest(&self) -> Option<Digest> {
        self.content.as_ref().ok().map(|spec| Digest::of(&spec.puzzle))
    }

    /// Its puzzle file and its answer files.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.source.path).chain(&self.source.answers).map(PathBuf::as_path)
    }
}
