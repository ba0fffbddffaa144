//! The [`Solver`], through which every search goes. It adds threads, limits, progress, saved work and
//! verifying to `planning`, and knows nothing of puzzle files, expected values or output.
//!
//! Counting has three steps. `assignment` plans the work for each [`Question`], `schedule` orders that work
//! and hands it to threads, and `solve` takes one puzzle to its [`Answer`]. In a long batch, `flow` takes the
//! quick puzzles through all three at once. To list solutions without
//! counting them, `listing` searches on the calling thread. `sampling` gives approximate counts, `heat` heat maps and
//! `draws` random solutions.

mod any;
mod assignment;
mod blocks;
mod cancel;
mod clock;
mod draws;
mod estimate;
mod flow;
mod heat;
mod indexes;
mod job;
mod listing;
mod meter;
mod progress;
mod question;
mod resources;
mod sampling;
mod saved_work;
mod schedule;
mod settings;
mod solve;
#[cfg(test)]
mod tests;
mod threads;
mod withdrawn;

pub use crate::planning::Method;
pub use crate::search::Backend as InstructionSet;
pub use assignment::Assignment;
pub use cancel::CancelToken;
pub use draws::Draws;
pub use estimate::Estimate;
pub use flow::Flows;
pub use heat::Heat;
pub use listing::{Found, Limit};
pub use progress::{Progress, Tracker};
pub use question::{Answer, Asks, NoCount, Question};
pub use resources::LEAST_MEMORY;
pub use saved_work::{SavedWork, Store};
pub use settings::Solver;
pub use withdrawn::Withdrawn;
