//! Makes a draft of each table.

use super::tables::{Table, tables};
use crate::input::basics::{Fault, Fragment, checked_side, quoted};
use crate::input::boards::Board;
use crate::input::claims::Claim;
use crate::input::draft::Draft;
use crate::input::grid::{Grid, GridReader, Legend, regions};
use crate::input::keys::{GridText, Keys, Settings, TOML_KEYS, exact_word};

type Add<'a> = dyn FnMut(Draft) -> Result<(), Fault> + 'a;

/// Gives `add` each table's settled draft. A bad table has one bad board, and spares the others.
/// `text` has been through `readable`.
pub fn read(text: &str, inherited: Settings, add: &mut Add<'_>) -> Result<(), Fault> {
    let mut add = |label: Option<String>, draft: Result<Draft, Fault>| {
        let bad = |fault: Fault| Draft { boards: vec![Board::bad(fault)], ..Draft::default() };
        add(Draft { label, ..draft.and_then(Draft::settled).unwrap_or_else(bad) })
    };
    // A folder's `format` is for its text files.
    let inherited = Settings { form: None, ..inherited };
    let (top, others) = tables(text)?;
    let mut others = others.peekable();
    let mut defaults = top.keys(&TOML_KEYS, Keys::default())?;
    let first_table = others.peek().and_then(|table| table.as_ref().ok()?.heading.clone());
    let (whole, mut start) = (Fragment::whole(text), first_table.map_or(text.len(), |heading| heading.start));
    if others.peek().is_none() {
        let draft = complete(Draft { keys: defaults, inherited, ..Draft::default() }, &top, whole, whole);
        let empty = Fault::new("the file is empty, or has no puzzle");
        return add(None, if top.pairs.is_empty() { Err(empty) } else { draft });
    }
    let top_remark = Claim::of_remarks(whole.part(&text[..start])).next();
    let inherited = std::mem::take(&mut defaults.settings).or(inherited);
    for (position, table) in others.enumerate() {
        let table = table?;
        let name = table.value_of("name").and_then(|name| exact_word(name.value.clone()).ok());
        let label = name.filter(|name| !name.is_empty()).unwrap_or_else(|| (position + 1).to_string());
        // The comments above a table's heading are its own.
        let end = table.pairs.last().map_or(start, |(_, value)| value.span.end).max(start);
        let end = text[end..].find(['\n', '}']).map_or(text.len(), |length| end + length);
        let own_text = whole.part(&text[std::mem::replace(&mut start, end)..end]);
        let claims = Vec::from_iter(top_remark.clone());
        let draft = |keys: Keys| Draft { position, keys, inherited, claims, ..Draft::default() };
        let draft = table.keys(&TOML_KEYS, defaults.clone()).map(draft);
        add(Some(label), draft.and_then(|draft| complete(draft, &table, own_text, whole)))?;
    }
    Ok(())
}

/// Adds the table's board and its claims. `own` is the part of the `whole` file that has the table and its comments.
fn complete(mut draft: Draft, table: &Table, own: Fragment<'_>, whole: Fragment<'_>) -> Result<Draft, Fault> {
    let board = Board { span: table.heading.clone(), ..Board::default() };
    let mut board = board.with_cells(draft.keys.blocked.clone(), draft.keys.fixed.clone());
    if let (Some(grid), Some(span)) = (&draft.keys.grid, draft.keys.span_of("grid")) {
        let side = draft.keys.sizes.and_then(|sizes| checked_side(sizes.first).ok());
        // Where the rows stand in the file letter for letter, a fault can point at the very cell.
        let at = whole.text[span.clone()].find(&*grid.rows).map(|offset| span.start + offset);
        let read = |side: Option<usize>| read_grid(grid, at.unwrap_or(0), draft.settings(), side);
        let placed = |fault: Fault| Fault { span: at.and(fault.span), ..fault }.or_at(span);
        // A grid of another size than `n` is read all the same, so that the message can give both.
        let grid = read(side).or_else(|_| read(None)).map_err(placed)?;
        let side = grid.side() as u64;
        if let Some(sizes) = draft.keys.sizes.filter(|sizes| !sizes.is_only(side)) {
            let n = if sizes.is_range { "a range".into() } else { sizes.first.to_string() };
            return Err(draft.fault_at("n", format!("n is {n}, but the grid is {side}×{side}")));
        }
        (board.n, board.grid) = (side, Some(grid.into()));
    } else if draft.keys.sizes.is_none() {
        return Err(Fault::new("the puzzle has neither `n` nor a grid").or_at(board.span));
    }
    if let Some(Grid::Regions { .. }) = board.grid.as_deref() {
        draft.claims.extend(Claim::of_remarks(own));
    }
    let description = table.value_of("description").map(|value| whole.part(&whole.text[value.span.clone()]));
    draft.claims.extend(description.into_iter().flat_map(Claim::of_title));
    Ok(Draft { boards: vec![board], ..draft })
}

fn read_grid(text: &GridText, at: usize, settings: Settings, side: Option<usize>) -> Result<Grid, Fault> {
    let rows = Fragment { text: &text.rows, at };
    let (legend, lines) = (settings.legend(), rows.lines().filter(|line| !line.trimmed().text.is_empty()));
    if legend == Legend::Regions {
        return regions::read(lines, side);
    }
    if regions::is_letters(lines.clone(), settings) {
        return regions::read(lines, side).and_then(regions::checked_letters);
    }
    if !lines.clone().flat_map(Fragment::tokens).all(|token| legend.knows_all(token.text)) {
        regions::refuse_unnamed_level(regions::read(lines.clone(), side), settings)?;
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
