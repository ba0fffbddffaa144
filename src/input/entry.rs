//! What reading gives: an entry for each row of the report.

use super::basics::Fault;
use super::folder::Source;
use super::spec::Spec;
use crate::puzzle::Digest;
use std::borrow::Cow;
use std::fmt;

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
