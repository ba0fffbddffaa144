//! The rule that no output replaces a puzzle, an answer or a settings file.

use crate::disk::{self, is_same_file};
use crate::input::{Entry, Reader, answers, has_input_ending, read_text, toml};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// A Markdown title names every PATH, so it may be as long as a command line.
const MOST_OPENING_BYTES: u64 = 4 << 20;

/// How the outputs begin, as `opening` gives it. Markdown is told by its third line.
const OPENINGS: [&str; 8] = [
    "puzzle,variant,n,k,",
    "puzzle,verdict,",
    "program,accepted,tests,",
    "Feedback for ",
    "{format: 1,",
    "<?xml ",
    "<!doctype html>",
    "<svg ",
];

/// Fails if an output must not go to `path`. `inputs` are the files that this command reads.
pub fn check<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> io::Result<()> {
    if path == "-" || !path.is_file() || disk::is_stream(path) {
        return Ok(());
    }
    let is_expendable = path.metadata()?.len() == 0 || is_earlier_output(path);
    // Resolving every input's links takes too long for the usual case, a report that is written again.
    let real = path.canonicalize()?;
    let is_read = |input: &Path| {
        (!is_expendable || input.file_name() == real.file_name()) && is_same_file(input, &real)
    };
    let is_input = || disk::link_chain(path).any(|name| has_input_ending(&name)) || holds_input(path);
    let why = if !is_expendable && is_input() {
        "by its name or its text it is a puzzle, an answer or a settings file"
    } else if inputs.into_iter().any(is_read) {
        "it is read as a puzzle, an answer or settings"
    } else {
        return Ok(());
    };
    Err(io::Error::other(format!(
        "{why}, and a report would replace it; name another file, or remove this one"
    )))
}

/// Whether it reads as a puzzle, or its folder's `include` names it.
fn holds_input(path: &Path) -> bool {
    let is_puzzle = |Entry { content, source, .. }: &Entry| {
        content.is_ok() || source.form.is_some() || source.scope.is_included
    };
    let is_settings = |text: &str| text.contains('=') && toml::settings(&toml::readable(text), false).is_ok();
    read_text(path).is_ok_and(|file| answers::is_counts(&file.text) || is_settings(&file.text))
        || Reader::default().load_one(path).iter().any(is_puzzle)
}

fn is_earlier_output(path: &Path) -> bool {
    match &opening(path).unwrap_or_default()[..] {
        [title, _, totals] if title.starts_with("## queenset: ") => {
            totals.split(' ').nth(1).is_some_and(|word| ["puzzle:", "puzzles:"].contains(&word))
        }
        // Excel may name the separator above the header.
        lines => lines
            .iter()
            .find(|line| !line.starts_with("sep="))
            .is_some_and(|line| OPENINGS.iter().any(|start| line.starts_with(start))),
    }
}

/// The first three lines, without what a spreadsheet may change: encoding, quotes and separator.
fn opening(path: &Path) -> io::Result<Vec<String>> {
    let plain = |byte: u8| match byte {
        b';' | b'\t' => Some(','),
        0 | b'"' | 0x80.. => None,
        _ => Some(char::from(byte)),
    };
    let lines = BufReader::new(File::open(path)?.take(MOST_OPENING_BYTES)).split(b'\n').take(3);
    lines.map(|line| Ok(line?.into_iter().filter_map(plain).collect())).collect()
}
