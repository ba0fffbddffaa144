//! A Star Battle level is drawn like a region level. Only the words above it tell that it has several stars.

use crate::input::fault::quoted;
use crate::input::notes::{Doubt, Notes};

/// `above` is all that stands before a grid of regions, comments included.
pub fn note_several(above: &str, notes: &mut Notes) {
    if let Some(line) = above.lines().find(|line| gives_several(line)) {
        let rule = "the count is for one queen in each row, column and region";
        notes.doubt(
            Doubt::SeveralStars,
            &format!("{} may give a number of stars, but {rule}", quoted(line.trim())),
        );
    }
}

/// As in `2 stars`, `two-star`, `2★` and `stars: 2`.
fn gives_several(line: &str) -> bool {
    let text = line.to_lowercase().replace(['★', '☆', '⭐'], "star").replace("star", " star");
    let words: Vec<&str> =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_several = |word: &str| {
        ["two", "three", "four", "five"].contains(&word) || word.parse::<u8>().is_ok_and(|number| number > 1)
    };
    words.array_windows().any(|pair| match *pair {
        [number, "star" | "stars"] | ["stars", number] => is_several(number),
        _ => false,
    })
}
