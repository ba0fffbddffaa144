//! Makes a puzzle, or its fault, for each size of each draft and for each board of a list.

use super::answers::FileAnswer;
use super::draft::{Draft, Spec};
use super::entry::{Content, Id};
use super::fault::{Fault, Locator};
use super::fen::naming_fen;
use super::forms::TextPuzzle;
use super::mismatch::OnMismatch;
use super::notes::Notes;
use super::numbers::{MAX_PUZZLES_IN_FILE, Sizes, too_many_puzzles};
use super::text::put_board;
use crate::puzzle::Puzzle;
use rayon::prelude::*;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A range that is longer than this and runs past a limit gives one error, not one for each size.
const LONG_RANGE: usize = 100;
/// Fewer are not worth handing to another thread.
const BOARDS_IN_TASK: usize = 1000;

#[derive(Default)]
pub struct FilePuzzles {
    /// How ids start, each with the numbers that follow it, if it is more than one id.
    ids: Vec<(Arc<str>, Option<RangeInclusive<u64>>)>,
    contents: Vec<Content>,
}

impl FilePuzzles {
    pub fn len(&self) -> usize {
        self.contents.len()
    }

    pub fn with_ids(self) -> impl Iterator<Item = (Id, Content)> {
        let ids = self.ids.into_iter().flat_map(|(start, numbers)| {
            let is_numbered = numbers.is_some();
            numbers
                .unwrap_or(0..=0)
                .map(move |number| Id { start: Arc::clone(&start), number: is_numbered.then_some(number) })
        });
        ids.zip(self.contents)
    }
}

pub struct Expansion<'a> {
    pub file_id: &'a str,
    pub locator: Locator<'a>,
    pub cancelled: &'a AtomicBool,
    pub on_mismatch: OnMismatch,
    pub puzzles: FilePuzzles,
    /// Tables, or the sizes of a range, often share one board, which is then held once.
    pub last_puzzle: Option<Puzzle>,
}

impl Expansion<'_> {
    /// `label` is what the id gains after `#`. An error is a fault of the whole file.
    pub fn add(&mut self, label: Option<&str>, draft: Result<&Draft, Fault>) -> Result<(), Fault> {
        let (position, on_mismatch) = (self.puzzles.ids.len(), self.on_mismatch);
        let id = label.map_or_else(|| self.file_id.into(), |label| [self.file_id, "#", label].concat());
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
        if self.puzzles.len() + sized.as_ref().map_or(1, |(sizes, _)| sizes.len()) > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
        self.puzzles.ids.push(match sized {
            Ok((Sizes { first, last, is_range: true }, _)) => {
                ((id + if label.is_some() { "/n=" } else { "#n=" }).into(), Some(first..=last))
            }
            _ => (id.into(), None),
        });
        let (sizes, draft) = match sized {
            Ok(sized) => sized,
            Err(fault) => {
                self.puzzles.contents.push(self.content(Err(fault)));
                return Ok(());
            }
        };
        for index in (0..sizes.len()).take_while(|_| !self.cancelled.load(Relaxed)) {
            let mut content = self.content(draft.spec(sizes, index, position, on_mismatch));
            if let Ok(spec) = &mut content
                && (label.is_some() || spec.puzzle.is_large())
            {
                self.last_puzzle.iter().for_each(|last| spec.puzzle.share_parts_with(last));
                self.last_puzzle = Some(spec.puzzle.clone());
            }
            self.puzzles.contents.push(content);
        }
        Ok(())
    }

    /// The boards of a text file, numbered from 1. They are shared among the threads of the caller's pool, if it has one.
    pub fn add_list(&mut self, header: &Draft, boards: Vec<TextPuzzle>, answers: Option<&[FileAnswer]>) {
        self.puzzles.ids.push((format!("{}#", self.file_id).into(), Some(1..=boards.len() as u64)));
        let start = || (header.clone(), Notes::default());
        let content = |(draft, last_notes): &mut (Draft, Notes), (position, board): (usize, TextPuzzle)| {
            if self.cancelled.load(Relaxed) {
                return Err(Fault::cancelled().into());
            }
            put_board(draft, position, board, answers);
            let sizes = draft.checked_sizes(self.on_mismatch);
            let mut spec =
                self.content(sizes.and_then(|sizes| draft.spec(sizes, 0, position, self.on_mismatch)))?;
            // A note on every board, such as that of an assumed variant, is held once.
            if spec.notes == *last_notes {
                spec.notes.clone_from(last_notes)
            } else {
                last_notes.clone_from(&spec.notes)
            }
            Ok(spec)
        };
        self.puzzles.contents = if rayon::current_thread_index().is_some() {
            boards.into_par_iter().enumerate().with_min_len(BOARDS_IN_TASK).map_init(start, content).collect()
        } else {
            let mut state = start();
            boards.into_iter().enumerate().map(|board| content(&mut state, board)).collect()
        };
    }

    /// Makes an error of each puzzle whose answer is a wrong solution. `file` names the answers' file.
    pub fn check_claims(&mut self, answers: Option<&[FileAnswer]>, file: impl Fn() -> String) {
        for (content, answer) in self.puzzles.contents.iter_mut().zip(answers.unwrap_or_default()) {
            if let (Some(claim), Ok(spec)) = (&answer.claim, &content)
                && let Err(reason) = claim.check(&spec.puzzle)
            {
                *content = Err(Fault::new(format!("the solution is wrong: {reason}")).in_file(file()).into());
            }
        }
    }

    fn content(&self, spec: Result<Spec, Fault>) -> Content {
        spec.map(Box::new).map_err(|fault| naming_fen(self.locator.locate(fault)).into())
    }
}
