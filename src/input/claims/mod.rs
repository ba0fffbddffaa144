//! What a file says about its puzzle in words that are not read, and whether the puzzle agrees.
//!
//! A claim never changes how a file is read. If no puzzle agrees with one, the file gets an error instead.

mod table;

pub use table::{Topic, mentions};

use super::basics::{Fault, Fragment, quoted};
use super::keys::{Keys, Settings};
use crate::puzzle::{Puzzle, Variant};
use crate::rules::most_stars;
use std::ops::Range;
use table::Entry;

pub const IF_A_TITLE: &str = "if it is only a title, put `//` before it";

/// All that one line or key says on one topic.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub entry: &'static Entry,
    /// It is enough that one of these is right, as in `From 4x4 to 6x6`.
    pub numbers: Vec<u64>,
    pub quoted: String,
    span: Range<usize>,
    is_title: bool,
    /// Its stars are a rating, or are only in a comment or a name. The key `stars` overrules such a claim.
    pub is_aside: bool,
}

impl Claim {
    pub fn new(topic: Topic, number: Option<u64>, text: &str, span: Range<usize>) -> Self {
        let (entry, numbers, quoted) = (topic.entry(), Vec::from_iter(number), quoted(text));
        Self { entry, numbers, quoted, span, is_title: false, is_aside: false }
    }

    pub fn of_title(title: Fragment<'_>) -> Vec<Self> {
        let (found, mut claims) = (mentions(title.text), Vec::<Self>::new());
        let has = |topics: &[Topic]| found.iter().any(|(entry, _)| topics.contains(&entry.topic));
        let is_claimed = |(entry, _): &&(&Entry, Option<u64>)| !entry.cause.is_empty() && !has(&entry.unless);
        for &(entry, number) in found.iter().filter(is_claimed) {
            let is_aside = entry.topic == Topic::Stars && has(&[Topic::Rating]);
            let new = || Self::new(entry.topic, number, title.text, title.span());
            match claims.iter_mut().find(|claim| claim.entry == entry) {
                Some(claim) => claim.numbers.extend(number),
                None => claims.push(Self { entry, is_title: true, is_aside, ..new() }),
            }
        }
        claims
    }

    /// What a comment or a name says about stars. A level for several stars is drawn like any other, so these
    /// words may be the only sign of it. Anything else in a comment is ignored.
    pub fn of_remark(remark: Fragment<'_>) -> Option<Self> {
        let has_star = |text: &str| text.contains(['★', '☆', '⭐']) || text.to_lowercase().contains("star");
        let claims = has_star(remark.text).then(|| Self::of_title(remark))?;
        let stars = claims.into_iter().find(|claim| claim.entry.topic == Topic::Stars)?;
        Some(Self { is_title: false, is_aside: true, ..stars })
    }

    /// The same for all the comments and names of a text file, or of a part of a TOML file.
    pub fn of_remarks(text: Fragment<'_>) -> impl Iterator<Item = Self> {
        text.lines().filter_map(|line| {
            let is_name = line.text.trim_start().get(..4).is_some_and(|key| key.eq_ignore_ascii_case("name"));
            let start = if is_name { Some(0) } else { line.text.find(['#', '/']) };
            Self::of_remark(line.part(line.text[start?..].trim()))
        })
    }

    /// A value of `stars` that cannot fit on the board is more likely a rating than a puzzle with no solution.
    pub fn of_too_many_stars(keys: &Keys, n: u64) -> Option<Self> {
        let stars = keys.settings.stars.filter(|&stars| stars > most_stars(n))?;
        Some(Self::new(Topic::TooManyStars, None, &stars.to_string(), keys.span_of("stars")?))
    }

    /// `own` is what the file itself sets. `settings` also has what the flags and its folders set.
    pub fn agrees_with(&self, puzzle: &Puzzle, own: &Keys, settings: Settings) -> bool {
        let (Puzzle { variant, n, k, .. }, has_regions) = (puzzle, puzzle.variant.has_regions());
        let gives = |number: u64| self.numbers.contains(&number);
        let is_stated = settings.stated_variant().is_some() || has_regions;
        let is_one_star_meant = own.has("variant") || most_stars(*n) < 2;
        match self.entry.topic {
            Topic::Rules => variant.tag() == self.entry.variant,
            Topic::Regions => has_regions,
            Topic::Unique => has_regions || *variant == Variant::UpToSymmetry,
            Topic::NQueens => has_regions || k == n && (own.has("variant") || variant.has_formula()),
            Topic::SomeQueens => is_stated,
            Topic::NumberOfQueens if *variant == Variant::TwoNQueens => {
                gives(2 * k) || is_stated && gives(*k)
            }
            // The number in `Queens 412` is that of the daily game.
            Topic::NumberOfQueens if has_regions => gives(*k) || !gives(2 * n),
            Topic::NumberOfQueens | Topic::ListOfPieces => gives(*k),
            Topic::InEachRow => gives(puzzle.stars()) || gives(*k),
            Topic::Stars if self.is_aside && (own.has("stars") || !has_regions) => true,
            Topic::Stars if self.numbers.is_empty() => {
                has_regions && (settings.stars.is_some() || is_one_star_meant)
            }
            Topic::Stars => has_regions && gives(puzzle.stars()),
            Topic::Blocked => (puzzle.blocked.len() == 0) == gives(0),
            Topic::Fixed => (puzzle.fixed.len() == 0) == gives(0),
            // A board that is not open shows which places are meant.
            Topic::Place => !puzzle.is_open(),
            Topic::Size => gives(*n),
            // Only the count can show that an answer is right, and nothing agrees with the other topics.
            _ => false,
        }
    }

    /// The error for a puzzle that does not agree.
    pub fn fault(&self, Puzzle { variant, n, .. }: &Puzzle) -> Fault {
        let cause =
            format!("{} {} (the puzzle is read as {variant}, {n}×{n})", self.quoted, self.entry.cause);
        let fault = Fault::new(cause).or_at(self.span.clone()).hint(&self.entry.hint);
        if self.is_title { fault.hint(IF_A_TITLE) } else { fault }
    }
}
