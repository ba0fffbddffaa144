//! What a parser is given and what it returns, and the steps that several parsers share.

use crate::input::cell_list::CellList;
use crate::input::comments::content;
use crate::input::fault::{Fault, quoted};
use crate::input::fragment::Fragment;
use crate::input::grid::{Grid, Legend};
use crate::input::numbers::{MAX_PUZZLES_IN_FILE, Sizes, checked_side, read_number, too_many_puzzles};
use crate::puzzle::Variant;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The text below the header, and what the keys say about it.
#[derive(Clone, Copy)]
pub struct Data<'a> {
    pub text: Fragment<'a>,
    pub legend: Legend,
    pub variant: Option<Variant>,
    pub k: Option<u64>,
    pub n: Option<Sizes>,
    /// Where the header gives n.
    pub n_at: Option<usize>,
    /// The form was asked for, so its parser need not beware of damaged files of other forms.
    pub is_named: bool,
    /// Once this is set the lines end early, and the caller drops the result.
    pub cancelled: &'a AtomicBool,
}

impl<'a> Data<'a> {
    /// Without comments and blank lines.
    pub fn lines(self) -> impl Iterator<Item = Fragment<'a>> + Clone {
        self.until_cancelled(content(self.text, self.legend))
    }

    /// One line may be as long as the file, so its parts need this too.
    pub(super) fn until_cancelled(
        self,
        parts: impl Iterator<Item = Fragment<'a>> + Clone,
    ) -> impl Iterator<Item = Fragment<'a>> + Clone {
        parts.take_while(move |_| !self.cancelled.load(Relaxed))
    }

    pub(super) fn tokens(self) -> impl Iterator<Item = Fragment<'a>> + Clone {
        self.until_cancelled(self.lines().flat_map(Fragment::tokens))
    }

    pub(super) fn first_line(self) -> Fragment<'a> {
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
    /// Its n, or else its first row.
    pub span: Range<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum TextBoard {
    Open {
        k: Option<u64>,
    },
    Drawn(Grid),
    /// A level whose data gives its stars.
    Starred(Grid, u64),
    Listed {
        blocked: CellList,
        fixed: CellList,
    },
}

impl TextPuzzle {
    pub(super) fn open(n: Fragment<'_>) -> Result<Self, Fault> {
        Ok(Self { n: read_number("n", n)?, board: TextBoard::Open { k: None }, span: n.span() })
    }

    pub fn drawn(grid: Grid, start: Fragment<'_>) -> Self {
        Self { n: grid.side() as u64, board: TextBoard::Drawn(grid), span: start.span() }
    }

    pub fn starred(grid: Grid, stars: Option<u64>, start: Fragment<'_>) -> Self {
        match stars {
            Some(stars) => {
                Self { n: grid.side() as u64, board: TextBoard::Starred(grid, stars), span: start.span() }
            }
            None => Self::drawn(grid, start),
        }
    }

    pub fn stars(&self) -> Option<u64> {
        if let TextBoard::Starred(_, stars) = self.board { Some(stars) } else { None }
    }

    pub(super) fn with_cells(self, blocked: CellList, fixed: CellList) -> Self {
        Self { board: TextBoard::Listed { blocked, fixed }, ..self }
    }

    pub fn grid(&self) -> Option<&Grid> {
        if let TextBoard::Drawn(grid) | TextBoard::Starred(grid, _) = &self.board { Some(grid) } else { None }
    }

    pub(super) fn is_same_board(&self, other: &Self) -> bool {
        (self.n, &self.board) == (other.n, &other.board)
    }
}

/// Calls `next` until it gives no more, within the limit on a file's puzzles.
pub fn read_list(
    mut next: impl FnMut() -> Result<Option<TextPuzzle>, Fault>,
) -> Result<Vec<TextPuzzle>, Fault> {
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

/// Whether a number could as well be cells of a grid.
pub fn is_zeros_and_ones(text: &str) -> bool {
    text.bytes().all(|digit| digit == b'0' || digit == b'1')
}
