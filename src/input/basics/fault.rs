//! What is wrong with a file, and where.

use crate::words::shortened;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

pub const SAVE_AS_UTF_8: &str = "save the file as UTF-8";
/// How many characters of a line are kept on each side of a fault.
const CONTEXT: usize = 70;
/// A [`Locator`] remembers the line and column at every multiple of this many bytes.
const STEP: usize = 128;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fault {
    pub cause: String,
    pub hint: Option<String>,
    /// The bytes at fault, until a [`Locator`] turns them into `place`.
    pub span: Option<Range<usize>>,
    pub place: Option<Box<Place>>,
    /// The answer or settings file that is at fault, where it is not the puzzle's own file.
    pub other_file: Option<String>,
    /// The file was not read to its end, because the run was stopped.
    pub cancelled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// The line, or the part of a long line that is around the fault.
    pub excerpt: String,
    pub marked: Range<usize>,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..Self::default() }
    }

    /// Adds advice, after any that it has.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(self.hint.map_or(String::new(), |earlier| earlier + "; ") + &hint.into()), ..self }
    }

    /// Gives a span to a fault that has none.
    pub fn or_at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: self.span.or(span.into()), ..self }
    }

    pub fn in_file(self, name: impl Into<String>) -> Self {
        Self { other_file: Some(name.into()), ..self }
    }
}

/// Writes the one line that a report has for it.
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

/// Quotes a user's text for a message, and cuts it to a readable length.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 40))
}

/// Finds the line and column of each fault in one text.
#[derive(Debug)]
pub struct Locator {
    pub text: String,
    /// Computed once, because a file may have a million faults, and all on one line.
    steps: OnceLock<Vec<(usize, usize)>>,
}

impl Locator {
    pub fn new(text: String) -> Self {
        Self { text, steps: OnceLock::new() }
    }

    pub fn locate(&self, mut fault: Fault) -> Fault {
        let Some(place) = fault.span.take().map(|span| self.place(span)) else { return fault };
        if place.excerpt[place.marked.clone()].contains(char::REPLACEMENT_CHARACTER) {
            fault.hint = Some(SAVE_AS_UTF_8.into());
        }
        Fault { place: Some(Box::new(place)), ..fault }
    }

    fn place(&self, span: Range<usize>) -> Place {
        let (text, start) = (&self.text, self.text.floor_char_boundary(span.start));
        let steps = self.steps.get_or_init(|| {
            let mut steps = vec![(1, 1)];
            text.as_bytes().chunks(STEP).for_each(|bytes| steps.push(after(steps[steps.len() - 1], bytes)));
            steps
        });
        let (line, column) = after(steps[start / STEP], &text.as_bytes()[start / STEP * STEP..start]);
        let before = &text[text.ceil_char_boundary(start.saturating_sub(CONTEXT))..start];
        let before = before.rsplit('\n').next().unwrap_or(before);
        let rest: String =
            text[start..].chars().take_while(|letter| !"\r\n".contains(*letter)).take(CONTEXT).collect();
        let marked = before.len()..before.len() + rest.floor_char_boundary(span.end.saturating_sub(start));
        Place { line, column, excerpt: format!("{before}{rest}"), marked }
    }
}

/// The line and column that follow these bytes of UTF-8, given those at which they start.
fn after(start: (usize, usize), bytes: &[u8]) -> (usize, usize) {
    bytes.iter().fold(start, |(line, column), byte| match byte {
        b'\n' => (line + 1, 1),
        0x80..0xc0 => (line, column),
        _ => (line, column + 1),
    })
}
