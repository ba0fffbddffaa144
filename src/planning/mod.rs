//! Chooses how a puzzle is counted, found or listed, and turns it into the board that `search` works on.
//!
//! To count, the `Planner` makes a `Plan`: the tasks of one method, whose numbered units of work are grouped
//! into blocks. The count follows from the sum of all blocks. Nothing here knows of files or output.

mod finding;
mod indexing;
mod large;
mod listing;
mod plan;
mod planner;
mod position;
mod restore;
mod sampling;
mod stars;
#[cfg(test)]
pub mod tests;

pub use finding::{Urgency, can_be_witnessed, count_witnesses, find_solutions};
pub use indexing::{Family, IndexPlan, look_up};
pub use large::open_rows;
pub use listing::{Source, each_solution, first_solutions};
pub use plan::{Method, Plan, Prepared, units_in};
pub use planner::Planner;
pub use restore::Identity;
pub use sampling::{can_be_sampled, sampled_solution, sampler};

use crate::search::{Backend, Cutoffs, Machine, MemoryPool};

pub const DEFAULT_MAX_MEMORY: usize = 2 << 30;
/// Thirty processor-days: longer work is refused unless the user has said otherwise.
pub const HOPELESS_NANOSECONDS: f64 = 30.0 * 86_400.0 * 1e9;

/// Half the memory is for running units, and half for what searches keep between units.
pub fn unit_bytes(max_memory: usize) -> usize {
    max_memory / 2
}

pub fn machine(backend: Backend, max_memory: usize, threads: usize) -> Machine {
    Machine {
        backend,
        memory_pool: MemoryPool::new(max_memory - unit_bytes(max_memory)),
        bytes_per_thread: unit_bytes(max_memory) / threads,
        cutoffs: Cutoffs::default(),
    }
}
