//! The parts of a board, which many puzzles may share.

use super::{Cell, Cells, SparseCells};
use rayon::iter::Either;
use std::ops::Deref;
use std::sync::Arc;

/// A list that is often empty. Every empty `Arc<[T]>` has the same reference count, for which threads would compete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedList<T>(Option<Arc<[T]>>);

impl<T> Default for SharedList<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> From<Vec<T>> for SharedList<T> {
    fn from(items: Vec<T>) -> Self {
        Self((!items.is_empty()).then(|| items.into()))
    }
}

impl<T> Deref for SharedList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

/// The blocked cells or the fixed queens. An empty set is always `None`, and one of a small board always `Masks`. So equal sets compare as equal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum SharedCells {
    #[default]
    None,
    Masks(Arc<Cells>),
    /// On a large board, or before the board's size is known.
    Listed(Arc<SparseCells>),
}

impl From<Cells> for SharedCells {
    fn from(cells: Cells) -> Self {
        if cells.len() == 0 { Self::None } else { Self::Masks(cells.into()) }
    }
}

/// From rows and columns that count from 1.
impl FromIterator<(u64, u64)> for SharedCells {
    fn from_iter<Listed: IntoIterator<Item = (u64, u64)>>(listed: Listed) -> Self {
        Some(SparseCells::from_iter(listed))
            .filter(|cells| cells.len() > 0)
            .map_or(Self::None, |cells| Self::Listed(cells.into()))
    }
}

impl SharedCells {
    pub fn masks(&self) -> Option<&Cells> {
        if let Self::Masks(cells) = self { Some(cells) } else { None }
    }

    pub fn listed(&self) -> Option<&SparseCells> {
        if let Self::Listed(cells) = self { Some(cells) } else { None }
    }

    pub fn len(&self) -> usize {
        self.masks().map_or(0, Cells::len) + self.listed().map_or(0, SparseCells::len)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.masks().is_some_and(|cells| cells.contains(cell))
            || self.listed().is_some_and(|cells| cells.contains(cell))
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        // A chain of both kinds would take longer to set up than a small board takes to go through.
        match self {
            Self::None => Either::Left(std::iter::empty()),
            Self::Masks(cells) => Either::Right(Either::Left(cells.iter())),
            Self::Listed(cells) => Either::Right(Either::Right(cells.iter())),
        }
    }
}
