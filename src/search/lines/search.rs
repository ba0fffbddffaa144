//! The hot loop of the search by lines.

use super::table::{Node, Table};
use crate::board::{MAX_SIDE, low_bits};
use crate::search::backend::{Kernel, Word};
use crate::search::{Pace, Stopped};
use fearless_simd::{Simd, prelude::*};

/// The least over all lanes of (bits set - 1) · 256 + lane, wrapping: so the line with the fewest
/// free cells and that number. Lines that have their queen wrap round to the top.
#[derive(Clone, Copy)]
pub struct Branch(u16);

impl Branch {
    #[inline(always)]
    pub fn is_dead(self) -> bool {
        self.0 < 0x100
    }

    #[inline(always)]
    pub fn is_solved(self) -> bool {
        self.0 >= 0xff00
    }

    #[inline(always)]
    pub fn line(self) -> usize {
        usize::from(self.0 & 0xff)
    }

    #[inline(always)]
    pub fn choices<W: Word>(self, state: &[W]) -> u64 {
        state[self.line()].into() & low_bits(W::BITS - 1)
    }
}

/// Writes `state & mask` to `child`, and finds where to branch next.
pub struct Narrow<'a, W: Word> {
    pub state: &'a [W],
    pub mask: &'a [W],
    pub labels: &'a [W],
    pub child: &'a mut [W],
}

impl<W: Word> Kernel<W> for Narrow<'_, W> {
    type Output = Branch;

    #[inline(always)]
    fn scalar(self) -> Branch {
        let mut least = u16::MAX;
        for (((child, &lane), &mask), &label) in
            self.child.iter_mut().zip(self.state).zip(self.mask).zip(self.labels)
        {
            *child = lane & mask;
            least = least.min(((child.count_ones() as u16) << 8).wrapping_add(label.into() as u16));
        }
        Branch(least)
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> Branch {
        let mut least = V::splat(simd, !W::ZERO);
        let width = self.child.len();
        let (state, mask, labels) = (&self.state[..width], &self.mask[..width], &self.labels[..width]);
        let mut at = 0;
        while at + V::LEN <= width {
            let lanes = at..at + V::LEN;
            let child =
                V::from_slice(simd, &state[lanes.clone()]) & V::from_slice(simd, &mask[lanes.clone()]);
            child.store_slice(&mut self.child[lanes.clone()]);
            least = least.min((child.count_ones() << 8) + V::from_slice(simd, &labels[lanes]));
            at += V::LEN;
        }
        Branch(least.reduce_min().into() as u16)
    }
}

/// Is shown the cells of a solution's queens below the node, and says whether to go on.
type WantsMore<'a, 'p> = dyn FnMut(&[u16], &mut Pace<'p>) -> Result<bool, Stopped> + 'a;

/// Counts the solutions below a node.
pub struct Search<'a, 'p, W: Word> {
    pub table: &'a Table<W>,
    pub node: &'a Node<W>,
    pub pace: &'a mut Pace<'p>,
    pub wants_more: Option<&'a mut WantsMore<'a, 'p>>,
}

impl<W: Word> Search<'_, '_, W> {
    /// A loop, since a recursive call would leave the function that has the instruction set.
    #[inline(always)]
    fn run(self, narrow: impl Fn(Narrow<'_, W>) -> Branch) -> Result<u128, Stopped> {
        let Self { table, node, pace, mut wants_more } = self;
        if node.branch.is_solved() {
            wants_more.map(|show| show(&[], pace)).transpose()?;
            return Ok(1);
        }
        let width = table.width;
        let mut states = vec![W::ZERO; (table.side + 1) * width];
        states[..width].copy_from_slice(&node.state);
        let (mut queens, mut untried) = ([0; MAX_SIDE], [(0, 0); MAX_SIDE]);
        let (mut line, mut choices) = (node.branch.line(), node.branch.choices(&node.state));
        let (mut depth, mut total) = (0, 0);
        loop {
            while choices == 0 {
                if depth == 0 {
                    return Ok(total);
                }
                depth -= 1;
                (line, choices) = untried[depth];
            }
            pace.spend(25)?;
            let cell = table.cell_at[line * W::BITS + choices.trailing_zeros() as usize];
            choices &= choices - 1;
            queens[depth] = cell;
            let (state, child) = states[depth * width..][..2 * width].split_at_mut(width);
            let mask = &table.masks[usize::from(cell) * width..][..width];
            let branch = narrow(Narrow { state, mask, labels: &table.labels, child });
            if branch.is_solved() {
                total += 1;
                if let Some(show) = &mut wants_more
                    && !show(&queens[..=depth], pace)?
                {
                    return Ok(total);
                }
            } else if !branch.is_dead() {
                untried[depth] = (line, choices);
                depth += 1;
                (line, choices) = (branch.line(), branch.choices(child));
            }
        }
    }
}

impl<W: Word> Kernel<W> for Search<'_, '_, W> {
    type Output = Result<u128, Stopped>;

    fn scalar(self) -> Self::Output {
        self.run(|step| step.scalar())
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = W>>(self, simd: S) -> Self::Output {
        self.run(
            #[inline(always)]
            |step| step.vector::<S, V>(simd),
        )
    }
}
