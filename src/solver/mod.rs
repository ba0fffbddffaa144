//! The one [`Solver`], through which everything that searches goes. It knows nothing of puzzle
//! files, expected values or output.
//!
//! To count, it turns each [`Question`] into an [`Assignment`] (`assignment.rs`), hands the
//! assignments' jobs to the scheduler, and ends with an [`Answer`] for each (`counting.rs`).
//! A question with a number to stop at goes the same way, but its first job is to find solutions.
//! To list without counting, it searches on the calling thread (`listing.rs`).

mod assignment;
mod cancel;
mod counting;
mod estimate;
mod job;
mod listing;
mod meter;
mod progress;
mod question;
mod resources;
mod saved_work;
mod scheduler;
mod settings;
mod verifying;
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
