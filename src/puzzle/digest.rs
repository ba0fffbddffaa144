//! A puzzle's digest. Reports and saved work hold it, so it must never change: `docs/report.md`
//! gives the text that is hashed.

use super::Puzzle;
use std::fmt::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.variant.definition().digest_name;
        let index = |(row, column): (usize, usize)| row * puzzle.n as usize + column;
        let mut text = format!("{rules};{};{}", puzzle.n, puzzle.k);
        append(&mut text, puzzle.blocked().map(index));
        append(&mut text, puzzle.fixed().map(index));
        append(&mut text, puzzle.regions.iter().map(|&region| region.into()));
        Self(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

fn append(text: &mut String, numbers: impl Iterator<Item = usize>) {
    text.push(';');
    for (place, number) in numbers.enumerate() {
        text.extend((place > 0).then_some(','));
        // Writing to a string cannot fail.
        let _ = write!(text, "{number}");
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
