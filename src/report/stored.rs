//! Reads a stored report, which git or a spreadsheet may have touched.

use super::csv::{header, unguarded};
use super::row::{Row, Timing};
use crate::batch::{AT_LEAST, Status, VERIFIED};

/// `check` can do without these, so a stored report need not have them.
const OPTIONAL: [&str; 7] =
    ["seconds", "method", "message", "at_least", "difficulty", "approx", "approx_error"];

pub struct Stored {
    pub(super) rows: Vec<Row>,
    pub(super) has_difficulty: bool,
}

impl Stored {
    /// The error says where the report is damaged.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, String> {
        let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(&bytes);
        // Excel's own way to name the separator.
        let (text, lines_above) = match text.split_once('\n') {
            Some((first, rest)) if first.starts_with("sep=") => (rest, 1),
            _ => (&*text, 0),
        };
        let first_line = text.trim_start().lines().next().unwrap_or_default();
        let separator =
            [b',', b';', b'\t'].into_iter().max_by_key(|&mark| first_line.matches(char::from(mark)).count());
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator.unwrap_or(b','))
            .flexible(true)
            .from_reader(text.as_bytes());
        let names = reader.headers().map_err(|error| error.to_string())?.clone();
        let place = |name: &str| names.iter().position(|found| found.trim().eq_ignore_ascii_case(name));
        let header = header().map_err(|error| error.to_string())?;
        let columns: Vec<(&str, Option<usize>)> = header.split(',').map(|name| (name, place(name))).collect();
        if let Some((name, _)) =
            columns.iter().find(|(name, place)| place.is_none() && !OPTIONAL.contains(name))
        {
            return Err(format!("line {}: the header has no column `{name}`", 1 + lines_above));
        }
        // Spreadsheets leave out empty cells at the end of a row, but a status is never empty.
        let least_cells = place("status").unwrap_or(0) + 1;
        // Reports from before this column also never guarded a text that begins with `'`.
        let is_early = place("at_least").is_none();
        let mut rows = Vec::new();
        for record in reader.records() {
            let record = record.map_err(|error| error.to_string())?;
            if record.iter().all(|cell| cell.trim().is_empty()) {
                continue;
            }
            let cells = columns.iter().map(|&(name, place)| {
                let cell = place.and_then(|place| record.get(place)).unwrap_or_default();
                let cell = if name == "puzzle" { cell } else { cell.trim() };
                if is_early && cell.starts_with("''") { cell } else { unguarded(cell) }
            });
            let mut row: Row =
                csv::StringRecord::from_iter(cells).deserialize(None).map_err(|error| error.to_string())?;
            if is_early {
                row.at_least = bound_in(&row.message).into();
            }
            let is_short = record.len() < least_cells;
            let damage = is_short
                .then(|| format!("it has {} of {} cells", record.len(), names.len()))
                .or_else(|| damage(&row, has_bad_bytes));
            if let Some(damage) = damage {
                // The reader's own line numbers are one short after CRLF.
                let start = record.position().map_or(0, |position| position.byte() as usize);
                let before = text.len() - text[start..].trim_start_matches(['\r', '\n']).len();
                return Err(format!(
                    "line {}: {damage}",
                    1 + lines_above + text[..before].matches('\n').count()
                ));
            }
            rows.push(row);
        }
        Ok(Self { rows, has_difficulty: place("difficulty").is_some() })
    }

    /// Keeps the rows for which `new_id` gives one.
    pub fn keep_part(&mut self, new_id: impl Fn(&str) -> Option<String>) {
        self.rows.retain_mut(|row| new_id(&row.puzzle).map(|id| row.puzzle = id.into()).is_some());
    }

    pub fn has_timings(&self) -> bool {
        self.rows.iter().any(|row| Timing::of(row).is_some())
    }

    /// Whether it was written with `--verify`.
    pub fn is_verified(&self) -> bool {
        self.rows.iter().any(|row| row.message.split("; ").any(|part| part.starts_with(VERIFIED)))
    }
}

/// A report from before the column `at_least` has the bound only at the start of its message.
fn bound_in(message: &str) -> &str {
    let bound = message.strip_prefix(AT_LEAST).and_then(|rest| rest.split(';').next());
    bound.filter(|bound| is_number(bound)).unwrap_or_default()
}

fn is_number(cell: &str) -> bool {
    cell.bytes().all(|digit| digit.is_ascii_digit())
}

fn damage(row: &Row, has_bad_bytes: bool) -> Option<String> {
    let is_hexadecimal = row.digest.bytes().all(|digit| digit.is_ascii_hexdigit());
    let cells = [
        ("count", &row.count, is_number(&row.count)),
        ("at_least", &row.at_least, is_number(&row.at_least)),
        ("approx", &row.approx, row.approx.is_empty() || row.approximation().is_some()),
        ("expected", &row.expected, is_number(row.expected.trim_start_matches(">= "))),
        ("n", &row.n, is_number(&row.n)),
        ("k", &row.k, is_number(&row.k)),
        ("blocked", &row.blocked, is_number(&row.blocked)),
        ("fixed", &row.fixed, is_number(&row.fixed)),
        ("status", &row.status, Status::ALL.iter().any(|status| status.name() == row.status)),
        ("digest", &row.digest, is_hexadecimal && [0, 16].contains(&row.digest.len())),
    ];
    let id = &row.puzzle;
    if id.contains(char::REPLACEMENT_CHARACTER) && has_bad_bytes {
        return Some(format!("the name {id} is not UTF-8; save the report as UTF-8"));
    }
    let (name, cell, _) = cells.into_iter().find(|&(.., is_whole)| !is_whole)?;
    Some(format!(
        "the {name} of {id} is `{cell}`, which queenset never writes; a spreadsheet may have changed it"
    ))
}
