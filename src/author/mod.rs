//! Writes puzzle files: new random ones, and expected values for those that exist. It prints nothing.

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
