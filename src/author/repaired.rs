//! The file of a repaired level: its old file with a few cells changed, or where that cannot be, a new one.
//!
//! No form is parsed here. The grid is found by the names of its cells, and a text is believed only once
//! the reader has read it as the repaired level.

use super::bless::{corrected, encode};
use super::export::{self, JsonLevel};
use super::text::{self, Format};
use crate::batch::{Outcome, Status};
use crate::input::{Entry, Reader, Source, Spec, read_text};
use crate::levels::{Repaired, rate};
use crate::puzzle::{Digest, Puzzle, Quantity};
use std::ops::Range;

/// A grid may stand in its file again, in a comment or in another level.
const MOST_PLACES_TRIED: usize = 20;

pub struct RepairedFile {
    pub bytes: Vec<u8>,
    /// It has all else that the old file had, such as comments and other levels.
    pub is_edit: bool,
}

/// The ending of `name` decides the form. `None` if that cannot hold the level.
pub fn file(
    source: &Source,
    old: &Spec,
    new: &Repaired,
    name: &str,
    reader: &Reader,
) -> Option<RepairedFile> {
    let flags = reader.flags.or(source.scope.settings().unwrap_or_default());
    let reader = Reader { flags, strict: false, ..reader.clone() };
    let digests = |entries: &[Entry]| entries.iter().map(Entry::digest).collect::<Vec<_>>();
    let edit = || {
        let original = read_text(&source.path).ok().filter(|read| read.hash == source.hash)?;
        let entries = reader.parse(name, original.text.as_bytes());
        let is_own = |entry: &Entry| entry.content.as_ref().is_ok_and(|spec| spec.position == old.position);
        let (place, mut wanted) = (entries.iter().position(is_own)?, digests(&entries));
        wanted[place] = Some(Digest::of(&new.puzzle));
        let trials = edits(&original.text, &old.puzzle, &new.puzzle).take(MOST_PLACES_TRIED);
        let (mut entries, edited) = trials
            .map(|text| (reader.parse(name, text.as_bytes()), text))
            .find(|(entries, _)| digests(entries) == wanted)?;
        encode(&with_new_expected_values(edited, entries.swap_remove(place), new)?, &original).ok()
    };
    let is_the_level =
        |text: &String| digests(&reader.parse(name, text.as_bytes())) == [Some(Digest::of(&new.puzzle))];
    let alone = || new_files(&new.puzzle).into_iter().find(is_the_level);
    edit()
        .map(|bytes| RepairedFile { bytes, is_edit: true })
        .or_else(|| alone().map(|text| RepairedFile { bytes: text.into(), is_edit: false }))
}

/// The text with the new names, for each place at which the old grid or its address stands.
fn edits(text: &str, old: &Puzzle, new: &Puzzle) -> impl Iterator<Item = String> {
    let starts = text.match_indices(old.regions().next().unwrap_or_default());
    let grids = starts.filter_map(|(start, _)| cells_from(text, start, old)).map(|cells| {
        let (mut edited, mut end) = (String::new(), 0);
        for (cell, name) in cells.into_iter().zip(new.regions()) {
            edited.extend([&text[end..cell.start], name]);
            end = cell.end;
        }
        edited + &text[end..]
    });
    let [from, to] = [old, new].map(|level| format!("/1/{}", export::borders(level)));
    let addresses: Vec<usize> = text.match_indices(&from).map(|(at, _)| at).collect();
    grids.chain(addresses.into_iter().map(move |at| [&text[..at], &to, &text[at + from.len()..]].concat()))
}

/// Where each cell's name stands, if they follow each other with only separators between, as in `["AB", "BB"]`.
fn cells_from(text: &str, mut at: usize, level: &Puzzle) -> Option<Vec<Range<usize>>> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;\"'[]".contains(letter);
    let next = |name: &str| {
        while !text[at..].starts_with(name) {
            let rest = text[at..].strip_prefix(is_separator).or(text[at..].strip_prefix("\\n"))?;
            at = text.len() - rest.len();
        }
        at += name.len();
        Some(at - name.len()..at)
    };
    level.regions().map(next).collect()
}

/// The file may expect the count, the first solutions or the difficulty of the old level.
fn with_new_expected_values(text: String, entry: Entry, new: &Repaired) -> Option<String> {
    let found = Quantity::Exactly(1.into());
    let mut outcome = Outcome::without_count(entry, Status::Unchecked, None);
    (outcome.difficulty, outcome.found) = (rate(&new.puzzle, &found), Some(found));
    outcome.listed = vec![new.solution.clone()];
    outcome.compare_with_expected();
    match outcome.status {
        Status::Fail => corrected(&text, outcome),
        status => (status != Status::Error).then_some(text),
    }
}

/// The level alone in each form, with its own names if the form can hold them.
fn new_files(level: &Puzzle) -> Vec<String> {
    let names: Vec<&str> = level.regions().collect();
    let gap = if names.iter().all(|name| name.chars().count() == 1) { "" } else { " " };
    let own_rows: String = names.chunks(level.n as usize).map(|row| row.join(gap) + "\n").collect();
    let toml = text::write(level, Format::Toml).map(|text| text + "expected = 1\n");
    let json = JsonLevel::new("repaired", level, None, None)
        .ok()
        .and_then(|level| serde_json::to_string(&level).ok());
    let renamed = [text::write(level, Format::Grid), toml].into_iter().flatten();
    renamed
        .flat_map(|text| [text.replacen(&text::rows(level, '.', '*', ""), &own_rows, 1), text])
        .chain(json.map(|json| json + "\n"))
        .collect()
}
