//! Bytes to text, as editors save it, and back again.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::borrow::Cow;
use std::collections::HashSet;

pub struct Decoded {
    /// Without its byte-order mark.
    pub text: String,
    encoding: &'static Encoding,
    marked: bool,
    /// The bytes, if they are GB18030, which has two ways to write some characters.
    chinese: Vec<u8>,
}

/// An encoding that nothing in the file declares, with the characters whose reading depends on it.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Guess {
    pub encoding: &'static str,
    letters: HashSet<char>,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Guess {
    pub fn of(Decoded { text, encoding, .. }: &Decoded) -> Option<Self> {
        let names = [(GB18030, "GB18030"), (WINDOWS_1252, "Windows-1252")];
        let (_, encoding) = names.into_iter().find(|(guessed, _)| guessed == encoding)?;
        Some(Self { encoding, letters: text.chars().filter(|letter| !letter.is_ascii()).collect() })
    }

    pub fn shows_in(&self, text: &str) -> bool {
        text.chars().any(|letter| !letter.is_ascii() && self.letters.contains(&letter))
    }
}

/// The error is the cause, for a message.
pub fn decode(bytes: Vec<u8>) -> Result<Decoded, &'static str> {
    let strictly = |encoding: &'static Encoding, bytes: &[u8], marked: bool| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?.into_owned();
        let chinese = if encoding == GB18030 { bytes.into() } else { Vec::new() };
        Some(Decoded { text, encoding, marked, chinese })
    };
    let decoded = if let Some((encoding, mark)) = Encoding::for_bom(&bytes) {
        strictly(encoding, &bytes[mark..], true)
    } else if bytes.contains(&0) {
        // In UTF-16 with no mark, the zeros are the high bytes of digits and line ends.
        let zero = bytes.iter().take_while(|&&byte| byte != 0).count();
        let zeros = bytes.iter().filter(|&&byte| byte == 0).count();
        strictly(if zero % 2 == 0 { UTF_16BE } else { UTF_16LE }, &bytes, false)
            .filter(|_| zeros * 4 >= bytes.len())
    } else {
        match String::from_utf8(bytes) {
            Ok(text) => Some(Decoded { text, encoding: UTF_8, marked: false, chinese: Vec::new() }),
            Err(error) => {
                // Western non-breaking spaces between digits would pass for four-byte characters.
                let bytes = error.as_bytes();
                let western = bytes.windows(2).any(|pair| pair[0].is_ascii() && pair[1] == 0xa0);
                strictly(GB18030, bytes, false)
                    .filter(|_| !western)
                    .or_else(|| strictly(WINDOWS_1252, bytes, false))
            }
        }
    };
    let text = decoded.filter(|decoded| !decoded.text.contains('\0'));
    text.ok_or("the file is damaged, or is not text in UTF-8, UTF-16 or GB18030")
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Decoded {
    /// This text with some ASCII added and some characters removed, saved the way that it was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.marked { "\u{feff}" } else { "" });
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding if encoding == GB18030 => self.with_own_bytes(&text),
            encoding => encoding.encode(&text).0.into_owned(),
        }
    }

    /// Gives each character beyond ASCII the bytes that it had.
    fn with_own_bytes(&self, edited: &str) -> Vec<u8> {
        let mut rest = &self.chinese[..];
        let mut own = self.text.chars().map_while(|letter| {
            let length = match rest {
                [..=0x80, ..] => 1,
                [_, b'0'..=b'9', ..] => 4,
                _ => 2,
            };
            Some((letter, rest.split_off(..length)?))
        });
        let mut bytes = Vec::with_capacity(edited.len());
        for (at, letter) in edited.char_indices() {
            let kept = if letter.is_ascii() { None } else { own.find(|(own, _)| *own == letter) };
            bytes.extend(kept.map_or(&edited.as_bytes()[at..at + letter.len_utf8()], |(_, bytes)| bytes));
        }
        bytes
    }
}

/// Plain ASCII for the look-alikes of web pages and East Asian keyboards, and LF or CRLF for every
/// line end. Each character becomes exactly one, so places in the result are places in the text.
pub fn without_lookalikes(text: &str) -> Cow<'_, str> {
    let is_plain = |(&byte, &next): (&u8, &u8)| {
        (b' '..0x7f).contains(&byte) | (byte == b'\n') | (byte == b'\t') | (byte == b'\r') & (next == b'\n')
    };
    // With no early exit, the loop becomes vector code.
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    if pairs.chain(text.as_bytes().last().zip(Some(&0))).fold(true, |plain, pair| plain & is_plain(pair)) {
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
