//! A board that is drawn cell by cell, in a text file or in TOML.

mod drawn;
mod layout;
mod legend;
mod reader;
pub mod regions;
mod shape;

pub use drawn::{Grid, Marks};
pub use layout::Layout;
pub use legend::{Legend, Meaning};
pub use reader::{GRID_TOO_LARGE, GridReader, MOST_CELLS};
