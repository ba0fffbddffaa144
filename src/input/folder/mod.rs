//! Turns the paths on a command line into puzzle files, each with its settings and its answer files.

mod find;
mod ids;
mod names;
mod pairing;
mod scope;
mod source;
mod walk;

pub use find::Finder;
pub use ids::id_of;
pub use names::{ending, has_input_ending, has_text_ending, pairs_with_another};
pub use scope::{Scopes, folder_of, is_settings_file};
pub use source::Source;
