//! What reading gives: an entry for each row of the report.

use super::decode::Guess;
use super::draft::Spec;
use super::fault::Fault;
use super::folder::Scope;
use super::forms::Form;
#[cfg(feature = "cli")]
use crate::puzzle::Digest;
use std::borrow::Cow;
use std::collections::BTreeSet;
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
    pub(super) start: Arc<str>,
    /// The size or position that follows `start`.
    pub(super) number: Option<u64>,
}

impl Id {
    pub fn text(&self) -> Cow<'_, str> {
        let Some(number) = self.number else { return Cow::Borrowed(&self.start) };
        [&self.start, itoa::Buffer::new().format(number)].concat().into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.start)?;
        self.number.map_or(Ok(()), |number| write!(formatter, "{number}"))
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
    pub puzzles: usize,
    /// Of the file's bytes, to tell whether it has changed since.
    pub hash: u64,
    /// With the length of the file's id, after which an id is text from the file.
    pub(super) guess: Option<Box<(Guess, usize)>>,
}

#[cfg(feature = "cli")]
impl Entry {
    /// `None` if it holds no puzzle.
    pub fn digest(&self) -> Option<Digest> {
        self.content.as_ref().ok().map(|spec| Digest::of(&spec.puzzle))
    }

    /// Its puzzle file and its answer files.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.source.path).chain(&self.source.answers).map(PathBuf::as_path)
    }

    /// The encoding that was guessed for its file, if its name, notes, regions or fault have text that depends on it.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        let (guess, file_id_length) = self.source.guess.as_deref()?;
        let shows = match &self.content {
            Ok(spec) => spec.notes.texts().chain(spec.puzzle.regions()).any(|text| guess.shows_in(text)),
            Err(fault) => fault
                .place
                .iter()
                .map(|place| &place.excerpt)
                .chain([&fault.cause])
                .any(|text| guess.shows_in(text)),
        };
        (shows || guess.shows_in(&self.id.start[*file_id_length..])).then_some(guess.encoding)
    }
}

/// The `queenset.toml` files that applied to any of the entries, as absolute paths.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub fn settings_files<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> BTreeSet<&'a Path> {
    let mut sources: Vec<&Arc<Source>> = entries.into_iter().map(|entry| &entry.source).collect();
    sources.dedup_by(|first, second| Arc::ptr_eq(first, second));
    sources.into_iter().flat_map(|source| source.scope.files()).collect()
}
