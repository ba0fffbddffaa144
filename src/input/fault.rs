//! What is wrong with a file, and where.

use std::cell::OnceCell;
use std::fmt;
use std::ops::Range;

/// Characters of a line that are kept on each side of a fault.
const CONTEXT: usize = 70;

/// A fault as a reader finds it: a span of the text that it was given.
#[derive(Clone, Debug)]
pub struct Flaw {
    span: Option<Range<usize>>,
    cause: String,
    hint: Option<String>,
}

impl Flaw {
    pub fn new(span: impl Into<Option<Range<usize>>>, cause: impl Into<String>) -> Self {
        Self { span: span.into(), cause: cause.into(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Gives a place to a flaw that has none.
    pub fn or_at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: self.span.or(span.into()), ..self }
    }

    /// For a flaw in a string's value, whose spans mean nothing in the file.
    pub fn moved_to(self, span: Option<Range<usize>>) -> Self {
        Self { span, ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.cause)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

impl std::error::Error for Flaw {}

/// Users' text in a message, cut to a readable length.
pub fn quoted(text: &str) -> String {
    let mut letters = text.chars();
    let start: String = letters.by_ref().take(40).collect();
    format!("`{start}{}`", if letters.next().is_some() { "…" } else { "" })
}

#[derive(Clone, Debug, Default)]
pub struct Fault {
    pub cause: String,
    pub hint: Option<String>,
    pub place: Option<Place>,
    /// The answer or settings file that is at fault, where it is not the puzzle's own file.
    pub other_file: Option<String>,
    /// The file was never read, because the run was stopped.
    pub cancelled: bool,
}

#[derive(Clone, Debug)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// The line, or the part of a long one round the fault.
    pub excerpt: String,
    pub marked: Range<usize>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Box<Self> {
        Box::new(Self { cause: cause.into(), ..Self::default() })
    }

    pub fn in_file(mut self: Box<Self>, name: impl Into<String>) -> Box<Self> {
        self.other_file = Some(name.into());
        self
    }
}

/// The one line of the report.
impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.place
            .iter()
            .try_for_each(|place| write!(formatter, "line {}, column {}: ", place.line, place.column))?;
        self.other_file.iter().try_for_each(|name| write!(formatter, "in {name}, "))?;
        formatter.write_str(&self.cause)?;
        self.hint.iter().try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

/// Turns the flaws of one text into faults.
pub struct Locator<'a> {
    text: &'a str,
    /// How many lines end before each page, so that a file with many faults is scanned once.
    lines_before_page: OnceCell<Vec<usize>>,
}

const PAGE: usize = 4096;

fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, lines_before_page: OnceCell::new() }
    }

    pub fn fault(&self, flaw: Flaw) -> Box<Fault> {
        let place = flaw.span.map(|span| self.place(span));
        Box::new(Fault { cause: flaw.cause, hint: flaw.hint, place, ..Fault::default() })
    }

    fn place(&self, span: Range<usize>) -> Place {
        let (text, start) = (self.text, self.text.floor_char_boundary(span.start));
        let pages = self.lines_before_page.get_or_init(|| {
            let ends = text.as_bytes().chunks(PAGE).scan(0, |lines, page| {
                *lines += line_ends(page);
                Some(*lines)
            });
            std::iter::once(0).chain(ends).collect()
        });
        let line = 1 + pages[start / PAGE] + line_ends(&text.as_bytes()[start - start % PAGE..start]);
        let before = &text[text[..start].rfind('\n').map_or(0, |end| end + 1)..start];
        let shown_before = &before[before.ceil_char_boundary(before.len().saturating_sub(CONTEXT))..];
        let after: String =
            text[start..].chars().take_while(|letter| !"\r\n".contains(*letter)).take(CONTEXT).collect();
        let marked = shown_before.len()
            ..shown_before.len() + after.floor_char_boundary(span.end.saturating_sub(start));
        Place { line, column: 1 + before.chars().count(), excerpt: format!("{shown_before}{after}"), marked }
    }
}
