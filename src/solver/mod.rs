//! The one [`Solver`], through which everything that searches goes. It knows nothing of puzzle
//! files, expected values or output.
//!
//! To count, it plans each [`Question`] into an [`Assignment`] (`assignment.rs`), deals those to
//! rayon's threads (`threads.rs`), and takes each by itself to its [`Answer`] (`solve.rs`).
//! To list without counting, it searches on the calling thread (`listing.rs`).

mod assignment;
mod blocks;
mod cancel;
mod estimate;
mod job;
mod listing;
mod meter;
mod progress;
mod question;
mod resources;
mod saved_work;
mod settings;
mod solve;
mod threads;
mod withdrawn;

pub use crate::planning::Method;
pub use assignment::Assignment;
pub use cancel::CancelToken;
pub use estimate::Estimate;
pub use listing::{Interruption, Limit};
pub use progress::Progress;
pub use question::{Answer, Asks, NoCount, Question, Verification};
pub use resources::{LEAST_MEMORY, MOST_THREADS};
pub use saved_work::{SavedWork, Store};
pub use settings::{InstructionSet, Solver};
pub use withdrawn::Withdrawn;
