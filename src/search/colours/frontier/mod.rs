//! Counts a crowded colour by a search, with a node in each lane of a vector.
//!
//! The search starts from the colour's placements on the even rows (`roots`), and fills its columns
//! on the odd rows one at a time (`step`). The nodes that have the same columns left are a *level*.
//! A level is worked on whenever it has a batch of nodes, so vectors are full and all levels fit the
//! first-level cache.
//!
//! A node also has the odd rows that its queens take, and in the bits above those a *label*: which
//! set of even rows its root had. A leaf is only those 16 bits, which name its share of the rows. They
//! look up what the leaf is worth: the other colour's placements on that share, times its weight.
//! With 10 odd rows there are 64 labels, so the search takes 64 sets of even rows at a time.

mod roots;
mod step;

pub use roots::Roots;

use super::counts::{CountMatrix, RowWeights};
use super::lattice::RowGroups;
use super::meet;
use super::split::Split;
use crate::search::{Backend, Cutoffs, StopCheck, Stopped};
use step::{BATCH, MOST_CHILDREN, NodeLevel, Step};

/// The colour that is searched for, if one has too many queens for `meet` to be quick or possible.
pub fn crowded_colour(split: &Split, cutoffs: &Cutoffs) -> Option<usize> {
    let colour = split.heavier_colour();
    let queens = split.queens_of(colour);
    (queens + 2 * split.excess() >= cutoffs.crowding || queens > meet::MOST_QUEENS).then_some(colour)
}

const LEAVES: usize = 1 << u16::BITS;

/// The buffers of the search, which are reused within one task.
#[derive(Default)]
pub struct Frontier {
    /// By the number of columns left.
    levels: Vec<NodeLevel>,
    /// For each leaf. Sets of rows that the other colour cannot leave always have 0.
    worths: Vec<u32>,
}

/// The crowded colour, on one share of the columns.
pub struct CrowdedColour<'a> {
    pub roots: &'a Roots,
    /// Its columns on the odd rows, in the order that they are filled.
    pub columns: &'a [usize],
    pub odd_rows: &'a RowGroups,
}

impl Frontier {
    /// The weighted solutions, given the other colour's counts.
    pub fn count(
        &mut self,
        colour: &CrowdedColour<'_>,
        others: &mut CountMatrix,
        weights: &RowWeights,
        backend: Backend,
        stop: &mut StopCheck<'_>,
    ) -> Result<u128, Stopped> {
        let columns = colour.columns;
        self.levels.extend((self.levels.len()..=columns.len()).map(NodeLevel::new));
        let levels = &mut self.levels[..=columns.len()];
        for (left, level) in levels.iter_mut().enumerate() {
            level.reset(&columns[columns.len() - left..]);
        }
        self.worths.resize(LEAVES, 0);
        let worths: &mut [u32; LEAVES] = &mut self.worths.as_chunks_mut().0[0];
        let (even_sets, row_sets) = (others.even_sets, colour.odd_rows.group_of.len());
        let mut total = 0;
        for first in (0..even_sets).step_by(LEAVES / row_sets) {
            let labelled = first..even_sets.min(first + LEAVES / row_sets);
            for (even_set, worths) in labelled.clone().zip(worths.chunks_exact_mut(row_sets)) {
                set_worths(worths, even_set, &colour.odd_rows.sets, others, weights);
            }
            stop.poll(labelled.len() * colour.odd_rows.sets.len())?;
            let mut search = LeafSearch { worths, total: 0, backend, stop };
            search.run(levels, colour, &colour.roots.starts[labelled.start..=labelled.end])?;
            total += search.total;
        }
        Ok(total)
    }
}

/// `worths` has a place for each mask of odd rows, and `odd_sets` gives the mask of each set.
fn set_worths(
    worths: &mut [u32],
    even_set: usize,
    odd_sets: &[u16],
    others: &mut CountMatrix,
    weights: &RowWeights,
) {
    let (counted, uncounted) = odd_sets.split_at(others.odd_sets);
    let [for_higher, for_tied] = weights.doublings.each_ref().map(|doublings| doublings[even_set]);
    others.each_in_row(even_set, counted, |count, rows| worths[usize::from(rows)] = count << for_higher);
    if for_higher > for_tied {
        counted[weights.higher_odd_sets..].iter().for_each(|&rows| worths[usize::from(rows)] /= 2);
    }
    uncounted.iter().for_each(|&rows| worths[usize::from(rows)] = 0);
}

/// Takes nodes down the levels, and adds up what the leaves are worth.
struct LeafSearch<'a, 'p> {
    worths: &'a [u32; LEAVES],
    total: u128,
    backend: Backend,
    stop: &'a mut StopCheck<'p>,
}

impl LeafSearch<'_, '_> {
    /// `starts` has the bounds of the roots of each label.
    fn run(
        &mut self,
        levels: &mut [NodeLevel],
        colour: &CrowdedColour<'_>,
        starts: &[u32],
    ) -> Result<(), Stopped> {
        let (columns, row_sets) = (colour.columns, colour.odd_rows.group_of.len());
        let (end, mut label) = (starts[starts.len() - 1] as usize, 0);
        for start in (starts[0] as usize..end).step_by(MOST_CHILDREN) {
            let (end, top) = (end.min(start + MOST_CHILDREN), &mut levels[columns.len()]);
            for (masks, &column) in top.masks.iter_mut().zip(columns) {
                masks[top.len..][..end - start].copy_from_slice(&colour.roots.free_rows[column][start..end]);
            }
            let mut labelled = start;
            while labelled < end {
                let until = end.min(starts[label + 1] as usize);
                top.masks[columns.len()][top.len..][..until - labelled].fill((label * row_sets) as u16);
                top.len += until - labelled;
                label += usize::from(until < end);
                labelled = until;
            }
            self.work_off(levels, BATCH)?;
        }
        (0..=columns.len()).rev().try_for_each(|left| self.work_off(&mut levels[..=left], 1))
    }

    /// Works on the last of `levels` until it has fewer than `limit` nodes, and leaves the others with
    /// less than a batch.
    fn work_off(&mut self, levels: &mut [NodeLevel], limit: usize) -> Result<(), Stopped> {
        let Some((parents, lower)) = levels.split_last_mut() else { return Ok(()) };
        while parents.len >= limit {
            let Some(children) = lower.last_mut() else {
                let leaves = &parents.masks[0][..std::mem::take(&mut parents.len)];
                let worth: u64 = leaves.iter().map(|&leaf| u64::from(self.worths[usize::from(leaf)])).sum();
                self.total += u128::from(worth);
                break;
            };
            self.backend.run(Step { parents, children });
            let has_batch = children.len >= BATCH;
            self.stop.poll(BATCH)?;
            if has_batch {
                self.work_off(lower, BATCH)?;
            }
        }
        Ok(())
    }
}
