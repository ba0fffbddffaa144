//! Whole numbers, sizes and counts, with messages that say what is wrong with one.

use super::fault::{Fault, quoted};
use super::fragment::Fragment;
use crate::board::{MAX_LARGE_SIDE, MAX_SIDE};
use crate::puzzle::Quantity;

pub const MAX_PUZZLES_IN_FILE: usize = 1_000_000;

pub fn too_many_puzzles() -> Fault {
    Fault::new("the file holds too many puzzles: the limit is 1,000,000")
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parse_number(noun: &str, text: &str) -> Result<u64, Fault> {
    let text = text.trim();
    let why = match text.parse() {
        Ok(number) => return Ok(number),
        Err(_) if is_digits(text) => "is too large",
        Err(_) if text.strip_prefix('-').is_some_and(is_digits) => "cannot be negative",
        Err(_) => "must be a whole number",
    };
    Err(Fault::new(format!("{noun} {why}: {}", quoted(text))))
}

pub fn read_number(noun: &str, token: Fragment<'_>) -> Result<u64, Fault> {
    token.parse_with(|text| parse_number(noun, text))
}

/// `>=`, and the one character that editors make of it.
const AT_LEAST: [&str; 2] = [">=", "≥"];

/// A count, or a bound such as `>= 2`. `noun` is what a message calls it.
pub fn parse_quantity(noun: &str, text: &str) -> Result<Quantity, Fault> {
    let text = text.trim();
    if let Some(bound) = AT_LEAST.iter().find_map(|sign| text.strip_prefix(sign)) {
        return parse_positive("the number after `>=`", bound).map(Quantity::AtLeast);
    }
    let hint = if text.starts_with(['>', '<']) { "; the one kind of bound is `>= N`" } else { "" };
    let fault = |_| Fault::new(format!("{noun} {} is not a count{hint}", quoted(text)));
    text.parse().map(Quantity::Exactly).map_err(fault)
}

pub fn parse_positive(noun: &str, text: &str) -> Result<u64, Fault> {
    match parse_number(noun, text)? {
        0 => Err(Fault::new(format!("{noun} must be 1 or more, but is 0"))),
        number => Ok(number),
    }
}

pub fn parse_stars(text: &str) -> Result<u64, Fault> {
    parse_positive("`stars`", text)
}

/// The tokens of a line of answers, in which `>= 2` is one.
pub fn answer_tokens(line: Fragment<'_>) -> impl Iterator<Item = Fragment<'_>> + Clone {
    let mut tokens = line.tokens();
    std::iter::from_fn(move || {
        let first = tokens.next()?;
        let last = if AT_LEAST.contains(&first.text) { tokens.next().unwrap_or(first) } else { first };
        Some(line.part(&line.text[first.at - line.at..last.span().end - line.at]))
    })
}

/// The side of a board that has cells of its own, and so must fit the masks.
pub fn checked_side(n: u64) -> Result<usize, Fault> {
    match n {
        0 => Err(Fault::new("n must be 1 or more, but is 0")),
        _ if n <= MAX_SIDE as u64 => Ok(n as usize),
        _ => Err(Fault::new(format!("n = {n} is too large for a grid: the limit is 64"))),
    }
}

pub fn read_side(token: Fragment<'_>) -> Result<usize, Fault> {
    token.parse_with(|text| checked_side(parse_number("n", text)?))
}

/// The side of a board whose cells are listed, and which may therefore be large.
pub fn read_large_side(token: Fragment<'_>) -> Result<u64, Fault> {
    let n = token.parse_with(|text| parse_positive("n", text))?;
    let too_large = || token.fault(format!("n = {n} is too large: the limit is 10,000,000"));
    if n <= MAX_LARGE_SIDE as u64 { Ok(n) } else { Err(too_large()) }
}

/// The 9 of `9x9`, `9 × 9` or `9 by 9`.
pub fn side_of_square(text: &str) -> Option<&str> {
    let (height, width) = text.split_once(['x', 'X', '×']).or_else(|| text.split_once("by"))?;
    Some(height.trim()).filter(|&side| is_digits(side) && side == width.trim() && !side.starts_with('0'))
}

/// One n, or an inclusive range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub first: u64,
    pub last: u64,
    pub is_range: bool,
}

impl Sizes {
    pub fn one(n: u64) -> Self {
        Self { first: n, last: n, is_range: false }
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let Some((first, last)) = text.split_once("..") else {
            return parse_number("n", side_of_square(text).unwrap_or(text)).map(Self::one);
        };
        let first = parse_number("n", first)?;
        let last = parse_number("n", last.strip_prefix('=').unwrap_or(last))?;
        let why = match last.checked_sub(first) {
            None => "runs backwards",
            Some(more) if more >= MAX_PUZZLES_IN_FILE as u64 => {
                "is too long: a file may hold 1,000,000 puzzles"
            }
            Some(_) => return Ok(Self { first, last, is_range: true }),
        };
        Err(Fault::new(format!("the range {} {why}", quoted(text))))
    }

    pub fn len(self) -> usize {
        (self.last - self.first) as usize + 1
    }

    pub fn is_only(self, n: u64) -> bool {
        (self.first, self.last) == (n, n)
    }
}
