//! Turns one file's text into its puzzles.

use super::answers::{self, FileAnswer};
use super::bytes::read_text;
use super::decode::without_lookalikes;
use super::entry::Source;
use super::expansion::{Expansion, FilePuzzles};
use super::fault::{Fault, Locator};
use super::fen::naming_fen;
use super::folder::{ending, has_text_ending};
use super::fragment::Fragment;
use super::keys::Settings;
use super::mismatch::OnMismatch;
use super::notes::Doubt;
use super::text::{self, TextFile};
use super::{forms, toml};
use serde::de::IgnoredAny;
use std::path::Path;
use std::sync::atomic::AtomicBool;

/// An error is a fault of the whole file. What is learnt about the file is put in `source`.
pub fn read(
    id: &str,
    text: &str,
    settings: Settings,
    on_mismatch: OnMismatch,
    source: &mut Source,
    cancelled: &AtomicBool,
) -> Result<FilePuzzles, Fault> {
    if is_json(text) {
        return Err(Fault::new("this is JSON, which is not a form of puzzle")
            .hint("write the board as TOML or as a grid"));
    }
    let is_toml = ending(&source.path) == "toml" || !has_text_ending(&source.path) && looks_like_toml(text);
    let text = if is_toml { toml::readable(text) } else { text::readable(text) };
    let mut expansion = Expansion {
        file_id: id,
        locator: Locator::new(&text),
        cancelled,
        on_mismatch,
        puzzles: FilePuzzles::default(),
        last_puzzle: None,
    };
    let read = match source.answers.first() {
        Some(answers) if is_toml => Err(Fault::new(format!(
            "TOML holds its own expected values, so {} cannot answer it",
            beside(answers, &source.path)
        ))),
        None if is_toml => toml::read(&text, settings, |label, draft| expansion.add(label, draft)),
        _ => read_text_file(&text, settings, source, &mut expansion),
    };
    read.map_err(|fault| naming_fen(expansion.locator.locate(fault))).map(|()| expansion.puzzles)
}

/// One document, or one on each line.
fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let is_document = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    text.starts_with(['{', '[']) && is_document(text)
        || text.starts_with("{\"") && text.lines().next().is_some_and(is_document)
}

/// For standard input, and for an ending that says nothing.
fn looks_like_toml(text: &str) -> bool {
    // `numdiags = 4` is valid TOML, but is meant as text.
    let is_valid =
        || toml::is_valid(&toml::readable(text)) && !Fragment::whole(text).lines().any(forms::opens_param);
    text.contains("[[puzzle]]") || text.contains("\"\"\"") || text.contains('=') && is_valid()
}

fn read_text_file(
    text: &str,
    settings: Settings,
    source: &mut Source,
    expansion: &mut Expansion<'_>,
) -> Result<(), Fault> {
    let mut file = TextFile::read(text, settings, expansion.cancelled)?;
    (source.form, source.expected_at) = (Some(file.form), file.header.keys.span_of("expected"));
    let mut answers = None;
    if let [preferred, others @ ..] = &source.answers[..] {
        let sides = file.sides();
        let name = |answers: &Path| beside(answers, &source.path);
        let used = read_answers(preferred, &sides, expansion.on_mismatch)
            .map_err(|fault| fault.in_file(name(preferred)))?;
        for other in others {
            let agrees = |answers: Vec<FileAnswer>| {
                used.iter().zip(&answers).all(|(used, other)| used.agrees_with(other))
            };
            if !read_answers(other, &sides, OnMismatch::Refuse).is_ok_and(agrees) {
                let note = format!("{} disagrees with {}, which was used", name(other), name(preferred));
                file.header.notes.doubt(Doubt::AnswersDisagree, &note);
            }
        }
        answers = Some(used);
    }
    let answers = file.settle_answers(answers, expansion.on_mismatch)?;
    let TextFile { form, header: mut draft, mut puzzles } = file;
    if puzzles.len() > 1 {
        expansion.add_list(&draft, puzzles, answers.as_deref());
        return Ok(());
    }
    if let Some(board) = puzzles.pop() {
        text::put_board(&mut draft, 0, board, answers.as_deref());
    }
    expansion.add(form.is_list.then(|| draft.keys.name.as_deref().unwrap_or("1")), Ok(&draft))
}

/// An answer file's path, without the folders that it shares with its puzzle.
fn beside(answers: &Path, puzzle: &Path) -> String {
    let shared =
        answers.components().zip(puzzle.components()).take_while(|(own, other)| own == other).count();
    let parts = answers.iter().skip(shared).map(|part| part.to_string_lossy()).filter(|part| part != ".");
    parts.collect::<Vec<_>>().join("/")
}

fn read_answers(path: &Path, sides: &[u64], on_mismatch: OnMismatch) -> Result<Vec<FileAnswer>, Fault> {
    let read = read_text(path)?;
    let text = without_lookalikes(&read.decoded.text);
    answers::parse(&text, sides, on_mismatch).map_err(|fault| Locator::new(&text).locate(fault))
}
