//! Makes halves from the placements of two neighbouring quadrants.

use crate::search::backend::{Backend, Kernel, MAX_LANES, Word};
use crate::search::placements::Placements;
use fearless_simd::{Simd, prelude::*};

/// A list that takes whole-vector stores past its end, and keeps its memory when cleared.
#[derive(Default)]
pub struct KeyList<K: Word> {
    pub slots: Vec<K>,
    pub len: usize,
}

impl<K: Word> KeyList<K> {
    #[inline(always)]
    pub fn make_room(&mut self, total: usize) {
        if self.slots.len() < total + MAX_LANES {
            self.grow(total);
        }
    }

    #[cold]
    fn grow(&mut self, total: usize) {
        let slots = total + total / 4 + MAX_LANES;
        self.slots.reserve_exact(slots - self.slots.len());
        self.slots.resize(slots, K::ZERO);
    }

    pub fn keys(&self) -> &[K] {
        &self.slots[..self.len]
    }
}

/// Where a listing of halves has got to: a group, and how many keys of its long side are done.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    group: usize,
    long_keys: u32,
}

/// The halves that some groups of two neighbouring quadrants make.
#[derive(Clone, Copy)]
pub struct Halves<'a, K: Word> {
    pub short: &'a Placements<K>,
    /// The quadrant with more placements, which fills the vectors better.
    pub long: &'a Placements<K>,
    pub groups: &'a [u16],
}

impl<K: Word> Halves<'_, K> {
    /// Replaces `out` by the halves from `cursor` on, until it holds about `limit`. Says whether there
    /// was anything left to try.
    pub fn refill(self, cursor: &mut Cursor, limit: usize, out: &mut KeyList<K>, backend: Backend) -> bool {
        let (more, overshoot) = (cursor.group < self.groups.len(), self.short.longest_group * MOST_LONG_KEYS);
        out.len = 0;
        while cursor.group < self.groups.len() && out.len < limit {
            out.make_room(out.len + overshoot);
            let stop_at = limit.min(out.slots.len() - overshoot);
            backend.run(Merge { halves: self, cursor, stop_at, out });
        }
        more
    }
}

/// Keys of the long side that are taken between looks at the list's length: a vector, at most.
const MOST_LONG_KEYS: usize = 16;

/// Adds halves to `out` until it holds `stop_at`.
struct Merge<'a, K: Word> {
    halves: Halves<'a, K>,
    cursor: &'a mut Cursor,
    stop_at: usize,
    out: &'a mut KeyList<K>,
}

impl<K: Word> Kernel<K> for Merge<'_, K> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) {
        let (zero, lanes) = (V::splat(simd, K::ZERO), V::from_fn(simd, |lane| K::truncate(lane as u64)));
        let Self { halves: Halves { short, long, groups }, cursor, stop_at, out } = self;
        // Groups are small, so reading these through their owners each time would show.
        let (short_keys, long_keys, slots) = (&short.keys[..], &long.keys[..], &mut out.slots[..]);
        let (short_starts, long_starts) = (&short.starts[..], &long.starts[..short.starts.len()]);
        let (mut len, mut done) = (out.len, cursor.long_keys);
        let mut later_groups = &groups[cursor.group..];
        'groups: while let [group, rest @ ..] = later_groups {
            let bounds = usize::from(*group)..usize::from(*group) + 2;
            let (short, long) = (&short_starts[bounds.clone()], &long_starts[bounds]);
            let short = &short_keys[short[0] as usize..short[1] as usize];
            let (mut start, end) = (long[0] + done, long[1]);
            while start < end {
                if len >= stop_at {
                    done = start - long[0];
                    break 'groups;
                }
                let longs = V::from_slice(simd, &long_keys[start as usize..start as usize + V::LEN]);
                let in_group = V::splat(simd, K::truncate((end - start).into())).simd_gt(lanes);
                for &short in short {
                    let short = V::splat(simd, short);
                    let fits = (short & longs).simd_eq(zero) & in_group;
                    // `short` comes in last, or the compiler would permute it too.
                    (short | longs.compress(fits)).store_slice(&mut slots[len..len + V::LEN]);
                    len += fits.to_bitmask().count_ones() as usize;
                }
                start += V::LEN as u32;
            }
            (later_groups, done) = (rest, 0);
        }
        (*cursor, out.len) = (Cursor { group: groups.len() - later_groups.len(), long_keys: done }, len);
    }
}
