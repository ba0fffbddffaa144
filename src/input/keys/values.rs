//! Reads each kind of value that a key or a flag can have.

use crate::board::SharedCells;
use crate::input::basics::{
    Fault, is_separator, parse_number, parse_positive, parse_quantity, quoted, unknown, without_lookalikes,
};
use crate::input::grid::GRID_TOO_LARGE;
use crate::puzzle::{Approximation, Placement, Quantity, Variant};
use globset::{GlobBuilder, GlobSet};
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::time::Duration;
use toml::Value;

pub const MAX_LIST: usize = 1000;
/// Far more than 64×64 cells take, however they are spaced.
const LONGEST_GRID: usize = 1 << 18;

pub fn parse_variant(tag: &str) -> Result<Variant, Fault> {
    Variant::from_tag(tag).ok_or_else(|| unknown("variant", tag, &Variant::ALL.map(Variant::tag)))
}

pub fn parse_symbol(text: &str) -> Result<char, Fault> {
    let symbol = text.trim().parse().ok().filter(|&symbol| !is_separator(symbol));
    symbol.ok_or_else(|| Fault::new(format!("`free` and `queen` must be one symbol, not {}", quoted(text))))
}

pub fn parse_list(number: &str) -> Result<usize, Fault> {
    match parse_number("`list`", number)? {
        list if list <= MAX_LIST as u64 => Ok(list as usize),
        list => Err(Fault::new(format!("`list` is {list}, but the limit is 1,000"))
            .hint("`solve --list all` streams every solution")),
    }
}

pub fn parse_stop_at(number: &str) -> Result<u64, Fault> {
    parse_positive("`stop-at`", number)
}

/// A standard error such as `0.2%`, or as a share, `0.002`.
pub fn parse_approx(text: &str) -> Result<f64, Fault> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let error = number.trim().parse().map_or(0.0, |number: f64| number / whole);
    let cause = format!("`approx` takes an error from 0.01% to 10%, such as 0.2%, and not {}", quoted(text));
    if (1e-4..=0.1).contains(&error) { Ok(error) } else { Err(Fault::new(cause)) }
}

pub fn approx(value: Value) -> Result<f64, Fault> {
    match switch(value.clone()) {
        Ok(is_on) => Ok(if is_on { Approximation::USUAL_ERROR } else { 0.0 }),
        Err(_) => parse_approx(&decimal_or_word(value)?),
    }
}

/// `30s`, `1.5m` or `1h 30min`; a bare number is seconds.
pub fn parse_timeout(text: &str) -> Result<Duration, Fault> {
    // To the library, a capital M is a month.
    let lowered = text.trim().to_lowercase();
    let with_unit = if lowered.ends_with(char::is_alphabetic) { lowered } else { lowered + "s" };
    let parsed = humantime::parse_duration(&with_unit).ok().or_else(|| rounded_duration(&with_unit));
    parsed.filter(|timeout| !timeout.is_zero()).ok_or_else(|| {
        Fault::new(format!("{} is not a timeout", quoted(text.trim())))
            .hint("write a time above zero, such as 30s, 500ms or 2h")
    })
}

/// The library of times refuses a number that is no whole number of nanoseconds, or has an exponent.
fn rounded_duration(text: &str) -> Option<Duration> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = humantime::parse_duration(&format!("1{}", &text[number.len()..])).ok()?;
    let seconds = unit.as_secs_f64() * number.trim().parse::<f64>().ok().filter(|&number| number > 0.0)?;
    Duration::try_from_secs_f64(seconds.max(1e-9)).ok()
}

/// What a report holds in `seconds` and `method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Timings {
    /// This run's.
    Fresh,
    None,
    /// The old report's, unless they have moved far.
    Steady,
}

pub fn parse_timings(word: &str) -> Result<Timings, Fault> {
    word.parse().map_err(|_| Fault::new("`timings` is fresh, none or steady"))
}

/// serde checks the shape of a value by reading it into a type.
fn shaped<Shape: DeserializeOwned>(value: Value, expected: &str) -> Result<Shape, Fault> {
    value.try_into().map_err(|_| Fault::new(format!("expected {expected}")))
}

/// A number or a string, with every character as it is.
pub fn exact_word(value: Value) -> Result<String, Fault> {
    let number = value.as_integer().map(|number| number.to_string());
    number.map_or_else(|| shaped(value, "a whole number or a string"), Ok)
}

/// The same with look-alike characters replaced.
pub fn word(value: Value) -> Result<String, Fault> {
    Ok(without_lookalikes(&exact_word(value)?).into())
}

/// The items of a list. One value stands for a list of one.
fn items(value: Value) -> impl Iterator<Item = Value> {
    if let Value::Array(items) = value { items } else { vec![value] }.into_iter()
}

pub fn switch(value: Value) -> Result<bool, Fault> {
    let text = value.as_bool().map_or_else(|| word(value), |is_on| Ok(is_on.to_string())).unwrap_or_default();
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" => Ok(true),
        "false" | "no" => Ok(false),
        _ => Err(Fault::new("expected true or false")),
    }
}

pub fn decimal_or_word(value: Value) -> Result<String, Fault> {
    value.as_float().map_or_else(|| word(value), |number| Ok(number.to_string()))
}

/// As in `.gitignore`, a glob with no `/` inside it matches a name at any depth.
pub fn parse_globs(patterns: &[impl AsRef<str>]) -> Result<GlobSet, Fault> {
    let glob = |pattern: &str| {
        let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
        let pattern = if pattern.contains('/') { anchored.into() } else { format!("**/{pattern}") };
        GlobBuilder::new(&pattern).literal_separator(true).build()
    };
    let globs = patterns.iter().map(|pattern| glob(pattern.as_ref().trim_end_matches('/')));
    globs.collect::<Result<Vec<_>, _>>().and_then(GlobSet::new).map_err(|error| Fault::new(error.to_string()))
}

pub fn globs(value: Value) -> Result<GlobSet, Fault> {
    parse_globs(&items(value).map(exact_word).collect::<Result<Vec<_>, _>>()?)
}

pub fn expected(value: Value) -> Result<Arc<[Quantity]>, Fault> {
    const A_COUNT: &str =
        "expected a count: a whole number, a string of digits, \">= N\", or a list of those";
    let text = |count: Value| word(count).map_err(|_| Fault::new(A_COUNT));
    items(value).map(|count| parse_quantity("the expected value", &text(count)?)).collect()
}

pub fn cells(value: Value) -> Result<SharedCells, Fault> {
    let cell = |cell: Value| match shaped::<Vec<u64>>(cell, "").as_deref() {
        Ok(&[row, column]) => Ok((row, column)),
        _ => Err(Fault::new("expected a cell as [row, column]")),
    };
    items(value).map(cell).collect()
}

pub fn solutions(value: Value) -> Result<Arc<[Placement]>, Fault> {
    const A_SOLUTION: &str = "a solution: a list of columns, or a string such as \"2 4 1 3\"";
    let solution = |written: Value| match (&written, shaped::<[Vec<u64>; 2]>(written.clone(), "")) {
        (Value::String(text), _) => Placement::parse(&without_lookalikes(text))
            .map_err(|_| Fault::new(format!("{} is not a solution", quoted(text)))),
        (_, Ok(black_and_white)) => Ok(Placement { colours: black_and_white.into() }),
        _ => Ok(Placement { colours: vec![shaped(written, A_SOLUTION)?] }),
    };
    // One too many is enough to show that the list is too long.
    shaped::<Vec<Value>>(value, "a list of solutions")?.into_iter().take(MAX_LIST + 1).map(solution).collect()
}

/// A TOML grid as lines of text. Its symbols are read later, because their meaning may differ by table.
#[derive(Clone, Debug, PartialEq)]
pub struct GridText {
    pub rows: Arc<str>,
    /// It was a list of lists, so each token is one cell.
    pub is_split: bool,
}

pub fn grid(value: Value) -> Result<GridText, Fault> {
    let is_split = value.as_array().is_some_and(|rows| rows.iter().any(Value::is_array));
    let is_one = |cell: &String| !cell.is_empty() && !cell.contains(is_separator) && !cell.contains('\n');
    let cell = |cell: Value| {
        word(cell).ok().filter(is_one).ok_or_else(|| Fault::new("expected one cell in each item of a row"))
    };
    let line = |row: Value| match row {
        Value::String(text) => Ok(without_lookalikes(&text).into_owned()),
        Value::Array(cells) => Ok(cells.into_iter().map(cell).collect::<Result<Vec<_>, _>>()?.join(" ")),
        _ => Err(Fault::new("expected a grid: a string, a list of strings, or a list of lists of 0 and 1")),
    };
    let rows = items(value).map(line).collect::<Result<Vec<_>, Fault>>()?.join("\n");
    let grid = GridText { rows: rows.into(), is_split };
    if grid.rows.len() > LONGEST_GRID { Err(Fault::new(GRID_TOO_LARGE)) } else { Ok(grid) }
}
