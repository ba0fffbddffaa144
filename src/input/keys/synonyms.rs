//! Other ways to write `n`, `grid` and `variant`.

use super::WrittenValue;
use crate::input::basics::{is_digits, side_of_square, without_lookalikes};
use crate::puzzle::Variant;

/// The keys and values that a pair stands for, or none if it is no synonym.
pub fn synonyms(key: &str, written: &WrittenValue) -> Vec<(&'static str, WrittenValue)> {
    let is_any = |names: &[&str]| names.iter().any(|name| key.trim().eq_ignore_ascii_case(name));
    let is_size = || written.value.is_integer() || written.value.as_str().and_then(side_of_square).is_some();
    if is_any(&["size", "side", "board"]) {
        return vec![(if is_any(&["board"]) && !is_size() { "grid" } else { "n" }, written.clone())];
    }
    let Some(text) = written.value.as_str().filter(|_| is_any(&["variant", "type"])) else {
        return Vec::new();
    };
    let (text, with) =
        (without_lookalikes(text), |value: &str| WrittenValue { value: value.into(), ..written.clone() });
    match number_of_queens(&text) {
        Some(n) => vec![("variant", with("n-queens")), ("n", with(n))],
        None if is_any(&["type"]) && as_tag(&text).is_some() => vec![("variant", written.clone())],
        None => Vec::new(),
    }
}

/// The variant of words that need not be a tag. `Star Battle` is the usual title of a level of any number of stars.
pub fn as_tag(words: &str) -> Option<Variant> {
    Variant::from_tag(words)
        .filter(|variant| !variant.takes_stars() || !words.trim().contains(char::is_whitespace))
}

/// The 8 of `8 queens` or `8-Queens`.
pub fn number_of_queens(text: &str) -> Option<&str> {
    let (number, word) = text.trim().split_at_checked(text.trim().len().checked_sub("queens".len())?)?;
    Some(number.trim_end_matches([' ', '\t', '-', '_']))
        .filter(|number| is_digits(number) && word.eq_ignore_ascii_case("queens"))
}
