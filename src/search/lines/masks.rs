//! The state of the search by lines, and what a queen on each cell does to it.
//!
//! ```text
//!          lane 0: row 1        lane 1: row 2            one lane for each line
//! state   [1|0 0 0 1 1 0 1]    [0|0 0 0 0 0 0 0]  ...
//!          | its free cells     a line that has its queen is all zero
//!          still needs a queen
//! ```
//!
//! A lane has bits for the line's usable cells only, so a sparse 56×56 board fits 16-bit lanes.
//! Placing a queen is one AND with the cell's mask.

use super::layout::{Layout, orbit};
use super::narrow::{Branch, Narrow};
use crate::board::{Cell, MAX_SIDE, Symmetry, low_bits};
use crate::rules::{Rule, with_rule};
use crate::search::Backend;
use crate::search::aligned::AlignedLanes;
use crate::search::backend::Word;

/// Evaluates an expression with the masks in the narrowest lanes that hold the layout.
macro_rules! with_masks {
    ($layout:expr, $least_bits:expr, $backend:expr, $masks:ident => $body:expr) => {
        $crate::search::backend::with_word!($layout.lane_bits.max($least_bits), Lane => {
            let $masks = $crate::search::lines::masks::Masks::<Lane>::new($layout, $backend);
            $body
        })
    };
}
pub(crate) use with_masks;

/// Cells are numbered by their place in `cells`.
pub struct Masks<W: Word> {
    pub backend: Backend,
    pub side: usize,
    /// The usable cells in reading order.
    pub cells: Vec<Cell>,
    /// The lines that each cell is on, with its bit in each.
    places: Vec<Vec<(usize, W)>>,
    /// Lanes in a state: whole vectors.
    pub width: usize,
    start: Vec<W>,
    /// For each cell, the mask that a queen there applies to the state.
    pub all: AlignedLanes<W>,
    /// By line, then bit.
    cell_of_bit: Vec<u16>,
    /// See `Branch`.
    pub labels: AlignedLanes<W>,
    pub step_nanoseconds: usize,
}

/// Some queens, the state that they leave, and where to branch next.
#[derive(Clone)]
pub struct Partial<W: Word> {
    pub state: Vec<W>,
    pub branch: Branch,
    /// Each row's column from 1, or 0.
    pub columns: [u8; MAX_SIDE],
    pub queens: usize,
}

impl<W: Word> Masks<W> {
    pub fn new(layout: &Layout, backend: Backend) -> Self {
        Self::with_clashes(layout, backend, |_, _| false)
    }

    /// Two cells for which `clash` is true also rule each other out, as if they attacked.
    pub fn with_clashes(layout: &Layout, backend: Backend, clash: impl Fn(Cell, Cell) -> bool) -> Self {
        let (side, cells): (usize, Vec<Cell>) = (layout.board.side(), layout.board.usable.iter().collect());
        let width = layout.lines.len().next_multiple_of(backend.vector_bits() / W::BITS);
        let needs_queen = W::truncate(1 << (W::BITS - 1));
        let mut start = vec![W::ZERO; width];
        let mut places = vec![Vec::new(); cells.len()];
        let mut cell_of_bit = vec![0; width * W::BITS];
        for (line, members) in layout.lines.iter().enumerate() {
            start[line] = needs_queen | W::truncate(low_bits(members.len()));
            for (bit, &cell) in members.iter().enumerate() {
                places[usize::from(cell)].push((line, W::truncate(1 << bit)));
                cell_of_bit[line * W::BITS + bit] = cell;
            }
        }

        let mut all = AlignedLanes::new(&[], cells.len() * width);
        let masks = all.get_mut();
        masks.fill(!W::ZERO);
        let mut forbid = |queen: usize, other: usize| {
            for &(line, bit) in &places[other] {
                masks[queen * width + line] &= !bit;
            }
        };
        with_rule!(&layout.board.rules, rule => {
            for (first, &cell) in cells.iter().enumerate() {
                for (second, &other) in cells[..first].iter().enumerate() {
                    if cell.0 == other.0 || cell.1 == other.1 || rule.attack(cell, other).is_some() || clash(cell, other) {
                        forbid(first, second);
                        forbid(second, first);
                    }
                }
            }
        });
        for (queen, own_places) in places.iter().enumerate() {
            own_places.iter().for_each(|&(line, _)| masks[queen * width + line] = W::ZERO);
        }
        if layout.symmetry != Symmetry::Identity {
            let alone = masks.to_vec();
            for (mask, &cell) in masks.chunks_exact_mut(width).zip(&cells) {
                for image in
                    orbit(side, layout.symmetry, cell).filter_map(|image| cells.binary_search(&image).ok())
                {
                    mask.iter_mut().zip(&alone[image * width..]).for_each(|(lane, &more)| *lane &= more);
                }
            }
        }
        let labels = AlignedLanes::new(&(0..width).map(Branch::label).collect::<Vec<W>>(), width);
        let step_nanoseconds = layout.step_nanoseconds() as usize;
        Self { backend, side, cells, places, width, start, all, cell_of_bit, labels, step_nanoseconds }
    }

    /// The cell of a bit of the state, counted through all lanes.
    #[inline(always)]
    pub fn cell_of(&self, bit: usize) -> usize {
        self.cell_of_bit[bit].into()
    }

    pub fn is_free(&self, partial: &Partial<W>, cell: usize) -> bool {
        let (line, bit) = self.places[cell][0];
        partial.state[line] & bit != W::ZERO
    }

    /// The empty board, with some more cells blocked.
    pub fn start_without(&self, blocked: impl IntoIterator<Item = Cell>) -> Partial<W> {
        let mut mask = self.start.clone();
        for cell in blocked.into_iter().filter_map(|cell| self.cells.binary_search(&cell).ok()) {
            self.places[cell].iter().for_each(|&(line, bit)| mask[line] &= !bit);
        }
        self.narrow(&self.start, &mask, [0; MAX_SIDE])
    }

    pub fn place(&self, partial: &Partial<W>, cell: usize) -> Partial<W> {
        let ((row, column), mut columns) = (self.cells[cell], partial.columns);
        columns[row] = column as u8 + 1;
        self.narrow(&partial.state, &self.all.get()[cell * self.width..][..self.width], columns)
    }

    pub fn partial(&self, state: &[W], columns: [u8; MAX_SIDE]) -> Partial<W> {
        self.narrow(state, state, columns)
    }

    fn narrow(&self, state: &[W], mask: &[W], columns: [u8; MAX_SIDE]) -> Partial<W> {
        let mut child = vec![W::ZERO; self.width];
        let branch = self.backend.run(Narrow { state, mask, labels: self.labels.get(), child: &mut child });
        Partial {
            state: child,
            branch,
            columns,
            queens: columns.iter().filter(|&&column| column > 0).count(),
        }
    }
}
