//! The one [`Solver`], through which everything that searches goes. It knows nothing of puzzle
//! files, expected values or output.
//!
//! To count, it plans each [`Question`] into an [`Assignment`] (`assignment.rs`), deals those to
//! rayon's threads (`threads.rs`), and takes each by itself to its [`Answer`] (`solve.rs`).
//! To list without counting, it searches on the calling thread (`listing.rs`).

mod any;
mod assignment;
mod blocks;
mod cancel;
mod clock;
mod estimate;
mod indexes;
mod job;
mod listing;
mod meter;
mod progress;
mod question;
mod resources;
mod saved_work;
mod schedule;
mod settings;
mod solve;
mod threads;
mod withdrawn;

pub use cancel::CancelToken;
pub use estimate::Estimate;
pub use listing::{Interruption, Limit};
pub use progress::Progress;
pub use question::{Answer, NoCount, Question};
pub use saved_work::SavedWork;
pub use settings::Solver;
#[cfg(feature = "cli")]
pub use {
    crate::planning::Method, resources::LEAST_MEMORY, saved_work::Store, settings::InstructionSet,
    withdrawn::Withdrawn,
};
#[cfg(feature = "files")]
pub use {
    assignment::Assignment,
    question::{Asks, Verification},
};
