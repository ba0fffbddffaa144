//! The rule for what an output may replace.
//!
//! It replaces an empty file or an earlier output of its own kind. Anything else needs `--overwrite`, and
//! even then a report never replaces a puzzle, an answer or a settings file.

use crate::disk::{self, is_same_file};
use crate::input::{Entry, Reader, has_input_ending, is_settings_file};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// A Markdown title names every PATH, so it may be as long as a command line.
const MOST_OPENING_BYTES: u64 = 4 << 20;

/// Enough to reach the style sheet of a web page.
const OPENING_LINES: usize = 12;

/// What a spreadsheet or a git merge may add to a file.
const ADDED_LINES: [&str; 5] = ["sep=", "<<<<<<<", "|||||||", "=======", ">>>>>>>"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Csv,
    Json,
    Junit,
    Markdown,
    Html,
    Verdicts,
    Gradebook,
    Feedback,
    Steps,
    Sheet,
    Key,
    Svg,
    // The last three are puzzle files. People keep their only copy of a puzzle in such a file, and nothing
    // tells it from one that we wrote. So even an earlier output of these kinds needs `--overwrite`.
    JsonLevels,
    Links,
    RepairedLevel,
}

impl Kind {
    /// Whether a file that begins with these lines, as `opening` gives them, is of this kind.
    fn matches(self, lines: &[String]) -> bool {
        let text = lines.concat();
        let has = |start: &str, later: &str| text.starts_with(start) && text.contains(later);
        match self {
            Self::Csv => text.starts_with("puzzle,variant,n,k,"),
            Self::Json => text.starts_with("{format:1,rows:"),
            Self::Junit => has("<?xml", "<testsuitesname=queenset"),
            // The third line has the totals, as in "2 puzzles: 2 ok".
            Self::Markdown => {
                let totals = lines.get(2).map(|line| line.trim_start_matches(|c: char| c.is_ascii_digit()));
                text.starts_with("##queenset:")
                    && totals.is_some_and(|line| line.starts_with("puzzle:") || line.starts_with("puzzles:"))
            }
            Self::Html => has("<!doctypehtml>", "<title>queenset:"),
            Self::Verdicts => text.starts_with("puzzle,verdict,"),
            Self::Gradebook => text.starts_with("program,accepted,tests,"),
            Self::Feedback => text.starts_with("Feedbackfor") && lines[0].ends_with("accepted"),
            Self::Steps => text.starts_with("{format:1,steps:"),
            Self::Sheet | Self::Key => has("<!doctypehtml>", "bothA4andUSLetter.*/"),
            Self::Svg => has("<svg", "viewBox=-.65-.65"),
            Self::JsonLevels => text.starts_with("{levels:"),
            Self::Links => text.starts_with("https://puzz.link/"),
            Self::RepairedLevel => true,
        }
    }

    pub fn holds_puzzles(self) -> bool {
        matches!(self, Self::JsonLevels | Self::Links | Self::RepairedLevel)
    }
}

/// A file or stream that a command is to write.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    pub path: &'a Path,
    pub kind: Kind,
    /// Whether `--overwrite` was given.
    pub overwrite: bool,
}

impl Output<'_> {
    /// Fails if it must not replace what is at its path. `inputs` are the files that the command reads.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> io::Result<()> {
        let Self { path, kind, overwrite } = *self;
        if path == "-" || !path.is_file() || disk::is_stream(path) {
            return Ok(());
        }
        let (is_empty, is_own_kind) = (path.metadata()?.len() == 0, kind.matches(&opening(path)?));
        let is_expendable = is_empty || is_own_kind && !kind.holds_puzzles();
        // Resolving every input's links takes too long for the usual case, a report that is written again.
        let real = path.canonicalize()?;
        let is_read = |input: &Path| {
            (!is_expendable || input.file_name() == real.file_name()) && is_same_file(input, &real)
        };
        let is_settings =
            || disk::link_chain(path).any(|name| name.file_name().is_some_and(is_settings_file));
        let why = if inputs.into_iter().any(is_read) {
            "this command reads it; name another file"
        } else if is_expendable {
            return Ok(());
        } else if is_settings() || !is_own_kind && looks_like_input(path) {
            "by its name or its text it is a puzzle, an answer or a settings file; name another file"
        } else if overwrite {
            return Ok(());
        } else if is_own_kind {
            "it is already there; --overwrite replaces it"
        } else {
            "it holds something other than an earlier output of this kind; --overwrite replaces it"
        };
        Err(io::Error::other(why))
    }
}

/// Whether it is named like an input, reads as a puzzle, or is named by its folder's `include`.
fn looks_like_input(path: &Path) -> bool {
    let is_puzzle = |Entry { content, source, .. }: &Entry| {
        content.is_ok() || source.form.is_some() || source.scope.is_included
    };
    disk::link_chain(path).any(|name| has_input_ending(&name))
        || Reader::default().load_one(path).iter().any(is_puzzle)
}

/// The first lines, without what saving the file again may change: encoding, spaces, quotes and separator.
fn opening(path: &Path) -> io::Result<Vec<String>> {
    let plain = |byte: u8| match byte {
        b';' | b'\t' => Some(','),
        ..=b' ' | b'"' | 0x80.. => None,
        _ => Some(char::from(byte)),
    };
    let lines = BufReader::new(File::open(path)?.take(MOST_OPENING_BYTES)).split(b'\n').take(OPENING_LINES);
    let lines = lines.map(|line| Ok(line?.into_iter().filter_map(plain).collect()));
    let mut lines = lines.collect::<io::Result<Vec<String>>>()?;
    lines.retain(|line| !ADDED_LINES.iter().any(|start| line.starts_with(start)));
    Ok(lines)
}
