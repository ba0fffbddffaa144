//! TOML puzzle files, and `queenset.toml`.

mod document;
mod keys;
mod values;

pub use document::readable;
pub use keys::schema;

use super::MAX_PUZZLES_IN_FILE;
use super::draft::{Draft, too_many_puzzles};
use super::fault::Flaw;
use super::settings::{Form, Settings};
use document::{flaw, read_keys};
use keys::{FOLDER_KEYS, FolderKeys, Globs, Number, PUZZLE_KEYS, PuzzleKeys};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use values::Table;

/// One puzzle's table, or the whole of a file that has no `[[puzzle]]`.
pub struct TomlPuzzle {
    /// What its id gains after `#`.
    pub label: Option<String>,
    pub draft: Result<Draft, Flaw>,
    pub slots: Slots,
}

/// Where expected values stand in a table, or could be put.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    pub expected: Option<Range<usize>>,
    pub first: Option<Range<usize>>,
    /// The end of its last value, or of its heading if it has no keys.
    pub end: usize,
    pub is_inline: bool,
    pub is_empty: bool,
}

pub fn is_valid(text: &str) -> bool {
    DeTable::parse(&readable(text)).is_ok_and(|table| !table.get_ref().is_empty())
}

/// `text` has been through `readable`.
pub fn parse(text: &str, inherited: Settings) -> Result<Vec<TomlPuzzle>, Flaw> {
    let is_heading = |line: &&str| {
        line.trim_start().strip_prefix("[[").is_some_and(|rest| rest.trim_start().starts_with(['p', 'P']))
    };
    // Tables are counted before they are parsed, which takes a hundred times their size in memory.
    if text.lines().filter(is_heading).count() + text.matches('{').count() > MAX_PUZZLES_IN_FILE {
        return Err(too_many_puzzles());
    }
    let mut top = DeTable::parse(text).map_err(|error| flaw(&error))?.into_inner();
    let tables = take_tables(&mut top)?;
    if top.is_empty() && tables.is_empty() {
        return Err(Flaw::new(None, "the file is empty, or has no puzzle"));
    }
    let known = [&PUZZLE_KEYS[..], &["puzzle"]].concat();
    let top = read_keys(top, &known).map(|(keys, places)| Table { keys, places })?;
    if tables.is_empty() {
        let draft = top.draft(&Table::default(), inherited, text, None);
        return Ok(vec![TomlPuzzle { label: None, draft, slots: slots(&top, 0..0, text) }]);
    }
    let inherited = top.settings()?.or(inherited);
    let read = |(position, table): (usize, Spanned<DeTable<'_>>)| {
        let heading = table.span();
        let name = table.get_ref().iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case("name"));
        let name = name.and_then(|(_, name)| name.get_ref().as_str().map(str::to_owned));
        let table = read_keys::<PuzzleKeys>(table.into_inner(), &PUZZLE_KEYS)
            .map(|(keys, places)| Table { keys, places });
        let name = name
            .or_else(|| table.as_ref().ok()?.keys.name.as_ref().map(Number::text))
            .filter(|name| !name.is_empty());
        let slots = table.as_ref().map(|table| slots(table, heading.clone(), text)).unwrap_or_default();
        let draft = table.and_then(|table| table.draft(&top, inherited, text, Some(heading)));
        TomlPuzzle { label: Some(name.unwrap_or_else(|| position.to_string())), draft, slots }
    };
    Ok((1..).zip(tables).map(read).collect())
}

/// Removes the `[[puzzle]]` tables, in any letter case, and returns them in the file's order.
fn take_tables<'a>(top: &mut DeTable<'a>) -> Result<Vec<Spanned<DeTable<'a>>>, Flaw> {
    let keys: Vec<_> =
        top.keys().filter(|key| key.get_ref().eq_ignore_ascii_case("puzzle")).cloned().collect();
    let mut tables = Vec::new();
    for value in keys.iter().filter_map(|key| top.remove(key)) {
        let not_tables =
            Flaw::new(value.span(), "`puzzle` must be a list of tables").hint("start each with [[puzzle]]");
        let items = match value.into_inner() {
            DeValue::Array(items) if !items.is_empty() => items,
            _ => return Err(not_tables),
        };
        for item in items {
            let span = item.span();
            let DeValue::Table(table) = item.into_inner() else { return Err(not_tables) };
            tables.push(Spanned::new(span, table));
        }
    }
    tables.sort_by_key(|table| table.span().start);
    if tables.len() > MAX_PUZZLES_IN_FILE { Err(too_many_puzzles()) } else { Ok(tables) }
}

fn slots(table: &Table, heading: Range<usize>, text: &str) -> Slots {
    let is_inline = !heading.is_empty() && text[heading.start..].starts_with('{');
    let end = table.places.end().unwrap_or(if is_inline { heading.start + 1 } else { heading.end });
    let places = &table.places;
    Slots {
        expected: places.of("expected"),
        first: places.of("first"),
        end,
        is_inline,
        is_empty: places.end().is_none(),
    }
}

/// A `queenset.toml`: its settings, its `exclude` globs and where those stand.
pub struct FolderFile {
    pub settings: Settings,
    pub exclude: Vec<String>,
    pub exclude_at: Option<Range<usize>>,
}

pub fn parse_folder_file(text: &str) -> Result<FolderFile, Flaw> {
    let table = DeTable::parse(text).map_err(|error| flaw(&error))?.into_inner();
    let (FolderKeys { variant, k, format, free, list, timeout, exclude }, places) =
        read_keys(table, &FOLDER_KEYS)?;
    let form =
        format.as_deref().map(Form::parse).transpose().map_err(|flaw| flaw.or_at(places.of("format")))?;
    let exclude_at = places.of("exclude");
    let shared =
        Table { keys: PuzzleKeys { variant, k, free, list, timeout, ..PuzzleKeys::default() }, places };
    let exclude = match exclude {
        Some(Globs::One(glob)) => vec![glob],
        Some(Globs::Several(globs)) => globs,
        None => Vec::new(),
    };
    Ok(FolderFile { settings: Settings { form, ..shared.settings()? }, exclude, exclude_at })
}
