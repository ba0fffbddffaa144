//! Makes a draft of each table.

use super::tables::{Table, tables};
use crate::input::draft::Draft;
use crate::input::fault::{Fault, quoted};
use crate::input::fragment::Fragment;
use crate::input::grid::{Grid, GridReader, Legend, regions};
use crate::input::keys::{GridText, Keys, Settings, TOML_KEYS, Word};
use crate::input::numbers::checked_side;
use crate::input::star_titles::StarTitle;
use serde::Deserialize;
use std::cell::OnceCell;

/// Shows `add` each table's draft, with what its id gains after `#`. A bad table spares the others.
/// `text` has been through `readable`.
pub fn read(
    text: &str,
    inherited: Settings,
    mut add: impl FnMut(Option<&str>, Result<&Draft, Fault>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    // A folder's `format` is for its text files.
    let inherited = Settings { form: None, ..inherited };
    let (top, others) = tables(text)?;
    let mut others = others.peekable();
    let mut defaults = top.keys(TOML_KEYS, Keys::default())?;
    let first_table = others.peek().and_then(|table| table.as_ref().ok()?.heading.clone());
    let (mut start, whole_file) = (first_table.map_or(text.len(), |heading| heading.start), OnceCell::new());
    let top_text = &text[..start];
    if others.peek().is_none() {
        if top.pairs.is_empty() {
            return Err(Fault::new("the file is empty, or has no puzzle"));
        }
        return add(
            None,
            draft_of(text, &top, defaults, inherited, || title_in(text)).as_ref().map_err(Fault::clone),
        );
    }
    let inherited = std::mem::take(&mut defaults.settings).or(inherited);
    for (position, table) in (1_usize..).zip(others) {
        let table = table?;
        let name = table.value_of("name").and_then(|name| Word::deserialize(name.value.clone()).ok());
        let label =
            name.map(Word::exact).filter(|name| !name.is_empty()).unwrap_or_else(|| position.to_string());
        // The comments above a table's heading are its own.
        let end = table.pairs.last().map_or(start, |(_, value)| value.span.end).max(start);
        let end = text[end..].find(['\n', '}']).map_or(text.len(), |length| end + length);
        let own_text = &text[std::mem::replace(&mut start, end)..end];
        let title = || title_in(own_text).or_else(|| whole_file.get_or_init(|| title_in(top_text)).clone());
        let draft = table
            .keys(TOML_KEYS, defaults.clone())
            .and_then(|keys| draft_of(text, &table, keys, inherited, title));
        add(Some(&label), draft.as_ref().map_err(Fault::clone))?;
    }
    Ok(())
}

/// Among the comments and names.
fn title_in(text: &str) -> Option<StarTitle> {
    let is_name = |line: &str| line.trim_start().get(..4).is_some_and(|key| key.eq_ignore_ascii_case("name"));
    StarTitle::among(
        text.lines()
            .filter_map(|line| if is_name(line) { Some(line) } else { line.find('#').map(|at| &line[at..]) }),
    )
}

fn draft_of(
    text: &str,
    table: &Table,
    keys: Keys,
    inherited: Settings,
    title: impl FnOnce() -> Option<StarTitle>,
) -> Result<Draft, Fault> {
    let mut draft = Draft { keys, inherited, whole: table.heading.clone(), ..Draft::default() };
    if let (Some(grid), Some(span)) = (&draft.keys.grid, draft.keys.span_of("grid")) {
        let side = draft.keys.sizes.and_then(|sizes| checked_side(sizes.first).ok());
        // Where the rows stand in the file letter for letter, a fault can point at the very cell.
        let at = text[span.clone()].find(&*grid.rows).map(|offset| span.start + offset);
        let read = |side: Option<usize>| read_grid(grid, at.unwrap_or(0), draft.settings(), side);
        let placed = |fault: Fault| if at.is_some() { fault } else { fault.without_span() }.or_at(span);
        // A grid of another size than `n` is read all the same, so that the message can give both.
        draft.grid = Some(read(side).or_else(|_| read(None)).map_err(placed)?);
    }
    if let Some(Grid::Regions { .. }) = draft.grid {
        draft.star_title = title();
    }
    Ok(draft)
}

fn read_grid(text: &GridText, at: usize, settings: Settings, side: Option<usize>) -> Result<Grid, Fault> {
    let rows = Fragment { text: &text.rows, at };
    let (legend, lines) = (settings.legend(), rows.lines().filter(|line| !line.trimmed().text.is_empty()));
    if legend == Legend::Regions {
        return regions::read(lines, side);
    }
    let is_cells = lines.clone().flat_map(Fragment::tokens).all(|token| legend.knows_all(token.text));
    let may_be_regions = !is_cells && settings.variant.is_none() && settings.k.is_none();
    if may_be_regions && lines.clone().next().is_some_and(regions::is_row_of_letters) {
        return regions::read(lines, side).and_then(|grid| regions::check_letters(&grid).map(|()| grid));
    }
    if may_be_regions && let Some(fault) = regions::level_of_digits(lines.clone(), legend) {
        return Err(fault);
    }
    let mut reader = GridReader::new(legend);
    for line in lines {
        if let Some(odd) = line.tokens().find(|cell| text.is_split && cell.symbols().nth(1).is_some()) {
            return Err(Fault::new(format!("{} is not a grid symbol", quoted(odd.text))));
        }
        reader.push(line)?;
    }
    reader.finish(side)
}
