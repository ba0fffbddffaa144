//! Turns the paths on a command line into puzzle files, each with its settings and its answer files.

mod find;
mod ids;
mod names;
mod pairing;
mod scope;
mod walk;

pub use find::{Finder, FoundFile};
#[cfg(feature = "cli")]
pub use ids::id_of;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use names::{answer_path_for, ending, has_text_ending, is_role_word, pairs_with_another};
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub use scope::{Reach, Scope, Scopes, folder_of, is_settings_file};
