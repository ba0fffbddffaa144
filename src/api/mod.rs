//! The public ways to put the solver to work, over the same code that the command uses.

mod count;
#[cfg(feature = "files")]
mod files;
mod solutions;

pub use count::CountError;
#[cfg(feature = "files")]
pub use files::{FilePuzzle, ReadError, Row, SetError};
pub use solutions::Solutions;
