//! A stretch of a file's text that remembers where it is, so that a fault can point at it.

use super::fault::Fault;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    pub text: &'a str,
    /// The byte at which it starts in the file.
    pub at: usize,
}

/// Lines of a text, which can be gone through more than once.
pub trait Lines<'a>: Iterator<Item = Fragment<'a>> + Clone {}

impl<'a, Fragments: Iterator<Item = Fragment<'a>> + Clone> Lines<'a> for Fragments {}

/// Quotes are among them because spreadsheets put them round cells.
pub fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\r' | ',' | ';' | '"')
}

impl<'a> Fragment<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }

    /// `part` is a slice of this fragment's text.
    pub fn part(self, part: &'a str) -> Self {
        Self { text: part, at: self.at + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// All from the start of `inner`, which lies within this fragment.
    pub fn starting_at(self, inner: Self) -> Self {
        self.part(&self.text[inner.at - self.at..])
    }

    /// All that stands before the first `mark`, or the whole if it has none.
    pub fn before(self, mark: &str) -> Self {
        self.part(self.text.split_once(mark).map_or(self.text, |parts| parts.0))
    }

    /// The empty fragment at its end.
    pub fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    pub fn trimmed(self) -> Self {
        self.part(self.text.trim_matches(is_separator))
    }

    pub fn lines(self) -> impl Lines<'a> {
        self.text.split('\n').map(move |line| self.part(line))
    }

    /// What stands between separators.
    pub fn tokens(self) -> impl Lines<'a> {
        self.text.split(is_separator).filter(|token| !token.is_empty()).map(move |token| self.part(token))
    }

    /// Each character that is not a separator.
    pub fn symbols(self) -> impl Lines<'a> {
        self.text.matches(|letter| !is_separator(letter)).map(move |symbol| self.part(symbol))
    }

    /// What its cells would be if it were a row: its tokens, or the characters of its only token.
    pub fn cells(self) -> impl Iterator<Item = Self> {
        let is_one_token = self.first_and_rest().1.text.is_empty();
        self.symbols().filter(move |_| is_one_token).chain(self.tokens().filter(move |_| !is_one_token))
    }

    /// Some programs write 3 as `3.0`.
    pub fn without_zero_fraction(self) -> Self {
        self.part(self.text.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(self.text))
    }

    /// Refuses the first character that stands for bytes which were not UTF-8.
    pub fn check_bytes(self) -> Result<(), Fault> {
        let bad = self.text.matches(char::REPLACEMENT_CHARACTER).next();
        bad.map_or(Ok(()), |bad| Err(self.part(bad).fault("this is not UTF-8")))
    }

    /// The first token, and all that follows it. Either may be empty.
    pub fn first_and_rest(self) -> (Self, Self) {
        let text = self.text.trim_start_matches(is_separator);
        let (first, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        (self.part(first), self.part(rest).trimmed())
    }

    /// Parses the text, and makes any fault point at it.
    pub fn parse_with<T>(self, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, Fault> {
        parse(self.text).map_err(|fault| fault.or_at(self.span()))
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(cause).or_at(self.span())
    }
}
