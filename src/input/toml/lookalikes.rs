//! Replaces the look-alike characters that stand outside strings and comments.

use crate::input::basics::{Fault, Fragment, without_lookalikes};
use std::borrow::Cow;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// The text to parse, with a character for each of the file's.
pub fn readable(text: &str) -> Cow<'_, str> {
    let plain = without_lookalikes(text);
    if plain == text {
        return text.into();
    }
    let (mut written, mut plain) = (text.chars(), plain.chars());
    let (mut result, mut line_end) = (String::with_capacity(text.len()), '\n');
    while let Some((kind, token)) = first_token(plain.as_str()) {
        let rest = written.as_str();
        if kind == TokenKind::Newline {
            line_end = rest.chars().next().unwrap_or(line_end);
        }
        // Of a string or a comment, only look-alikes of the marks that bound it are replaced.
        let (token, marks) = match kind {
            // U+2028 ends a comment only where it ended the line before.
            TokenKind::Comment => (rest.split(['\r', '\n', line_end]).next().unwrap_or(rest), Some("#")),
            _ if kind.encoding().is_none() => (token, None),
            _ => match whole_string(rest) {
                Some(string) => (string, Some("")),
                None => (token, Some(if token.starts_with('"') { "\"\\\n" } else { "'\n" })),
            },
        };
        for (written, plain) in written.by_ref().zip(plain.by_ref()).take(token.chars().count()) {
            let is_layout = written.is_ascii_control() || written == line_end;
            let is_kept = marks.is_some_and(|marks| !marks.contains(plain)) && !is_layout;
            result.push(if is_kept { written } else { plain });
        }
    }
    result.into()
}

/// Refuses bytes that are not UTF-8, unless they are in a comment.
pub fn check_bytes(text: &str, has_bad_bytes: bool) -> Result<(), Fault> {
    let tokens = Source::new(text).lex().take_while(|_| has_bad_bytes);
    let mut spans = tokens.filter(|token| token.kind() != TokenKind::Comment).map(|token| token.span());
    spans.try_for_each(|span| Fragment::whole(text).part(&text[span.start()..span.end()]).check_bytes())
}

fn first_token(text: &str) -> Option<(TokenKind, &str)> {
    let token = Source::new(text).lex().next().filter(|token| token.kind() != TokenKind::Eof)?;
    Some((token.kind(), &text[..token.span().end()]))
}

/// The string that starts the text, if it is a whole value as it is written. `"a”` and `"a”, "b”` start with none.
fn whole_string(text: &str) -> Option<&str> {
    let quote = text.chars().next().filter(|quote| ['"', '\''].contains(quote))?;
    let (_, string) = first_token(text)?;
    let next = text[string.len()..].trim_start_matches([' ', '\t']).chars().next();
    let ends_value = next.is_none_or(|next| !next.is_ascii_graphic() || ",]}#=".contains(next));
    (string[1..].ends_with(quote) && ends_value).then_some(string)
}
