//! Writes puzzle files: expected values for those that exist, and new random ones. Prints nothing.

pub mod amount;
pub mod answer;
pub mod bless;
pub mod data_set;
pub mod export;
mod generate;
pub mod kind;
pub mod repaired;
pub mod set_folder;
mod solutions;
mod star_levels;
pub mod text;
