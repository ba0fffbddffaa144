//! What the user reads on the terminal.

pub mod advice;
pub mod console;
pub mod summary;
pub mod table;
