//! One colour's placements on the odd rows, and the filter that drops those which a leader attacks.
//!
//! Such a placement is a *code*, with a hexadecimal digit for each column: the row of its queen.
//! 0x302 has queens on row 2 of the first column, row 0 of the second and row 3 of the third.

use crate::board::Cell;
use crate::search::backend::{Backend, Kernel, MAX_LANES};
use crate::search::colours::lattice::{Lattice, RowGroups};
use crate::search::colours::shares::LineSet;
use crate::search::placements::{GridColumn, Placements, Unsorted};
use crate::search::{StopCheck, Stopped};
use fearless_simd::{Simd, prelude::*};

const DIGIT_BITS: usize = 4;
const LOWEST_BIT_OF_DIGITS: u32 = 0x1111_1111;

/// All the codes of one set of columns.
#[derive(Clone, Default)]
pub struct Codes {
    /// Each digit's column, and its usable rows.
    pub columns: Vec<(usize, u16)>,
    placements: Placements<u32>,
}

/// The first few groups of a list of codes.
#[derive(Clone, Copy)]
pub struct CodeGroups<'a> {
    /// Has slack after the last group for a whole-vector load.
    pub codes: &'a [u32],
    /// Where each group starts, and where the last one ends.
    pub starts: &'a [u32],
}

impl Codes {
    pub fn list(
        lattice: &Lattice,
        rows: &RowGroups,
        white_columns: LineSet,
        stop: &mut StopCheck<'_>,
    ) -> Result<Self, Stopped> {
        let column = |(digit, position): (usize, usize)| {
            lattice.column(position, rows, |row| (row as u64) << (DIGIT_BITS * digit))
        };
        let columns: Vec<GridColumn> =
            lattice.positions(white_columns).into_iter().enumerate().map(column).collect();
        let mut unsorted = Unsorted::default();
        unsorted.list(&columns, rows.required, stop)?;
        Ok(Self {
            columns: columns.iter().map(|column| (column.position, column.usable_rows)).collect(),
            placements: unsorted.sort(rows.sets.len(), |used| rows.group_of[usize::from(used)]),
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.columns[..]) + self.placements.bytes()
    }

    pub fn first_groups(&self, groups: usize) -> CodeGroups<'_> {
        CodeGroups { codes: &self.placements.keys, starts: &self.placements.starts[..=groups] }
    }
}

impl CodeGroups<'_> {
    pub fn total(self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }
}

/// The cells that a leader attacks in the codes' columns: at most one above it and one below it in each.
#[derive(Clone, Copy)]
pub struct Threat {
    /// For each direction, the attacked rows as a code.
    rows: [u32; 2],
    /// For each direction, a 1 in each digit where the diagonal misses the board.
    missed: [u32; 2],
}

impl Threat {
    pub fn new(leader: Cell, lattice: &Lattice, columns: &[(usize, u16)]) -> Self {
        let mut threat = Self { rows: [0; 2], missed: [LOWEST_BIT_OF_DIGITS; 2] };
        for (digit, &(position, _)) in columns.iter().enumerate() {
            for (direction, row) in lattice.rows_attacked(position, leader).into_iter().enumerate() {
                threat.rows[direction] |= (row.unwrap_or(0) as u32) << (DIGIT_BITS * digit);
                threat.missed[direction] ^= u32::from(row.is_some()) << (DIGIT_BITS * digit);
            }
        }
        threat
    }
}

/// The codes that are left after a leader. It keeps its memory from one use to the next.
#[derive(Default)]
pub struct Survivors {
    codes: Vec<u32>,
    starts: Vec<u32>,
    /// For each step of the filter, how many codes had survived before it, and which of its own did.
    steps: Vec<(u32, u32)>,
}

impl Survivors {
    pub fn refill(&mut self, from: CodeGroups<'_>, threat: Threat, backend: Backend) {
        let room = from.total() + 2 * MAX_LANES;
        if self.codes.len() < room {
            self.codes = vec![0; room];
        }
        self.starts.resize(from.starts.len(), 0);
        backend.run(Filter { from, threat, to: self });
    }

    pub fn groups(&self) -> CodeGroups<'_> {
        CodeGroups { codes: &self.codes, starts: &self.starts }
    }
}

/// A code is attacked if its difference from the threat has a digit 0. Taking 1 from every digit
/// turns the lowest such digit into 15, and sets no top bit that was clear if there is none.
struct Filter<'a> {
    from: CodeGroups<'a>,
    threat: Threat,
    to: &'a mut Survivors,
}

impl Kernel<u32> for Filter<'_> {
    type Output = ();

    /// Groups are too short to filter one by one, so their new starts are worked out afterwards.
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u32>>(self, simd: S) {
        let Self { from, threat: Threat { rows, missed }, to: Survivors { codes, starts, steps } } = self;
        let rows = [V::splat(simd, rows[0]), V::splat(simd, rows[1])];
        let missed = [V::splat(simd, missed[0]), V::splat(simd, missed[1])];
        let lowest_bits = V::splat(simd, LOWEST_BIT_OF_DIGITS);
        let top_bits = V::splat(simd, LOWEST_BIT_OF_DIGITS << 3);
        steps.resize(steps.len().max(from.total() / V::LEN + 1), (0, 0));
        let (steps, out) = (&mut steps[..=from.total() / V::LEN], &mut codes[..]);
        let source = &from.codes[..steps.len() * V::LEN];
        let mut len = 0;
        for (source, noted) in source.chunks_exact(V::LEN).zip(steps.iter_mut()) {
            let codes = V::from_slice(simd, source);
            let (above, below) = ((codes ^ rows[0]) | missed[0], (codes ^ rows[1]) | missed[1]);
            let zero_digits = (above - lowest_bits) & !above | (below - lowest_bits) & !below;
            let is_safe = (zero_digits & top_bits).simd_eq(V::splat(simd, 0));
            codes.compress(is_safe).store_slice(&mut out[len..len + V::LEN]);
            let survived = is_safe.to_bitmask() as u32;
            *noted = (len as u32, survived);
            len += survived.count_ones() as usize;
        }
        for (start, &old_start) in starts.iter_mut().zip(from.starts) {
            let place = old_start as usize;
            let (before, survived) = steps[place / V::LEN];
            *start = before + (survived & ((1 << (place % V::LEN)) - 1)).count_ones();
        }
    }
}
