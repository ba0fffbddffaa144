//! Star Battle levels, one a line: in the notation of `sbn`, or as puzz.link's addresses.
//!
//! ```text
//! https://puzz.link/p?starbattle/5/5/1/8har070c
//! ```
//!
//! The numbers are the width, the height and the stars. Then each digit in base 32 says of five edges between
//! cells whether they are borders, the highest bit first: those within rows in reading order, and from a new
//! digit on, those between rows.

use super::fault::{Fault, quoted};
use super::forms::TextPuzzle;
use super::fragment::Fragment;
use super::grid::regions::within_borders;
use super::numbers::{read_side, read_stars};
use super::sbn;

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
    let levels = lines(text).filter(|line| sbn::side(line.text).is_some() || is_address(line.text)).count();
    levels > 0 && 2 * levels >= lines(text).count()
}

/// As many lines of SBN as each has characters would also be a grid of regions.
pub fn starts_as_sbn(text: &str) -> bool {
    lines(text).next().is_some_and(|line| sbn::side(line.text).is_some()) && is_list(text)
}

pub fn read(text: &str) -> impl Iterator<Item = Result<TextPuzzle, Fault>> {
    lines(text).map(level)
}

fn level(line: Fragment<'_>) -> Result<TextPuzzle, Fault> {
    let (address, rest) = line.first_and_rest();
    let level = match (sbn::side(address.text), address.text.split_once('?')) {
        (Some(side), _) => sbn::level(address, side),
        (_, Some((_, query))) => linked(address, line.part(query)),
        _ => {
            return Err(line
                .fault("this is no address of a level, and no SBN")
                .hint("if it is a title, put `#` before it"));
        }
    };
    if !rest.text.is_empty() && !rest.text.starts_with('#') {
        return Err(rest.fault(format!("{} stands after the level", quoted(rest.text))));
    }
    level
}

fn linked(address: Fragment<'_>, query: Fragment<'_>) -> Result<TextPuzzle, Fault> {
    let parts: Vec<Fragment<'_>> = query.text.split('/').map(|part| query.part(part)).collect();
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&parts[0].text) {
        return Err(parts[0].fault(format!("only `starbattle` is read, not {}", quoted(parts[0].text))));
    }
    let ([_, width, height, stars, borders] | [_, width, height, stars, borders, Fragment { text: "", .. }]) =
        parts[..]
    else {
        return Err(query.fault("expected starbattle/WIDTH/HEIGHT/STARS/BORDERS"));
    };
    let side = read_side(width)?;
    if read_side(height)? != side {
        return Err(
            height.fault(format!("the board is {} high and {side} wide, but must be square", height.text))
        );
    }
    let (stars, bits) = (read_stars(stars)?, bits(borders, side)?);
    let (in_rows, between_rows) = bits.split_at(bits.len() / 2);
    let grid = within_borders(side, in_rows, |(row, column)| between_rows[row * side + column]);
    Ok(TextPuzzle::starred(grid, Some(stars), address))
}

fn bits(borders: Fragment<'_>, side: usize) -> Result<Vec<bool>, Fault> {
    let mut bits = Vec::new();
    for symbol in borders.symbols() {
        let digit = u8::from_str_radix(symbol.text, 32);
        let digit =
            digit.map_err(|_| symbol.fault(format!("{} is no digit from 0 to v", quoted(symbol.text))))?;
        bits.extend((0..5).rev().map(|bit| digit >> bit & 1 == 1));
    }
    let (needed, found) = (2 * (side * (side - 1)).div_ceil(5), bits.len() / 5);
    if found != needed {
        return Err(borders.fault(format!(
            "the borders of a {side}×{side} level take {needed} digits, but there are {found}"
        )));
    }
    Ok(bits)
}
