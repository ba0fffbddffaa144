//! The keys that a puzzle, a flag and a `queenset.toml` can all set, and their values.

use super::fault::{Flaw, quoted};
use super::grid::{Legend, is_separator};
use super::suggest::unknown;
use crate::puzzle::{Variant, normalised};
use std::time::Duration;

const MAX_LIST: u64 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub variant: Option<Variant>,
    pub k: Option<u64>,
    pub form: Option<Form>,
    pub free: Option<char>,
    pub list: Option<usize>,
    pub timeout: Option<Duration>,
}

impl Settings {
    pub(super) fn legend(self) -> Legend {
        if self.variant == Some(Variant::RegionQueens) { Legend::Regions } else { Legend::Cells(self.free) }
    }

    /// Key by key, these settings and then the weaker ones.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            variant: self.variant.or(weaker.variant),
            k: self.k.or(weaker.k),
            form: self.form.or(weaker.form),
            free: self.free.or(weaker.free),
            list: self.list.or(weaker.list),
            timeout: self.timeout.or(weaker.timeout),
        }
    }
}

/// The layouts of a plain-text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Size,
    Grid,
    Cases,
    Sizes,
    Holes,
    Param,
}

impl Form {
    const ALL: [Self; 6] = [Self::Size, Self::Grid, Self::Cases, Self::Sizes, Self::Holes, Self::Param];

    pub fn name(self) -> &'static str {
        ["size", "grid", "cases", "sizes", "holes", "param"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Self, Flaw> {
        let form = Self::ALL.into_iter().find(|form| form.name() == normalised(name));
        form.ok_or_else(|| unknown("format", name, &Self::ALL.map(Self::name)))
    }

    pub fn holds_several(self) -> bool {
        matches!(self, Self::Cases | Self::Sizes | Self::Holes)
    }
}

pub fn parse_variant(tag: &str) -> Result<Variant, Flaw> {
    Variant::from_tag(tag).ok_or_else(|| unknown("variant", tag, &Variant::ALL.map(Variant::tag)))
}

pub fn parse_free(symbol: &str) -> Result<char, Flaw> {
    let free = symbol.trim().parse().ok().filter(|&symbol| !is_separator(symbol));
    free.ok_or_else(|| Flaw::new(None, format!("`free` must be one symbol, not {}", quoted(symbol))))
}

pub fn parse_list(number: &str) -> Result<usize, Flaw> {
    match parse_number("`list`", number)? {
        list @ ..=MAX_LIST => Ok(list as usize),
        list => Err(Flaw::new(None, format!("`list` is {list}, but the limit is 1,000"))
            .hint("`solve --list all` streams every solution")),
    }
}

/// `30s`, `1.5m` or `1h 30min`; a bare number is seconds.
pub fn parse_timeout(text: &str) -> Result<Duration, Flaw> {
    let text = text.trim();
    let parsed = [text.to_owned(), text.to_lowercase(), format!("{text}s")].into_iter().find_map(|text| {
        // To the library, a capital M is a month.
        humantime::parse_duration(&text.replace('M', "m")).ok()
    });
    let flaw = || {
        Flaw::new(None, format!("{} is not a timeout", quoted(text)))
            .hint("write a time above zero, such as 30s, 500ms or 2h")
    };
    parsed.filter(|timeout| !timeout.is_zero()).ok_or_else(flaw)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parse_number(noun: &str, text: &str) -> Result<u64, Flaw> {
    let text = text.trim();
    let why = match text.parse() {
        Ok(number) => return Ok(number),
        Err(_) if is_digits(text) => "is too large",
        Err(_) if text.strip_prefix('-').is_some_and(is_digits) => "cannot be negative",
        Err(_) => "must be a whole number",
    };
    Err(Flaw::new(None, format!("{noun} {why}: {}", quoted(text))))
}
