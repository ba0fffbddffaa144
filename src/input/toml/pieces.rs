//! Cuts a file where its tables start, as `toml` takes up to a hundred bytes for each byte that it is given.

use crate::input::basics::{Fault, MAX_PUZZLES_IN_FILE, too_many_puzzles};
use crate::input::keys::key_named;
use std::borrow::Cow;
use std::ops::Range;
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind};

/// No longer than what stands before any item of the list, so that each item can keep its place.
const LIST_START: &str = "puzzle=[";

/// A TOML document that holds at most one of the file's tables.
pub struct Piece<'a> {
    pub text: Cow<'a, str>,
    /// What to add to a place in the text, to have that place in the file.
    pub at: usize,
    /// Where its table starts in the file, and how long that is.
    pub span: Range<usize>,
}

/// The top table, in which `puzzle = [...]` is left empty; then each item of that list, and each headed table.
pub fn pieces(text: &str) -> Result<(Piece<'_>, impl Iterator<Item = Piece<'_>>), Fault> {
    let (list, headings) = cuts(text)?;
    let part = |at: usize, end: Option<&usize>| {
        let text = &text[at..end.copied().unwrap_or(text.len())];
        Piece { text: text.into(), at, span: at..at + text.len() }
    };
    let mut top = part(0, headings.first());
    if let [open, .., close] = list[..] {
        top.text.to_mut().replace_range(open + 1..close, &" ".repeat(close - open - 1));
        top.span.end -= close - open - 1;
    }
    // An item keeps its comma and the comments round it, so that the library checks those too.
    let items = (1..list.len()).map(move |index| {
        let (at, end) = (list[index - 1] + 1, list[index] + usize::from(index + 1 < list.len()));
        let text = format!("{LIST_START}{}]", &text[at..end]).into();
        Piece { text, at: at - LIST_START.len(), span: at..end }
    });
    let headed = (0..headings.len()).map(move |index| part(headings[index], headings.get(index + 1)));
    Ok((top, items.chain(headed)))
}

/// Where the brackets of `puzzle = [...]` stand, with the commas between them; and where the headings start.
fn cuts(text: &str) -> Result<(Vec<usize>, Vec<usize>), Fault> {
    use TokenKind::{Comma, LeftCurlyBracket, LeftSquareBracket, RightCurlyBracket, RightSquareBracket};
    let (source, mut list, mut headings) = (Source::new(text), Vec::new(), Vec::new());
    let is_puzzle = |token: Token| {
        let mut key = Cow::Borrowed("");
        source.get(token).iter().for_each(|raw| raw.decode_key(&mut key, &mut ()));
        key_named(&key, &["puzzle"]).is_some()
    };
    let (mut depth, mut is_in_list, mut first_of_line) = (0_usize, false, None);
    for token in source.lex().filter(|token| token.kind() != TokenKind::Whitespace) {
        let (kind, at) = (token.kind(), token.span().start());
        match (kind, depth, first_of_line) {
            (LeftSquareBracket, 0, None) => headings.push(at),
            (LeftSquareBracket, 0, Some(key)) if list.is_empty() && headings.is_empty() => {
                is_in_list = at + 1 >= LIST_START.len() && is_puzzle(key);
                list.extend(is_in_list.then_some(at));
            }
            (RightCurlyBracket, 1, _) if is_in_list => break,
            (Comma | RightSquareBracket, 1, _) if is_in_list => {
                list.push(at);
                is_in_list = kind == Comma;
            }
            _ => {}
        }
        match kind {
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        first_of_line = first_of_line.or(Some(token)).filter(|_| kind != TokenKind::Newline || depth > 0);
        if headings.len() + list.len().saturating_sub(2) > MAX_PUZZLES_IN_FILE {
            return Err(too_many_puzzles());
        }
    }
    // The library says best what is wrong with a list whose brackets do not match, if it sees the whole.
    Ok((if is_in_list { Vec::new() } else { list }, headings))
}
