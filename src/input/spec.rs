//! A puzzle that has been read, with its id and all that its file asks of it.

use super::basics::{Fault, Notes};
use crate::levels::Difficulty;
use crate::puzzle::{Placement, Puzzle, Quantity};
use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Spec {
    pub puzzle: Puzzle,
    pub name: Option<Arc<str>>,
    pub expected: Option<Quantity>,
    pub expected_first: Option<Arc<[Placement]>>,
    pub expected_difficulty: Option<Difficulty>,
    pub list: usize,
    pub timeout: Option<Duration>,
    /// The search ends at this many solutions. It is always set if `any` is.
    pub stop_at: Option<u64>,
    /// The file asks for one solution, and any one will do.
    pub any: bool,
    /// An estimate will do, with a standard error of this share of it.
    pub approx: Option<f64>,
    pub notes: Notes,
    pub objection: Option<Box<Objection>>,
    /// Its table or case in the file, from 0. The puzzles of a range share one.
    pub position: u32,
    /// If it is one size of a range, how many sizes that has.
    pub range: Option<u32>,
    /// Its file has too few or too many expected values for the puzzles that share them.
    pub has_mismatch: bool,
}

/// The file speaks against the way in which it was read. Its row is this error, unless the solver finds the
/// value that the file expects, which shows that the reading was right.
#[derive(Clone, Debug)]
pub struct Objection {
    pub fault: Arc<Fault>,
    pub unless: Quantity,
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
