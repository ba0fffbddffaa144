//! Sets of cells, and the symmetries of a square board. Nothing here is specific to queens.

mod shared;
mod sparse;
mod symmetry;

pub use shared::{SharedCells, SharedList};
pub use sparse::SparseCells;
pub use symmetry::Symmetry;

/// The widest board whose rows fit one mask each.
pub const MAX_SIDE: usize = 64;
/// The widest board on which queens are placed. A board wider than `MAX_SIDE` is called *large*.
pub const MAX_LARGE_SIDE: usize = 10_000_000;

/// Row and column, from 0 at the top left.
pub type Cell = (usize, usize);

/// A mask of the `count` lowest bits.
pub fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The positions of a mask's set bits, lowest first.
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

/// The cells that share an edge with this one.
pub fn neighbours(side: usize, (row, column): Cell) -> impl Iterator<Item = Cell> {
    let around =
        [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    around.into_iter().filter(move |cell| cell.0 < side && cell.1 < side)
}

/// Numbers the connected pieces of a board from 0, in reading order. `is_joined` is asked about neighbouring cells.
pub fn pieces(side: usize, is_joined: impl Fn(Cell, Cell) -> bool) -> Vec<usize> {
    let (mut numbers, mut to_visit) = (vec![usize::MAX; side * side], Vec::new());
    let mut fresh = 0..;
    for start in 0..side * side {
        let Some(number) = (numbers[start] == usize::MAX).then(|| fresh.next()).flatten() else { continue };
        numbers[start] = number;
        to_visit.push((start / side, start % side));
        while let Some(cell) = to_visit.pop() {
            for next in neighbours(side, cell) {
                if numbers[next.0 * side + next.1] == usize::MAX && is_joined(cell, next) {
                    numbers[next.0 * side + next.1] = number;
                    to_visit.push(next);
                }
            }
        }
    }
    numbers
}

/// A set of cells of a square board: a mask for each row, with column 0 in the lowest bit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cells {
    rows: Vec<u64>,
}

/// From the mask of each row.
impl FromIterator<u64> for Cells {
    fn from_iter<Rows: IntoIterator<Item = u64>>(rows: Rows) -> Self {
        Self { rows: rows.into_iter().collect() }
    }
}

impl Cells {
    pub fn none(side: usize) -> Self {
        Self { rows: vec![0; side] }
    }

    pub fn all(side: usize) -> Self {
        Self { rows: vec![low_bits(side); side] }
    }

    pub fn of(side: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::none(side);
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub fn contains(&self, (row, column): Cell) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    pub fn insert(&mut self, (row, column): Cell) {
        self.rows[row] |= 1 << column;
    }

    pub fn remove(&mut self, (row, column): Cell) {
        self.rows[row] &= !(1 << column);
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        // Short rows are packed into one word, since the end of each loop over bits is a mispredicted branch.
        let shift = self.side().next_power_of_two().trailing_zeros();
        self.rows.chunks(64 >> shift).enumerate().flat_map(move |(word, rows)| {
            let packed = rows.iter().rfold(0_u64, |packed, row| packed.unbounded_shl(1 << shift) | row);
            ones(packed).map(move |bit| ((64 * word + bit) >> shift, bit & low_bits(shift as usize) as usize))
        })
    }

    pub fn filter(&self, keep: impl Fn(Cell) -> bool) -> Self {
        Self::of(self.side(), self.iter().filter(|&cell| keep(cell)))
    }

    pub fn complement(&self) -> Self {
        Self { rows: self.rows.iter().map(|row| !row & low_bits(self.side())).collect() }
    }

    pub fn image(&self, symmetry: Symmetry) -> Self {
        Self::of(self.side(), self.iter().map(|cell| symmetry.apply(self.side(), cell)))
    }

    pub fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        self.iter().all(|cell| self.contains(symmetry.apply(self.side(), cell)))
    }

    /// The symmetries that map the set to itself, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::ALL.into_iter().filter(|&symmetry| self.is_kept_by(symmetry)).collect()
    }
}
