//! Reasons about region levels as a player does, by deduction and without any search. It prints nothing.
//!
//! `deduce` has the player's rules, and `confinement` has the longest of them. The other files use the rules
//! to rate, explain, make and repair levels.

mod bits;
mod borders;
mod confinement;
mod deduce;
mod difficulty;
mod explain;
mod level;
mod make;
mod rate;
mod repair;
mod sketch;
#[cfg(test)]
mod tests;

pub use difficulty::Difficulty;
pub use explain::{Rule, Step, explain, from_one, narrowed};
pub use make::Order;
pub use rate::{is_level, rate};
pub use repair::{Repaired, repair};
pub use sketch::Sketch;
