//! Splits a name into words, and finds the word that was probably meant.

use super::fault::{Fault, quoted};
use crate::puzzle::normalised;

/// Words that people write for a key, each list after the key that it means.
const SAME_MEANING: [&[&str]; 7] = [
    &["fixed", "queens", "placed", "preplaced", "pre-placed", "given", "givens", "fixed-queens", "init"],
    &["blocked", "holes", "obstacles", "walls", "forbidden", "blocks", "blocked-cells"],
    &["expected", "answer", "count", "solutions", "result", "output", "expected-count"],
    &["grid", "regions", "rows", "cells", "layout", "map"],
    &["variant", "type", "rules", "kind", "mode", "problem"],
    &["name", "title", "id", "label"],
    &["description", "comment", "note", "notes"],
];

/// Runs of letters, of digits and of other characters, in lower case. A capital after a small letter starts a word,
/// so `starsPerUnit` has three.
pub fn words_of_name(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let kind = |letter: char| (letter.is_alphabetic(), letter.is_numeric());
    let is_one_word = |&first: &char, &second: &char| {
        kind(first) == kind(second) && !(first.is_lowercase() && second.is_uppercase())
    };
    letters.chunk_by(is_one_word).map(|word| String::from_iter(word).to_lowercase()).collect()
}

/// The nearest of `known`, if it is within a slip of the fingers.
pub fn near_miss<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
    let word = normalised(&word[..word.floor_char_boundary(64)]);
    let candidates = known.iter().filter(|name| name.len().abs_diff(word.len()) <= 2);
    let (nearest, slips) =
        candidates.map(|&name| (name, strsim::osa_distance(&word, name))).min_by_key(|&(_, slips)| slips)?;
    (slips <= [0, 0, 0, 0, 1, 1, 1].get(nearest.len()).copied().unwrap_or(2)).then_some(nearest)
}

/// "unknown key `blockd`; did you mean `blocked`?" If nothing is near, it lists what is known.
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> Fault {
    let same =
        SAME_MEANING.iter().find(|words| known.contains(&words[0]) && words.contains(&&*normalised(word)));
    let hint = match same.map(|words| words[0]).or_else(|| near_miss(word, known)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the {kind}s are {}", known.join(", ")),
    };
    Fault::new(format!("unknown {kind} {}", quoted(word))).hint(hint)
}
