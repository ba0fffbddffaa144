//! The forms that the data of a text file can have: a parser for each, and `recognise` to choose one.
//!
//! A parser accounts for every line of the data, or fails at the first place that it cannot.

mod bare_grid;
mod cases;
mod columns;
mod counted_sizes;
mod data;
mod form;
mod holes;
mod param;
mod recognise;
pub mod regions;
mod size;
mod sized_grid;
mod sizes;

pub use data::{Data, TextBoard, TextPuzzle};
pub use form::Form;
pub use param::opens as opens_param;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use recognise::{form_names, parse_form, read};
