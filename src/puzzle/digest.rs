//! A puzzle's digest. Reports and saved work hold it, so it must never change: `docs/report.md`
//! gives the text that is hashed.

use super::Puzzle;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(pub u64);

impl Digest {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rules = puzzle.variant.definition().digest_name;
        let index = |(row, column): (usize, usize)| row as u64 * puzzle.n + column as u64;
        // Room for a small board's text, since growing it would cost more than hashing it.
        let mut text = Vec::with_capacity(256);
        text.extend_from_slice(rules.as_bytes());
        append(&mut text, [puzzle.n].into_iter());
        append(&mut text, [puzzle.k].into_iter());
        append(&mut text, puzzle.blocked.iter().map(index));
        append(&mut text, puzzle.fixed.iter().map(index));
        append(&mut text, puzzle.regions.iter().map(|&region| region.into()));
        Self(xxhash_rust::xxh3::xxh3_64(&text))
    }

    /// Its 16 hexadecimal digits.
    pub fn text(self) -> String {
        let digit = |place: u32| b"0123456789abcdef"[(self.0 >> (4 * place)) as usize % 16];
        String::from_utf8((0..16).rev().map(digit).collect()).unwrap_or_default()
    }
}

#[inline(always)]
fn append(text: &mut Vec<u8>, numbers: impl Iterator<Item = u64>) {
    text.push(b';');
    // `for_each` walks nested iterators far quicker than a loop does.
    numbers.for_each(|number| {
        match u8::try_from(number) {
            Ok(digit @ ..10) => text.push(b'0' + digit),
            Ok(small @ ..100) => text.extend([b'0' + small / 10, b'0' + small % 10]),
            _ => text.extend(itoa::Buffer::new().format(number).as_bytes()),
        }
        text.push(b',');
    });
    text.pop_if(|last| *last == b',');
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}
