//! The eight rotations and reflections of a square.

use super::{Cell, MAX_SIDE};
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Symmetry {
    Identity,
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    HalfTurn,
    Transpose,
    AntiTranspose,
    QuarterTurn,
    QuarterTurnBack,
}

impl Symmetry {
    pub const ALL: [Self; 8] = *Self::VARIANTS.as_array().unwrap();

    #[inline]
    pub fn apply(self, side: usize, cell: Cell) -> Cell {
        self.apply_within([side; 2], cell)
    }

    /// The same for the rectangle of this height and width at the top left of a board. Unless that is a square,
    /// the symmetry must keep rows as rows.
    #[inline]
    pub fn apply_within(self, [height, width]: [usize; 2], (row, column): Cell) -> Cell {
        let (far_row, far_column) = (height - 1 - row, width - 1 - column);
        match self {
            Self::Identity => (row, column),
            Self::Mirror => (row, far_column),
            Self::Flip => (far_row, column),
            Self::HalfTurn => (far_row, far_column),
            Self::Transpose => (column, row),
            Self::AntiTranspose => (far_column, far_row),
            Self::QuarterTurn => (column, far_row),
            Self::QuarterTurnBack => (far_column, row),
        }
    }

    /// The image of a square grid whose cells are in reading order.
    pub fn apply_to_grid(self, grid: &[u8]) -> Vec<u8> {
        let (side, mut image) = (grid.len().isqrt(), grid.to_vec());
        for (index, &value) in grid.iter().enumerate() {
            let (row, column) = self.apply(side, (index / side, index % side));
            image[row * side + column] = value;
        }
        image
    }

    pub fn turns_rows_into_columns(self) -> bool {
        !matches!(self, Self::Identity | Self::Mirror | Self::Flip | Self::HalfTurn)
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::HalfTurn | Self::QuarterTurn | Self::QuarterTurnBack)
    }

    /// A placement's *class* is the set of its images under `group`. This returns the size of the class if
    /// the placement is its first member in lexicographic order, and `None` otherwise. `columns` gives each
    /// row's column, from 1.
    pub fn class_size_if_first(group: &[Self], columns: &[u8]) -> Option<usize> {
        if group.len() == 1 {
            return Some(1);
        }
        let side = columns.len();
        let mut rows = [0; MAX_SIDE];
        (1..).zip(columns).for_each(|(row, &column)| rows[usize::from(column) - 1] = row);
        let mut unchanged = 0;
        for symmetry in group {
            // The image is computed lazily, as most comparisons end at the first row.
            let source = if symmetry.turns_rows_into_columns() { &rows[..side] } else { columns };
            let (reversed, mirrored) = symmetry.apply(2, (0, 0));
            let image = (0..side).map(|row| source[if reversed == 1 { side - 1 - row } else { row }]);
            let image = image.map(|column| if mirrored == 1 { side as u8 + 1 - column } else { column });
            match image.cmp(columns.iter().copied()) {
                std::cmp::Ordering::Less => return None,
                std::cmp::Ordering::Equal => unchanged += 1,
                std::cmp::Ordering::Greater => {}
            }
        }
        Some(group.len() / unchanged)
    }
}
