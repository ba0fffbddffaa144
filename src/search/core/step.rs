//! The core's hot loops. Each lane of a vector holds one node.
//!
//! ```text
//!                      next row   a later row   needed columns
//! parent               0110       1101          1111             The queen takes the lowest free cell, 0010.
//! child                           1000          1101             She attacks 0111 in the row beside hers.
//! parent, afterwards   0100       1101          1111
//! ```
//!
//! Children that can still be completed are packed onto the level below, and parents that have more cells to try
//! are packed back onto their own. Nothing branches on a single node.

use crate::board::MAX_SIDE;
use crate::rules::Reach;
use crate::search::backend::{Kernel, MAX_LANES, Word};
use crate::search::packing::Choice;
use fearless_simd::{Select, Simd, prelude::*};

/// The parents of one step.
pub const BATCH: usize = 256;
/// A level holds less than a batch before a step adds to it, so no place in it reaches this. Taking places modulo
/// this changes nothing, and tells the compiler that they need no bounds check.
const CAPACITY: usize = 2 * BATCH;

/// One mask of each node of a level.
pub type Masks<W> = [W; CAPACITY + MAX_LANES];

/// The nodes that have the same rows and the same number of queens left.
#[derive(Clone, Default)]
pub struct Level<W: Word> {
    /// First the columns that still need a queen. Then each row's free cells, with the next row last. When
    /// listing, the rows that are decided follow, each with its queen if it has one.
    pub masks: Vec<Masks<W>>,
    pub len: usize,
}

/// Puts a queen in the next row of each of the last `BATCH` parents.
pub struct Step<'a, W: Word> {
    pub parents: &'a mut Level<W>,
    pub children: &'a mut Level<W>,
    /// From the parents' next row to each of the children's rows.
    pub reaches: &'a [Reach],
    /// How many of their rows the children must still fill.
    pub queens: usize,
}

impl<W: Word> Kernel<W> for Step<'_, W> {
    type Output = ();

    /// Most nodes have few rows left, and a constant number of rows lets a node stay in registers.
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) {
        let is_usual = W::BITS < 64 && self.reaches.iter().all(|reach| reach.groups.is_empty());
        macro_rules! unrolled {
            ($($rows:literal)*) => {
                match self.reaches.len() {
                    $($rows if is_usual => self.place::<S, V, $rows>(simd),)*
                    _ => self.place::<S, V, MAX_SIDE>(simd),
                }
            };
        }
        unrolled!(2 3 4 5 6 7 8 9);
    }
}

impl<W: Word> Step<'_, W> {
    /// The children have `ROWS` rows, or any number if that is `MAX_SIDE`.
    #[inline(always)]
    fn place<S: Simd, V: SimdInt<S, Element = W>, const ROWS: usize>(self, simd: S) {
        let Self { parents, children, reaches, queens } = self;
        let rows = if ROWS < MAX_SIDE { ROWS } else { reaches.len().min(ROWS) };
        let [zero, one, queens] = [0, 1, queens as u64].map(|value| V::splat(simd, W::truncate(value)));
        let ([needed_columns, later_rows @ .., next_row], decided) = parents.masks.split_at_mut(rows + 2)
        else {
            return;
        };
        let ([to_needed, to_rows @ ..], to_decided) = children.masks.split_at_mut(rows + 1) else { return };
        let (end, mut made) = (parents.len % CAPACITY, children.len);
        let mut start = end.saturating_sub(BATCH);
        let mut unfinished = start;
        // The lanes past the last parent have no cell to try.
        next_row[end..end + V::LEN].fill(W::ZERO);
        let (mut child, reaches) = ([zero; ROWS], &reaches[..rows]);
        while start < end {
            let load = |masks: &Masks<W>| V::from_slice(simd, &masks[start % CAPACITY..][..V::LEN]);
            let (untried, needed) = (load(next_row), load(needed_columns));
            let queen = untried & (zero - untried);
            let kept = Choice::<S, V>::new(simd, untried.simd_ne(queen));
            kept.pack(untried ^ queen, &mut next_row[unfinished % CAPACITY..]);
            kept.pack(needed, &mut needed_columns[unfinished % CAPACITY..]);
            // `last` ends as the child's next row, and `later_columns` as the columns that its other rows can fill.
            let (mut open_rows, mut later_columns, mut last) = (zero, zero, zero);
            for row in 0..rows {
                let free = load(&later_rows[row]);
                kept.pack(free, &mut later_rows[row][unfinished % CAPACITY..]);
                let groups = if ROWS < MAX_SIDE { &[] } else { &reaches[row].groups[..] };
                later_columns |= last;
                last = free & !attacked(simd, queen, reaches[row].sideways, groups);
                open_rows += last.min(one);
                child[row] = last;
            }
            // A needed column that no later row can fill leaves the next row only that cell.
            let forced = needed & !queen & !later_columns;
            child[rows.saturating_sub(1)] = forced.simd_eq(zero).select(last, forced);
            let impossible = forced & (!last | (forced - one));
            let is_alive = queen.simd_ne(zero) & open_rows.simd_ge(queens) & impossible.simd_eq(zero);
            let alive = Choice::<S, V>::new(simd, is_alive);
            alive.pack(needed & !queen, &mut to_needed[made % CAPACITY..]);
            for row in 0..rows {
                alive.pack(child[row], &mut to_rows[row][made % CAPACITY..]);
            }
            if let [own_row, other_rows @ ..] = to_decided {
                alive.pack(queen, &mut own_row[made % CAPACITY..]);
                for (to, from) in other_rows.iter_mut().zip(&mut *decided) {
                    let queens = load(from);
                    alive.pack(queens, &mut to[made % CAPACITY..]);
                    kept.pack(queens, &mut from[unfinished % CAPACITY..]);
                }
            }
            (start, unfinished, made) = (start + V::LEN, unfinished + kept.len, made + alive.len);
        }
        (parents.len, children.len) = (unfinished, made);
    }
}

/// [`Reach::of`] for a queen in each lane.
#[inline(always)]
fn attacked<W: Word, S: Simd, V: SimdInt<S, Element = W>>(
    simd: S,
    queens: V,
    [first, second]: [u32; 2],
    groups: &[[u64; 2]],
) -> V {
    let zero = V::splat(simd, W::ZERO);
    let mut cells = queens | queens << first | queens >> first;
    if second != first {
        cells |= queens << second | queens >> second;
    }
    for &[from, to] in groups {
        cells |= (queens & W::truncate(from)).simd_eq(zero).select(zero, V::splat(simd, W::truncate(to)));
    }
    cells
}

/// Counts the ways to put the last two queens of each node on any two of its rows, without placing either. They are
/// all pairs of free cells, less those in one column or, once shifted, on one diagonal. It does not handle a
/// reach with `groups`.
pub struct LastTwo<'a, W: Word> {
    pub nodes: &'a mut Level<W>,
    /// For each row, what it attacks in the rows before it.
    pub reaches: &'a [Vec<Reach>],
}

impl<W: Word> Kernel<W> for LastTwo<'_, W> {
    type Output = u64;

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> u64 {
        let (end, zero) = (self.nodes.len % CAPACITY, V::splat(simd, W::ZERO));
        let rows = &mut self.nodes.masks[1..=self.reaches.len()];
        rows.iter_mut().for_each(|masks| masks[end..end + V::LEN].fill(W::ZERO));
        let mut total = 0;
        for start in (0..end).step_by(V::LEN) {
            let load = |masks: &Masks<W>| V::from_slice(simd, &masks[start % CAPACITY..][..V::LEN]);
            // 16×16 cells make fewer than 2^16 pairs, so no lane overflows.
            let (mut earlier_cells, mut pairs) = (zero, zero);
            for (masks, reaches) in rows.iter().zip(self.reaches) {
                let free = load(masks);
                pairs += earlier_cells * free.count_ones();
                earlier_cells += free.count_ones();
                for (earlier, &Reach { sideways: [first, second], .. }) in rows.iter().zip(reaches) {
                    let earlier = load(earlier);
                    let clashes = |shift: u32| {
                        (earlier & free << shift).count_ones() + (earlier & free >> shift).count_ones()
                    };
                    pairs -= (earlier & free).count_ones() + clashes(first);
                    if second != first {
                        pairs -= clashes(second);
                    }
                }
            }
            total += pairs.as_slice().iter().map(|&pairs| pairs.into()).sum::<u64>();
        }
        total
    }
}
