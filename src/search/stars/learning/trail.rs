//! The *trail*: the facts that are known so far, in order and with their reasons. It also propagates the
//! limits.

use super::limits::{Fact, Limits};

/// A limit's number, or from `LEARNT` on a lesson's.
pub type Reason = u32;
pub const LEARNT: Reason = 1 << 30;
pub const NO_REASON: Reason = Reason::MAX;

/// A variable's value is its fact's last bit, or this.
const UNKNOWN: u8 = 2;

#[derive(Clone)]
pub struct Trail {
    values: Vec<u8>,
    /// How many more facts of each limit may hold.
    room: Vec<i16>,
    /// The first `known` are in the order that they were found. The rest is scratch.
    steps: Vec<(Fact, Reason)>,
    known: usize,
    /// How many steps have been subtracted from `room`.
    counted: usize,
    /// Each counted variable's place in `steps`.
    places: Vec<u32>,
    /// Scratch for the limits that have just been reached.
    reached: Vec<u32>,
}

/// Copies of the trail's values and room, one for each open guess. Copying is quicker than undoing.
#[derive(Default)]
pub struct Saved {
    values: Vec<u8>,
    room: Vec<i16>,
    /// Each guess's place in the trail.
    pub guesses: Vec<usize>,
}

impl Trail {
    /// `None` if the limits plainly contradict each other.
    pub fn new(limits: &Limits) -> Option<Self> {
        let variables = limits.variables;
        let mut trail = Self {
            values: vec![UNKNOWN; variables],
            room: limits.room.clone(),
            steps: vec![(0, NO_REASON); variables + 1],
            known: 0,
            counted: 0,
            places: vec![0; variables],
            reached: vec![0; limits.room.len() + 1],
        };
        for (limit, _) in (0..).zip(&limits.room).filter(|(_, room)| **room == 0) {
            trail.close(limits, limit);
        }
        (limits.room.iter().all(|&room| room >= 0) && trail.follow(limits).is_ok()).then_some(trail)
    }

    pub fn steps(&self) -> &[(Fact, Reason)] {
        &self.steps[..self.known]
    }

    /// For each variable.
    pub fn unknown(&self) -> impl Iterator<Item = bool> + '_ {
        self.values.iter().map(|&value| value == UNKNOWN)
    }

    #[inline(always)]
    pub fn holds(&self, fact: Fact) -> bool {
        self.values[fact as usize / 2] == fact as u8 % 2
    }

    #[inline(always)]
    pub fn is_unknown(&self, fact: Fact) -> bool {
        self.values[fact as usize / 2] == UNKNOWN
    }

    #[inline(always)]
    pub fn place(&self, fact: Fact) -> usize {
        self.places[fact as usize / 2] as usize
    }

    pub fn room(&self, limit: u32) -> i16 {
        self.room[limit as usize]
    }

    /// The fact must be unknown.
    #[inline(always)]
    pub fn add(&mut self, fact: Fact, reason: Reason) {
        self.values[fact as usize / 2] = fact as u8 % 2;
        self.places[fact as usize / 2] = self.known as u32;
        self.steps[self.known] = (fact, reason);
        self.known += 1;
    }

    /// Adds all that the limits imply. The error is a limit that is broken.
    ///
    /// Whether a limit is reached, or a fact is new, cannot be predicted. So these loops always write, and move
    /// on only if it is: that has no branch.
    pub fn follow(&mut self, limits: &Limits) -> Result<(), Reason> {
        while self.counted < self.known {
            let (room, reached, places) = (&mut self.room[..], &mut self.reached[..], &mut self.places[..]);
            let (mut count, mut signs) = (0, 0);
            for (place, &(fact, _)) in (self.counted as u32..).zip(&self.steps[self.counted..self.known]) {
                places[fact as usize / 2] = place;
                for limit in limits.counting(fact) {
                    let left = room[limit as usize] - 1;
                    (room[limit as usize], reached[count]) = (left, limit);
                    count += usize::from(left == 0);
                    signs |= left;
                }
            }
            self.counted = self.known;
            if signs < 0 {
                let mut counting = self.steps().iter().rev().flat_map(|&(fact, _)| limits.counting(fact));
                return Err(counting.find(|&limit| self.room(limit) < 0).unwrap_or(NO_REASON));
            }
            let mut open = 0;
            for place in 0..count {
                let limit = reached[place];
                reached[open] = limit;
                open += usize::from(room[limit as usize ^ 1] > 0);
            }
            for place in 0..open {
                self.close(limits, self.reached[place]);
            }
        }
        Ok(())
    }

    /// Makes all the unknown facts of a limit false, as it has no room left.
    #[inline(always)]
    fn close(&mut self, limits: &Limits, limit: u32) {
        let (values, steps, mut known) = (&mut self.values[..], &mut self.steps[..], self.known);
        for fact in limits.facts_of(limit) {
            let value = &mut values[fact as usize / 2];
            let is_new = *value / UNKNOWN;
            *value -= is_new + (is_new & fact as u8);
            steps[known] = (fact ^ 1, limit);
            known += usize::from(is_new);
        }
        self.known = known;
    }

    pub fn guess(&mut self, fact: Fact, saved: &mut Saved) {
        saved.values.extend_from_slice(&self.values);
        saved.room.extend_from_slice(&self.room);
        saved.guesses.push(self.known);
        self.add(fact, NO_REASON);
    }

    /// Takes back all but so many guesses.
    pub fn keep(&mut self, guesses: usize, saved: &mut Saved) {
        fn restore<T: Copy>(now: &mut [T], copies: &mut Vec<T>, copy: usize) {
            now.copy_from_slice(&copies[copy * now.len()..][..now.len()]);
            copies.truncate(copy * now.len());
        }
        if let Some(&place) = saved.guesses.get(guesses) {
            restore(&mut self.values, &mut saved.values, guesses);
            restore(&mut self.room, &mut saved.room, guesses);
            saved.guesses.truncate(guesses);
            (self.known, self.counted) = (place, place);
        }
    }
}
