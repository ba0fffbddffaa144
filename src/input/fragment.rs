//! A stretch of a file's text that remembers where it is, so that a fault can point at it.

use super::fault::Fault;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Fragment<'a> {
    pub text: &'a str,
    /// The byte at which it starts in the file.
    pub at: usize,
}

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

    /// The empty fragment at its end.
    pub fn end(self) -> Self {
        self.part(&self.text[self.text.len()..])
    }

    #[inline]
    pub fn trimmed(self) -> Self {
        let is_kept = |byte: Option<&u8>| byte.is_some_and(|&byte| !is_separator(byte.into()));
        if is_kept(self.text.as_bytes().first()) && is_kept(self.text.as_bytes().last()) {
            return self;
        }
        self.part(self.text.trim_matches(is_separator))
    }

    pub fn lines(self) -> impl Iterator<Item = Self> + Clone {
        self.text.split('\n').map(move |line| self.part(line))
    }

    /// What stands between separators.
    pub fn tokens(self) -> impl Iterator<Item = Self> + Clone {
        self.text.split(is_separator).filter(|token| !token.is_empty()).map(move |token| self.part(token))
    }

    /// Each character that is not a separator.
    pub fn symbols(self) -> impl Iterator<Item = Self> + Clone {
        self.text.matches(|letter| !is_separator(letter)).map(move |symbol| self.part(symbol))
    }

    /// The first token, and all that follows it. Either may be empty.
    pub fn first_and_rest(self) -> (Self, Self) {
        let text = self.text.trim_start_matches(is_separator);
        let (first, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        (self.part(first), self.part(rest).trimmed())
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(cause).or_at(self.span())
    }
}
