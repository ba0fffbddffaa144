//! Counts the pairs of keys, one from each of two lists, that share no bit.
//!
//! Keys that have some bit need only meet the keys that lack it. So the first list is split on the
//! contested bits, in whole blocks, and each part meets what is left of the second list.

use super::block::Blocks;
use super::halves::KeyList;
use crate::search::backend::{Kernel, Word};
use crate::search::{Machine, Pace, Stopped};
use fearless_simd::{Simd, prelude::*};

pub struct Disjoint<K: Word> {
    key_bits: usize,
    blocks: Blocks,
    /// Two lists for each depth of splitting.
    spare: Vec<[KeyList<K>; 2]>,
}

impl<K: Word> Disjoint<K> {
    pub fn new(key_bits: usize) -> Self {
        Self { key_bits, blocks: Blocks::new(key_bits), spare: Vec::new() }
    }

    /// Uses up `first`.
    pub fn count(
        &mut self,
        first: &mut KeyList<K>,
        second: &[K],
        machine: &Machine,
        pace: &mut Pace<'_>,
    ) -> Result<u64, Stopped> {
        self.count_below(self.key_bits, first, second, machine, pace)
    }

    fn count_below(
        &mut self,
        mut bit: usize,
        first: &mut KeyList<K>,
        second: &[K],
        machine: &Machine,
        pace: &mut Pace<'_>,
    ) -> Result<u64, Stopped> {
        let granule = machine.cutoffs.split_keys;
        let mut total = 0;
        while bit > 0 && first.len > 2 * granule && 2 * second.len() > granule {
            bit -= 1;
            pace.spend(first.len + second.len())?;
            let [mut with_bit, mut partners] = self.spare.pop().unwrap_or_default();
            let mask = K::truncate(1 << bit);
            machine.backend.run(TakeOut { keys: first, mask, taken: &mut with_bit });
            // What would only part fill a block goes back, to meet the whole second list.
            let whole = with_bit.len - with_bit.len % granule;
            first.slots[first.len..][..with_bit.len - whole].copy_from_slice(&with_bit.keys()[whole..]);
            first.len += with_bit.len - whole;
            with_bit.len = whole;
            if whole > 0 {
                machine.backend.run(CopyWithout { keys: second, mask, out: &mut partners });
                total += self.count_below(bit, &mut with_bit, partners.keys(), machine, pace)?;
            }
            self.spare.push([with_bit, partners]);
        }
        Ok(total + self.count_unsplit(first.keys(), second, machine, pace)?)
    }

    pub fn count_unsplit(
        &mut self,
        first: &[K],
        second: &[K],
        machine: &Machine,
        pace: &mut Pace<'_>,
    ) -> Result<u64, Stopped> {
        let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
        if short.len() <= machine.cutoffs.direct_keys {
            pace.spend(short.len() * long.len() / 8)?;
            return Ok(machine.backend.run(Direct { short, long }));
        }
        self.blocks.count(short, long, machine.backend, pace)
    }
}

/// Moves the keys that meet `mask` to `taken`.
struct TakeOut<'a, K: Word> {
    keys: &'a mut KeyList<K>,
    mask: K,
    taken: &'a mut KeyList<K>,
}

impl<K: Word> TakeOut<'_, K> {
    #[inline(always)]
    fn finish(self, from: usize, mut kept: usize, mut taken: usize) {
        for index in from..self.keys.len {
            let key = self.keys.slots[index];
            (self.keys.slots[kept], self.taken.slots[taken]) = (key, key);
            kept += usize::from(key & self.mask == K::ZERO);
            taken += usize::from(key & self.mask != K::ZERO);
        }
        (self.keys.len, self.taken.len) = (kept, taken);
    }
}

impl<K: Word> Kernel<K> for TakeOut<'_, K> {
    type Output = ();

    fn scalar(self) {
        self.taken.make_room(self.keys.len);
        self.finish(0, 0, 0);
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) {
        self.taken.make_room(self.keys.len);
        let (mask, zero) = (V::splat(simd, self.mask), V::splat(simd, K::ZERO));
        let (keys, out, len) = (&mut self.keys.slots[..], &mut self.taken.slots[..], self.keys.len);
        let (mut read, mut kept) = (0, 0);
        while read + V::LEN <= len {
            let vector = V::from_slice(simd, &keys[read..read + V::LEN]);
            let stays = (vector & mask).simd_eq(zero);
            vector.compress(stays).store_slice(&mut keys[kept..kept + V::LEN]);
            vector.compress(!stays).store_slice(&mut out[read - kept..][..V::LEN]);
            kept += stays.to_bitmask().count_ones() as usize;
            read += V::LEN;
        }
        self.finish(read, kept, read - kept);
    }
}

/// Copies the keys that avoid `mask`.
struct CopyWithout<'a, K: Word> {
    keys: &'a [K],
    mask: K,
    out: &'a mut KeyList<K>,
}

impl<K: Word> CopyWithout<'_, K> {
    #[inline(always)]
    fn finish(self, from: usize, mut len: usize) {
        for &key in &self.keys[from..] {
            self.out.slots[len] = key;
            len += usize::from(key & self.mask == K::ZERO);
        }
        self.out.len = len;
    }
}

impl<K: Word> Kernel<K> for CopyWithout<'_, K> {
    type Output = ();

    fn scalar(self) {
        self.out.make_room(self.keys.len());
        self.finish(0, 0);
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) {
        self.out.make_room(self.keys.len());
        let (mask, zero) = (V::splat(simd, self.mask), V::splat(simd, K::ZERO));
        let (out, mut len) = (&mut self.out.slots[..], 0);
        for chunk in self.keys.chunks_exact(V::LEN) {
            let vector = V::from_slice(simd, chunk);
            let stays = (vector & mask).simd_eq(zero);
            vector.compress(stays).store_slice(&mut out[len..len + V::LEN]);
            len += stays.to_bitmask().count_ones() as usize;
        }
        let read = self.keys.len() - self.keys.len() % V::LEN;
        self.finish(read, len);
    }
}

/// Tries every pair, where tables would cost more than they save.
struct Direct<'a, K: Word> {
    short: &'a [K],
    long: &'a [K],
}

impl<K: Word> Kernel<K> for Direct<'_, K> {
    type Output = u64;

    #[inline(always)]
    fn scalar(self) -> u64 {
        let partners = |&key: &K| self.short.iter().filter(|&&other| key & other == K::ZERO).count() as u64;
        self.long.iter().map(partners).sum()
    }

    #[inline(always)]
    fn vector<S: Simd, V: SimdInt<S, Element = K>>(self, simd: S) -> u64 {
        let (zero, all_ones) = (V::splat(simd, K::ZERO), V::splat(simd, !K::ZERO));
        let chunks = self.long.chunks_exact(2 * V::LEN);
        let rest = Self { long: chunks.remainder(), ..self }.scalar();
        let mut tallies = [zero; 2];
        for chunk in chunks {
            let vectors = [V::from_slice(simd, &chunk[..V::LEN]), V::from_slice(simd, &chunk[V::LEN..])];
            for &key in self.short {
                let key = V::splat(simd, key);
                tallies[0] -= (vectors[0] & key).simd_eq(zero).select(all_ones, zero);
                tallies[1] -= (vectors[1] & key).simd_eq(zero).select(all_ones, zero);
            }
        }
        rest + (tallies[0] + tallies[1]).reduce_sum().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::search::{Backend, Cache, Cutoffs};

    fn check<K: Word>(key_bits: usize) {
        let mut random = Random::new(key_bits as u64, 0);
        for (first_len, second_len) in [(0, 9), (5, 70), (256, 257), (511, 513), (3000, 1500)] {
            let mut key =
                || K::truncate((0..random.below(9)).fold(0, |key, _| key | 1 << random.below(key_bits)));
            let (first, second): (Vec<K>, Vec<K>) =
                ((0..first_len).map(|_| key()).collect(), (0..second_len).map(|_| key()).collect());
            let expected: usize =
                first.iter().map(|&a| second.iter().filter(|&&b| a & b == K::ZERO).count()).sum();
            for backend in Backend::available() {
                let machine = Machine {
                    backend,
                    cache: Cache::new(0),
                    bytes_per_thread: 1 << 30,
                    cutoffs: Cutoffs::default(),
                };
                let mut list = KeyList { slots: first.clone(), len: first_len };
                let count =
                    Disjoint::new(key_bits).count(&mut list, &second, &machine, &mut Pace::new(&|| Ok(())));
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
