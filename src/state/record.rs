//! One line of a state file: fields separated by spaces, then a checksum.

use super::shard::Shard;
use crate::planning::Plan;
use crate::puzzle::{Digest, Placement, Quantity};
use xxhash_rust::xxh3::xxh3_64;

pub const VERSION: u32 = 1;
/// The extension of state files.
pub const EXTENSION: &str = "state";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlanId(u64);

impl PlanId {
    pub fn of(plan: &Plan) -> Self {
        Self(xxh3_64(format!("{} {}", plan.blocks(), plan.identity()).as_bytes()))
    }
}

/// The sum of the first `units` units of a block, and the time that they took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockProgress {
    pub block: u32,
    pub units: u64,
    pub sum: i128,
    pub nanoseconds: u64,
}

impl BlockProgress {
    pub fn unstarted(block: u32) -> Self {
        Self { block, units: 0, sum: 0, nanoseconds: 0 }
    }
}

/// A total, or the bound at which a search stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finished {
    pub found: Quantity,
    pub method: String,
    pub nanoseconds: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Record {
    Version(u32),
    Shard(Shard),
    /// A plan, with its number of blocks and its identity.
    Plan(Digest, PlanId, u32, String),
    Block(Digest, PlanId, BlockProgress),
    /// How many of the first solutions were asked for, and those that were listed.
    First(Digest, usize, Vec<Placement>),
    Finished(Digest, Finished),
}

impl Record {
    pub fn line(&self) -> String {
        let fields = match self {
            Self::Version(version) => format!("queenset-state {version}"),
            Self::Shard(shard) => format!("shard {shard}"),
            Self::Plan(digest, plan, blocks, identity) => {
                format!("plan {digest} {:016x} {blocks} {identity}", plan.0)
            }
            Self::Block(digest, plan, BlockProgress { block, units, sum, nanoseconds }) => {
                format!("block {digest} {:016x} {block} {units} {sum} {nanoseconds}", plan.0)
            }
            Self::First(digest, asked, solutions) => {
                format!("first {digest} {asked} {}", Placement::join(solutions))
            }
            Self::Finished(digest, Finished { found, method, nanoseconds }) => {
                let kind = if found.bound().is_some() { "at-least" } else { "total" };
                format!("{kind} {digest} {} {method} {nanoseconds}", found.least())
            }
        };
        format!("{fields} {:016x}\n", xxh3_64(fields.as_bytes()))
    }

    /// `None` for a line that is torn or damaged.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let hex = |digits: &str| u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16);
        let (fields, checksum) = str::from_utf8(line).ok()?.trim_end_matches('\r').rsplit_once(' ')?;
        if format!("{:016x}", xxh3_64(fields.as_bytes())) != checksum {
            return None;
        }
        Some(match fields.split(' ').collect::<Vec<_>>()[..] {
            ["queenset-state", version] => Self::Version(version.parse().ok()?),
            ["shard", shard] => Self::Shard(shard.parse().ok()?),
            ["plan", digest, plan, blocks, identity] => {
                Self::Plan(Digest(hex(digest)?), PlanId(hex(plan)?), blocks.parse().ok()?, identity.into())
            }
            ["block", digest, plan, block, units, sum, nanoseconds] => {
                let (block, units, nanoseconds) =
                    (block.parse().ok()?, units.parse().ok()?, nanoseconds.parse().ok()?);
                Self::Block(
                    Digest(hex(digest)?),
                    PlanId(hex(plan)?),
                    BlockProgress { block, units, sum: sum.parse().ok()?, nanoseconds },
                )
            }
            ["first", digest, asked, ref solutions @ ..] => {
                let solutions = solutions
                    .join(" ")
                    .split_terminator(';')
                    .map(|text| Placement::parse(text).ok())
                    .collect::<Option<_>>()?;
                Self::First(Digest(hex(digest)?), asked.parse().ok()?, solutions)
            }
            [kind @ ("total" | "at-least"), digest, number, method, nanoseconds] => {
                let found = match kind {
                    "total" => Quantity::Exactly(number.parse().ok()?),
                    _ => Quantity::AtLeast(number.parse().ok()?),
                };
                let finished =
                    Finished { found, method: method.into(), nanoseconds: nanoseconds.parse().ok()? };
                Self::Finished(Digest(hex(digest)?), finished)
            }
            _ => return None,
        })
    }
}
