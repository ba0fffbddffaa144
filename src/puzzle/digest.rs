//! A puzzle's digest. Reports and saved work hold it, so it must never change: `docs/report.md`
//! gives the text that is hashed.

use super::Puzzle;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.variant.definition().digest_name;
        let index = |(row, column): (usize, usize)| row * puzzle.n as usize + column;
        // Room for a small board's text, since growing it would cost more than hashing it.
        let mut text = String::with_capacity(256);
        text.push_str(rules);
        append(&mut text, [puzzle.n].into_iter());
        append(&mut text, [puzzle.k].into_iter());
        append(&mut text, puzzle.blocked.iter().map(index));
        append(&mut text, puzzle.fixed.iter().map(index));
        append(&mut text, puzzle.regions.iter().copied());
        Self(xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
    }
}

fn append(text: &mut String, numbers: impl Iterator<Item = impl itoa::Integer>) {
    text.push(';');
    // `for_each` walks nested iterators far quicker than a loop does.
    numbers.enumerate().for_each(|(place, number)| {
        text.push_str(if place > 0 { "," } else { "" });
        text.push_str(itoa::Buffer::new().format(number));
    });
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
