//! What was assumed, skipped or found odd in reading a puzzle.

use std::sync::Arc;

/// A reason to suspect that a file was not read as its author meant. `--strict` refuses them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    AssumedVariant,
    SkippedTitle,
    AnswersDisagree,
    NoFreeCell,
    DisconnectedRegion,
    StarsLikeQueens,
    SeveralStars,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Doubt {
    /// For a summary: "a title was skipped" in 3 files.
    pub fn summary(self) -> &'static str {
        match self {
            Self::AssumedVariant => "the variant was assumed",
            Self::SkippedTitle => "a title was skipped",
            Self::AnswersDisagree => "two answer files disagree",
            Self::NoFreeCell => "a row has no free cell",
            Self::DisconnectedRegion => "a region is disconnected",
            Self::StarsLikeQueens => "stars stand as queens would",
            Self::SeveralStars => "a level may be for several stars",
        }
    }
}

/// In the order in which they were made. Cloning shares them, as a million puzzles may have one title.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Option<Arc<Vec<Note>>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Note {
    doubt: Option<Doubt>,
    text: Arc<str>,
}

impl Notes {
    pub(super) fn doubt(&mut self, doubt: Doubt, text: &str) {
        self.add(Note { doubt: Some(doubt), text: text.into() });
    }

    /// A fact that casts no doubt on the reading.
    pub(super) fn remark(&mut self, text: &str) {
        self.add(Note { doubt: None, text: text.into() });
    }

    fn add(&mut self, note: Note) {
        self.0 = Some(Arc::new(self.all().cloned().chain([note]).collect()));
    }

    fn all(&self) -> impl Iterator<Item = &Note> {
        self.0.iter().flat_map(|notes| notes.iter())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.all().map(|note| &*note.text)
    }

    pub fn doubts(&self) -> impl Iterator<Item = (Doubt, &str)> {
        self.all().filter_map(|note| Some((note.doubt?, &*note.text)))
    }
}
