//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

/// Characters of a line that are kept on each side of a fault.
const CONTEXT: usize = 70;

#[derive(Clone, Debug, Default)]
pub struct Fault {
    pub cause: String,
    pub hint: Option<String>,
    /// The bytes at fault, until a [`Locator`] turns them into `place`.
    span: Option<Range<usize>>,
    pub place: Option<Box<Place>>,
    /// The answer or settings file that is at fault, where it is not the puzzle's own file.
    pub other_file: Option<String>,
    /// The file was not read to its end, because the run was stopped.
    pub cancelled: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// The line, or the part of a long one round the fault.
    pub excerpt: String,
    pub marked: Range<usize>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }

    pub(super) fn cancelled() -> Self {
        Self { cancelled: true, ..Self::default() }
    }

    /// Adds advice, after any that it has.
    pub(super) fn hint(mut self, hint: impl Into<String>) -> Self {
        let hint = hint.into();
        self.hint = Some(self.hint.map_or(hint.clone(), |earlier| format!("{earlier}; {hint}")));
        self
    }

    /// Gives a span to a fault that has none.
    pub(super) fn or_at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: self.span.or(span.into()), ..self }
    }

    /// For a fault in a text that does not stand in the file letter for letter.
    pub(super) fn without_span(self) -> Self {
        Self { span: None, ..self }
    }

    pub(super) fn in_file(self, name: impl Into<String>) -> Self {
        Self { other_file: Some(name.into()), ..self }
    }

    /// Of several attempts to read one text, the fault of the one that got furthest. The first wins a tie.
    pub(super) fn furthest(faults: impl IntoIterator<Item = Self>) -> Self {
        let start = |fault: &Self| fault.span.as_ref().map(|span| span.start);
        faults.into_iter().min_by_key(|fault| std::cmp::Reverse(start(fault))).unwrap_or_default()
    }
}

/// The one line of the report.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "line {}, column {}: ", place.line, place.column)?;
        }
        if let Some(name) = &self.other_file {
            write!(formatter, "in {name}, ")?;
        }
        formatter.write_str(&self.cause)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

impl std::error::Error for Fault {}

/// Users' text in a message, cut to a readable length.
pub fn quoted(text: &str) -> String {
    let mut letters = text.chars();
    let start: String = letters.by_ref().take(40).collect();
    format!("`{start}{}`", if letters.next().is_some() { "…" } else { "" })
}

/// Finds the line and column of each fault in one text.
pub struct Locator<'a> {
    text: &'a str,
    /// Found once, as a file may have a million faults.
    line_starts: OnceLock<Vec<u32>>,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_starts: OnceLock::new() }
    }

    pub fn locate(&self, mut fault: Fault) -> Fault {
        if let Some(span) = fault.span.take() {
            fault.place = Some(Box::new(self.place(span)));
        }
        fault
    }

    fn place(&self, span: Range<usize>) -> Place {
        let (text, start) = (self.text, self.text.floor_char_boundary(span.start));
        let line_starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end as u32 + 1)).collect()
        });
        let line = line_starts.partition_point(|&line_start| line_start as usize <= start);
        let before = &text[line_starts[line - 1] as usize..start];
        let shown_before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let after: String =
            text[start..].chars().take_while(|letter| !"\r\n".contains(*letter)).take(CONTEXT).collect();
        let marked = shown_before.len()
            ..shown_before.len() + after.floor_char_boundary(span.end.saturating_sub(start));
        Place { line, column: 1 + before.chars().count(), excerpt: format!("{shown_before}{after}"), marked }
    }
}
