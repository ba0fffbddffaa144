//! A plan says how one puzzle is counted. It is a list of tasks, each with a weight and some numbered units
//! of work. The count is the weighted sum of all units, divided by the plan's divisor.

use crate::puzzle::Count;
use crate::search::formula::{by_closed_form, by_series};
use crate::search::{Backend, Machine, StopCheck, Stopped, Task, UnitCounter};
use num_bigint::BigInt;
use strum::{EnumIter, EnumString, IntoStaticStr};

/// A block is a group of units. Threads, shards and saved work all deal in blocks.
const MOST_BLOCKS: u64 = 1 << 16;
const BLOCK_NANOSECONDS: f64 = 5e5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Method {
    Auto,
    Plain,
    Join,
    Colours,
    Lines,
    Pairs,
    Sieve,
    Lanes,
    Affine,
    Formula,
    Series,
    Sweep,
    Memo,
    Index,
    Learning,
    Sampling,
}

impl Method {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The method's time with this back end, divided by its time with AVX2. `planning/tests/benchmarks`
    /// measures these.
    fn slowdown(self, backend: Backend) -> f64 {
        let has_vectors =
            matches!(self, Self::Join | Self::Colours | Self::Lines | Self::Pairs | Self::Affine);
        match backend.vector_bits() {
            // The core's speed follows the number of its lanes.
            bits if self == Self::Lanes && !matches!(backend, Backend::Scalar) => 256.0 / bits as f64,
            _ if self == Self::Lanes => 8.0,
            _ if !has_vectors => 1.0,
            _ if matches!(backend, Backend::Scalar) => 3.0,
            512 => 0.85,
            256 => 1.0,
            // NEON has not been measured, and is taken to be like SSE4.2.
            _ => 1.25,
        }
    }
}

pub type Parts = Vec<(u64, Task)>;

pub struct Plan {
    pub method: Method,
    pub(super) parts: Parts,
    /// The number of symmetries when classes are counted by Burnside's lemma, and otherwise 1.
    pub(super) divisor: u64,
    /// The side and the number of queens, if a formula gives the count.
    formula: Option<(u64, u64)>,
    pub nanoseconds: f64,
    units: u64,
    blocks: u32,
}

impl Plan {
    pub(super) fn of_parts(method: Method, parts: Parts) -> Self {
        let nanoseconds: f64 = parts.iter().map(|(_, task)| task.nanoseconds).sum();
        let units = parts.iter().map(|(_, task)| task.units).sum();
        let blocks = ((nanoseconds / BLOCK_NANOSECONDS) as u64).clamp(1, most_blocks(units)) as u32;
        Self { method, parts, divisor: 1, formula: None, nanoseconds, units, blocks }
    }

    /// The same work in that many blocks. Each task is cut into the given number of units, if it can be.
    pub(super) fn cut_into(mut self, units: &[u64], blocks: u32) -> Option<Self> {
        self.parts.iter_mut().zip(units).for_each(|((_, task), &units)| task.restore_units(units));
        self.units = self.parts.iter().map(|(_, task)| task.units).sum();
        (1..=most_blocks(self.units)).contains(&blocks.into()).then_some(Self { blocks, ..self })
    }

    pub(super) fn of_formula(method: Method, side: u64, queens: u64) -> Self {
        let nanoseconds = if method == Method::Series { 1e6 } else { 1e3 };
        Self { formula: Some((side, queens)), nanoseconds, ..Self::of_parts(method, Vec::new()) }
    }

    /// The estimate that users see. No decision may depend on it, or different machines would make different
    /// plans.
    pub fn nanoseconds_with(&self, backend: Backend) -> f64 {
        self.nanoseconds * self.method.slowdown(backend)
    }

    pub fn blocks(&self) -> u32 {
        self.blocks
    }

    pub fn block_nanoseconds(&self) -> f64 {
        self.nanoseconds / f64::from(self.blocks)
    }

    pub fn units_in(&self, block: u32) -> u64 {
        units_in(block, self.blocks, self.units)
    }

    /// The working memory that one thread needs, for a unit of any of the tasks.
    pub fn unit_bytes(&self, machine: &Machine) -> usize {
        self.parts.iter().map(|(_, task)| task.search.unit_bytes(machine)).max().unwrap_or(0)
    }

    /// Two plans for one puzzle have the same identity only if their blocks count the same things.
    pub fn identity(&self) -> String {
        let parts =
            self.parts.iter().map(|(weight, task)| format!("+{weight}x{}:{}", task.identity, task.units));
        format!("{}{}/{}", self.method.name(), parts.collect::<String>(), self.divisor)
    }

    pub fn prepare<'a>(
        &'a self,
        machine: &'a Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<Prepared<'a>, Stopped> {
        let parts = self
            .parts
            .iter()
            .map(|(weight, task)| Ok((*weight, task.units, task.search.prepare(task.units, machine, stop)?)));
        Ok(Prepared { parts: parts.collect::<Result<_, _>>()?, blocks: self.blocks().into() })
    }

    /// The count, from the sum of all blocks. `None` if the sum is impossible, as a negative one is.
    pub fn finish(&self, sum: i128) -> Option<Count> {
        let total = match self.formula {
            Some((side, queens)) if self.method == Method::Series => by_series(side, queens),
            Some((side, queens)) => by_closed_form(side, queens),
            None if sum % i128::from(self.divisor) != 0 => return None,
            None => BigInt::from(sum / i128::from(self.divisor)),
        };
        total.to_biguint().map(Count)
    }
}

/// How many of a plan's units a block holds. Of B blocks, block b holds the units b, b + B, b + 2B and so
/// on, so that all blocks take about the same time.
pub fn units_in(block: u32, blocks: u32, units: u64) -> u64 {
    units.saturating_sub(block.into()).div_ceil(blocks.into())
}

fn most_blocks(units: u64) -> u64 {
    units.clamp(1, MOST_BLOCKS)
}

pub struct Prepared<'a> {
    /// Each task's weight, its number of units, and what counts them.
    parts: Vec<(u64, u64, UnitCounter<'a>)>,
    blocks: u64,
}

impl Prepared<'_> {
    /// The weighted count of one unit. A search adds far less than 2^40 a nanosecond, so no sum overflows in
    /// any run that could finish.
    pub fn count(&self, block: u32, place_in_block: u64, stop: &mut StopCheck<'_>) -> Result<i128, Stopped> {
        let mut unit = place_in_block * self.blocks + u64::from(block);
        for (weight, units, count) in &self.parts {
            if unit < *units {
                return Ok(count(unit, stop)? * i128::from(*weight));
            }
            unit -= units;
        }
        Ok(0)
    }
}
