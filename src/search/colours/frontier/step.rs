//! The frontier's hot loop: puts a queen in the next column of each node.
//!
//! A node is a lane: the free rows of each column that is left, and then the rows that are taken.
//!
//! ```text
//!                      next column   one column on   taken
//! parent               0110          1101            0000    The queen takes the lowest free row, 0010.
//! child                              1000            0010    She attacks 0111 in the column beside her.
//! parent, afterwards   0100          1101            0000
//! ```
//!
//! A child is dropped if any column has no free row, and a parent when its next column has none.

use crate::search::backend::{Kernel, MAX_LANES};
use crate::search::packing::Choice;
use crate::search::placements::MAX_GRID_SIDE;
use fearless_simd::{Simd, prelude::*};

/// The parents of one step.
pub const BATCH: usize = 256;
/// The rows that a parent tries before it is stored again.
const TURNS: usize = 2;
pub const MOST_CHILDREN: usize = TURNS * BATCH;
/// A level holds less than a batch before a step adds to it, so no place in it reaches this. Taking
/// places modulo this changes nothing, and tells the compiler that they need no bounds check.
const CAPACITY: usize = (BATCH + MOST_CHILDREN).next_power_of_two();

pub struct NodeLevel {
    /// For each column that is left, and then for the rows that are taken, a mask for each node.
    pub masks: Vec<[u16; CAPACITY + MAX_LANES]>,
    pub len: usize,
    /// From the next column to each that is left.
    distances: [u32; MAX_GRID_SIDE],
}

impl NodeLevel {
    pub fn new(columns: usize) -> Self {
        Self { masks: vec![[0; _]; columns + 1], len: 0, distances: [0; _] }
    }

    pub fn reset(&mut self, columns: &[usize]) {
        self.len = 0;
        for (distance, column) in self.distances.iter_mut().zip(columns) {
            *distance = column.abs_diff(columns[0]) as u32;
        }
    }
}

/// Works on the last `BATCH` parents.
pub struct Step<'a> {
    pub parents: &'a mut NodeLevel,
    pub children: &'a mut NodeLevel,
}

impl Kernel<u16> for Step<'_> {
    type Output = ();

    /// A constant number of columns lets a node stay in registers.
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = u16>>(self, simd: S) {
        macro_rules! unrolled {
            ($($columns:literal)*) => {
                match self.children.masks.len() {
                    $($columns => self.place::<S, V, $columns>(simd),)*
                    _ => self.place::<S, V, MAX_GRID_SIDE>(simd),
                }
            };
        }
        unrolled!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }
}

impl Step<'_> {
    #[inline(always)]
    fn place<S: Simd, V: SimdInt<S, Element = u16>, const COLUMNS: usize>(self, simd: S) {
        let Self { parents, children } = self;
        let (from, to) = (&mut parents.masks[..=COLUMNS], &mut children.masks[..COLUMNS]);
        let distances = parents.distances;
        let (end, mut made) = (parents.len % CAPACITY, children.len);
        let mut start = end.saturating_sub(BATCH);
        let mut unfinished = start;
        // The lanes past the last parent have no row to try.
        from[0][end..end + V::LEN].fill(0);
        while start < end {
            let mut untried = V::from_slice(simd, &from[0][start..][..V::LEN]);
            let mut rest = [untried; COLUMNS];
            for mask in 0..COLUMNS {
                rest[mask] = V::from_slice(simd, &from[mask + 1][start..][..V::LEN]);
            }
            for _ in 0..TURNS {
                let queen = untried & (V::splat(simd, 0) - untried);
                untried ^= queen;
                // `least` ends as 0 if there was no row to try, or if a later column has none left.
                let (mut child, mut least) = (rest, queen);
                for later in 0..COLUMNS - 1 {
                    let distance = distances[later + 1] % u16::BITS;
                    child[later] = rest[later] & !(queen | queen << distance | queen >> distance);
                    least = least.min(child[later]);
                }
                child[COLUMNS - 1] = rest[COLUMNS - 1] | queen;
                let alive = Choice::<S, V>::new(simd, least.simd_ne(0));
                for mask in 0..COLUMNS {
                    alive.pack(child[mask], &mut to[mask][made % CAPACITY..]);
                }
                made += alive.len;
            }
            let alive = Choice::<S, V>::new(simd, untried.simd_ne(0));
            alive.pack(untried, &mut from[0][unfinished % CAPACITY..]);
            for mask in 0..COLUMNS {
                alive.pack(rest[mask], &mut from[mask + 1][unfinished % CAPACITY..]);
            }
            unfinished += alive.len;
            start += V::LEN;
        }
        (parents.len, children.len) = (unfinished, made);
    }
}
