//! Finds and parses puzzle files. It does not know how puzzles are solved.
//!
//! `folder` finds the files, with their settings and answer files. `toml`, `text`, `json` or `links` turns each
//! file into drafts, and `draft` fills in their defaults and makes puzzles of them. `claims` compares the words that
//! were not read, such as titles, with those puzzles. Whatever goes wrong becomes a [`Fault`] in a puzzle's place.

pub mod answers;

mod basics;
mod boards;
mod claims;
mod comments;
mod contents;
mod draft;
mod entry;
mod expansion;
mod folder;
mod forms;
mod grid;
mod json;
mod keys;
mod links;
mod load;
mod objections;
mod reader;
mod spec;
#[cfg(test)]
mod tests;
mod text;
pub mod toml;

pub use basics::SAVE_AS_UTF_8;
pub use basics::{Doubt, Fault, FileText, Sizes, parse_stars, read_stream, read_text, without_lookalikes};
pub use entry::Entry;
pub use folder::{Scopes, Source, folder_of, has_input_ending, id_of, is_settings_file, pairs_with_another};
pub use forms::{Form, form_names, parse_form};
pub use keys::{
    Settings, Timings, WrittenValue, parse_approx, parse_globs, parse_list, parse_stop_at, parse_symbol,
    parse_timeout, parse_timings, parse_variant,
};
pub use load::Loaded;
pub use reader::Reader;
pub use spec::Spec;
