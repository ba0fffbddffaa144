//! Gathers a grid's cells, line by line.

use super::drawn::{Grid, Marks};
use super::layout::Layout;
use super::legend::{Legend, Meaning};
use super::shape::{GridLine, square_side};
use crate::board::{Cells, MAX_SIDE, SharedCells, low_bits};
use crate::input::basics::{Fault, Fragment, is_separator, quoted};

pub const GRID_TOO_LARGE: &str = "the grid is too large: the limit is 64×64";
/// A row more than the largest grid has, so that one which is a little too long is told just that.
pub const MOST_CELLS: usize = MAX_SIDE * (MAX_SIDE + 1);

// What a symbol is, as bits beside that of its `Meaning`. A separator has none.
const ZERO_OR_ONE: u8 = 8;
const ZERO_OR_STAR: u8 = 16;
const STAR: u8 = 32;
const UNKNOWN: u8 = 64;

fn flags_of(symbol: char, legend: Legend) -> u8 {
    let meaning = legend.meaning(symbol).map_or(UNKNOWN, |meaning| meaning as u8);
    match symbol {
        _ if is_separator(symbol) => 0,
        '0' => meaning | ZERO_OR_ONE | ZERO_OR_STAR,
        '1' => meaning | ZERO_OR_ONE,
        '*' => meaning | ZERO_OR_STAR | STAR,
        _ => meaning,
    }
}

/// One reader serves all the grids of a file in turn.
pub struct GridReader<'a> {
    legend: Legend,
    /// The flags of each byte, for `take`, which makes the table on first use.
    by_byte: Option<[u8; 256]>,
    /// Each cell's flags, in reading order.
    flags: [u8; MOST_CELLS + 1],
    pub cells: usize,
    lines: Vec<GridLine<'a>>,
}

impl<'a> GridReader<'a> {
    pub fn new(legend: Legend) -> Self {
        Self { legend, by_byte: None, flags: [0; _], cells: 0, lines: Vec::new() }
    }

    /// Adds a line in which each symbol is a cell.
    pub fn push(&mut self, line: Fragment<'a>) -> Result<(), Fault> {
        let before = self.cells;
        for (at, symbol) in line.text.char_indices() {
            let place = || line.part(&line.text[at..at + symbol.len_utf8()]);
            match flags_of(symbol, self.legend) {
                0 => {}
                UNKNOWN => return Err(not_a_symbol(place())),
                _ if self.cells > MOST_CELLS => return Err(place().fault(GRID_TOO_LARGE)),
                flags => (self.flags[self.cells], self.cells) = (flags, self.cells + 1),
            }
        }
        self.lines.extend((self.cells > before).then(|| (line, self.cells - before)));
        Ok(())
    }

    /// The quick way through a long list: the grid that the text starts with, which the layout must fit.
    pub fn take(&mut self, text: &str, layout: &Layout) -> Grid {
        let flags = |byte: usize| flags_of(char::from(byte as u8), self.legend);
        let by_byte = self.by_byte.get_or_insert_with(|| std::array::from_fn(flags));
        for (flags, &at) in self.flags.iter_mut().zip(&layout.cells) {
            *flags = by_byte[usize::from(text.as_bytes()[at])];
        }
        self.grid(layout.side, true)
    }

    /// Takes the grid out. `given` is the n that the file gives, if it gives one.
    pub fn finish(&mut self, given: Option<usize>) -> Result<Grid, Fault> {
        let side = square_side(&self.lines, given)?;
        let names = self.lines.iter().flat_map(|(line, _)| line.symbols()).map(|name| name.text);
        let regions = (self.legend == Legend::Regions).then(|| Grid::of_regions(side, names));
        self.cells = 0;
        self.lines.clear();
        Ok(regions.unwrap_or_else(|| self.grid(side, given.is_some())))
    }

    fn grid(&self, side: usize, has_n: bool) -> Grid {
        let flags = &self.flags[..side * side];
        let all = flags.iter().fold(0, |all, cell| all | cell);
        let with = |flag: u8| {
            let part = |at: usize| eight_bits(&self.flags[at..], flag);
            let mask =
                |row: usize| (0..side).step_by(8).fold(0, |mask, at| mask | part(row * side + at) << at);
            (all & flag != 0).then(|| Cells::from_iter((0..side).map(|row| mask(row) & low_bits(side))))
        };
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
        let cells =
            [Meaning::Blocked, Meaning::Fixed].map(|it| with(it as u8).map_or(SharedCells::None, Into::into));
        Grid::Cells { side: side as u8, cells, has_zero_or_one: all & ZERO_OR_ONE != 0, marks }
    }
}

/// A bit for each of the first eight cells, which says whether it has the flag. The product gathers them in its top byte.
fn eight_bits(cells: &[u8], flag: u8) -> u64 {
    let flags = cells.first_chunk().copied().map_or(0, u64::from_le_bytes) >> flag.trailing_zeros();
    (flags & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

fn not_a_symbol(cell: Fragment<'_>) -> Fault {
    cell.fault(format!("{} is not a grid symbol", quoted(cell.text)))
        .hint("`1` and `.` are free, `0`, `*`, `#` and `x` are blocked, and `Q` is a fixed queen")
        .hint("`free` and `queen` name other symbols")
}
