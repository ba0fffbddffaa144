//! TOML files: one puzzle, defaults and several `[[puzzle]]` tables, or a folder's settings.

mod drafts;
mod lookalikes;
mod pieces;
mod tables;

pub use drafts::read;
pub use lookalikes::{check_bytes, readable};
pub use tables::{Table, is_valid, settings, tables};
