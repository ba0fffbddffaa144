//! Plain-text puzzle files: a header of keys and titles, then data in one of the `forms`.

mod board_like;
mod claims;
mod file;
mod floats;
mod header;
mod titles;

pub use file::{TextFile, names_columns, put_board, readable};
