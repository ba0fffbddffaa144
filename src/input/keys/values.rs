//! Reads each kind of value that a key or a flag can have.

use super::written::{Cell, Columns, Counts, Patterns, Row, Rows, Switch, Time, Word};
use crate::input::cell_list::CellList;
use crate::input::decode::without_lookalikes;
use crate::input::fault::{Fault, quoted};
use crate::input::fragment::is_separator;
use crate::input::globs::Globs;
use crate::input::numbers::{parse_number, parse_positive, parse_quantity};
use crate::input::suggest::unknown;
use crate::puzzle::{Quantity, Solution, Variant};
use std::sync::Arc;
use std::time::Duration;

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

pub fn switch(switch: Switch) -> Result<bool, Fault> {
    match switch {
        Switch::Is(is_on) => Ok(is_on),
        Switch::Text(text) => match without_lookalikes(&text).trim().to_lowercase().as_str() {
            "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err(Fault::new(format!("expected true or false, not {}", quoted(&text)))),
        },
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

pub fn timeout(time: Time) -> Result<Duration, Fault> {
    match time {
        Time::Seconds(seconds) => parse_timeout(&seconds.to_string()),
        Time::Text(text) => parse_timeout(&without_lookalikes(&text)),
    }
}

/// What a report holds in `seconds` and `method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timings {
    /// This run's.
    Fresh,
    None,
    /// The old report's, unless they have moved far.
    Steady,
}

pub fn parse_timings(word: &str) -> Result<Timings, Fault> {
    match word.to_lowercase().as_str() {
        "fresh" => Ok(Timings::Fresh),
        "none" => Ok(Timings::None),
        "steady" => Ok(Timings::Steady),
        _ => Err(Fault::new("`timings` is fresh, none or steady")),
    }
}

pub fn globs(patterns: Patterns) -> Result<Globs, Fault> {
    match patterns {
        Patterns::One(glob) => Globs::new(&[glob.exact()]),
        Patterns::List(globs) => Globs::new(&globs.into_iter().map(Word::exact).collect::<Vec<_>>()),
    }
}

pub fn expected(counts: Counts) -> Result<Arc<[Quantity]>, Fault> {
    let count = |word: Word| parse_quantity("the expected value", &word.plain());
    match counts {
        Counts::One(word) => Ok([count(word)?].into()),
        Counts::List(words) => words.into_iter().map(count).collect(),
    }
}

pub fn cells(cells: Vec<Cell>) -> Result<CellList, Fault> {
    Ok(cells.into_iter().map(|Cell::At(row, column)| (row, column)).collect())
}

pub fn solutions(solutions: Vec<Columns>) -> Result<Arc<[Solution]>, Fault> {
    let solution = |columns: Columns| match columns {
        Columns::OneColour(black) => Ok(Solution::of_one_colour(&black)),
        Columns::TwoColours([black, white]) => Ok(Solution { black, white }),
        Columns::Text(text) => Solution::parse(&without_lookalikes(&text))
            .ok_or_else(|| Fault::new(format!("{} is not a solution", quoted(&text)))),
    };
    // One too many is enough to show that the list is too long.
    solutions.into_iter().take(MAX_LIST + 1).map(solution).collect()
}

/// A TOML grid as lines of text. Its symbols are read later, as their meaning may differ by table.
#[derive(Clone, Debug)]
pub struct GridText {
    pub rows: Arc<str>,
    /// It was a list of lists, so each token is one cell.
    pub is_split: bool,
}

pub fn grid(rows: Rows) -> Result<GridText, Fault> {
    let rows = match rows {
        Rows::Lines(lines) => vec![Row::Text(lines)],
        Rows::List(rows) => rows,
    };
    let is_split = rows.iter().any(|row| matches!(row, Row::Cells(_)));
    let cell = |cell: Word| {
        let is_one = |cell: &String| !cell.is_empty() && !cell.contains(is_separator) && !cell.contains('\n');
        Some(cell.plain()).filter(is_one).ok_or_else(|| Fault::new("expected one cell in each item of a row"))
    };
    let line = |row: Row| match row {
        Row::Text(text) => Ok(without_lookalikes(&text).into_owned()),
        Row::Cells(cells) => Ok(cells.into_iter().map(cell).collect::<Result<Vec<_>, _>>()?.join(" ")),
    };
    let rows = rows.into_iter().map(line).collect::<Result<Vec<_>, Fault>>()?.join("\n");
    if rows.len() > LONGEST_GRID {
        return Err(Fault::new("the grid is too large: the limit is 64×64"));
    }
    Ok(GridText { rows: rows.into(), is_split })
}
