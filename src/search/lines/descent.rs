//! The hot loop of the search by lines: depth first, but a batch of moves at a time.
//!
//! With one move at a time, the processor would wait for each result and then mispredict whether to go down
//! or back. The moves of a batch do not depend on each other, so it can overlap them and has no branch to
//! predict.
//!
//! ```text
//! depth 0   states [ start ]      moves [ a b c ]            With batches of two, a and b were made,
//! depth 1   states [ a | b ]      moves [ a1 a2 b1 b2 b3 ]   then a1 and a2. Next comes a2x, and when all
//! depth 2   states [ a1 | a2 ]    moves [ a2x ]              below it is done, b1 and b2. a1 was dead.
//! ```

use super::masks::{Masks, Partial};
use super::narrow::{Branch, Narrow};
use crate::board::MAX_SIDE;
use crate::search::Visit;
use crate::search::aligned::AlignedLanes;
use crate::search::backend::{Kernel, Word};
use crate::search::{StopCheck, Stopped};
use fearless_simd::{Simd, prelude::*};
use std::ops::Range;

/// The most moves in a batch, and the most bytes of its states: two batches should fit the first cache.
const LARGEST_BATCH: usize = 128;
const BATCH_BYTES: usize = 16_384;
/// Nearly all states have no more moves than this. See `Trail::add_moves`.
const USUAL_MOVES: usize = 3;

/// A placement that is not yet full, and the cells of its branch's line that are still to be tried.
pub struct Fork<W: Word> {
    pub partial: Partial<W>,
    pub choices: u64,
}

impl<W: Word> Fork<W> {
    pub fn new(partial: Partial<W>) -> Self {
        Self { choices: partial.branch.choices(&partial.state), partial }
    }
}

/// How far a descent may go. A step places one queen.
#[derive(Clone, Copy)]
pub struct Stride {
    pub steps: u64,
    /// Larger batches are quicker, and smaller ones keep closer to the order of the choices.
    pub batch: usize,
}

impl Stride {
    pub const TO_THE_END: Self = Self { steps: u64::MAX, batch: LARGEST_BATCH };
}

/// What a descent did.
pub struct Descended<W: Word> {
    pub solutions: u64,
    pub steps_left: u64,
    /// The parts that are still to be searched, the next one last. It is empty unless the steps ran out.
    pub rest: Vec<Fork<W>>,
}

/// A queen to add to a state.
#[derive(Clone, Copy, Default)]
struct Move {
    state: u16,
    /// The queen's cell, as a bit of the whole state.
    bit: u16,
}

/// The states at one depth, and their moves, as indexes into the stacks of a `Trail`.
struct Depth {
    states: Range<usize>,
    /// The moves that made the states, in the same order, start here.
    made_by: usize,
    untried: Range<usize>,
}

/// The stacks of a descent, from its start down to the current batch. They can be reused for another descent.
pub struct Trail<'a, W: Word> {
    masks: &'a Masks<W>,
    start_columns: [u8; MAX_SIDE],
    depths: Vec<Depth>,
    states: AlignedLanes<W>,
    moves: Vec<Move>,
}

impl<'a, W: Word> Trail<'a, W> {
    pub fn new(masks: &'a Masks<W>) -> Self {
        Self {
            masks,
            start_columns: [0; MAX_SIDE],
            depths: Vec::with_capacity(masks.side + 1),
            states: AlignedLanes::new(&[], 2 * (masks.side + 1) * masks.width),
            moves: Vec::new(),
        }
    }

    /// Searches below a fork.
    pub fn descend<'p>(
        &mut self,
        Fork { partial: start, choices }: &Fork<W>,
        stride: Stride,
        stop: &mut StopCheck<'p>,
        visit: Option<&mut Visit<'_, 'p>>,
    ) -> Result<Descended<W>, Stopped> {
        self.start_columns = start.columns;
        self.states.get_mut()[..start.state.len()].copy_from_slice(&start.state);
        let untried = 0..Self::add_moves(&mut self.moves, 0, 0, start.branch, *choices);
        self.depths.clear();
        self.depths.push(Depth { states: 0..1, made_by: 0, untried });
        let visit = visit.map(|visit| visit as &mut Visit<'_, 'p>);
        self.masks.backend.run(TrailWalk { trail: self, stride, stop, visit })
    }

    /// Writes a move for each choice from `end` on, and returns the new end. The first few are written
    /// whether they exist or not, since the length of a loop over them could not be predicted.
    #[inline(always)]
    fn add_moves(moves: &mut Vec<Move>, end: usize, state: usize, branch: Branch, mut choices: u64) -> usize {
        if moves.len() < end + W::BITS {
            moves.resize(2 * (end + W::BITS), Move::default());
        }
        let (count, first_bit) = (choices.count_ones() as usize, branch.line() * W::BITS);
        let mut write_next = |slot: &mut Move| {
            *slot = Move { state: state as u16, bit: (first_bit + choices.trailing_zeros() as usize) as u16 };
            choices &= choices.wrapping_sub(1);
        };
        let slots = &mut moves[end..][..W::BITS];
        slots[..USUAL_MOVES].iter_mut().for_each(&mut write_next);
        if count > USUAL_MOVES {
            slots[USUAL_MOVES..count].iter_mut().for_each(write_next);
        }
        end + count
    }

    /// The queens of a state at `depth`.
    fn columns(&self, depth: usize, mut state: usize) -> [u8; MAX_SIDE] {
        let mut columns = self.start_columns;
        for Depth { states, made_by, .. } in self.depths[1..=depth].iter().rev() {
            let made = self.moves[made_by + state - states.start];
            let (row, column) = self.masks.cells[self.masks.cell_of(made.bit.into())];
            columns[row] = column as u8 + 1;
            state = made.state.into();
        }
        columns
    }

    /// The untried moves as forks, the deepest and earliest last.
    #[cold]
    fn forks(&self) -> Vec<Fork<W>> {
        let (mut forks, width) = (Vec::new(), self.masks.width);
        for (depth, Depth { untried, .. }) in self.depths.iter().enumerate() {
            for moves in
                self.moves[untried.clone()].chunk_by(|first, second| first.state == second.state).rev()
            {
                let state = usize::from(moves[0].state);
                let lanes = &self.states.get()[state * width..][..width];
                forks.push(Fork {
                    partial: self.masks.partial(lanes, self.columns(depth, state)),
                    choices: moves.iter().map(|untried| 1 << (usize::from(untried.bit) % W::BITS)).sum(),
                });
            }
        }
        forks
    }
}

struct TrailWalk<'a, 'm, 'p, W: Word> {
    trail: &'a mut Trail<'m, W>,
    stride: Stride,
    stop: &'a mut StopCheck<'p>,
    visit: Option<&'a mut Visit<'a, 'p>>,
}

impl<W: Word> Kernel<W> for TrailWalk<'_, '_, '_, W> {
    type Output = Result<Descended<W>, Stopped>;

    /// A loop, since a recursive call would leave the function that has the instruction set.
    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> Self::Output {
        let Self { trail, stride: Stride { steps: mut steps_left, batch }, stop, mut visit } = self;
        let masks = trail.masks;
        let (width, all_masks, labels) = (masks.width, masks.all.get(), masks.labels.get());
        // Rounded up to the widest vectors, so that solutions come in the same order with every back end.
        let state_bytes = (width * size_of::<W>()).next_multiple_of(64);
        let largest_batch = batch.clamp(1, LARGEST_BATCH).min(BATCH_BYTES / state_bytes);
        let (mut branches, mut solutions) = ([Branch::default(); LARGEST_BATCH], 0);
        while let Some(parents) = trail.depths.last_mut() {
            if parents.untried.is_empty() {
                trail.depths.pop();
                continue;
            }
            if steps_left == 0 {
                break;
            }
            let batch = parents.untried.len().min(largest_batch);
            let (made_by, first_child, first_move) =
                (parents.untried.start, parents.states.end, parents.untried.end);
            parents.untried.start += batch;
            steps_left = steps_left.saturating_sub(batch as u64);
            stop.poll(batch * masks.step_nanoseconds)?;

            trail.states.grow_to((first_child + batch) * width);
            let (states, children) = trail.states.get_mut().split_at_mut(first_child * width);
            let (moves, branches) = (&trail.moves[made_by..][..batch], &mut branches[..batch]);
            for (index, (branch, next)) in branches.iter_mut().zip(moves).enumerate() {
                let state = &states[usize::from(next.state) * width..][..width];
                let mask = &all_masks[masks.cell_of(next.bit.into()) * width..][..width];
                let child = &mut children[index * width..][..width];
                *branch = Narrow { state, mask, labels, child }.run::<S, V>(simd);
            }

            let (mut end, mut solved) = (first_move, 0);
            for (index, &branch) in branches.iter().enumerate() {
                let choices = branch.choices(&children[index * width..]);
                end = Trail::<W>::add_moves(&mut trail.moves, end, first_child + index, branch, choices);
                solved += u64::from(branch.is_solved());
            }
            trail.depths.push(Depth {
                states: first_child..first_child + batch,
                made_by,
                untried: first_move..end,
            });

            solutions += solved;
            if let Some(visit) = visit.as_mut().filter(|_| solved > 0) {
                for (state, _) in (first_child..).zip(branches).filter(|(_, branch)| branch.is_solved()) {
                    visit(&trail.columns(trail.depths.len() - 1, state)[..masks.side], stop)?;
                }
            }
        }
        Ok(Descended { solutions, steps_left, rest: trail.forks() })
    }
}
