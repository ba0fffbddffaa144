//! Gives each puzzle of a draft its id and its content. Any stretch of a long list can be expanded by itself, so a
//! caller need not hold all its puzzles at once.

use super::basics::{Fault, Locator};
use super::boards::Board;
use super::draft::{Draft, STRETCH};
use super::forms::{self, Form};
use super::objections;
use super::reader::Reader;
use super::spec::{Content, Id, Spec};
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub type Rows = Vec<(Id, Content)>;

/// What the drafts of one file share.
#[derive(Debug)]
pub struct Expansion {
    pub file_id: String,
    pub has_utf8_name: bool,
    pub reader: Reader,
    pub locator: Locator,
}

impl Expansion {
    /// All the puzzles of a settled draft. If the caller has a pool, its threads share a long list.
    pub fn all(&self, draft: &Draft) -> Rows {
        let puzzles = draft.boards.len();
        if !draft.is_long_list() || rayon::current_thread_index().is_none() {
            return self.rows(draft, 0..puzzles);
        }
        let stretch = |start: usize| self.rows(draft, start..puzzles.min(start + STRETCH));
        (0..puzzles).into_par_iter().step_by(STRETCH).flat_map_iter(stretch).collect()
    }

    /// The puzzles at these places of a settled draft.
    pub fn rows(&self, draft: &Draft, places: Range<usize>) -> Rows {
        let (suffix, first_number) = match draft.keys.sizes.filter(|sizes| sizes.is_range) {
            Some(sizes) => (if draft.label.is_some() { "/n=" } else { "#n=" }, Some(sizes.first)),
            None if draft.boards.len() > 1 => ("#", Some(1)),
            None => ("", None),
        };
        let (mark, label) = draft.label.as_deref().map_or(("", ""), |label| ("#", label));
        let start: Arc<str> = [&self.file_id, mark, label, suffix].concat().into();
        let mut boards = Cow::from(&draft.boards[places.clone()]);
        if draft.form == Some(Form::CASES) {
            boards = forms::with_grids(&boards, &self.locator.text, draft.settings()).into();
        }
        let content = |(board, index): (&Board, usize)| {
            let spec = self.reader.goes_on().and_then(|()| draft.spec(board, index));
            let mut content = spec.map(Box::new).map_err(|fault| self.locator.locate(fault).into());
            objections::raise(draft, Some(board), std::slice::from_mut(&mut content), &self.locator);
            content
        };
        let mut contents: Vec<Content> = boards.iter().zip(places.clone()).map(content).collect();
        objections::raise(draft, None, &mut contents, &self.locator);
        let ids =
            places.map(|at| Id { start: Arc::clone(&start), number: first_number.map(|n| n + at as u64) });
        ids.zip(contents.into_iter().map(|content| self.finished(content?))).collect()
    }

    fn finished(&self, mut spec: Box<Spec>) -> Content {
        if self.reader.strict && spec.notes.doubts().next().is_some() {
            let doubts: Vec<&str> = spec.notes.doubts().map(|(_, text)| text).collect();
            let fault = Fault::new(format!("--strict refuses this note: {}", doubts.join("; ")));
            let add_tag = |_| format!("add the line `variant = \"{}\"` to the file", spec.puzzle.variant);
            return Err(Fault { hint: spec.notes.assumed_variant.map(add_tag), ..fault }.into());
        }
        if !self.has_utf8_name {
            spec.notes.add(None, "the file's name is not UTF-8".into());
        }
        Ok(spec)
    }
}
