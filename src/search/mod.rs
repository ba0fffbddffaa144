//! The methods that count, find and list solutions. They use no I/O, threads or clocks, and all the vector
//! code is here.
//!
//! A counting method makes [`Task`]s. A task is prepared once, and then has numbered *units* of work whose
//! counts add up. What a unit counts depends on the task alone, never on the [`Machine`] that runs it. Saved
//! work relies on that: if you change what a method's units count, raise the revision in its `identity`.

pub mod affine;
mod aligned;
pub mod backend;
mod bits;
mod cache;
pub mod colours;
pub mod core;
pub mod finding;
pub mod formula;
pub mod index;
pub mod join;
pub mod large;
pub mod lines;
pub mod listing;
mod memory;
mod packing;
pub mod pairs;
mod placements;
pub mod plain;
mod rough;
mod rows;
pub mod sampling;
pub mod sieve;
pub mod stars;
mod stop_check;
pub mod sweep;
mod tree;

pub use backend::Backend;
pub use memory::{Lease, MemoryPool};
pub use stop_check::{StopCheck, Stopped};

pub struct Task {
    /// The method and the revision of its numbering of units.
    pub identity: &'static str,
    pub units: u64,
    /// The estimated processor time for all units, on a core with AVX2; see `docs/internals/methods.md`.
    pub nanoseconds: f64,
    pub search: Box<dyn Search>,
    /// A tree can be cut into any number of units.
    is_tree: bool,
}

impl Task {
    fn new(identity: &'static str, units: u64, nanoseconds: f64, search: impl Search) -> Self {
        Self { identity, units, nanoseconds, search: Box::new(search), is_tree: false }
    }

    /// A task whose search tree can be cut anywhere. A unit takes about a fifth of a millisecond, so that
    /// locating it in the tree costs little. Unless the task is tiny it has at least 16 units, in case the
    /// estimate is far too low.
    fn of_tree(identity: &'static str, nanoseconds: f64, search: impl Search) -> Self {
        Self::of_tree_in_units_of(2e5, identity, nanoseconds, search)
    }

    fn of_tree_in_units_of(unit: f64, identity: &'static str, nanoseconds: f64, search: impl Search) -> Self {
        let units = if nanoseconds < unit { 1 } else { ((nanoseconds / unit) as u64).clamp(16, MOST_PARTS) };
        Self { is_tree: true, ..Self::new(identity, units, nanoseconds, search) }
    }

    /// Cuts the work into as many units as a saved plan had. If that is impossible, `units` will differ from
    /// `saved`.
    pub fn restore_units(&mut self, saved: u64) {
        let units = if self.is_tree { Some(saved.clamp(1, MOST_PARTS)) } else { self.search.recut(saved) };
        self.units = units.unwrap_or(self.units);
    }
}

pub trait Search: Send + Sync + 'static {
    /// Changes the number of units to the nearest possible to `saved`, and returns it. A search needs this if
    /// its number of units follows from an estimate, which may change between releases.
    fn recut(&mut self, _saved: u64) -> Option<u64> {
        None
    }
    /// Working memory of one running unit.
    fn unit_bytes(&self, _machine: &Machine) -> usize {
        0
    }
    /// Does the work that all units share, and returns the function that counts one. `units` is the task's
    /// number of units.
    fn prepare<'a>(&'a self, units: u64, machine: &'a Machine, stop: &mut StopCheck<'_>) -> Preparation<'a>;
}

/// Counts the unit with the given number. The result can be negative, as `pairs` subtracts the pairs that
/// clash.
pub type UnitCounter<'a> = Box<dyn Fn(u64, &mut StopCheck<'_>) -> Result<i128, Stopped> + Send + Sync + 'a>;
/// A callback for each solution. It gets each row's column from 1, or 0 for a row with no queen.
pub type Visit<'a, 'p> = dyn FnMut(&[u8], &mut StopCheck<'p>) -> Result<(), Stopped> + 'a;
type Preparation<'a> = Result<UnitCounter<'a>, Stopped>;

/// The most units that a tree is cut into.
const MOST_PARTS: u64 = 1 << 36;

/// The instruction set and the memory that units run with. These never change what a unit counts.
#[derive(Debug)]
pub struct Machine {
    pub backend: Backend,
    pub memory_pool: MemoryPool,
    /// The memory that a unit should stay within, if it can, so that every thread can run one.
    pub bytes_per_thread: usize,
    pub cutoffs: Cutoffs,
}

/// The thresholds at which methods switch strategy. Tests lower these so that small boards reach every path.
#[derive(Clone, Copy, Debug)]
pub struct Cutoffs {
    /// Join: a list this short is compared key by key.
    pub direct_keys: usize,
    /// Join: two lists this long are sorted into buckets.
    pub sorted_keys: usize,
    /// Join: a bucket holds about this many keys, or up to twice as many.
    pub bucket_keys: usize,
    /// Colours: bundles have this many leaders if they can. Without it, the estimates decide.
    pub leaders: Option<usize>,
    /// Colours: a colour is searched for if its queens and twice its lead over the other add up to this.
    pub crowding: usize,
    /// Colours: a tally with any of these bits may have overflowed, and is made again in short rounds.
    pub doubtful_tally_bits: u8,
    /// Pairs: lists are sorted by row while they give more pairs than this for each member.
    pub pairs_per_member: usize,
    /// Pairs: a histogram is used if it has no more cells than this for each member.
    pub histogram_cells_per_member: usize,
    /// Join, pairs and sieve: no more than this many halves or solutions are held at once.
    pub longest_list: usize,
    /// Lanes are at least this wide.
    pub lane_bits: usize,
}

impl Default for Cutoffs {
    fn default() -> Self {
        Self {
            direct_keys: 24,
            sorted_keys: 1500,
            bucket_keys: 64,
            leaders: None,
            crowding: 16,
            doubtful_tally_bits: 0x80,
            pairs_per_member: 5000,
            histogram_cells_per_member: 8,
            longest_list: usize::MAX,
            lane_bits: 16,
        }
    }
}

/// The number of ways to choose `chosen` of `all` things, for `all` up to 64.
fn binomial(all: usize, chosen: usize) -> u64 {
    if chosen > all {
        return 0;
    }
    (0..chosen as u128).fold(1, |ways, taken| ways * (all as u128 - taken) / (taken + 1)) as u64
}

/// `powi` may round differently from one machine to the next, and plans must not.
fn power(base: f64, exponent: usize) -> f64 {
    (0..exponent).fold(1.0, |product, _| product * base)
}
