//! Writes `expected`, `first` and `difficulty` into the tables of a TOML file.

use super::edit::{Edit, apply, line_after, line_end, removal, rewrite};
use super::{Blessed, Blessing, blessed_count, blessed_first, is_whole, new_difficulty};
use crate::batch::Outcome;
use crate::input::toml::{self, Table};
use crate::input::{Source, WrittenValue};
use crate::puzzle::{Count, Placement, Quantity};

/// A value to write, or an item of a list.
struct ListItem {
    text: String,
    /// The file has this value here already, however it is spelt.
    is_there: bool,
}

enum NewValue {
    One(String),
    List(Vec<ListItem>),
}

pub fn bless(file: &[Outcome], source: &Source, overwrite: bool, blessing: &mut Blessing) -> Blessed {
    let mut places = Vec::new();
    rewrite(source, |original| {
        edited(original, file, |group, size| is_whole(group, size, overwrite, blessing), &mut places)
    })?;
    Ok((places, source.path.clone()))
}

/// The text with new values for each table that `is_wanted`, which is given the table's outcomes and how many
/// puzzles it has. The places of those outcomes are added to `places`.
pub fn edited(
    original: &str,
    file: &[Outcome],
    mut is_wanted: impl FnMut(&[Outcome], usize) -> bool,
    places: &mut Vec<usize>,
) -> Result<String, String> {
    let seen = toml::readable(original);
    let mut tables = puzzle_tables(&seen).enumerate();
    let (mut edits, mut end, line_end) = (Vec::new(), 0, line_end(original));
    let position = |outcome: &Outcome| outcome.spec().map(|spec| spec.position);
    for group in file.chunk_by(|first, second| position(first) == position(second)) {
        end += group.len();
        let Some(spec) = group[0].spec() else { continue };
        if is_wanted(group, spec.range.unwrap_or(1) as usize) {
            let expected = new_expected(group, spec.range.is_some(), spec.has_mismatch);
            let table = tables.find(|(position, _)| *position == spec.position as usize);
            let (_, table) = table.ok_or("it no longer reads")?;
            let difficulty = new_difficulty(&group[0]).map(|grade| NewValue::One(format!("\"{grade}\"")));
            edits.extend(table_edits(&seen, &table, [expected, new_first(&group[0]), difficulty], line_end));
            places.extend(end - group.len()..end);
        }
    }
    let edited = apply(original, &seen, edits);
    let sound_tables = |seen: &str| puzzle_tables(seen).filter(|table| table.fault.is_none()).count();
    if sound_tables(&toml::readable(&edited)) != sound_tables(&seen) {
        return Err("the edit would have broken it, or taken a table past its limit of 8 MiB".into());
    }
    Ok(edited)
}

/// The table of each puzzle, as far as the file can be read. They come one at a time, as there may be a million.
fn puzzle_tables(seen: &str) -> impl Iterator<Item = Table> {
    toml::tables(seen).into_iter().flat_map(|(top, mut others)| {
        std::iter::once(others.next().unwrap_or(Ok(top))).chain(others).map_while(Result::ok)
    })
}

/// `None` if it is right as it is.
fn new_expected(group: &[Outcome], is_range: bool, has_mismatch: bool) -> Option<NewValue> {
    let item = |outcome: &Outcome| {
        let count = blessed_count(outcome)?;
        Some(ListItem { text: count_text(&count), is_there: outcome.spec()?.expected == Some(count) })
    };
    let mut items: Vec<ListItem> = group.iter().filter_map(item).collect();
    if !has_mismatch && items.iter().all(|item| item.is_there) {
        return None;
    }
    Some(if is_range { NewValue::List(items) } else { NewValue::One(items.pop()?.text) })
}

fn new_first(outcome: &Outcome) -> Option<NewValue> {
    outcome.first_difference()?;
    let old = outcome.spec()?.expected_first.as_deref()?;
    let item = |(index, solution): (usize, &Placement)| ListItem {
        text: solution_text(solution),
        is_there: old.get(index) == Some(solution),
    };
    Some(NewValue::List(blessed_first(outcome).iter().enumerate().map(item).collect()))
}

fn table_edits(
    seen: &str,
    table: &Table,
    [expected, first, difficulty]: [Option<NewValue>; 3],
    line_end: &str,
) -> Vec<Edit> {
    let (mut edits, mut is_empty) = (Vec::new(), table.pairs.is_empty());
    let heading = table.heading.clone().unwrap_or_default();
    let is_inline = seen[heading.clone()].starts_with('{');
    let after_heading = if is_inline { heading.start + 1 } else { heading.end };
    let end = table.pairs.last().map_or(after_heading, |(_, value)| value.span.end);
    for (key, value) in [("expected", expected), ("first", first), ("difficulty", difficulty)] {
        let Some(value) = value else { continue };
        let whole = match &value {
            NewValue::One(text) => text.clone(),
            NewValue::List(items) => format!("[{}]", joined(items)),
        };
        match (table.value_of(key), value) {
            (Some(old), NewValue::List(items))
                if !old.item_spans.is_empty() && seen[old.span.clone()].contains('\n') =>
            {
                edits.extend(list_edits(seen, old, &items, line_end));
            }
            (Some(old), _) => edits.push(Edit { span: old.span.clone(), text: whole }),
            (None, _) if is_inline => {
                let comma = if std::mem::take(&mut is_empty) { "" } else { ", " };
                edits.push(Edit::insertion(end, format!("{comma}{key} = {whole}")));
            }
            (None, _) => edits.push(line_after(seen, end, &format!("{key} = {whole}"), line_end)),
        }
    }
    edits
}

/// A list on several lines may have comments between its items, so it is changed item by item.
fn list_edits(seen: &str, old: &WrittenValue, items: &[ListItem], line_end: &str) -> Vec<Edit> {
    let after_comma =
        |end: usize| seen[end..].trim_start().strip_prefix(',').map(|rest| seen.len() - rest.len());
    let mut edits = Vec::new();
    for (index, span) in old.item_spans.iter().enumerate() {
        match items.get(index) {
            Some(item) if item.is_there => {}
            Some(item) => edits.push(Edit { span: span.clone(), text: item.text.clone() }),
            None => edits.push(removal(seen, span.start..after_comma(span.end).unwrap_or(span.end))),
        }
    }
    let added = items.get(old.item_spans.len()..).unwrap_or_default();
    if let (Some(last), false) = (old.item_spans.last(), added.is_empty()) {
        match after_comma(last.end).filter(|&end| seen[end..old.span.end].contains('\n')) {
            Some(end) => edits
                .extend(added.iter().map(|item| line_after(seen, end, &format!("{},", item.text), line_end))),
            None => edits.push(Edit::insertion(last.end, format!(", {}", joined(added)))),
        }
    }
    edits
}

fn joined(items: &[ListItem]) -> String {
    items.iter().map(|item| item.text.as_str()).collect::<Vec<_>>().join(", ")
}

/// TOML's integers end at 2^63.
fn count_text(count: &Quantity) -> String {
    let is_integer = count.count().is_some_and(|count| *count <= Count::from(i64::MAX as u128));
    if is_integer { count.to_string() } else { format!("\"{count}\"") }
}

fn solution_text(solution: &Placement) -> String {
    if solution.white_columns().is_empty() {
        format!("{:?}", solution.columns())
    } else {
        format!("\"{solution}\"")
    }
}
