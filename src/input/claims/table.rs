//! Looks up the words of a line in the table `words.toml`.

use serde::Deserialize;
use std::collections::HashMap;
use std::sync::LazyLock;

/// `words.toml` has the words of each topic, and explains the less obvious ones.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Rules,
    Regions,
    OtherRules,
    Unique,
    NQueens,
    SomeQueens,
    NumberOfQueens,
    InEachRow,
    Stars,
    TooManyStars,
    ListOfPieces,
    Blocked,
    Fixed,
    Place,
    Size,
    Answer,
    Rating,
    UsualRules,
    #[default]
    Harmless,
}

#[derive(Debug, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub topic: Topic,
    pub variant: String,
    phrases: String,
    pub unless: Vec<Topic>,
    pub cause: String,
    pub hint: String,
}

/// The table's one key is `entry`.
static TABLE: LazyLock<HashMap<String, Vec<Entry>>> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("the table is valid"));
static PHRASES: LazyLock<Vec<(&Entry, Vec<&str>)>> = LazyLock::new(|| {
    let phrases =
        |entry: &'static Entry| entry.phrases.split_terminator(',').map(move |text| (entry, words(text)));
    TABLE["entry"].iter().flat_map(phrases).collect()
});

/// Numbers that are written as words, from 0. `no holes` is the same as `0 holes`.
const NUMBERS: &str = "no without zero, one 一, two 二 两, three 三, four 四, five 五, six 六, seven 七, eight 八, nine 九, ten 十, eleven, twelve";
/// A line may be as long as its file. No title is, so only this much of a line is searched.
const MOST_BYTES: usize = 10_000;

impl Topic {
    pub fn entry(self) -> &'static Entry {
        TABLE["entry"].iter().find(|entry| entry.topic == self).expect("every topic has an entry")
    }
}

/// The entry of each phrase in the text, with the number that the phrase gives, if any.
pub fn mentions(text: &str) -> Vec<(&'static Entry, Option<u64>)> {
    let text = text[..text.floor_char_boundary(MOST_BYTES)].to_lowercase().replace(['#', '@'], " ");
    let text = text.replace('×', " x ").replace(['★', '☆', '⭐'], " star ");
    let words: Vec<(&str, Option<u64>)> = words(&text).into_iter().map(|word| (word, number(word))).collect();
    let longest_at = |at: usize| {
        let fits =
            |phrase: &[&str]| phrase.iter().zip(&words[at..]).take_while(is_match).count() == phrase.len();
        PHRASES.iter().filter(|(_, phrase)| fits(phrase)).max_by_key(|(_, phrase)| phrase.len())
    };
    let (longest, mut found, mut end) = (Vec::from_iter((0..=words.len()).map(longest_at)), Vec::new(), 0);
    for (at, (entry, phrase)) in longest.iter().enumerate().filter_map(|(at, &pair)| Some((at, pair?))) {
        // In `Level 8 x 8` the longer phrase wins, although it starts later.
        if at < end || phrase.len() > 1 && longest[at + 1].is_some_and(|next| next.1.len() > phrase.len()) {
            continue;
        }
        end = at + phrase.len();
        let numbers: Vec<u64> = words[at..end].iter().filter_map(|word| word.1).collect();
        // `8 by 6` is the size of no puzzle, and neither is 0.
        let is_oblong = entry.topic == Topic::Size && numbers.first() != numbers.last();
        let number = numbers.last().copied().filter(|_| phrase.contains(&"#"));
        found.push((*entry, if is_oblong { Some(0) } else { number }));
    }
    found
}

fn is_match(&(&part, &(word, number)): &(&&str, &(&str, Option<u64>))) -> bool {
    match part {
        "#" => number.is_some(),
        "@" => is_square(word),
        _ => word.strip_prefix(part).is_some_and(|rest| ["", "s"].contains(&rest)),
    }
}

fn is_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8'])
}

fn number(word: &str) -> Option<u64> {
    let spelt = || NUMBERS.split(',').position(|names| names.split(' ').any(|name| name == word));
    word.parse().ok().or_else(|| spelt().map(|number| number as u64))
}

/// Splits text into runs of letters, runs of digits, squares and single Chinese characters. `<` and `>` are
/// words too, so that `n <= 13` gives no size.
fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in text.split(|letter: char| !letter.is_alphanumeric() && !"#@<>≤≥".contains(letter)) {
        while let Some(first) = rest.chars().next() {
            let goes_on = |letter: char| first.max(letter) < '≤' && letter.is_numeric() == first.is_numeric();
            let end = rest.find(|letter| !goes_on(letter)).filter(|_| !is_square(rest));
            let (word, others) = rest.split_at(end.unwrap_or(rest.len()).max(first.len_utf8()));
            words.push(word);
            rest = others;
        }
    }
    words
}
