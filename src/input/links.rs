//! puzz.link's addresses of Star Battle levels, one a line.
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
use super::grid::Grid;
use super::numbers::{read_number, read_side};
use crate::board::{Cell, neighbours};

/// Without blanks and comments.
fn lines(text: &str) -> impl Iterator<Item = Fragment<'_>> {
    let lines = Fragment::whole(text).lines().map(Fragment::trimmed);
    lines.filter(|line| {
        !line.text.is_empty() && !["#", "//", "```"].iter().any(|mark| line.text.starts_with(mark))
    })
}

/// Whether at least half of the lines are addresses of puzzles, even damaged ones.
pub fn is_list(text: &str) -> bool {
    let is_address =
        |line: &Fragment<'_>| ["/p?", "/p.html?", "puzz.link/"].iter().any(|mark| line.text.contains(mark));
    let addresses = lines(text).filter(is_address).count();
    addresses > 0 && 2 * addresses >= lines(text).count()
}

pub fn read(text: &str) -> impl Iterator<Item = Result<TextPuzzle, Fault>> {
    lines(text).map(level)
}

fn level(line: Fragment<'_>) -> Result<TextPuzzle, Fault> {
    let (address, rest) = line.first_and_rest();
    let Some((_, query)) = address.text.split_once('?') else {
        return Err(line.fault("this is no address of a level").hint("if it is a title, put `#` before it"));
    };
    if !rest.text.is_empty() && !rest.text.starts_with('#') {
        return Err(rest.fault(format!("{} stands after the address", quoted(rest.text))));
    }
    let parts: Vec<Fragment<'_>> = query.split('/').map(|part| line.part(part)).collect();
    if !["starbattle", "starbattle_edit", "starbattle_play"].contains(&parts[0].text) {
        return Err(parts[0].fault(format!("only `starbattle` is read, not {}", quoted(parts[0].text))));
    }
    let ([_, width, height, stars, borders] | [_, width, height, stars, borders, Fragment { text: "", .. }]) =
        parts[..]
    else {
        return Err(line.part(query).fault("expected starbattle/WIDTH/HEIGHT/STARS/BORDERS"));
    };
    let side = read_side(width)?;
    if read_side(height)? != side {
        return Err(
            height.fault(format!("the board is {} high and {side} wide, but must be square", height.text))
        );
    }
    check_stars(stars)?;
    Ok(TextPuzzle::drawn(regions(side, &bits(borders, side)?), address))
}

pub fn check_stars(stars: Fragment<'_>) -> Result<(), Fault> {
    match read_number("the number of stars", stars)? {
        1 => Ok(()),
        count => Err(stars.fault(format!("the level has {count} stars, and only those with one are read"))),
    }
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

/// A region is whatever no border parts. They are named A to Z in reading order, and then by number.
fn regions(side: usize, bits: &[bool]) -> Grid {
    let (in_rows, between_rows) = bits.split_at(bits.len() / 2);
    let is_border = |first: Cell, second: Cell| match first.min(second) {
        (row, column) if first.0 == second.0 => in_rows[row * (side - 1) + column],
        (row, column) => between_rows[row * side + column],
    };
    let (mut numbers, mut count) = (vec![0_u32; side * side], 0);
    while let Some(start) = numbers.iter().position(|&number| number == 0) {
        count += 1;
        let mut to_visit = vec![(start / side, start % side)];
        while let Some(cell) = to_visit.pop() {
            if numbers[cell.0 * side + cell.1] == 0 {
                numbers[cell.0 * side + cell.1] = count;
                to_visit.extend(neighbours(side, cell).filter(|&next| !is_border(cell, next)));
            }
        }
    }
    let name = |number: u32| ('A'..='Z').nth(number as usize - 1).map_or(number.to_string(), String::from);
    Grid::of_regions(side, numbers.into_iter().map(name))
}
