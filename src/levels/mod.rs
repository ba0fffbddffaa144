//! Reasons about region levels as a player does. Searches for nothing, and prints nothing.
//!
//! `deduce` has the rules, and `confinement` the one that is more than a few lines. The other files put them to use.

mod bits;
#[cfg(feature = "cli")]
mod borders;
mod confinement;
mod deduce;
mod difficulty;
#[cfg(feature = "cli")]
mod explain;
mod level;
#[cfg(feature = "cli")]
mod make;
mod rate;
#[cfg(feature = "cli")]
mod repair;
#[cfg(feature = "cli")]
mod sketch;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
#[cfg(feature = "cli")]
pub use explain::{Rule, Step, explain, from_one, narrowed};
#[cfg(feature = "cli")]
pub use make::Order;
pub use rate::{is_level, rate};
#[cfg(feature = "cli")]
pub use repair::{Repaired, repair};
#[cfg(feature = "cli")]
pub use sketch::Sketch;
