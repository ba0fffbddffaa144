//! Turns one file's text into its puzzles: picks TOML, JSON or text, and adds the answer files.

use super::answers::{self, FileAnswer};
use super::basics::{
    Doubt, Fault, FileText, Fragment, Locator, MAX_PUZZLES_IN_FILE, TOO_LARGE, USUAL_MAX_BYTES, read_text,
    too_many_puzzles, without_lookalikes,
};
use super::draft::Draft;
use super::entry::{Content, Id};
use super::expansion::{Expansion, Waves};
use super::folder::{Source, ending, has_text_ending, id_of};
use super::forms::{self, Form};
use super::keys::Settings;
use super::reader::Reader;
use super::{json, links, text, toml};
use crate::puzzle::{Puzzle, Variant};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An error is a fault of the whole file.
type Rows = Result<Waves<(Id, Content)>, Fault>;

/// What is learnt about the file is put in `source`.
pub fn read(file: FileText, settings: Settings, reader: &Reader, source: &mut Source) -> Rows {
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
    let (file_id, reader, locator) = (source.id.clone(), reader.clone(), Locator::new(text));
    let (expansion, has_bad_bytes) = (Arc::new(Expansion { file_id, reader, locator }), file.has_bad_bytes);
    let Expansion { reader, locator: locator @ Locator { text, .. }, .. } = &*expansion;
    let expand = |draft: Draft| of_draft(&expansion, draft, source);
    let rows = if is_toml {
        toml::check_bytes(text, has_bad_bytes).and_then(|()| of_tables(&expansion, settings, source))
    } else if is_json {
        json::read(text, has_bad_bytes, reader, settings).and_then(expand)
    } else {
        text_or_links(text, has_bad_bytes, settings).and_then(expand)
    };
    rows.map_err(|fault| locator.locate(fault))
}

/// Decides for standard input, and for a file whose ending says nothing.
fn looks_like_toml(text: &str) -> bool {
    // `numdiags = 4` is valid TOML, but is meant as text.
    let is_valid =
        || toml::is_valid(&toml::readable(text)) && !Fragment::whole(text).lines().any(forms::opens_param);
    text.contains("[[puzzle]]") || text.contains("\"\"\"") || text.contains('=') && is_valid()
}

fn text_or_links(text: &str, has_bad_bytes: bool, settings: Settings) -> Result<Draft, Fault> {
    match text::read(text, settings, has_bad_bytes) {
        // An address above a grid is its title, so the other forms come first.
        read if read.is_ok() && !links::starts_as_sbn(text) || !links::is_list(text) => read,
        _ => Ok(Draft::of_levels(Form::LINKS, links::read(text)?, settings)),
    }
}

/// The puzzles of a TOML file. They are one wave, as its last line can still make an error of the whole file.
fn of_tables(expansion: &Arc<Expansion>, settings: Settings, source: &mut Source) -> Rows {
    let (mut rows, mut last): (Vec<(Id, Content)>, Option<Puzzle>) = Default::default();
    toml::read(&expansion.locator.text, settings, |label, draft| {
        let draft = draft.and_then(Draft::settled);
        if rows.len() + draft.as_ref().map_or(1, |draft| draft.boards.len()) > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
        for (id, mut content) in Arc::clone(expansion).waves(label, draft).flatten() {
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
    Ok(Box::new(std::iter::once(rows)))
}

/// The puzzles of any other file.
fn of_draft(expansion: &Arc<Expansion>, mut draft: Draft, source: &mut Source) -> Rows {
    (source.form, source.expected_at) = (draft.form, draft.keys.span_of("expected"));
    source.has_expected_in_data = draft.boards.iter().any(|board| board.details().expected.is_some());
    add_answers(source, &mut draft)?;
    let draft = draft.settled()?;
    source.puzzles = draft.boards.len();
    let is_list_of_one = source.puzzles == 1 && draft.form.is_some_and(|form| form.is_list);
    let label = is_list_of_one.then(|| draft.keys.name.clone().unwrap_or("1".into()));
    Ok(Arc::clone(expansion).waves(label.as_deref(), Ok(draft)))
}

/// Reads the preferred answer file, and notes each other one that disagrees with it.
fn add_answers(source: &Source, draft: &mut Draft) -> Result<(), Fault> {
    let [preferred, others @ ..] = &source.answers[..] else { return Ok(()) };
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
    (draft.answers, draft.answer_file) = (Some(used), name(preferred));
    Ok(())
}

/// An answer file's path, without the folders that it shares with its puzzle.
fn beside(answers: &Path, puzzle: &Path) -> String {
    let shared = answers.iter().zip(puzzle).take_while(|(own, other)| own == other).count();
    id_of(&answers.iter().skip(shared).collect::<PathBuf>())
}
