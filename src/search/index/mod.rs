//! The index: for many small boards of one size.
//!
//! A board's solutions are those of the open board that avoid its blocked cells and hold its fixed
//! queens. So the open board is listed once (`listing`), and each cell gets a bitset of the solutions
//! that use it. Looking a board up is then an OR over its blocked cells and an AND over its fixed ones
//! (`look_up`). The solutions are in order, so a board's first ones are the lowest bits that are left.

mod listing;
mod look_up;
pub mod partners;

pub use listing::Listing;
pub use look_up::LookUp;

/// The widest board whose solutions fit a `Packed`.
pub const MAX_SIDE: usize = 25;
const COLUMN_BITS: usize = 5;
const SOLUTIONS_PER_CHUNK: usize = 512;

/// Each row's column from 1, with the first row in the highest bits, so that they sort as solutions do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Packed(u128);

impl Packed {
    fn of(columns: impl Iterator<Item = u8>) -> Self {
        Self(columns.fold(0, |packed, column| packed << COLUMN_BITS | u128::from(column)))
    }

    #[inline]
    fn columns(mut self, side: usize) -> [u8; MAX_SIDE] {
        let mut columns = [0; MAX_SIDE];
        for column in columns[..side].iter_mut().rev() {
            *column = self.0 as u8 % (1 << COLUMN_BITS);
            self.0 >>= COLUMN_BITS;
        }
        columns
    }
}

/// One cache line of a bitset.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Chunk([u64; 8]);

pub struct Index {
    side: usize,
    solutions: Vec<Packed>,
    /// The bitset of each cell in reading order, and then that of all solutions.
    bitsets: Vec<Chunk>,
    /// Only for two colours: for each chunk of solutions, their `partners`.
    partners: Vec<Vec<Chunk>>,
}

impl Index {
    /// `solutions` are those of the open board, in any order and perhaps more than once.
    pub fn new(side: usize, mut solutions: Vec<Packed>) -> Self {
        solutions.sort_unstable();
        solutions.dedup();
        let chunks = solutions.len().div_ceil(SOLUTIONS_PER_CHUNK);
        let mut bitsets = vec![Chunk::default(); (side * side + 1) * chunks];
        for (number, solution) in solutions.iter().enumerate() {
            let columns = solution.columns(side);
            let cells = (0..side).map(|row| row * side + usize::from(columns[row]) - 1);
            for cell in cells.chain([side * side]) {
                let Chunk(words) = &mut bitsets[cell * chunks + number / SOLUTIONS_PER_CHUNK];
                words[number / 64 % 8] |= 1 << (number % 64);
            }
        }
        Self { side, solutions, bitsets, partners: Vec::new() }
    }

    /// The memory that each solution takes, with its copy while the lists of all threads are joined.
    pub fn bytes_per_solution(side: usize) -> usize {
        2 * size_of::<Packed>() + (side * side + 1).div_ceil(8)
    }

    pub fn solutions(&self) -> usize {
        self.solutions.len()
    }

    fn chunks(&self) -> usize {
        self.solutions.len().div_ceil(SOLUTIONS_PER_CHUNK)
    }
}
