//! Turns one file's text into its puzzles: picks TOML, JSON or text, and adds the answer files.

use super::answers::{self, FileAnswer};
use super::basics::{
    Doubt, Fault, FileText, Fragment, Locator, OnMismatch, TOO_LARGE, USUAL_MAX_BYTES, read_text,
    without_lookalikes,
};
use super::boards::Boards;
use super::entry::{Content, Id, Source};
use super::expansion::Expansion;
use super::folder::{ending, has_text_ending};
use super::forms::{self, Form};
use super::keys::Settings;
use super::{any_answers, json, links, text, toml};
use std::path::Path;
use std::sync::atomic::AtomicBool;

/// A file's text, and how it is to be read.
pub struct Request<'a> {
    pub id: &'a str,
    pub file: FileText,
    pub settings: Settings,
    pub regions_key: Option<&'a str>,
    pub cancelled: &'a AtomicBool,
}

/// An error is a fault of the whole file. What is learnt about the file is put in `source`.
pub fn read(request: Request<'_>, source: &mut Source) -> Result<(Vec<Id>, Vec<Content>), Fault> {
    let Request { id, file, settings, regions_key, cancelled } = request;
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
    let text = if is_json { file.text.as_str().into() } else { readable(&file.text) };
    let mut expansion = Expansion::new(id, &text, cancelled);
    let boards = || match text::read(&text, settings, file.has_bad_bytes) {
        // An address above a grid is its title, so the other forms come first.
        read if read.is_ok() && !links::starts_as_sbn(&text) || !links::is_list(&text) => read,
        _ => Ok(Boards::of_levels(Form::LINKS, links::read(&text)?, settings)),
    };
    let read = if is_toml {
        toml::read(&text, file.has_bad_bytes, settings, |label, draft| expansion.add(label, draft))
    } else {
        let boards = if is_json { json::read(&file, regions_key, settings) } else { boards() };
        boards.and_then(|boards| add(boards, source, &mut expansion))
    };
    read.map_err(|fault| expansion.locator.locate(fault))?;
    if let Some(answers) = source.answers.first().filter(|_| is_toml) {
        let name = beside(answers, &source.path);
        return Err(Fault::new(format!("TOML holds its own expected values, so {name} cannot answer it")));
    }
    // The reading stops early when it is cancelled, so what it gave may be a part.
    Fault::if_cancelled(cancelled).map(|()| (expansion.ids, expansion.contents))
}

/// Decides for standard input, and for a file whose ending says nothing.
fn looks_like_toml(text: &str) -> bool {
    // `numdiags = 4` is valid TOML, but is meant as text.
    let is_valid =
        || toml::is_valid(&toml::readable(text)) && !Fragment::whole(text).lines().any(forms::opens_param);
    text.contains("[[puzzle]]") || text.contains("\"\"\"") || text.contains('=') && is_valid()
}

fn add(mut boards: Boards, source: &mut Source, expansion: &mut Expansion<'_>) -> Result<(), Fault> {
    (source.form, source.expected_at) = (Some(boards.form), boards.header.keys.span_of("expected"));
    source.has_expected_in_data = boards.puzzles.iter().any(|puzzle| puzzle.expected().is_some());
    let answers = read_answers(source, &mut boards)?;
    let answers = boards.settle_answers(answers)?;
    expansion.add_boards(boards, answers.as_deref())?;
    // An answer that is a solution must be one of its puzzle.
    for (content, answer) in expansion.contents.iter_mut().zip(answers.iter().flatten()) {
        if let (Some(claim), Ok(spec)) = (&answer.claim, &content)
            && let Err(reason) = claim.check(&spec.puzzle)
        {
            let fault = Fault::new(format!("the solution is wrong: {reason}"));
            *content = Err(fault.in_file(beside(&source.answers[0], &source.path)).into());
        }
    }
    Ok(())
}

/// Reads the preferred answer file, and notes each other one that disagrees with it.
fn read_answers(source: &Source, boards: &mut Boards) -> Result<Option<Vec<FileAnswer>>, Fault> {
    let [preferred, others @ ..] = &source.answers[..] else { return Ok(None) };
    let (lengths, name) = (boards.solution_lengths(), |answers: &Path| beside(answers, &source.path));
    let parse = if boards.header.settings().any == Some(true) { any_answers::parse } else { answers::parse };
    let read = |path: &Path, on_mismatch: OnMismatch| {
        let file = read_text(path)?;
        let text = without_lookalikes(&file.text);
        parse(&text, &lengths, on_mismatch).map_err(|fault| Locator::new(&text).locate(fault))
    };
    let used = read(preferred, boards.header.inherited.on_mismatch)
        .map_err(|fault| fault.in_file(name(preferred)))?;
    let agrees =
        |answers: Vec<FileAnswer>| used.iter().zip(&answers).all(|(used, other)| used.agrees_with(other));
    for other in others.iter().filter(|other| !read(other, OnMismatch::Refuse).is_ok_and(agrees)) {
        let note = format!("{} disagrees with {}, which was used", name(other), name(preferred));
        boards.header.notes.add(Doubt::AnswersDisagree, note);
    }
    Ok(Some(used))
}

/// An answer file's path, without the folders that it shares with its puzzle.
fn beside(answers: &Path, puzzle: &Path) -> String {
    let shared =
        answers.components().zip(puzzle.components()).take_while(|(own, other)| own == other).count();
    let parts = answers.iter().skip(shared).map(|part| part.to_string_lossy()).filter(|part| part != ".");
    parts.collect::<Vec<_>>().join("/")
}
