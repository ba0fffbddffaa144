//! Changes a few stretches of a file and keeps every other byte: comments, order, line ends, encoding.

use crate::disk;
use crate::input::{FileText, SAVE_AS_UTF_8, Source, read_text};
use encoding_rs::{UTF_16BE, UTF_16LE};
use std::fs::File;
use std::ops::Range;

const IS_LOCKED: &str = "another program is writing it; try again";

pub struct Edit {
    /// In the text that the reader saw.
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insertion(at: usize, text: String) -> Self {
        Self { span: at..at, text }
    }
}

/// Keeps any other `bless` from this puzzle file and its answers, until the result is dropped.
///
/// The lock is on a file that may since have been renamed over. That does no harm, as `rewrite` then reads
/// the new one and finds it changed.
#[cfg(unix)]
pub fn lock(source: &Source) -> Result<Option<File>, String> {
    let file = File::open(&source.path).ok();
    match file.as_ref().map(File::try_lock) {
        Some(Err(std::fs::TryLockError::WouldBlock)) => Err(IS_LOCKED.into()),
        // A file system without locks still has the check for changes.
        _ => Ok(file),
    }
}

/// On Windows a lock on the file would stop our own reading. So a hidden file beside it is opened
/// for this process alone, and Windows deletes that when it is closed.
#[cfg(windows)]
pub fn lock(source: &Source) -> Result<File, String> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let real = source.path.canonicalize().unwrap_or_else(|_| source.path.clone());
    let path = real.with_file_name(format!(".{}.lock", real.file_name().unwrap_or_default().display()));
    let mut options = File::options();
    options.append(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options.open(path).map_err(|error: std::io::Error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => IS_LOCKED.into(),
        _ => error.to_string(),
    })
}

/// Replaces a puzzle file's text, if the file is still the one that was counted.
pub fn rewrite(source: &Source, edit: impl FnOnce(&str) -> Result<String, String>) -> Result<(), String> {
    let file = read_text(&source.path).map_err(|fault| fault.to_string())?;
    if file.hash != source.hash {
        return Err("it changed while it was being counted; try again".into());
    }
    let edited = edit(&file.text)?;
    if edited == file.text {
        return Ok(());
    }
    let bytes = encode(&edited, &file)?;
    disk::replace(&source.path, |out| out.write_all(&bytes)).map_err(|error| error.to_string())
}

/// The bytes of an edited text, saved as its `original` was. Bad bytes would be lost, so they are refused.
pub fn encode(edited: &str, original: &FileText) -> Result<Vec<u8>, String> {
    let marked = || std::iter::once(0xfeff).chain(edited.encode_utf16());
    Ok(match original.mark {
        _ if original.has_bad_bytes => {
            return Err(format!("it has bytes that are not UTF-8; {SAVE_AS_UTF_8}"));
        }
        Some(encoding) if encoding == UTF_16LE => marked().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => marked().flat_map(u16::to_be_bytes).collect(),
        Some(_) => format!("\u{feff}{edited}").into(),
        None => edited.into(),
    })
}

/// `seen` has a character for each character of `original`, but not always of the same length.
pub fn apply(original: &str, seen: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.span.start);
    let mut edits = edits.into_iter().peekable();
    let (mut result, mut replaced_until) = (String::with_capacity(original.len()), 0);
    let places = seen.char_indices().map(|(at, _)| at).chain([seen.len()]);
    for (at, letter) in places.zip(original.chars().map(Some).chain([None])) {
        while let Some(edit) = edits.next_if(|edit| edit.span.start <= at) {
            result.push_str(&edit.text);
            replaced_until = edit.span.end;
        }
        result.extend(letter.filter(|_| at >= replaced_until));
    }
    result
}

pub fn line_end(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}

pub fn line_start(seen: &str, at: usize) -> usize {
    seen[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Removes a stretch, and its line if nothing else is on it.
pub fn removal(seen: &str, span: Range<usize>) -> Edit {
    let before = seen[..span.start].trim_end_matches([' ', '\t']);
    let after = seen[span.end..].trim_start_matches([' ', '\t', '\r']);
    let span = match after.strip_prefix('\n') {
        Some(below) if before.is_empty() || before.ends_with('\n') => before.len()..seen.len() - below.len(),
        _ => span,
    };
    Edit { span, text: String::new() }
}

/// A new line below the one that holds `at`, and indented like it.
pub fn line_after(seen: &str, at: usize, line: &str, line_end: &str) -> Edit {
    let start = line_start(seen, at);
    let own = seen[start..].lines().next().unwrap_or_default();
    let indent = &own[..own.len() - own.trim_start().len()];
    Edit::insertion(start + own.len(), format!("{line_end}{indent}{line}"))
}
