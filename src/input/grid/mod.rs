//! A board that is drawn cell by cell, in a text file or in TOML.

mod drawn;
mod legend;
mod reader;
pub mod regions;
mod shape;

pub use drawn::Grid;
pub use legend::Legend;
pub use reader::GridReader;
