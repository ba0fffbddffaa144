//! The forms that the data of a text file can have: a parser for each, and `recognise` to choose one.
//!
//! A parser accounts for every line of the data, or fails at the first place that it cannot.

mod columns;
mod data;
mod form;
mod grids;
mod holes;
mod labels;
pub mod level;
mod param;
mod recognise;
mod sheet;
pub mod sizes;

pub use data::{Data, Parsed, read_list};
pub use form::Form;
pub use grids::with_grids;
pub use labels::is_run_of_labels;
pub use param::opens as opens_param;
pub use recognise::{form_names, no_form, parse_form, read};
