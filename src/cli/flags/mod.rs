//! The groups of flags that several commands share.

mod filter;
mod help;
mod one_level;
mod reading;
mod selection;
mod solving;

pub use help::with_help_for;
pub use one_level::OneLevel;
pub use reading::{Listing, Reading};
pub use selection::{OneInput, Selection, limit_long_ids, report_path_of};
pub use solving::{LONG_COUNTS, Planning, Saving, Solving, Threads, parse_memory};
