//! Turns one file's text into its puzzles.

use super::answers::{self, FileAnswer};
use super::bytes::read_text;
use super::decode::without_lookalikes;
use super::draft::{Draft, Spec};
use super::entry::{Id, Source};
use super::fault::{Fault, Locator};
use super::folder::{ending, has_text_ending};
use super::fragment::Fragment;
use super::keys::Settings;
use super::mismatch::OnMismatch;
use super::notes::Doubt;
use super::numbers::{MAX_PUZZLES_IN_FILE, too_many_puzzles};
use super::text::{self, TextFile};
use super::{forms, toml};
use crate::puzzle::Puzzle;
use serde::de::IgnoredAny;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A range that is longer than this and runs past a limit gives one error, not one for each size.
const LONG_RANGE: usize = 100;

pub type FilePuzzles = Vec<(Id, Result<Spec, Fault>)>;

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
        contents: Vec::new(),
        drafts: 0,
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
    read.map_err(|fault| expansion.locator.locate(fault)).map(|()| expansion.contents)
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
    file.each_draft(answers, expansion.on_mismatch, |label, draft| expansion.add(label, Ok(draft)))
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

/// Makes a puzzle for each size of each draft.
struct Expansion<'a> {
    file_id: &'a str,
    locator: Locator<'a>,
    cancelled: &'a AtomicBool,
    on_mismatch: OnMismatch,
    contents: FilePuzzles,
    drafts: usize,
    /// Tables often inherit one large board, which is then held once.
    last_puzzle: Option<Puzzle>,
}

impl Expansion<'_> {
    /// An error is a fault of the whole file.
    fn add(&mut self, label: Option<&str>, draft: Result<&Draft, Fault>) -> Result<(), Fault> {
        let (position, on_mismatch) = (self.drafts, self.on_mismatch);
        self.drafts += 1;
        let id = label.map_or_else(|| self.file_id.into(), |label| format!("{}#{label}", self.file_id));
        let sized = draft.and_then(|draft| {
            let sizes = draft.checked_sizes(on_mismatch)?;
            if sizes.len() > LONG_RANGE {
                draft.spec(sizes, sizes.len() - 1, position, on_mismatch)?;
            }
            Ok((sizes, draft))
        });
        if self.cancelled.load(Relaxed) {
            return Err(Fault::cancelled());
        }
        if self.contents.len() + sized.as_ref().map_or(1, |(sizes, _)| sizes.len()) > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
        let (sizes, draft) = match sized {
            Ok(sized) => sized,
            Err(fault) => {
                self.contents.push((Id { start: id.into(), size: None }, Err(self.locator.locate(fault))));
                return Ok(());
            }
        };
        let start: Arc<str> = match (sizes.is_range, label) {
            (false, _) => id.into(),
            (true, None) => format!("{id}#").into(),
            (true, Some(_)) => format!("{id}/").into(),
        };
        for index in (0..sizes.len()).take_while(|_| !self.cancelled.load(Relaxed)) {
            let mut spec =
                draft.spec(sizes, index, position, on_mismatch).map_err(|fault| self.locator.locate(fault));
            if let (Ok(spec), Some(_)) = (&mut spec, label) {
                self.last_puzzle.iter().for_each(|last| spec.puzzle.share_parts_with(last));
                self.last_puzzle = Some(spec.puzzle.clone());
            }
            let size = sizes.is_range.then_some(sizes.first + index as u64);
            self.contents.push((Id { start: Arc::clone(&start), size }, spec));
        }
        Ok(())
    }
}
