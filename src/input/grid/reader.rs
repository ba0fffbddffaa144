//! Gathers a grid's cells, line by line.

use super::drawn::Grid;
use super::legend::{Legend, Meaning};
use super::shape::{GridLine, square_side};
use crate::board::{Cells, MAX_SIDE, low_bits};
use crate::input::fault::{Fault, quoted};
use crate::input::fragment::{Fragment, is_separator};
use crate::puzzle::GridCells;
use std::sync::Arc;

/// A row more than the largest grid has, so that one which is a little too long is told just that.
const MOST_CELLS: usize = MAX_SIDE * (MAX_SIDE + 1);

// What a symbol is, as bits. A separator has none.
const BLOCKED: u8 = 1;
const FIXED: u8 = 2;
const FREE: u8 = 4;
const ZERO_OR_ONE: u8 = 8;
const NOT_A_DIGIT: u8 = 16;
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
        '0' | '1' => meaning | ZERO_OR_ONE,
        '2'..='9' => meaning,
        '*' if legend == Legend::USUAL => meaning | NOT_A_DIGIT | STAR,
        _ => meaning | NOT_A_DIGIT,
    }
}

/// One reader serves all the grids of a file in turn.
pub struct GridReader {
    legend: Legend,
    /// By byte: the flags of each ASCII symbol that has been met, and `UNKNOWN` for all else.
    known: [u8; 256],
    /// Each cell's flags in reading order, with room for one more.
    flags: [u8; MOST_CELLS + 2],
    /// Those of all its cells together.
    all_flags: u8,
    region_names: String,
    cells: usize,
    lines: Vec<GridLine>,
}

impl GridReader {
    pub fn new(legend: Legend) -> Self {
        let (all_flags, region_names, cells, lines) = Default::default();
        Self {
            legend,
            known: [UNKNOWN; 256],
            flags: [0; MOST_CELLS + 2],
            all_flags,
            region_names,
            cells,
            lines,
        }
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// Adds a line in which each symbol is a cell.
    #[inline]
    pub fn push(&mut self, line: Fragment<'_>) -> Result<(), Fault> {
        if self.legend == Legend::Regions {
            return self.push_regions(line, line.symbols());
        }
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
        self.all_flags = all_flags;
        self.end_line(line, cells);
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
            1.. if cells > MOST_CELLS => Err(too_large(place)),
            _ => Ok(flags),
        }
    }

    pub fn push_regions<'a>(
        &mut self,
        line: Fragment<'a>,
        names: impl Iterator<Item = Fragment<'a>>,
    ) -> Result<(), Fault> {
        let mut cells = self.cells;
        for name in names {
            if cells > MOST_CELLS {
                return Err(too_large(name));
            }
            self.region_names.extend([name.text, " "]);
            cells += 1;
        }
        self.end_line(line, cells);
        Ok(())
    }

    #[inline]
    fn end_line(&mut self, line: Fragment<'_>, cells_so_far: usize) {
        let cells = cells_so_far - std::mem::replace(&mut self.cells, cells_so_far);
        if cells > 0 {
            let line = line.trimmed();
            self.lines.push(GridLine { span: line.span(), cells, is_zero: line.text == "0" });
        }
    }

    /// Takes the grid out. `side` is the n that the file gives, if it gives one.
    pub fn finish(&mut self, side: Option<usize>) -> Result<Grid, Fault> {
        let side = square_side(&self.lines, side)?;
        let grid = match self.legend {
            Legend::Regions => Grid::Regions { side: side as u8, names: self.region_names.as_str().into() },
            Legend::Cells { .. } => Grid::Cells {
                side: side as u8,
                cells: GridCells {
                    blocked: self.cells_with(BLOCKED, side),
                    fixed: self.cells_with(FIXED, side),
                },
                has_zero_or_one: self.all_flags & ZERO_OR_ONE != 0,
                has_stars_like_queens: self
                    .cells_with(STAR, side)
                    .is_some_and(|stars| is_one_in_each_line(&stars)),
                is_all_digits: self.all_flags & NOT_A_DIGIT == 0,
            },
        };
        (self.cells, self.all_flags) = (0, 0);
        self.lines.clear();
        self.region_names.clear();
        Ok(grid)
    }

    fn cells_with(&self, flag: u8, side: usize) -> Option<Arc<Cells>> {
        // The product gathers a bit from each of eight bytes into its top byte.
        let eight = |at: usize| {
            let bytes = u64::from_le_bytes(self.flags[at..].first_chunk().copied().unwrap_or_default());
            (bytes >> flag.trailing_zeros() & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let mask = |row: usize| {
            (0..side.div_ceil(8)).fold(0, |mask, part| mask | eight(row * side + 8 * part) << (8 * part))
                & low_bits(side)
        };
        (self.all_flags & flag != 0).then(|| Arc::new((0..side).map(mask).collect()))
    }
}

fn is_one_in_each_line(cells: &Cells) -> bool {
    let rows = cells.rows();
    rows.iter().all(|row| row.is_power_of_two())
        && rows.iter().fold(0, |all, row| all | row) == low_bits(rows.len())
}

fn too_large(cell: Fragment<'_>) -> Fault {
    cell.fault("the grid is too large: the limit is 64×64")
}

fn not_a_symbol(cell: Fragment<'_>) -> Fault {
    cell.fault(format!("{} is not a grid symbol", quoted(cell.text)))
        .hint("`1` and `.` are free, `0`, `*`, `#` and `x` are blocked, and `Q` is a fixed queen")
        .hint("`free` and `queen` name other symbols")
}
