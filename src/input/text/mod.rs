//! Reads a plain-text puzzle file: a header of keys and titles, and data in one of the `forms`.

mod floats;
mod header;
mod prose;

use super::basics::{Doubt, Fault, Fragment, quoted, without_lookalikes};
use super::claims::Claim;
use super::comments::content;
use super::draft::Draft;
use super::forms::{self, Form, is_run_of_labels, no_form};
use super::grid::Grid;
use super::keys::Settings;
use crate::puzzle::Variant;
use header::Header;
use std::borrow::Cow;

/// The text to parse. It has one character for each of the file's.
pub fn readable(text: &str) -> Cow<'_, str> {
    floats::as_digits(without_lookalikes(text))
}

/// Whether the settings, or the keys at the top of the text, ask for the `columns` form.
pub fn names_columns(text: &str, inherited: Settings) -> bool {
    let top = readable(&text[..text.floor_char_boundary(1 << 16)]);
    Header::read(&top, inherited).is_ok_and(|(header, _)| header.draft.settings().form == Some(Form::COLUMNS))
}

/// Reads text that has been through `readable`.
pub fn read(text: &str, inherited: Settings, has_bad_bytes: bool) -> Result<Draft, Fault> {
    let (Header { mut draft, mut titles }, data) = Header::read(text, inherited)?;
    // `$` starts a comment in the `param` form.
    titles.retain(|title| !title.text.starts_with('$') || !forms::opens_param(data.first_line()));
    for &title in titles.iter().filter(|title| !is_run_of_labels(title.tokens())) {
        prose::check_title(title)?;
        draft.claims.extend(Claim::of_title(title));
    }
    let (form, boards) = match (forms::read(data), titles.first()) {
        (Err(_), Some(&title)) if data.lines().next().is_none() => return Err(no_form(title)),
        (read, _) => read?,
    };
    let (whole, grid) = (Fragment::whole(text), boards.first().and_then(|board| board.grid.as_deref()));
    // A title that cannot be decoded may name other rules, unless a grid or a tag shows what the puzzle is.
    let is_shown = grid.is_some() || draft.keys.has("variant");
    let is_harmless = |line: &Fragment<'_>| is_shown && titles.iter().any(|title| title.at == line.at);
    let lines = content(whole, data.legend).take_while(|_| has_bad_bytes);
    lines.filter(|line| !is_harmless(line)).try_for_each(Fragment::check_bytes)?;
    if let Some(level @ Grid::Regions { .. }) = grid {
        titles.iter().try_for_each(|&title| prose::check_is_no_row(title, level))?;
        let too_many = Claim::of_too_many_stars(&draft.keys, level.side() as u64);
        // Unless the variant is named, the number may be a rating.
        let may_be_rating = draft.settings().variant != Some(Variant::StarBattle);
        draft.claims.extend(too_many.filter(|_| may_be_rating));
        draft.claims.extend(Claim::of_remarks(whole));
    }
    if let Some(first) = titles.first().map(|first| quoted(first.text)) {
        let several = format!("skipped {} title lines, from {first}", titles.len());
        let note = if titles.len() > 1 { several } else { format!("skipped the title {first}") };
        draft.notes.add(Doubt::SkippedTitle, note);
    }
    // Boards have sizes of their own, which agree with the header's.
    draft.keys.sizes.take_if(|_| !boards.is_empty());
    Ok(Draft { form: Some(form), boards, ..draft })
}
