//! The grades of a level.

use std::str::FromStr;

/// Each grade has the rules of those before it. A level's grade is the first whose rules solve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
    /// No rules solve it.
    Guess,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Guess];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|grade| grade.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| format!("a difficulty is easy, medium, hard, expert or guess; not `{text}`"))
    }
}
