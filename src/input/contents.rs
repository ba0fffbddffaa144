//! Turns one file's text into its puzzles.

use super::answers::{self, FileAnswer};
use super::bytes::read_text;
use super::decode::without_lookalikes;
use super::draft::Draft;
use super::entry::Source;
use super::expansion::{Expansion, FilePuzzles};
use super::fault::{Fault, Locator};
use super::fen::naming_fen;
use super::folder::{ending, has_text_ending};
use super::forms::{Form, TextPuzzle};
use super::fragment::Fragment;
use super::keys::Settings;
use super::mismatch::OnMismatch;
use super::notes::Doubt;
use super::numbers::MAX_PUZZLES_IN_FILE;
use super::text::{self, TextFile};
use super::{any_answers, forms, json, links, toml};
use crate::puzzle::Variant;
use std::path::Path;
use std::sync::atomic::AtomicBool;

/// An error is a fault of the whole file. What is learnt about the file is put in `source`.
pub fn read(
    id: &str,
    text: &str,
    settings: Settings,
    on_mismatch: OnMismatch,
    regions_key: Option<&str>,
    source: &mut Source,
    cancelled: &AtomicBool,
) -> Result<FilePuzzles, Fault> {
    let (ending, is_text) = (ending(&source.path), has_text_ending(&source.path));
    let is_json = ending == "json" || json::is_json(text);
    if is_json && (is_text || ending == "toml") {
        return Err(Fault::new(format!("this is JSON, which is not read from a .{ending} file"))
            .hint("if it holds region levels, rename the file to end in .json"));
    }
    let is_toml = !is_json && (ending == "toml" || !is_text && looks_like_toml(text));
    let text = if is_json {
        text.into()
    } else if is_toml {
        toml::readable(text)
    } else {
        text::readable(text)
    };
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
        _ if is_json => json::read(&text, regions_key).and_then(|(form, levels)| {
            add_levels(form, levels.into_iter(), settings, source, &mut expansion)
        }),
        _ if links::starts_as_sbn(&text) => {
            add_levels(Form::LINKS, links::read(&text), settings, source, &mut expansion)
        }
        // An address above a grid is its title, so the other forms come first.
        _ => match TextFile::read(&text, settings, cancelled) {
            Err(_) if links::is_list(&text) => {
                add_levels(Form::LINKS, links::read(&text), settings, source, &mut expansion)
            }
            file => file.and_then(|file| add_text_file(file, source, &mut expansion)),
        },
    };
    read.map_err(|fault| naming_fen(expansion.locator.locate(fault))).map(|()| expansion.puzzles)
}

/// For standard input, and for an ending that says nothing.
fn looks_like_toml(text: &str) -> bool {
    // `numdiags = 4` is valid TOML, but is meant as text.
    let is_valid =
        || toml::is_valid(&toml::readable(text)) && !Fragment::whole(text).lines().any(forms::opens_param);
    text.contains("[[puzzle]]") || text.contains("\"\"\"") || text.contains('=') && is_valid()
}

fn add_text_file(
    mut file: TextFile,
    source: &mut Source,
    expansion: &mut Expansion<'_>,
) -> Result<(), Fault> {
    (source.form, source.expected_at) = (Some(file.form), file.header.keys.span_of("expected"));
    let answers =
        answers_of(source, || file.solution_lengths(), file.header.settings(), expansion.on_mismatch)?;
    let answers = answers.map(|(answers, doubts)| {
        doubts.iter().for_each(|doubt| file.header.notes.doubt(Doubt::AnswersDisagree, doubt));
        answers
    });
    let answers = file.settle_answers(answers, expansion.on_mismatch)?;
    let TextFile { form, header: mut draft, mut puzzles } = file;
    if puzzles.len() > 1 {
        expansion.add_list(&draft, puzzles, answers.as_deref());
    } else {
        if let Some(board) = puzzles.pop() {
            text::put_board(&mut draft, 0, board, answers.as_deref());
        }
        expansion.add(form.is_list.then(|| draft.keys.name.as_deref().unwrap_or("1")), Ok(&draft))?;
    }
    expansion.check_claims(answers.as_deref(), || beside(&source.answers[0], &source.path));
    Ok(())
}

/// Region levels that have no header, of which a bad one spares the others.
fn add_levels(
    form: Form,
    levels: impl Iterator<Item = Result<TextPuzzle, Fault>>,
    settings: Settings,
    source: &mut Source,
    expansion: &mut Expansion<'_>,
) -> Result<(), Fault> {
    source.form = Some(form);
    let levels: Vec<_> = levels.take(MAX_PUZZLES_IN_FILE + 1).collect();
    // A level's own stars come first. They suit any variant that is set, as do its regions.
    let settings_of = |stars: Option<u64>| {
        let is_starred = stars.is_some() || settings.stated_variant() == Some(Variant::StarBattle);
        Settings {
            variant: Some(if is_starred { Variant::StarBattle } else { Variant::RegionQueens }),
            stars: stars.or(settings.stars),
            ..settings
        }
    };
    let length = |level: &TextPuzzle| {
        level.n.saturating_mul(settings_of(level.stars()).stars_of_variant().unwrap_or(1))
    };
    let lengths = || levels.iter().map(|level| level.as_ref().map_or(0, length)).collect();
    let (answers, doubts) = answers_of(source, lengths, settings, expansion.on_mismatch)?.unzip();
    let has_mismatch = answers.as_ref().is_some_and(|answers| answers.len() != levels.len());
    let mut draft = Draft { has_mismatch, ..Draft::default() };
    doubts.iter().flatten().for_each(|doubt| draft.notes.doubt(Doubt::AnswersDisagree, doubt));
    levels.into_iter().enumerate().try_for_each(|(index, level)| {
        let placed = level.map(|level| {
            (draft.inherited, draft.keys.settings.stars) = (settings_of(level.stars()), None);
            text::put_board(&mut draft, index, level, answers.as_deref());
        });
        expansion.add(form.is_list.then(|| (index + 1).to_string()).as_deref(), placed.map(|()| &draft))
    })?;
    expansion.check_claims(answers.as_deref(), || beside(&source.answers[0], &source.path));
    Ok(())
}

/// What the preferred answer file says, and a doubt for each other one that disagrees.
type Answers = (Vec<FileAnswer>, Vec<String>);

fn answers_of(
    source: &Source,
    lengths: impl FnOnce() -> Vec<u64>,
    settings: Settings,
    on_mismatch: OnMismatch,
) -> Result<Option<Answers>, Fault> {
    let [preferred, others @ ..] = &source.answers[..] else { return Ok(None) };
    let (lengths, name) = (lengths(), |answers: &Path| beside(answers, &source.path));
    let parse = if settings.any == Some(true) { any_answers::parse } else { answers::parse };
    let read_answers = |path: &Path, on_mismatch: OnMismatch| {
        let read = read_text(path)?;
        let text = without_lookalikes(&read.decoded.text);
        parse(&text, &lengths, on_mismatch).map_err(|fault| Locator::new(&text).locate(fault))
    };
    let used = read_answers(preferred, on_mismatch).map_err(|fault| fault.in_file(name(preferred)))?;
    let agrees =
        |answers: Vec<FileAnswer>| used.iter().zip(&answers).all(|(used, other)| used.agrees_with(other));
    let doubts = others.iter().filter(|other| !read_answers(other, OnMismatch::Refuse).is_ok_and(agrees));
    let doubts = doubts
        .map(|other| format!("{} disagrees with {}, which was used", name(other), name(preferred)))
        .collect();
    Ok(Some((used, doubts)))
}

/// An answer file's path, without the folders that it shares with its puzzle.
fn beside(answers: &Path, puzzle: &Path) -> String {
    let shared =
        answers.components().zip(puzzle.components()).take_while(|(own, other)| own == other).count();
    let parts = answers.iter().skip(shared).map(|part| part.to_string_lossy()).filter(|part| part != ".");
    parts.collect::<Vec<_>>().join("/")
}
