//! Makes a puzzle, or its fault, for each size of each draft and for each board of a list.

use super::answers::FileAnswer;
use super::basics::{Fault, Locator, MAX_PUZZLES_IN_FILE, Sizes, too_many_puzzles};
use super::boards::{Boards, put_board};
use super::draft::Draft;
use super::entry::{Content, Id};
use super::forms::TextPuzzle;
use super::objections;
use super::spec::Spec;
use crate::puzzle::Puzzle;
use rayon::prelude::*;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// A range that is longer than this and runs past a limit gives one error, not one for each size.
const LONG_RANGE: usize = 100;
/// Fewer boards than this are not worth handing to another thread.
const BOARDS_IN_TASK: usize = 1000;

/// Gathers the puzzles of one file. `contents` has one item for each id.
pub struct Expansion<'a> {
    file_id: &'a str,
    cancelled: &'a AtomicBool,
    pub locator: Locator<'a>,
    pub ids: Vec<Id>,
    pub contents: Vec<Content>,
    drafts: usize,
    /// Tables, or the sizes of a range, often share one board, which is then held once.
    last_puzzle: Option<Puzzle>,
}

impl<'a> Expansion<'a> {
    pub fn new(file_id: &'a str, text: &'a str, cancelled: &'a AtomicBool) -> Self {
        let (ids, contents, drafts, last_puzzle) = Default::default();
        Self { file_id, cancelled, locator: Locator::new(text), ids, contents, drafts, last_puzzle }
    }

    /// `label` is what the id gains after `#`. An error is a fault of the whole file.
    pub fn add(&mut self, label: Option<&str>, draft: Result<&Draft, Fault>) -> Result<(), Fault> {
        let id = label.map_or_else(|| self.file_id.into(), |label| [self.file_id, "#", label].concat());
        let (position, first) = (self.drafts, self.contents.len());
        self.drafts += 1;
        let sized = draft.and_then(|draft| {
            let sizes = draft.checked_sizes()?;
            let last = (sizes.len() > LONG_RANGE).then(|| draft.spec(sizes, sizes.len() - 1, position));
            last.transpose().map(|_| (sizes, draft))
        });
        let sizes = sized.as_ref().map_or(Sizes::one(0), |(sizes, _)| *sizes);
        if first + sizes.len() > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
        let before_n = if label.is_some() { "/n=" } else { "#n=" };
        let start: Arc<str> = if sizes.is_range { id + before_n } else { id }.into();
        for (index, n) in (sizes.first..=sizes.last).enumerate() {
            Fault::if_cancelled(self.cancelled)?;
            let mut spec = sized.clone().and_then(|(_, draft)| draft.spec(sizes, index, position));
            if let Some(Spec { puzzle, .. }) =
                spec.as_mut().ok().filter(|_| label.is_some() || sizes.is_range)
            {
                self.last_puzzle.iter().for_each(|last| puzzle.share_parts_with(last));
                self.last_puzzle = Some(puzzle.clone());
            }
            self.ids.push(Id { start: Arc::clone(&start), number: sizes.is_range.then_some(n) });
            self.contents.push(content(spec, &self.locator));
        }
        if let Ok((_, draft)) = sized {
            objections::raise(draft, &mut self.contents[first..], &self.locator);
        }
        Ok(())
    }

    /// Adds the boards of a text or JSON file, numbered from 1. If the caller has a pool, its threads share a long list.
    pub fn add_boards(&mut self, boards: Boards, answers: Option<&[FileAnswer]>) -> Result<(), Fault> {
        let Boards { form, mut header, mut puzzles } = boards;
        header.is_text = true;
        if puzzles.len() < 2 {
            let placed = puzzles.pop().map_or(Ok(()), |board| put_board(&mut header, 0, board, answers));
            let label = form.is_list.then(|| header.keys.name.as_deref().unwrap_or("1"));
            return self.add(label, placed.map(|()| &header));
        }
        let start: Arc<str> = format!("{}#", self.file_id).into();
        let id = |number: u64| Id { start: Arc::clone(&start), number: Some(number) };
        self.ids = (1..=puzzles.len() as u64).map(id).collect();
        let new_draft = || Draft { claims: Vec::new(), ..header.clone() };
        let make = |draft: &mut Draft, (position, board): (usize, TextPuzzle)| {
            let placed =
                Fault::if_cancelled(self.cancelled).and_then(|()| put_board(draft, position, board, answers));
            let spec = placed.and_then(|()| draft.spec(draft.checked_sizes()?, 0, position));
            let mut content = content(spec, &self.locator);
            objections::raise(draft, std::slice::from_mut(&mut content), &self.locator);
            content
        };
        let least = if rayon::current_thread_index().is_some() { BOARDS_IN_TASK } else { usize::MAX };
        self.contents =
            puzzles.into_par_iter().enumerate().with_min_len(least).map_init(new_draft, make).collect();
        objections::raise(&header, &mut self.contents, &self.locator);
        Ok(())
    }
}

fn content(spec: Result<Spec, Fault>, locator: &Locator<'_>) -> Content {
    spec.map(Box::new).map_err(|fault| locator.locate(fault).into())
}
