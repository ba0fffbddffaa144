//! Runs a set of entries and judges each one. Prints nothing, and knows no report format.

mod outcome;
mod runner;
mod step;
mod verify;

pub use outcome::{Outcome, Status, Totals};
pub use runner::{Runner, Store, Watcher};
pub use step::Step;
