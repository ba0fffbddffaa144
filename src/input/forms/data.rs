//! What a parser is given and what it returns, and the steps that several parsers share.

use super::form::Form;
use crate::board::SharedCells;
use crate::input::basics::{
    Fault, Fragment, Lines, MAX_PUZZLES_IN_FILE, Sizes, checked_side, quoted, read_number, too_many_puzzles,
};
use crate::input::claims::Claim;
use crate::input::comments::content;
use crate::input::grid::{Grid, Legend};
use crate::input::keys::Settings;
use crate::puzzle::{Quantity, Variant};
use std::ops::Range;
use std::sync::Arc;

pub type Parsed = Result<Vec<TextPuzzle>, Fault>;
/// The boards, with the form that they were read in.
pub type Reading = Result<(Form, Vec<TextPuzzle>), Fault>;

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

/// One board of the data.
#[derive(Debug)]
pub struct TextPuzzle {
    pub n: u64,
    pub board: TextBoard,
    /// Where its n stands, or else its first row.
    pub span: Range<usize>,
}

#[derive(Debug, PartialEq)]
pub enum TextBoard {
    Open,
    /// An open board, with the one count that it is expected to have.
    Counted(Arc<[Quantity]>),
    Drawn(Grid),
    /// The blocked cells and the fixed queens.
    Listed(SharedCells, SharedCells),
    Level(Box<Level>),
    /// A level that cannot be read, which spares the others of its list.
    Bad(Box<Fault>),
}

/// A level in JSON or as an address, which has keys of its own in the place of a header.
#[derive(Debug, PartialEq)]
pub struct Level {
    pub grid: Grid,
    pub stars: Option<u64>,
    pub variant: Option<Variant>,
    pub expected: Option<Arc<[Quantity]>>,
    pub claims: Vec<Claim>,
}

impl TextPuzzle {
    pub(super) fn open(n: Fragment<'_>) -> Result<Self, Fault> {
        Ok(Self { n: read_number("n", n)?, board: TextBoard::Open, span: n.span() })
    }

    pub fn drawn(grid: Grid, start: Fragment<'_>) -> Self {
        Self { n: grid.side() as u64, board: TextBoard::Drawn(grid), span: start.span() }
    }

    pub fn of_level(level: Level, start: Fragment<'_>) -> Self {
        Self { n: level.grid.side() as u64, board: TextBoard::Level(level.into()), span: start.span() }
    }

    pub fn bad(fault: Fault) -> Self {
        Self { n: 0, board: TextBoard::Bad(fault.into()), span: 0..0 }
    }

    pub(super) fn with_cells(self, blocked: SharedCells, fixed: SharedCells) -> Self {
        Self { board: TextBoard::Listed(blocked, fixed), ..self }
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let TextBoard::Drawn(grid) = &self.board { Some(grid) } else { None }
    }

    pub fn level(&self) -> Option<&Level> {
        if let TextBoard::Level(level) = &self.board { Some(level) } else { None }
    }

    /// The count that the data itself expects of this board.
    pub fn expected(&self) -> Option<&Arc<[Quantity]>> {
        if let TextBoard::Counted(expected) = &self.board {
            Some(expected)
        } else {
            self.level()?.expected.as_ref()
        }
    }

    pub fn level_mut(&mut self) -> Option<&mut Level> {
        if let TextBoard::Level(level) = &mut self.board { Some(level) } else { None }
    }

    /// What two readings must share to be the same.
    pub(super) fn meaning(&self) -> (u64, &TextBoard) {
        (self.n, &self.board)
    }
}

impl Level {
    pub fn new(grid: Grid, stars: Option<u64>) -> Self {
        Self { grid, stars, variant: None, expected: None, claims: Vec::new() }
    }
}

/// Calls `next` until it gives no more, within the limit on a file's puzzles.
pub fn read_list(mut next: impl FnMut() -> Result<Option<TextPuzzle>, Fault>) -> Parsed {
    let mut puzzles = Vec::new();
    while let Some(puzzle) = next()? {
        if puzzles.len() == MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles().or_at(puzzle.span));
        }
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
