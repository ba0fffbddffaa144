//! Finds, decodes and parses puzzle files. Does not know how puzzles are solved.
//!
//! `folder` finds the files, with their settings and answers. `toml`, or `text` with the parsers in
//! `forms`, turns each into drafts, and `draft` settles their defaults and makes puzzles of them.
//! Whatever goes wrong becomes a [`Fault`] in the place of the puzzle.

pub mod answers;
mod any_answers;
mod bytes;
mod cell_list;
mod comments;
mod contents;
pub mod decode;
mod draft;
mod entry;
mod expansion;
mod fault;
mod fen;
mod folder;
mod forms;
mod fragment;
mod globs;
mod grid;
mod json;
mod keys;
mod links;
mod load;
mod mismatch;
mod notes;
mod numbers;
#[cfg(feature = "cli")]
mod probe;
mod sbn;
mod star_titles;
mod suggest;
#[cfg(test)]
mod tests;
mod text;
pub mod toml;

pub use draft::Spec;
pub use entry::Entry;
pub use load::{Loaded, Reader};
#[cfg(feature = "cli")]
pub use {
    bytes::{FileText, read_stream, read_text},
    entry::{Source, settings_files},
    fault::Fault,
    folder::{Reach, answer_path_for, folder_of, id_of, is_settings_file, pairs_with_another},
    forms::{Form, form_names, parse_form},
    globs::Globs,
    keys::{
        Settings, Timings, WrittenValue, parse_list, parse_stop_at, parse_symbol, parse_timeout,
        parse_timings, parse_variant, schema,
    },
    mismatch::OnMismatch,
    notes::Doubt,
    numbers::{Sizes, parse_stars},
    probe::{has_input_ending, holds_input},
};
