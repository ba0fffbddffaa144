//! Changes a few stretches of a file and keeps every other byte: comments, order, line ends, encoding.

use std::ops::Range;

pub struct Edit {
    /// In the text that the reader saw.
    pub span: Range<usize>,
    pub text: String,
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

/// A new line below the one that holds `at`, and indented like it.
pub fn line_after(seen: &str, at: usize, line: &str, line_end: &str) -> Edit {
    let start = seen[..at].rfind('\n').map_or(0, |end| end + 1);
    let own = seen[start..].lines().next().unwrap_or_default();
    let indent = &own[..own.len() - own.trim_start().len()];
    let end = start + own.len();
    Edit { span: end..end, text: format!("{line_end}{indent}{line}") }
}
