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
    parse_number(noun, token.text).map_err(|fault| fault.or_at(token.span()))
}

/// `>=`, and the one character that editors make of it.
const AT_LEAST: [&str; 2] = [">=", "≥"];

/// A count, or a bound such as `>= 2`. `noun` is what a message calls it.
pub fn parse_quantity(noun: &str, text: &str) -> Result<Quantity, Fault> {
    let text = text.trim();
    let Some(bound) = AT_LEAST.iter().find_map(|sign| text.strip_prefix(sign)) else {
        let fault = || Fault::new(format!("{noun} {} is not a count", quoted(text)));
        let hint = |fault: Fault| {
            if text.starts_with(['>', '<']) { fault.hint("the one kind of bound is `>= N`") } else { fault }
        };
        return text.parse().map(Quantity::Exactly).map_err(|_| hint(fault()));
    };
    parse_positive("the number after `>=`", bound).map(Quantity::AtLeast)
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

pub fn read_stars(token: Fragment<'_>) -> Result<u64, Fault> {
    parse_stars(token.text).map_err(|fault| fault.or_at(token.span()))
}

pub fn read_answer(token: Fragment<'_>) -> Result<Quantity, Fault> {
    parse_quantity("the answer", token.text).map_err(|fault| fault.or_at(token.span()))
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
    checked_side(read_number("n", token)?).map_err(|fault| fault.or_at(token.span()))
}

/// The side of a board whose cells are listed, and which may therefore be large.
pub fn read_large_side(token: Fragment<'_>) -> Result<u64, Fault> {
    match read_number("n", token)? {
        0 => Err(token.fault("n must be 1 or more, but is 0")),
        n if n <= MAX_LARGE_SIDE as u64 => Ok(n),
        n => Err(token.fault(format!("n = {n} is too large: the limit is 10,000,000"))),
    }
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
            return parse_number("n", text).map(Self::one);
        };
        let first = parse_number("n", first)?;
        let last = parse_number("n", last.strip_prefix('=').unwrap_or(last))?;
        match last.checked_sub(first) {
            None => Err(Fault::new(format!("the range {} runs backwards", quoted(text)))),
            Some(more) if more >= MAX_PUZZLES_IN_FILE as u64 => Err(Fault::new(format!(
                "the range {} is too long: a file may hold 1,000,000 puzzles",
                quoted(text)
            ))),
            Some(_) => Ok(Self { first, last, is_range: true }),
        }
    }

    pub fn len(self) -> usize {
        (self.last - self.first) as usize + 1
    }

    pub fn is_only(self, n: u64) -> bool {
        (self.first, self.last) == (n, n)
    }
}
