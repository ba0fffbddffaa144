//! The library's public methods on `Solver`. They run the same code as the command does.

mod count;
#[cfg(feature = "files")]
mod files;
mod solutions;

pub use count::CountError;
#[cfg(feature = "files")]
pub use files::{FilePuzzle, ReadError, Row, SetError};
pub use solutions::Solutions;
