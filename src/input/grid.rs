//! Grid symbols, and the shape of a grid.

use super::fault::{Flaw, quoted};
use crate::board::MAX_SIDE;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Free,
    Blocked,
    Fixed,
}

/// What the symbols of one puzzle's grid stand for.
#[derive(Clone, Copy, Debug)]
pub enum Legend {
    /// With the one symbol that is free, if `free` names it.
    Cells(Option<char>),
    Regions,
}

/// Quotes are among them because spreadsheets put them round cells.
pub fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | ',' | ';' | '"')
}

pub fn meaning(symbol: char, free: Option<char>) -> Option<Meaning> {
    match symbol {
        _ if free == Some(symbol) => Some(Meaning::Free),
        '1' | '.' if free.is_none() => Some(Meaning::Free),
        '1' | '.' | '0' | '*' | '#' | 'x' | 'X' => Some(Meaning::Blocked),
        'Q' | 'q' => Some(Meaning::Fixed),
        _ => None,
    }
}

impl Legend {
    pub fn knows(self, symbol: char) -> bool {
        match self {
            Self::Cells(free) => meaning(symbol, free).is_some(),
            Self::Regions => true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub side: usize,
    /// In reading order.
    pub symbols: String,
}

/// A stretch of one line, and where it starts in the file.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Piece<'a> {
    pub fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    /// `part` is a slice of this piece's text.
    pub fn sub(self, part: &'a str) -> Self {
        Self { text: part, at: self.at + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    pub fn trimmed(self) -> Self {
        self.sub(self.text.trim_matches(is_separator))
    }

    pub fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.text.split('\n').map(move |line| self.sub(line))
    }

    pub fn tokens(self) -> impl Iterator<Item = Self> + Clone {
        self.text.split(is_separator).filter(|token| !token.is_empty()).map(move |token| self.sub(token))
    }

    pub fn first_and_rest(self) -> (Self, Self) {
        let text = self.text.trim_start_matches(is_separator);
        let (first, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        (self.sub(first), self.sub(rest).trimmed())
    }

    pub fn cells(self) -> usize {
        self.text.chars().filter(|&letter| !is_separator(letter)).count()
    }

    pub fn flaw(self, cause: impl Into<String>) -> Flaw {
        Flaw::new(self.span(), cause)
    }
}

/// Gathers cells row by row, and then checks that they make a square.
pub struct GridReader {
    legend: Legend,
    symbols: String,
    cells: usize,
    rows: Vec<(Range<usize>, usize)>,
}

impl GridReader {
    pub fn new(legend: Legend) -> Self {
        Self { legend, symbols: String::new(), cells: 0, rows: Vec::new() }
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn push(&mut self, row: Piece<'_>) -> Result<(), Flaw> {
        let before = self.cells;
        for (offset, symbol) in row.text.char_indices().filter(|&(_, letter)| !is_separator(letter)) {
            let cell = row.sub(&row.text[offset..offset + symbol.len_utf8()]);
            if !self.legend.knows(symbol) {
                let flaw = cell.flaw(format!("{} is not a grid symbol", quoted(cell.text)));
                return Err(flaw
                    .hint("`1` and `.` are free; `0`, `*`, `#` and `x` are blocked; `Q` is a fixed queen"));
            }
            if self.cells > MAX_SIDE * (MAX_SIDE + 1) {
                return Err(cell.flaw("the grid is too large: the limit is 64×64"));
            }
            self.symbols.push(symbol);
            self.cells += 1;
        }
        if self.cells > before {
            self.rows.push((row.trimmed().span(), self.cells - before));
        }
        Ok(())
    }

    /// A grid of known side may lie on any number of lines; any other must have a line for each row.
    pub fn finish(self, side: Option<usize>) -> Result<Grid, Flaw> {
        let (cells, lines, last) = (self.cells, self.rows.len(), self.rows.last().map(|row| row.0.clone()));
        let sharing = |width: usize| self.rows.iter().filter(|row| row.1 == width).count();
        let width = side.or_else(|| {
            self.rows.iter().map(|row| row.1).max_by_key(|&width| (sharing(width), width == lines))
        });
        let Some(width) = width else { return Err(Flaw::new(None, "the grid is empty")) };
        let length = |wanted: usize| if cells < wanted { "short" } else { "long" };
        // Rows that are plainly meant as rows must each be whole, even where the total comes right.
        let mut place = 0;
        let runs_over = self.rows.iter().any(|&(_, cells)| {
            let start = place;
            place = (start + cells) % width;
            start + cells > width && (start, place) != (0, 0)
        });
        // A lone 0 below them ends a list of cases, and cannot make up for a lost cell.
        let ends_list = self.symbols.ends_with('0') && self.rows.last().is_some_and(|row| row.1 == 1);
        let in_rows = side.is_none()
            || 2 * sharing(width) >= lines && (runs_over || ends_list || cells != width * width);
        if let Some((number, (span, found))) =
            (1..).zip(&self.rows).find(|(_, row)| in_rows && row.1 != width)
        {
            let cause = format!("row {number} has {found} cells; the others have {width}");
            let flaw = Flaw::new(span.clone(), cause);
            return Err(if cells == width * width {
                flaw
            } else {
                flaw.hint(format!("the grid is too {}", length(width * width)))
            });
        }
        if cells != width * width {
            let (length, wanted) = (length(width * width), width * width);
            return Err(Flaw::new(
                last,
                format!("the grid is too {length}: it has {cells} cells, and {width}×{width} needs {wanted}"),
            ));
        }
        Ok(Grid { side: width, symbols: self.symbols })
    }
}

/// The side that a grid is said to have, if a grid can have it.
pub fn checked_side(n: u64) -> Result<usize, Flaw> {
    match n {
        0 => Err(Flaw::new(None, "n must be 1 or more, but is 0")),
        1..=64 => Ok(n as usize),
        _ => Err(Flaw::new(None, format!("n = {n} is too large for a grid: the limit is 64"))),
    }
}
