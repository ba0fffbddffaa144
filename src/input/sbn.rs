//! StarBattleLab's notation for a level on one line.
//!
//! ```text
//! 882W4154A54YH8eKwD4YH94
//! ```
//!
//! The side stands twice, as a digit in base 64, and then the stars. `W` says that only borders follow, and `e`
//! that a player's marks come after those. A player's moves may follow a `~`. Marks and moves are no part of the level.
//!
//! The borders are one string of bits, with zeros before it to fill its first digit: those within rows in reading
//! order, and then those between rows, a column at a time.

use super::fault::{Fault, quoted};
use super::forms::TextPuzzle;
use super::fragment::Fragment;
use super::grid::regions::within_borders;
use super::numbers::read_stars;

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

fn value(digit: u8) -> Option<usize> {
    DIGITS.iter().position(|&known| known == digit)
}

/// The side, if the word is meant as a level.
pub fn side(word: &str) -> Option<usize> {
    let [side, again, b'0'..=b'9', b'W' | b'e', ..] = *word.as_bytes() else { return None };
    value(side).filter(|value| side == again && (5..=25).contains(value))
}

pub fn level(word: Fragment<'_>, side: usize) -> Result<TextPuzzle, Fault> {
    let stars = read_stars(word.part(&word.text[2..3]))?;
    let digits = word.part(word.text[4..].split('~').next().unwrap_or_default());
    let mut bits = Vec::with_capacity(6 * digits.text.len().min(side * side));
    for (at, symbol) in digits.text.char_indices() {
        let Some(digit) = u8::try_from(symbol).ok().and_then(value) else {
            let symbol = digits.part(&digits.text[at..at + symbol.len_utf8()]);
            return Err(symbol.fault(format!("{} is no digit of SBN", quoted(symbol.text))));
        };
        bits.extend((0..6).rev().map(|bit| digit >> bit & 1 == 1));
    }
    let (edges, found) = (side * (side - 1), digits.text.len());
    let needed = (2 * edges).div_ceil(6);
    if found < needed || found > needed && &word.text[3..4] == "W" {
        return Err(digits.fault(format!(
            "the borders of a {side}×{side} level take {needed} digits, but there are {found}"
        )));
    }
    let (in_rows, between_rows) = bits[6 * needed - 2 * edges..].split_at(edges);
    let grid = within_borders(side, in_rows, |(row, column)| between_rows[column * (side - 1) + row]);
    Ok(TextPuzzle::starred(grid, Some(stars), word))
}
