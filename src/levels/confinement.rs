//! Finds groups of one kind whose open cells all lie in as many groups of another kind.
//!
//! This takes no search over subsets. First pair each region with a row in which it has an open cell, as any
//! solution does. Then start with one region, add the rows that it reaches, then the regions that those rows
//! are paired with, then their rows, and so on. This ends with as many rows as regions, and it is the
//! smallest such set that holds the first region. The same works for any two kinds of group.

use super::bits::Bits;
use super::level::{Groups, Kind, Level};
use crate::board::{MAX_SIDE, ones};

/// All the open cells of `inner` lie in `outer`, which has as many groups. So `outer` has no queen outside
/// `inner`.
#[derive(Clone, Copy, Debug)]
pub struct Confinement {
    pub inner: Groups,
    pub outer: Groups,
}

impl Confinement {
    pub fn size(self) -> usize {
        self.inner.numbers.count_ones() as usize
    }

    pub fn ruled_out<const WORDS: usize>(self, level: &Level<WORDS>, open: Bits<WORDS>) -> Bits<WORDS> {
        (level.cells(self.outer) & open) - level.cells(self.inner)
    }
}

/// The confinements of up to `most_groups` groups that rule out some cell. For each such cell, they include
/// the smallest one that rules it out.
pub fn confinements<const WORDS: usize>(
    level: &Level<WORDS>,
    open: Bits<WORDS>,
    most_groups: usize,
) -> Vec<Confinement> {
    let mut found = Vec::new();
    for kinds in [[Kind::Region, Kind::Row], [Kind::Region, Kind::Column], [Kind::Row, Kind::Column]] {
        // For each group of either kind, the groups of the other kind that it shares an open cell with.
        let mut meets = [[0_u64; MAX_SIDE]; 2];
        open.iter().for_each(|cell| {
            let [first, second] = kinds.map(|kind| level.number(kind, cell));
            meets[0][first] |= 1 << second;
            meets[1][second] |= 1 << first;
        });
        let Some(partners) = pair_up(&meets[0][..level.side]) else { continue };
        for (inner, outer) in [(0, 1), (1, 0)] {
            for first in 0..level.side {
                let (mut inners, mut outers, mut new) = (0, 0_u64, meets[inner][first]);
                let mut visitors = 0;
                while new != 0 && (outers | new).count_ones() as usize <= most_groups {
                    let group = new.trailing_zeros() as usize;
                    let partner = usize::from(partners[outer][group]);
                    inners |= 1 << partner;
                    outers |= 1 << group;
                    visitors |= meets[outer][group];
                    new = (new | meets[inner][partner]) & !outers;
                }
                if new == 0 && visitors != inners {
                    found.push(Confinement {
                        inner: Groups { kind: kinds[inner], numbers: inners },
                        outer: Groups { kind: kinds[outer], numbers: outers },
                    });
                }
            }
        }
    }
    found
}

/// A perfect matching: the partner of each group of the first kind, and of each of the second.
/// `None` if there is none, and so no solution.
fn pair_up(meets: &[u64]) -> Option<[[u8; MAX_SIDE]; 2]> {
    let mut matching = Matching { meets, partners: [[0; MAX_SIDE]; 2], taken: 0 };
    (0..meets.len()).all(|group| matching.find_partner(group, &mut 0)).then_some(matching.partners)
}

struct Matching<'a> {
    meets: &'a [u64],
    partners: [[u8; MAX_SIDE]; 2],
    /// The groups of the second kind that have a partner.
    taken: u64,
}

impl Matching<'_> {
    /// Gives the group a partner that is free, or one whose present partner can be given another.
    fn find_partner(&mut self, group: usize, tried: &mut u64) -> bool {
        let untried = self.meets[group] & !*tried;
        *tried |= untried;
        let free = ones(untried & !self.taken).next();
        let freed = || ones(untried).find(|&other| self.find_partner(self.partners[1][other].into(), tried));
        let Some(partner) = free.or_else(freed) else { return false };
        self.taken |= 1 << partner;
        (self.partners[0][group], self.partners[1][partner]) = (partner as u8, group as u8);
        true
    }
}
