//! Whether a file that nobody asked to read is one of the user's inputs.

use super::answers::is_counts;
use super::bytes::read_text;
use super::entry::Entry;
use super::folder::{ending, has_text_ending, is_role_word};
use super::load::Reader;
use super::{text, toml};
use std::path::Path;

/// That of a puzzle, an answer or a settings file, in any letter case.
pub fn has_input_ending(path: &Path) -> bool {
    let ending = ending(path);
    ending == "toml" || has_text_ending(path) || is_role_word(&ending)
}

/// Whether it reads as a puzzle, an answer or settings, or its folder's `include` names it.
pub fn holds_input(path: &Path) -> bool {
    let is_puzzle = |Entry { content, source, .. }: &Entry| {
        content.is_ok() || source.form.is_some() || source.scope.is_included()
    };
    // Markdown headings alone are valid TOML too.
    let is_settings = |text: &str| text.contains('=') && toml::settings(&toml::readable(text)).is_ok();
    read_text(path).is_ok_and(|read| {
        let text = &read.decoded.text;
        is_counts(&text::readable(text))
            || is_settings(text)
            || Reader::default().load_one(path).iter().any(is_puzzle)
    })
}
