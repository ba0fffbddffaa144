//! Star Battle levels, one a line: as puzz.link's addresses, or in StarBattleLab's notation (SBN).
//!
//! ```text
//! https://puzz.link/p?starbattle/5/5/1/8har070c
//! 882W4154A54YH8eKwD4YH94
//! ```
//!
//! In an address the numbers are the width, the height and the stars. Then each digit in base 32 says of five edges
//! between cells whether they are borders, the highest bit first: those within rows in reading order, and from a new
//! digit on, those between rows.
//!
//! In SBN the side stands twice, as a digit in base 64, and then the stars. `W` says that only borders follow, and `e`
//! that a player's marks come after those. A player's moves may follow a `~`. Marks and moves are no part of the level.
//! The borders are one string of bits, with zeros before it to fill its first digit: those within rows in reading
//! order, and then those between rows, a column at a time.

use super::basics::{Fault, Fragment, parse_stars, quoted, read_side};
use super::boards::{Board, Details};
use super::forms::{Parsed, read_list};
use super::grid::Grid;
use super::grid::regions::within_borders;

const ADDRESS_DIGITS: &str = "0123456789abcdefghijklmnopqrstuv";
const SBN_DIGITS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// Without blanks and comments.
fn lines(text: &str) -> impl Iterator<Item = Fragment<'_>> {
    let lines = Fragment::whole(text).lines().map(Fragment::trimmed);
    lines.filter(|line| {
        !line.text.is_empty() && !["#", "//", "```"].iter().any(|mark| line.text.starts_with(mark))
    })
}

/// Whether at least half of the lines are addresses of puzzles, even damaged ones, or are in SBN.
pub fn is_list(text: &str) -> bool {
    let is_address = |line: &str| ["/p?", "/p.html?", "puzz.link/"].iter().any(|mark| line.contains(mark));
    let levels = lines(text).filter(|line| sbn_side(line.text).is_some() || is_address(line.text)).count();
    levels > 0 && 2 * levels >= lines(text).count()
}

/// As many lines of SBN as each has characters would also be a grid of regions.
pub fn starts_as_sbn(text: &str) -> bool {
    lines(text).next().is_some_and(|line| sbn_side(line.text).is_some()) && is_list(text)
}

pub fn read(text: &str) -> Parsed {
    let mut levels = lines(text).map(|line| level(line).unwrap_or_else(Board::bad));
    read_list(|| Ok(levels.next()))
}

fn level(line: Fragment<'_>) -> Result<Board, Fault> {
    let (word, rest) = line.first_and_rest();
    let (grid, stars) = match (sbn_side(word.text), word.text.split_once('?')) {
        (None, None) => {
            Err(line.fault("this is no address of a level and no SBN; if it is a title, put `#` before it"))
        }
        _ if !rest.before("#").text.is_empty() => {
            Err(rest.fault(format!("{} stands after the level", quoted(rest.text))))
        }
        (Some(side), _) => sbn(word, side),
        // The level may stand among other parameters, as in `?type=editor&starbattle/5/5/1/8har070c#top`.
        (_, Some((_, query))) => {
            linked(line.part(query.split(['&', '#']).find(|it| it.contains('/')).unwrap_or(query)))
        }
    }?;
    Ok(Board::drawn(grid, word).with(Details { stars: Some(stars), ..Details::default() }))
}

/// The regions and the stars, here and in `sbn`.
fn linked(query: Fragment<'_>) -> Result<(Grid, u64), Fault> {
    let mut parts = query.text.split('/').map(|part| query.part(part));
    let [game, width, height, stars, borders, rest] = [(); 6].map(|()| parts.next().unwrap_or(query.end()));
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&game.text) || !rest.text.is_empty() {
        return Err(query.fault("only `starbattle` is read, as starbattle/WIDTH/HEIGHT/STARS/BORDERS"));
    }
    let (side, rows) = (read_side(width)?, read_side(height)?);
    if rows != side {
        return Err(height.fault(format!("the board is {rows} high and {side} wide, but must be square")));
    }
    let (stars, digits) = (stars.parse_with(parse_stars)?, 2 * (side * (side - 1)).div_ceil(5));
    let bits = bits(borders, digits, side, ADDRESS_DIGITS)?;
    let (in_rows, between_rows) = bits.split_at(bits.len() / 2);
    Ok((within_borders(side, in_rows, |(row, column)| between_rows[row * side + column]), stars))
}

/// The side, if the word is meant as a level in SBN.
fn sbn_side(word: &str) -> Option<usize> {
    let [side, again, b'0'..=b'9', b'W' | b'e', ..] = *word.as_bytes() else { return None };
    SBN_DIGITS.find(char::from(side)).filter(|value| side == again && (5..=25).contains(value))
}

fn sbn(word: Fragment<'_>, side: usize) -> Result<(Grid, u64), Fault> {
    let (stars, edges) = (word.part(&word.text[2..3]).parse_with(parse_stars)?, side * (side - 1));
    let (digits, rest) = ((2 * edges).div_ceil(6), word.part(&word.text[4..]).before("~").text);
    let borders = if &word.text[3..4] == "W" { rest } else { &rest[..rest.floor_char_boundary(digits)] };
    let bits = bits(word.part(borders), digits, side, SBN_DIGITS)?;
    let (in_rows, between_rows) = bits[6 * digits - 2 * edges..].split_at(edges);
    Ok((within_borders(side, in_rows, |(row, column)| between_rows[column * (side - 1) + row]), stars))
}

/// The bits of `borders`, which must be so many `digits` of the alphabet. Case matters only if that has capitals.
fn bits(borders: Fragment<'_>, digits: usize, side: usize, alphabet: &str) -> Result<Vec<bool>, Fault> {
    let (mut bits, width) = (Vec::new(), alphabet.len().ilog2() as usize);
    for symbol in borders.symbols() {
        let digit = alphabet.find(symbol.text).or_else(|| alphabet.find(&symbol.text.to_ascii_lowercase()));
        let digit = digit.ok_or_else(|| symbol.fault(format!("{} is no digit here", quoted(symbol.text))))?;
        bits.extend((0..width).rev().map(|bit| digit >> bit & 1 == 1));
    }
    let found = bits.len() / width;
    let cause =
        || format!("the borders of a {side}×{side} level take {digits} digits, but there are {found}");
    if found == digits { Ok(bits) } else { Err(borders.fault(cause())) }
}
