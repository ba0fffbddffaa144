//! Saved work: records, the files that hold them, and shards. `docs/internals/state-format.md` is the format.
//!
//! Every run appends to a file of its own, so there are no locks, and folders can be copied
//! together. Nothing is trusted without its checksum.

#[cfg(feature = "cli")]
mod folder;
#[cfg(feature = "cli")]
mod journal;
mod record;
mod saved;
mod shard;

#[cfg(feature = "cli")]
pub use journal::Journal;
pub use record::{BlockProgress, Finished, PlanId, Record};
pub use saved::{Saved, SavedPuzzle};
pub use shard::Shard;
