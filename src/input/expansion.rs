//! Gives each puzzle of a draft its id and its content. A long list is expanded in *waves*, so that a caller need
//! not hold all its puzzles at once.

use super::basics::{Fault, Locator};
use super::boards::Board;
use super::draft::Draft;
use super::entry::{Content, Id};

use super::objections;
use super::reader::Reader;
use rayon::prelude::*;
use std::sync::Arc;

/// So many puzzles take about 10 MB, and keep many threads busy.
const WAVE: usize = 1 << 15;
/// Fewer boards than this are not worth sharing with other threads.
const FEWEST_SHARED: usize = 2000;

pub type Waves<T> = Box<dyn Iterator<Item = Vec<T>> + Send>;

/// What the drafts of one file share.
pub struct Expansion {
    pub file_id: String,
    pub reader: Reader,

    pub locator: Locator,
}

impl Expansion {
    /// `label` is what the ids gain after `#`. The draft is settled, and a fault in its place gives one row.
    pub fn waves(self: Arc<Self>, label: Option<&str>, draft: Result<Draft, Fault>) -> Waves<(Id, Content)> {
        let id = label.map_or(self.file_id.clone(), |label| [&self.file_id, "#", label].concat());
        let mut draft = match draft {
            Ok(draft) => draft,
            Err(fault) => return only_fault(id, self.locator.locate(fault).into()),
        };
        let (start, first_number): (Arc<str>, _) = match draft.keys.sizes.filter(|sizes| sizes.is_range) {
            Some(sizes) => ((id + if label.is_some() { "/n=" } else { "#n=" }).into(), Some(sizes.first)),
            None if draft.boards.len() > 1 => ((id + "#").into(), Some(1)),
            None => (id.into(), None),
        };
        let id = move |index: u64| Id { start: Arc::clone(&start), number: first_number.map(|n| n + index) };
        let mut ids = (0..).map(id);
        // A claim is false only if no puzzle at all agrees with it, so that takes all of them in one wave.
        let length = if draft.claims.is_empty() { WAVE } else { usize::MAX };
        let mut boards = std::mem::take(&mut draft.boards).into_iter().enumerate();
        Box::new(std::iter::from_fn(move || {
            let wave = (boards.len() > 0).then(|| Vec::from_iter(boards.by_ref().take(length)))?;
            let content = |(index, board): (usize, Board)| self.content(&draft, &board, index);
            let mut contents: Vec<Content> = match rayon::current_thread_index() {
                Some(_) if wave.len() >= FEWEST_SHARED => wave.into_par_iter().map(content).collect(),
                _ => wave.into_iter().map(content).collect(),
            };
            objections::raise(&draft, None, &mut contents, &self.locator);
            Some(ids.by_ref().take(contents.len()).zip(contents).collect())
        }))
    }

    fn content(&self, draft: &Draft, board: &Board, index: usize) -> Content {
        let spec = self.reader.goes_on().and_then(|()| draft.spec(board, index));
        let mut content = spec.map(Box::new).map_err(|fault| self.locator.locate(fault).into());
        objections::raise(draft, Some(board), std::slice::from_mut(&mut content), &self.locator);
        content
    }
}

/// The one row of a file or a table that cannot be read.
pub fn only_fault(id: String, fault: Arc<Fault>) -> Waves<(Id, Content)> {
    Box::new(std::iter::once(vec![(Id { start: id.into(), number: None }, Err(fault))]))
}
