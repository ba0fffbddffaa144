//! What reading gives: an entry for each row of the report.

use super::expansion::Rows;
use super::folder::Source;
use super::spec::{Content, Id};
use crate::puzzle::Digest;

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A puzzle, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: Id,
    pub source: Arc<Source>,
    pub content: Content,
}

impl Entry {
    /// The entries of some of a file's rows.
    pub fn all(source: &Arc<Source>, rows: Rows) -> Vec<Self> {
        rows.into_iter().map(|(id, content)| Self { id, source: Arc::clone(source), content }).collect()
    }

    /// `None` if it holds no puzzle.
    pub fn digest(&self) -> Option<Digest> {
        self.content.as_ref().ok().map(|spec| Digest::of(&spec.puzzle))
    }

    /// Its puzzle file and its answer files.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.source.path).chain(&self.source.answers).map(PathBuf::as_path)
    }
}
