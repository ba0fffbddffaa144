//! A set of cells that is quick to copy and to combine, as deductions do millions of times.

use crate::board::ones;
use std::ops::{BitAnd, BitOr, Sub};

/// Enough for the widest board. It serves where speed does not matter.
pub const MOST_WORDS: usize = 64;

/// Bit `row * side + column` is a cell. Unlike `Cells`, it is copied and combined in registers: a
/// 10×10 board takes two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const WORDS: usize>([u64; WORDS]);

/// Calls a function that is generic over the words of `Bits`, with enough of them for a side.
macro_rules! for_side {
    ($side:expr, $function:ident($($argument:expr),*)) => {
        match $side {
            ..=11 => $function::<2>($($argument),*),
            12..=19 => $function::<6>($($argument),*),
            20..=26 => $function::<11>($($argument),*),
            _ => $function::<{ $crate::levels::bits::MOST_WORDS }>($($argument),*),
        }
    };
}
pub(super) use for_side;

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);

    pub fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }

    /// As `iter().nth(place)`, a word at a time.
    pub fn nth(&self, mut place: usize) -> Option<usize> {
        for (word, &mask) in self.0.iter().enumerate() {
            match place.checked_sub(mask.count_ones() as usize) {
                Some(rest) => place = rest,
                None => return ones(mask).nth(place).map(|bit| 64 * word + bit),
            }
        }
        None
    }

    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word = operation(*word, other));
        self
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
