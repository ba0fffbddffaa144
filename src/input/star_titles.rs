//! A Star Battle level is drawn like a region level. Often only the words above it tell that it has several stars.

use super::fault::quoted;
use std::sync::Arc;

const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];
/// These words make a line's stars a rating.
const RATINGS: [&str; 5] = ["difficulty", "rating", "rated", "review", "out"];

/// A title or a comment that gives several stars, as in `2 stars`, `two-star`, `2★` and `stars: 2`.
#[derive(Clone, Debug)]
pub struct StarTitle {
    pub stars: u64,
    /// For a message.
    pub quoted: Arc<str>,
    /// It is no rating, no line gives another number, and the number is not that of `Level 2: Star Battle`.
    pub is_clear: bool,
}

impl StarTitle {
    /// The first of these lines that is one.
    pub fn among<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut titles = lines.filter_map(Self::of);
        let first = titles.next()?;
        Some(Self { is_clear: first.is_clear && titles.all(|other| other.stars == first.stars), ..first })
    }

    fn of(line: &str) -> Option<Self> {
        let text = line.to_lowercase().replace(['★', '☆', '⭐'], "star").replace("star", " star");
        let words: Vec<&str> =
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let several = |word: &str| {
            let spelt = (2..).zip(NUMBERS).find(|(_, name)| *name == word).map(|(number, _)| number);
            spelt.or(word.parse::<u8>().ok()).filter(|&number| number > 1)
        };
        let mut numbers = words.array_windows().enumerate().flat_map(|(place, &[first, second])| {
            let before = several(first).filter(|_| ["star", "stars"].contains(&second));
            let is_a_name = words.get(place + 2) == Some(&"battle");
            before
                .map(|stars| (stars, !is_a_name))
                .or(several(second).filter(|_| first == "stars").map(|stars| (stars, true)))
        });
        // `Stars per row: 2` and `star: 2`
        let (label, value) = text.split_once([':', '=']).unwrap_or_default();
        let labelled = several(value.trim()).filter(|_| label.contains("stars") || label.trim() == "star");
        let (stars, is_plain) = numbers.next().or(labelled.map(|stars| (stars, true)))?;
        // `3.5 stars` and `4/5 stars` have no whole number.
        let has_fraction = line.as_bytes().array_windows().any(|&[before, mark, after]| {
            before.is_ascii_digit() && b"./".contains(&mark) && after.is_ascii_digit()
        });
        let is_rating = has_fraction || words.iter().any(|word| RATINGS.contains(word));
        let is_clear = is_plain && !is_rating && numbers.all(|(other, _)| other == stars);
        Some(Self { stars: stars.into(), quoted: quoted(line.trim()).into(), is_clear })
    }
}
