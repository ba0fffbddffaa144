//! Runs someone's program on puzzles, and compares what it prints with their answers.
//!
//! A `Test` holds an input and the outputs that it accepts. A `Program` is a command with its `Limits`.
//! Running one on the other gives a `Judgement`. For a class, a `Recipe` first builds each `Submission`
//! into a `Contestant`. This module prints nothing.

mod assess;
mod build;
mod class;
mod contestant;
mod expected;
mod languages;
mod limits;
#[cfg_attr(not(target_os = "linux"), path = "no_meter.rs")]
mod meter;
mod placements;
mod program;
mod runtimes;
mod shrink;
mod test;
mod tokens;
mod usage;
mod verdict;
#[cfg(unix)]
mod watchdog;

pub use build::Recipe;
pub use class::{Submission, feedback_names, has_placeholder, is_clutter};
pub use contestant::{Contestant, Marks};
pub use expected::Order;
pub use limits::Limits;
pub use program::{Program, RunError};
pub use shrink::shrink;
pub use test::Test;
pub use verdict::{Judgement, Transcript, Verdict};
