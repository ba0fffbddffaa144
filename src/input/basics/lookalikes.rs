//! Replaces the characters that web pages and East Asian keyboards put in the place of ASCII.

use std::borrow::Cow;

/// The text with ASCII for each look-alike, and LF or CRLF for each line end. Each character becomes
/// exactly one, so the nth character of the result stands for the nth of the text.
pub fn without_lookalikes(text: &str) -> Cow<'_, str> {
    let is_plain = |(byte, next): (u8, u8)| {
        matches!(byte, b' '..=b'~' | b'\t' | b'\n') | (byte == b'\r') & (next == b'\n')
    };
    let pairs = text.as_bytes().array_windows().map(|&[byte, next]| (byte, next));
    // With no early exit, this loop becomes vector code.
    if pairs.chain(text.bytes().last().map(|last| (last, 0))).fold(true, |all, pair| all & is_plain(pair)) {
        return text.into();
    }
    let mut letters = text.chars().peekable();
    let mut plain = String::with_capacity(text.len());
    while let Some(letter) = letters.next() {
        plain.push(match letter {
            ' '..='~' | '\n' | '\t' => letter,
            '\r' if letters.peek() == Some(&'\n') => '\r',
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
            '\u{201c}' | '\u{201d}' => '"',
            '\u{2018}' | '\u{2019}' => '\'',
            '\u{3001}' => ',',
            // Zero-width characters, a stray byte-order mark, and the end-of-file mark of DOS.
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => ' ',
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        });
    }
    plain.into()
}
