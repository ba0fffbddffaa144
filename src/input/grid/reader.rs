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
    /// Each cell's flags, in reading order.
    flags: [u8; MOST_CELLS + 1],
    pub cells: usize,
    lines: Vec<GridLine<'a>>,
}

impl<'a> GridReader<'a> {
    pub fn new(legend: Legend) -> Self {
        let mut known = [UNKNOWN; 256];
        known[usize::from(b'\r')] = 0;
        Self { legend, known, flags: [0; _], cells: 0, lines: Vec::new() }
    }

    /// Adds a line in which each symbol is a cell.
    pub fn push(&mut self, line: Fragment<'a>) -> Result<(), Fault> {
        let before = self.cells;
        for (at, symbol) in line.text.char_indices() {
            let place = || line.part(&line.text[at..at + symbol.len_utf8()]);
            let mut flags = self.known[(symbol as usize).min(255)];
            if flags == UNKNOWN {
                flags = flags_of(symbol, self.legend);
                // A slash or a backquote may start a comment, so `take_square` must stop at one.
                if symbol.is_ascii() && !"/`".contains(symbol) {
                    self.known[symbol as usize] = flags;
                }
            }
            match flags {
                0 => {}
                UNKNOWN => return Err(not_a_symbol(place())),
                _ if self.cells > MOST_CELLS => return Err(place().fault(GRID_TOO_LARGE)),
                _ => (self.flags[self.cells], self.cells) = (flags, self.cells + 1),
            }
        }
        self.lines.extend((self.cells > before).then(|| (line, self.cells - before)));
        Ok(())
    }

    /// The quick way through a long list of grids. It takes the grid that the text starts with, if that is `side` whole
    /// rows of symbols that were met before, and also returns what follows. No line may have been pushed for this grid.
    pub fn take_square(&mut self, text: Fragment<'a>, side: usize) -> Option<(Grid, Fragment<'a>)> {
        let (mut bytes, mut cells) = (text.text.bytes(), 0);
        for rows in 1..=side {
            loop {
                let byte = bytes.next()?;
                match self.known[usize::from(byte)] {
                    0 => {}
                    UNKNOWN if byte == b'\n' && cells == rows * side => break,
                    UNKNOWN => return None,
                    flags => (*self.flags.get_mut(cells)?, cells) = (flags, cells + 1),
                }
            }
        }
        Some((self.grid(side, true), text.part(&text.text[text.text.len() - bytes.len()..])))
    }

    /// Takes the grid out. `given` is the n that the file gives, if it gives one.
    pub fn finish(&mut self, given: Option<usize>) -> Result<Grid, Fault> {
        let side = square_side(&self.lines, given)?;
        self.cells = 0;
        self.lines.clear();
        Ok(self.grid(side, given.is_some()))
    }

    fn grid(&self, side: usize, has_n: bool) -> Grid {
        let flags = &self.flags[..side * side];
        let all = flags.iter().fold(0, |all, cell| all | cell);
        let with = |flag: u8| (all & flag != 0).then(|| self.cells_with(flag, side));
        // Summing narrow numbers makes the quickest vector code.
        let zeros_and_stars: u16 = flags.iter().map(|cell| u16::from(cell & ZERO_OR_STAR != 0)).sum();
        let columns = |stars: &Cells| {
            stars.rows().iter().filter(|row| row.is_power_of_two()).fold(0, |all, row| all | row)
        };
        let marks = match with(STAR).filter(|stars| stars.len() == side) {
            // In a smaller grid any pattern can arise by chance.
            _ if side < 4 => Marks::Usual,
            _ if 4 * usize::from(zeros_and_stars) >= 3 * side * side => Marks::MostlyZerosOrStars,
            Some(stars) if columns(&stars) == low_bits(side) => Marks::OneStarInEachLine,
            Some(_) if !has_n => Marks::StarsAsManyAsRows,
            _ => Marks::Usual,
        };
        let cells = [BLOCKED, FIXED].map(|flag| with(flag).map(SharedCells::from).unwrap_or_default());
        Grid::Cells { side: side as u8, cells, has_zero_or_one: all & ZERO_OR_ONE != 0, marks }
    }

    fn cells_with(&self, flag: u8, side: usize) -> Cells {
        let (mut bits, eights) = ([0; MOST_CELLS / 8 + 8], self.flags.as_chunks().0);
        for (bits, &eight) in bits.iter_mut().zip(&eights[..(side * side).div_ceil(8)]) {
            // The product gathers a bit from each of eight bytes into its top byte.
            let spread = u64::from_le_bytes(eight) >> flag.trailing_zeros() & 0x0101_0101_0101_0101;
            *bits = (spread.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        }
        let from = |bit: usize| {
            bits[bit / 8..].first_chunk().map_or(0, |&bytes| u128::from_le_bytes(bytes) >> (bit % 8))
        };
        (0..side).map(|row| from(row * side) as u64 & low_bits(side)).collect()
    }
}

fn not_a_symbol(cell: Fragment<'_>) -> Fault {
    cell.fault(format!("{} is not a grid symbol", quoted(cell.text)))
        .hint("`1` and `.` are free, `0`, `*`, `#` and `x` are blocked, and `Q` is a fixed queen")
        .hint("`free` and `queen` name other symbols")
}
