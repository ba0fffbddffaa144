//! Gathers a grid's cells, line by line.

use super::drawn::{Grid, Marks};
use super::legend::{Legend, Meaning};
use super::shape::{GridLine, square_side};
use crate::board::{Cells, MAX_SIDE, SharedCells, low_bits};
use crate::input::basics::{Fault, Fragment, is_separator, quoted};

pub const GRID_TOO_LARGE: &str = "the grid is too large: the limit is 64×64";
/// A row more than the largest grid has, so that one which is a little too long is told just that.
pub const MOST_CELLS: usize = MAX_SIDE * (MAX_SIDE + 1);

// What a symbol is, as bits. A separator has none.
const BLOCKED: u8 = 1;
const FIXED: u8 = 2;
const FREE: u8 = 4;
const ZERO_OR_ONE: u8 = 8;
const ZERO_OR_STAR: u8 = 16;
const STAR: u8 = 32;
const UNKNOWN: u8 = 64;

fn flags_of(symbol: char, legend: Legend) -> u8 {
    let meaning = match legend.meaning(symbol) {
        _ if is_separator(symbol) => return 0,
        None => return UNKNOWN,
        Some(Meaning::Blocked) => BLOCKED,
        Some(Meaning::Fixed) => FIXED,
        Some(Meaning::Free) => FREE,
    };
    match symbol {
        '0' => meaning | ZERO_OR_ONE | ZERO_OR_STAR,
        '1' => meaning | ZERO_OR_ONE,
        '*' => meaning | ZERO_OR_STAR | STAR,
        _ => meaning,
    }
}

/// One reader serves all the grids of a file in turn.
pub struct GridReader<'a> {
    legend: Legend,
    /// By byte: the flags of each ASCII symbol that has been met, and `UNKNOWN` for all else.
    known: [u8; 256],
    /// Each cell's flags in reading order, with room for one more.
    flags: [u8; MOST_CELLS + 2],
    /// Those of all its cells together.
    all_flags: u8,
    cells: usize,
    lines: Vec<GridLine<'a>>,
}

impl<'a> GridReader<'a> {
    pub fn new(legend: Legend) -> Self {
        let (known, flags) = ([UNKNOWN; 256], [0; MOST_CELLS + 2]);
        Self { legend, known, flags, all_flags: 0, cells: 0, lines: Vec::new() }
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Adds a line in which each symbol is a cell.
    #[inline]
    pub fn push(&mut self, line: Fragment<'a>) -> Result<(), Fault> {
        let (mut cells, mut all_flags) = (self.cells, self.all_flags);
        for (at, byte) in line.text.bytes().enumerate() {
            let mut flags = self.known[usize::from(byte)];
            if flags == UNKNOWN || cells > MOST_CELLS {
                flags = self.look_up(line, at, cells)?;
            }
            // The next cell overwrites a separator, which saves a branch.
            self.flags[cells] = flags;
            cells += usize::from(flags != 0);
            all_flags |= flags;
        }
        self.lines.extend((cells > self.cells).then(|| (line, cells - self.cells)));
        (self.cells, self.all_flags) = (cells, all_flags);
        Ok(())
    }

    /// The flags of the symbol that starts at this byte, if one does and it may follow so many cells.
    #[cold]
    fn look_up(&mut self, line: Fragment<'_>, at: usize, cells: usize) -> Result<u8, Fault> {
        let Some(symbol) = line.text.get(at..).and_then(|rest| rest.chars().next()) else { return Ok(0) };
        let (flags, place) =
            (flags_of(symbol, self.legend), line.part(&line.text[at..at + symbol.len_utf8()]));
        if symbol.is_ascii() {
            self.known[symbol as usize] = flags;
        }
        match flags {
            UNKNOWN => Err(not_a_symbol(place)),
            1.. if cells > MOST_CELLS => Err(place.fault(GRID_TOO_LARGE)),
            _ => Ok(flags),
        }
    }

    /// Takes the grid out. `given` is the n that the file gives, if it gives one.
    pub fn finish(&mut self, given: Option<usize>) -> Result<Grid, Fault> {
        let side = square_side(&self.lines, given)?;
        let cells = [BLOCKED, FIXED]
            .map(|flag| self.cells_with(flag, side).map(SharedCells::from).unwrap_or_default());
        let (has_zero_or_one, marks) = (self.all_flags & ZERO_OR_ONE != 0, self.marks(side, given.is_some()));
        (self.cells, self.all_flags) = (0, 0);
        self.lines.clear();
        Ok(Grid::Cells { side: side as u8, cells, has_zero_or_one, marks })
    }

    fn marks(&self, side: usize, has_n: bool) -> Marks {
        let count = |flag: u8| self.flags[..side * side].iter().filter(|&&flags| flags & flag != 0).count();
        let columns = |stars: Cells| {
            stars.rows().iter().filter(|row| row.is_power_of_two()).fold(0, |all, row| all | row)
        };
        match side {
            // In a smaller grid any pattern can arise by chance.
            ..4 => Marks::Usual,
            _ if 4 * count(ZERO_OR_STAR) >= 3 * side * side => Marks::MostlyZerosOrStars,
            _ if count(STAR) != side => Marks::Usual,
            _ if self.cells_with(STAR, side).map(columns) == Some(low_bits(side)) => Marks::OneStarInEachLine,
            _ if has_n => Marks::Usual,
            _ => Marks::StarsAsManyAsRows,
        }
    }

    fn cells_with(&self, flag: u8, side: usize) -> Option<Cells> {
        // The product gathers a bit from each of eight bytes into its top byte.
        let eight = |at: usize| {
            let bytes = u64::from_le_bytes(self.flags[at..].first_chunk().copied().unwrap_or_default());
            (bytes >> flag.trailing_zeros() & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let mask = |row: usize| {
            (0..side.div_ceil(8)).fold(0, |mask, part| mask | eight(row * side + 8 * part) << (8 * part))
                & low_bits(side)
        };
        (self.all_flags & flag != 0).then(|| (0..side).map(mask).collect())
    }
}

fn not_a_symbol(cell: Fragment<'_>) -> Fault {
    cell.fault(format!("{} is not a grid symbol", quoted(cell.text)))
        .hint("`1` and `.` are free, `0`, `*`, `#` and `x` are blocked, and `Q` is a fixed queen")
        .hint("`free` and `queen` name other symbols")
}
