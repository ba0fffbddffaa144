//! Which shard counts which block.

use crate::puzzle::Digest;
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    /// From 1.
    pub number: u32,
    pub of: u32,
}

impl Shard {
    /// The shard that counts a block. Blocks go to the shards in turn, starting from one that the digest
    /// picks. That shares out one large puzzle evenly, and also many puzzles of one block each.
    pub fn owning(digest: Digest, block: u32, of: u32) -> Self {
        let number = (digest.0 % u64::from(of) + u64::from(block)) % u64::from(of);
        Self { number: number as u32 + 1, of }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parsed = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        parsed
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("a shard is M/N, with M from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}
