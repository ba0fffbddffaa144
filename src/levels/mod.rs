//! Reasons about region levels as a player does, by deduction and without any search. It prints nothing.
//!
//! `deduce` has the player's rules, and `confinement` has the longest of them. The other files use the rules
//! to rate, explain, make and repair levels.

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
