//! The `queenset` commands that messages advise, fit to be pasted into a shell.

use crate::cli::flags::Reading;
use crate::input::Timings;
use crate::report::stored::Stored;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};
use std::path::{Path, PathBuf};

pub fn command(name: &str, paths: &[PathBuf], flags: &[String]) -> String {
    let paths = if paths == [Path::new("puzzles")] { &[] } else { paths };
    let words = paths.iter().map(|path| path_word(path)).chain(flags.iter().cloned());
    words.fold(format!("queenset {name}"), |command, word| format!("{command} {}", quoted(word)))
}

/// cmd.exe knows only double quotes, and no Windows shell takes `\` for an escape.
fn quoted(word: String) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"\/:._-".contains(letter);
    if !cfg!(windows) {
        shlex::try_quote(&word).map_or_else(|_| word.clone(), Into::into)
    } else if word.chars().all(is_plain) {
        word
    } else {
        // A backslash before the closing quote would make that a part of the word.
        format!("\"{}\"", word.trim_end_matches('\\'))
    }
}

/// A name such as `-a` would be taken for a flag.
pub fn path_word(path: &Path) -> String {
    let word = path.display().to_string();
    if word.starts_with('-') { format!("./{word}") } else { word }
}

/// The flags that were typed to say how puzzles are read, since the same rows need the same flags.
pub fn reading_flags(typed: &ArgMatches) -> Vec<String> {
    let mut words = Vec::new();
    for flag in Reading::augment_args(Command::new("reading")).get_arguments() {
        let id = flag.get_id().as_str();
        if typed.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in typed.get_raw(id).into_iter().flatten() {
            let (name, value) = (format!("--{}", flag.get_long().unwrap_or(id)), value.display().to_string());
            match flag.get_action().takes_values() {
                true if flag.is_require_equals_set() => words.push(format!("{name}={value}")),
                true => words.extend([name, value]),
                false => words.push(name),
            }
        }
    }
    words
}

/// The flags that keep a report as it is written, given the folder's setting.
pub fn style_flags(stored: &Stored, setting: Option<Timings>) -> Vec<String> {
    let timings = match (stored.has_timings(), setting == Some(Timings::None)) {
        (false, false) => &["--no-timings"][..],
        (true, true) => &["--timings", "steady"],
        _ => &[],
    };
    timings.iter().chain(stored.is_verified().then_some(&"--verify")).map(|&flag| flag.into()).collect()
}
