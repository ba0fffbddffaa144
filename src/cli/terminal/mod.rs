//! What the user reads on the terminal.

mod console;
pub mod results;
pub mod summary;
pub mod table;

pub use console::{Console, GREEN, RED, YELLOW, prompt};
