//! Turns one file's text into its puzzles: picks TOML, JSON or text, and adds the answer files.

use super::answers::{self, FileAnswer};
use super::basics::{
    Doubt, Fault, FileText, Fragment, Locator, MAX_PUZZLES_IN_FILE, TOO_LARGE, USUAL_MAX_BYTES, read_text,
    too_many_puzzles, without_lookalikes,
};
use super::draft::Draft;
use super::expansion::{Expansion, Rows};
use super::folder::{Source, ending, has_text_ending, id_of};
use super::forms::{self, Form};
use super::keys::Settings;
use super::reader::Reader;
use super::{json, links, text, toml};
use crate::puzzle::{Puzzle, Variant};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// An error is a fault of the whole file. What is learnt about the file is put in `source`.
pub fn read(file: FileText, settings: Settings, reader: &Reader, source: &mut Source) -> Result<Rows, Fault> {
    if file.text.len() > USUAL_MAX_BYTES && !text::names_columns(&file.text, settings) {
        return Err(Fault::new(TOO_LARGE));
    }
    let (ending, is_text) = (ending(&source.path), has_text_ending(&source.path));
    let is_json = ending == "json" || json::is_json(&file.text);
    let is_toml = !is_json && (ending == "toml" || !is_text && looks_like_toml(&file.text));
    if is_json && (is_text || ending == "toml") {
        return Err(Fault::new(format!("this is JSON, which is not read from a .{ending} file"))
            .hint("if it holds region levels, rename the file to end in .json"));
    }
    let readable = if is_toml { toml::readable } else { text::readable };
    let text = if !is_json && let Cow::Owned(text) = readable(&file.text) { text } else { file.text };
    let (file_id, has_utf8_name) = (source.id.clone(), source.path.to_str().is_some());
    let expansion = Expansion { file_id, has_utf8_name, reader: reader.clone(), locator: Locator::new(text) };
    let (text, locate) = (&expansion.locator.text, |fault: Fault| expansion.locator.locate(fault));
    if is_toml {
        toml::check_bytes(text, file.has_bad_bytes).map_err(locate)?;
        return of_tables(&expansion, settings, source).map_err(locate);
    }
    let draft = if is_json {
        json::read(text, file.has_bad_bytes, reader, settings)
    } else {
        text_or_links(text, file.has_bad_bytes, settings)
    };
    let draft = draft.and_then(|draft| answered(draft, source)?.settled()).map_err(locate)?;
    source.puzzles = draft.boards.len();
    if reader.defers && draft.is_long_list() {
        let (expansion, draft) = &**source.deferred.insert(Box::new((expansion, draft)));
        return Ok(expansion.rows(draft, 0..1));
    }
    let is_list_of_one = source.puzzles == 1 && draft.form.is_some_and(|form| form.is_list);
    let label = is_list_of_one.then(|| draft.keys.name.as_deref().unwrap_or("1").into());
    Ok(expansion.all(&Draft { label, ..draft }))
}

/// Decides for standard input, and for a file whose ending says nothing.
fn looks_like_toml(text: &str) -> bool {
    // `numdiags = 4` is valid TOML, but is meant as text.
    let is_valid =
        || toml::is_valid(&toml::readable(text)) && !Fragment::whole(text).lines().any(forms::opens_param);
    text.contains("[[puzzle]]") || text.contains("\"\"\"") || text.contains('=') && is_valid()
}

fn text_or_links(text: &str, has_bad_bytes: bool, settings: Settings) -> Result<Draft, Fault> {
    let has_grid = |draft: &Draft| draft.boards.first().is_some_and(|board| board.grid.is_some());
    let has_title = |draft: &Draft| draft.notes.doubts().any(|(doubt, _)| doubt == Doubt::SkippedTitle);
    match text::read(text, settings, has_bad_bytes) {
        // An address above a grid is its title. Above a mere size it is a level, which must not be skipped.
        Ok(draft) if (has_grid(&draft) || !has_title(&draft)) && !links::starts_as_sbn(text) => Ok(draft),
        read if !links::is_list(text) => read,
        _ => Ok(Draft::of_levels(Form::LINKS, links::read(text)?, settings)),
    }
}

fn of_tables(expansion: &Expansion, settings: Settings, source: &mut Source) -> Result<Rows, Fault> {
    let (mut rows, mut last): (Rows, Option<Puzzle>) = Default::default();
    toml::read(&expansion.locator.text, settings, &mut |draft| {
        if rows.len() + draft.boards.len() > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
        for (id, mut content) in expansion.all(&draft) {
            // Tables often inherit one board, which is then held once.
            if let Ok(spec) = &mut content {
                last.iter().for_each(|last| spec.puzzle.share_parts_with(last));
                last = Some(spec.puzzle.clone());
            }
            rows.push((id, content));
        }
        expansion.reader.goes_on()
    })?;
    if let Some(answers) = source.answers.first() {
        let name = beside(answers, &source.path);
        return Err(Fault::new(format!("TOML holds its own expected values, so {name} cannot answer it")));
    }
    source.puzzles = rows.len();
    Ok(rows)
}

/// Reads the preferred answer file, and notes each other one that disagrees with it.
fn answered(mut draft: Draft, source: &mut Source) -> Result<Draft, Fault> {
    (source.form, source.expected_at) = (draft.form, draft.keys.span_of("expected"));
    source.has_expected_in_data = draft.boards.iter().any(|board| board.details().expected.is_some());
    let [preferred, others @ ..] = &source.answers[..] else { return Ok(draft) };
    let (lengths, name) = (draft.solution_lengths(), |answers: &Path| beside(answers, &source.path));

    let read = |path: &Path, settings: Settings| {
        let file = read_text(path)?;
        let text = without_lookalikes(&file.text);
        answers::parse(&text, &lengths, settings).map_err(|fault| Locator::new(text.into()).locate(fault))
    };
    let used = read(preferred, draft.settings()).map_err(|fault| fault.in_file(name(preferred)))?;
    let agrees =
        |answers: Vec<FileAnswer>| used.iter().zip(&answers).all(|(used, other)| used.agrees_with(other));
    let fitting = Settings { keeps_mismatches: false, ..draft.settings() };
    for other in others.iter().filter(|other| !read(other, fitting).is_ok_and(agrees)) {
        let note = format!("{} disagrees with {}, which was used", name(other), name(preferred));
        draft.notes.add(Doubt::AnswersDisagree, note);
    }
    let lists_solutions = used.iter().any(|answer| !answer.first.is_empty());
    if lists_solutions && draft.form == Some(Form::SIZE) && !draft.settings().has_rules() {
        draft.inherited.variant = Some(Variant::Checker);
    }
    Ok(Draft { answers: Some(used), answer_file: name(preferred), ..draft })
}

/// An answer file's path, without the folders that it shares with its puzzle.
fn beside(answers: &Path, puzzle: &Path) -> String {
    let shared = answers.iter().zip(puzzle).take_while(|(own, other)| own == other).count();
    id_of(&answers.iter().skip(shared).collect::<PathBuf>())
}
