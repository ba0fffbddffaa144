//! Cuts a board into quadrants so that each of its symmetries saves work, and numbers the units.
//!
//! Rows and columns of a quadrant are numbered from the board's edge inward, so that a symmetry
//! moves a set of them to another side without reordering it.

use crate::board::{Cell, Cells, Symmetry, low_bits, ones};
use crate::rules::Board;
use crate::search::binomial;

/// A board, or some of an odd board's solutions, with its cut.
pub struct Quartering {
    pub usable: Cells,
    /// Rows in the top and in the bottom half, and likewise columns in the left and right.
    pub extents: [usize; 2],
    /// Counts only solutions whose queen in the middle row is nearer the edge than the one in the
    /// middle column.
    pub ordered_cross: bool,
    /// The symmetries that are still to be used. They need equal extents.
    pub symmetries: Vec<Symmetry>,
    /// Columns that only the top half can fill, and columns that either can: left ones first.
    always_top: u64,
    undecided: u64,
}

/// The left and the right columns whose queens are in the top half.
pub type ColumnSet = [u64; 2];

/// Quarterings and their weights.
///
/// A solution on an odd board has a queen in the centre, which leaves an even board, or one on each
/// of two arms of the central cross, at different distances. Exactly one of its eight images has
/// those on the left and the top arm with the left one further out.
pub fn cut(usable: &Cells) -> Vec<(u64, Quartering)> {
    let (side, symmetries) = (usable.side(), usable.symmetries());
    let middle = side / 2;
    if side % 2 == 0 || symmetries.len() == 1 {
        return vec![(1, Quartering::new(usable.clone(), [side - middle, middle], false, symmetries))];
    }
    let mut quarterings = Vec::new();
    let mut seen = Vec::new();
    for image in Symmetry::ALL.map(|symmetry| usable.image(symmetry)) {
        if seen.contains(&image) {
            continue;
        }
        // Where the transposed image is another board, this quartering counts both orders for the two.
        let transposed = image.image(Symmetry::Transpose);
        let arms = image.filter(|(row, column)| {
            row.max(column) == middle && row != column || row != middle && column != middle
        });
        let quartering =
            Quartering::new(arms, [middle + 1, middle], transposed == image, vec![Symmetry::Identity]);
        quarterings.push((symmetries.len() as u64, quartering));
        seen.extend([image, transposed]);
    }
    if usable.contains((middle, middle)) {
        let mut rest = Board::of_queens(usable.clone()).holding((middle, middle)).usable;
        rest.remove((middle, middle));
        quarterings.push((1, Quartering::new(rest, [middle, middle], false, symmetries)));
    }
    quarterings
}

impl Quartering {
    fn new(usable: Cells, extents: [usize; 2], ordered_cross: bool, symmetries: Vec<Symmetry>) -> Self {
        let mut quartering = Self { usable, extents, ordered_cross, symmetries, always_top: 0, undecided: 0 };
        let [top, bottom] = [0, 2]
            .map(|half| quartering.filled_columns(half) | quartering.filled_columns(half + 1) << extents[0]);
        quartering.always_top = low_bits(extents[0] + extents[1]) & !bottom & top;
        quartering.undecided = top & bottom;
        quartering
    }

    fn filled_columns(&self, quadrant: usize) -> u64 {
        let columns = self.columns(quadrant).into_iter().enumerate();
        columns.map(|(column, rows)| u64::from(rows != 0) << column).sum()
    }

    /// The board's cell for a quadrant's own row and column.
    pub fn cell(&self, quadrant: usize, row: usize, column: usize) -> Cell {
        let inward = |far: bool, line: usize| if far { self.usable.side() - 1 - line } else { line };
        (inward(quadrant >= 2, row), inward(quadrant % 2 == 1, column))
    }

    /// For each column of a quadrant, its usable rows.
    pub fn columns(&self, quadrant: usize) -> Vec<u64> {
        let usable =
            |row: usize, column: usize| u64::from(self.usable.contains(self.cell(quadrant, row, column)));
        let rows =
            |column: usize| (0..self.extents[quadrant / 2]).map(|row| usable(row, column) << row).sum();
        (0..self.extents[quadrant % 2]).map(rows).collect()
    }

    fn columns_to_choose(&self) -> Option<usize> {
        self.extents[0].checked_sub(self.always_top.count_ones() as usize)
    }

    pub fn column_sets(&self) -> u64 {
        self.columns_to_choose().map_or(0, |chosen| binomial(self.undecided.count_ones() as usize, chosen))
    }

    /// The set with this number, where `binomials[all][chosen]` is Pascal's triangle.
    pub fn column_set(&self, mut number: u64, binomials: &[Vec<u64>]) -> ColumnSet {
        let mut set = self.always_top;
        let (mut later, mut to_choose) =
            (self.undecided.count_ones() as usize, self.columns_to_choose().unwrap_or(0));
        for column in ones(self.undecided) {
            later -= 1;
            let without = binomials[later][to_choose];
            if number >= without {
                (number, to_choose, set) = (number - without, to_choose - 1, set | 1 << column);
            }
        }
        [set & low_bits(self.extents[0]), set >> self.extents[0]]
    }

    pub fn complement(&self, [left, right]: ColumnSet) -> ColumnSet {
        [!left & low_bits(self.extents[0]), !right & low_bits(self.extents[1])]
    }

    /// How many sets this one stands for under the symmetries that keep rows as rows: 0 unless it
    /// is the first of them.
    pub fn weight(&self, set: ColumnSet) -> u64 {
        let mirrored = [set[1], set[0]];
        let (mut images, mut unchanged) = (0, 0);
        for symmetry in &self.symmetries {
            let image = match symmetry {
                Symmetry::Identity => set,
                Symmetry::Mirror => mirrored,
                Symmetry::Flip => self.complement(set),
                Symmetry::HalfTurn => self.complement(mirrored),
                _ => continue,
            };
            if image < set {
                return 0;
            }
            images += 1;
            unchanged += u64::from(image == set);
        }
        images / unchanged
    }

    pub fn can_turn(&self) -> bool {
        self.symmetries.iter().any(|symmetry| symmetry.turns_rows_into_columns())
    }

    /// Ranks the way that one side's lines are shared between its two quadrants. No symmetry
    /// changes the rank; it only moves it to another side.
    #[inline]
    pub fn rank(&self, lines: u64) -> u64 {
        lines.min(!lines & low_bits(self.extents[0]))
    }
}
