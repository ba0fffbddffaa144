//! What a parser is given and what it returns, and the steps that several parsers share.

use super::form::Form;

use crate::input::basics::{
    Fault, Fragment, Lines, MAX_PUZZLES_IN_FILE, Sizes, checked_side, quoted, too_many_puzzles,
};
use crate::input::boards::Board;
use crate::input::comments::content;
use crate::input::grid::Legend;
use crate::input::keys::Settings;

pub type Parsed = Result<Vec<Board>, Fault>;
/// The boards, with the form that they were read in.
pub type Reading = Result<(Form, Vec<Board>), Fault>;

/// The text below the header, and what the keys say about it.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub text: Fragment<'a>,
    pub legend: Legend,
    pub settings: Settings,
    pub n: Option<Sizes>,
    /// Where the header gives n.
    pub n_at: Option<usize>,
}

impl<'a> Data<'a> {
    /// The lines, without comments and blank ones.
    pub fn lines(self) -> impl Lines<'a> {
        content(self.text, self.legend)
    }

    /// The data from one of its lines on.
    pub fn from(self, line: Fragment<'a>) -> Self {
        Self { text: self.text.starting_at(line), ..self }
    }

    /// `format` asks for a form, so its parser need not beware of damaged files of other forms.
    pub(super) fn is_named(self) -> bool {
        self.settings.form.is_some()
    }

    pub(super) fn tokens(self) -> impl Lines<'a> {
        self.lines().flat_map(Fragment::tokens)
    }

    pub fn first_line(self) -> Fragment<'a> {
        self.lines().next().unwrap_or(self.text.end())
    }

    /// The side that the header gives a grid.
    pub(super) fn side(self) -> Result<Option<usize>, Fault> {
        self.n.map(|sizes| checked_side(sizes.first)).transpose()
    }

    pub(super) fn cut_short(self, cause: impl Into<String>) -> Fault {
        self.lines().last().unwrap_or(self.text.end()).fault(cause).hint("the file may have been cut short")
    }
}

/// Calls `next` until it gives no more, within the limit on a file's puzzles.
pub fn read_list(mut next: impl FnMut() -> Result<Option<Board>, Fault>) -> Parsed {
    let mut puzzles = Vec::new();
    while let Some(puzzle) = next()? {
        if puzzles.len() == MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles().or_at(puzzle.span));
        }
        // Growing fourfold leaves less behind than doubling does, and room that is never used costs nothing.
        puzzles.reserve(if puzzles.len() == puzzles.capacity() { 3 * puzzles.len() } else { 0 });
        puzzles.push(puzzle);
    }
    if puzzles.is_empty() { Err(Fault::new("the list ends before its first puzzle")) } else { Ok(puzzles) }
}

pub fn nothing_after<'a>(mut rest: impl Iterator<Item = Fragment<'a>>, what: &str) -> Result<(), Fault> {
    rest.next()
        .map_or(Ok(()), |extra| Err(extra.fault(format!("{} stands after {what}", quoted(extra.text)))))
}

pub fn is_small_number(line: Fragment<'_>) -> bool {
    line.text.len() <= 2 && line.text.parse::<u8>().is_ok()
}
