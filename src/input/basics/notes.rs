//! What was assumed, skipped or found odd in reading a puzzle.

use crate::board::SharedList;

/// The kinds of note that `--strict` refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Doubt {
    AssumedVariant,
    SkippedTitle,
    AnswersDisagree,
    NoFreeCell,
    DisconnectedRegion,
}

/// A note's kind, unless it is a mere remark, and its text.
type Note = (Option<Doubt>, String);

#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// A million puzzles may have this note, so it takes no memory of its own.
    pub assumed_variant: Option<&'static str>,
    /// In the order in which they were made. Cloning shares them, as a million puzzles may have one title.
    others: SharedList<Note>,
}

impl Notes {
    pub fn add(&mut self, doubt: impl Into<Option<Doubt>>, text: String) {
        self.others = [&self.others[..], &[(doubt.into(), text)]].concat().into();
    }

    fn all(&self) -> impl Iterator<Item = (Option<Doubt>, &str)> {
        let assumed = self.assumed_variant.map(|text| (Some(Doubt::AssumedVariant), text));
        self.others.iter().map(|(doubt, text)| (*doubt, text.as_str())).chain(assumed)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.all().map(|(_, text)| text)
    }

    pub fn doubts(&self) -> impl Iterator<Item = (Doubt, &str)> {
        self.all().filter_map(|(doubt, text)| Some((doubt?, text)))
    }
}
