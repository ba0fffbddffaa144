//! What is known of a grid once it is read.

use crate::board::{SharedCells, low_bits};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grid {
    Cells {
        side: u8,
        /// The blocked cells and the fixed queens.
        cells: [SharedCells; 2],
        has_zero_or_one: bool,
        marks: Marks,
    },
    /// The names are in reading order. One may be a word, so each is followed by a space.
    Regions { side: u8, names: Arc<str> },
}

/// A pattern of blocked cells which suggests that their symbol was meant as a free cell or as a queen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    Usual,
    MostlyZerosOrStars,
    OneStarInEachLine,
    /// The grid has no n above it either.
    StarsAsManyAsRows,
}

impl Grid {
    /// For a form that gives each cell's name by itself. A space in one becomes a no-break space.
    pub fn of_regions(side: usize, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut spaced = String::with_capacity(2 * side * side);
        for name in names {
            spaced.extend(name.as_ref().chars().map(|letter| if letter == ' ' { '\u{a0}' } else { letter }));
            spaced.push(' ');
        }
        Self::Regions { side: side as u8, names: spaced.into() }
    }

    pub fn side(&self) -> usize {
        let (Self::Cells { side, .. } | Self::Regions { side, .. }) = *self;
        side.into()
    }

    /// Each cell's region, if this is a grid of regions.
    pub fn regions(&self) -> Option<impl Iterator<Item = &str> + Clone> {
        if let Self::Regions { names, .. } = self { Some(names.split_terminator(' ')) } else { None }
    }

    /// The first row, from 1, in which every cell is blocked. That suggests that the symbols were misread, unless
    /// `free` names the usual symbol for such a grid, and the grid has that symbol or only the usual blocked one.
    pub fn suspect_row(&self, free: Option<char>) -> Option<usize> {
        let (Self::Cells { cells, has_zero_or_one, marks, .. }, side) = (self, self.side()) else {
            return None;
        };
        let blocked = cells[0].masks()?;
        let is_confirmed = free == Some(if *has_zero_or_one { '1' } else { '.' })
            && (blocked.len() < side * side || *marks == Marks::MostlyZerosOrStars || side < 4);
        Some(1 + blocked.rows().iter().position(|&row| row == low_bits(side)).filter(|_| !is_confirmed)?)
    }
}
