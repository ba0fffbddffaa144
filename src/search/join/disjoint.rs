//! Counts the pairs of keys, one from each of two lists, that share no bit.
//!
//! Both lists are sorted by their most contested bits. The keys of a slab of one list then have
//! several bits in common, and need not meet the buckets of the other list that have any of them.

use super::buckets::Sorter;
use super::halves::KeyList;
use super::stream::{Stream, TABLED_AT_ONCE};
use super::tables::{MOST_OFFSET_BITS, TABLE_BITS};
use crate::search::aligned::AlignedLanes;
use crate::search::backend::Word;
use crate::search::{Cutoffs, Machine, StopCheck, Stopped};

/// A slab's tables cost as much as streaming this many keys past them.
const TABLES_IN_KEYS: usize = 100;

/// The buffers for counting disjoint pairs, which are reused.
#[derive(Default)]
pub struct Disjoint<K: Word> {
    sorter: Sorter,
    tabled: KeyList<K>,
    streamed: KeyList<u64>,
    memory: AlignedLanes<u64>,
}

impl<K: Word> Disjoint<K> {
    pub fn count(
        &mut self,
        first: &[K],
        second: &[K],
        key_bits: usize,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<u64, Stopped> {
        let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
        if short.len() <= machine.cutoffs.direct_keys {
            stop.poll(short.len() * long.len() / 8)?;
            return Ok(machine.backend.run(
                #[inline(always)]
                || directly(short, long),
            ));
        }
        // A lone slab of 256 costs over half as much as two together.
        let slabs =
            |keys: &[K]| 3 * keys.len().div_ceil(TABLED_AT_ONCE / 2) + keys.len().div_ceil(TABLED_AT_ONCE);
        let steps = |tabled: &[K], streamed: &[K]| slabs(tabled) * (streamed.len() + TABLES_IN_KEYS);
        let (mut tabled, streamed) =
            if steps(short, long) <= steps(long, short) { (short, long) } else { (long, short) };

        let sorted_bits = sorted_bits(short.len(), streamed.len(), key_bits, &machine.cutoffs);
        let unsorted_bits = (key_bits - sorted_bits).min(MOST_OFFSET_BITS);
        stop.poll(2 * (first.len() + second.len()) + (1 << (key_bits - unsorted_bits)))?;
        if sorted_bits > 0 {
            tabled = self.sorter.sort(tabled, unsorted_bits..key_bits, &mut self.tabled, machine.backend);
        }
        let streamed =
            self.sorter.sort(streamed, unsorted_bits..key_bits, &mut self.streamed, machine.backend);
        machine.backend.run(Stream {
            tabled,
            streamed,
            buckets: &self.sorter.buckets,
            unsorted_bits,
            key_bits,
            memory: &mut self.memory,
            stop,
        })
    }
}

/// How many of the top bits to sort by.
fn sorted_bits(shorter: usize, streamed: usize, key_bits: usize, cutoffs: &Cutoffs) -> usize {
    if shorter < cutoffs.sorted_keys.max(cutoffs.bucket_keys) {
        return 0;
    }
    let bits = ((streamed / cutoffs.bucket_keys).ilog2() as usize).min(key_bits);
    // One more is worth it where that spares each streamed key a table.
    bits + usize::from((key_bits - bits) % TABLE_BITS == 1)
}

/// Tries every pair, where tables would cost more than they save. The compiler makes vectors of this.
#[inline(always)]
fn directly<K: Word>(short: &[K], long: &[K]) -> u64 {
    let mut pairs = 0;
    for &key in short {
        let mut partners = 0_u32;
        for &other in long {
            partners += u32::from(key & other == K::ZERO);
        }
        pairs += u64::from(partners);
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::machine;
    use crate::random::Random;
    use crate::search::Backend;

    fn check<K: Word>(key_bits: usize) {
        let mut random = Random::new(key_bits as u64, 0);
        for (first_len, second_len) in [(0, 9), (5, 70), (256, 257), (511, 513), (3000, 1500), (1600, 2100)] {
            let mut key =
                || K::truncate((0..random.below(9)).fold(0, |key, _| key | 1 << random.below(key_bits)));
            let (first, second): (Vec<K>, Vec<K>) =
                ((0..first_len).map(|_| key()).collect(), (0..second_len).map(|_| key()).collect());
            let expected: usize =
                first.iter().map(|&a| second.iter().filter(|&&b| a & b == K::ZERO).count()).sum();
            for backend in Backend::available() {
                let (machine, stop) = (machine(backend, 2 << 30, 1), &mut StopCheck::new(&|| Ok(())));
                let count = Disjoint::default().count(&first, &second, key_bits, &machine, stop);
                assert_eq!(
                    count,
                    Ok(expected as u64),
                    "{key_bits} bits, {first_len} by {second_len}, {backend:?}"
                );
            }
        }
    }

    #[test]
    fn keys_of_every_width_give_the_same_pairs_as_a_double_loop() {
        (1..=32).for_each(check::<u32>);
        (1..=64).for_each(check::<u64>);
    }
}
