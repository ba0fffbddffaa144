//! Up to six queens on an open board of any size, in exact integers.

mod closed;
mod series;

pub use closed::by_closed_form;
pub use series::by_series;

pub const MOST_QUEENS: u64 = 6;
