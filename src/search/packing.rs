//! Packs the chosen lanes of vectors together into memory.

use fearless_simd::{Simd, prelude::*};

/// Only AVX-512 can pack 16-bit lanes. Narrower vectors shuffle the bytes of each block of 8 lanes.
const BLOCK_LANES: usize = 8;

/// For each choice among the lanes of a block, the byte shuffle that packs them.
static BLOCK_SHUFFLES: [[u8; 2 * BLOCK_LANES]; 256] = {
    let mut shuffles = [[0; 2 * BLOCK_LANES]; 256];
    let mut chosen = 0;
    while chosen < 256 {
        let (mut later, mut packed) = (chosen as u8, 0);
        while later != 0 {
            let lane = later.trailing_zeros() as u8;
            (shuffles[chosen][2 * packed], shuffles[chosen][2 * packed + 1]) = (2 * lane, 2 * lane + 1);
            (later, packed) = (later & (later - 1), packed + 1);
        }
        chosen += 1;
    }
    shuffles
};

/// Some of the lanes, ready to pack any number of vectors by.
pub struct Choice<S: Simd, V: SimdInt<S>> {
    lanes: V::Mask,
    shuffle: V::ByteVector,
    in_first_block: usize,
    pub len: usize,
}

impl<S: Simd, V: SimdInt<S>> Choice<S, V> {
    #[inline(always)]
    pub fn new(simd: S, lanes: V::Mask) -> Self {
        let chosen = lanes.to_bitmask();
        let [first, second, ..] = chosen.to_le_bytes();
        let shuffles =
            [BLOCK_SHUFFLES[usize::from(first)], BLOCK_SHUFFLES[usize::from(second)], [0; 16], [0; 16]];
        let shuffle = V::ByteVector::from_slice(simd, &shuffles.as_flattened()[..V::ByteVector::LEN]);
        Self {
            lanes,
            shuffle,
            in_first_block: first.count_ones() as usize,
            len: chosen.count_ones() as usize,
        }
    }

    /// Writes the chosen lanes to the front of `out`, and anything to the rest of its first `V::LEN`.
    #[inline(always)]
    pub fn pack(&self, masks: V, out: &mut [V::Element]) {
        if size_of::<V::Element>() != 2 || V::LEN > 2 * BLOCK_LANES {
            return masks.compress(self.lanes).store_slice(&mut out[..V::LEN]);
        }
        let packed = masks.swizzle_dyn_within_blocks(self.shuffle);
        let (first, second) = packed.as_slice().split_at(BLOCK_LANES);
        out[..BLOCK_LANES].copy_from_slice(first);
        out[self.in_first_block..][..second.len()].copy_from_slice(second);
    }
}
