//! Tells a title from a line of data, and from a key or a tag that has a slip in it.

use crate::board::MAX_SIDE;
use crate::input::basics::{Fault, Fragment, is_digits, is_separator, near_miss, quoted, unknown};
use crate::input::claims::IF_A_TITLE;
use crate::input::forms::no_form;
use crate::input::grid::{Grid, Legend};
use crate::input::keys::{Keys, TEXT_KEYS, WrittenValue};
use crate::puzzle::Variant;
use std::collections::BTreeSet;

/// A size or a row, whole or damaged: `8`, `-8`, `1 0 2 1`, `..a.`.
pub fn is_cells_or_numbers(line: Fragment<'_>, legend: Legend) -> bool {
    let is_datum = |letter: char| letter.is_ascii_digit() || letter == '×' || legend.knows(letter);
    let first = line.first_and_rest().0.text.trim_start_matches(['-', '+']);
    // Two Latin letters make a word, and so does one Chinese character.
    let is_word = |token: Fragment<'_>| {
        let letters = token.text.chars().filter(|&letter| letter.is_alphabetic() && !is_datum(letter));
        letters.map(char::len_utf8).sum::<usize>() > 1
    };
    let known = || line.symbols().filter(|symbol| legend.knows_all(symbol.text)).count();
    !first.is_empty() && first.chars().all(is_datum) && !line.tokens().any(is_word)
        || 4 * known() >= 3 * line.symbols().count()
}

/// A row in symbols of its own, such as `AABC`, `A B C D` or `--Q-`. Unlike a word, it repeats a few symbols.
pub fn is_row(line: Fragment<'_>) -> bool {
    let cells: Vec<&str> = line.cells().take(2 * MAX_SIDE).map(|cell| cell.text).collect();
    let (length, kinds) = (cells.len(), BTreeSet::from_iter(&cells).len());
    let repeats = cells.windows(2).filter(|pair| pair[0] == pair[1]).count();
    // Regions are usually lettered from A, so a row of n has only the first n letters.
    let is_lettered =
        cells.iter().all(|cell| ('A'..='Z').take(length).any(|letter| cell.parse() == Ok(letter)));
    let is_repetitive = kinds <= (length / 2).min(3) || 2 * repeats + 1 >= length || is_lettered;
    let is_spaced_out = line.text.contains(is_separator) && cells.iter().all(|cell| cell.len() == 1);
    let is_ruler = line.symbols().all(|symbol| "-=_~+|─━═".contains(symbol.text));
    let is_date = line.text.split(['-', '/', '.', ':']).map(is_digits).eq([true; 3]);
    let is_word = line.text.chars().take(4).map(char::is_lowercase).eq([false, true, true, true]);
    let is_prose =
        is_ruler || is_date || is_word || line.text.contains([':', '=', char::REPLACEMENT_CHARACTER]);
    !is_prose && (is_spaced_out || length >= 4 && is_repetitive)
}

/// Refuses a title that is made of the names of a level's regions, perhaps after an n.
pub fn check_is_no_row(title: Fragment<'_>, level: &Grid) -> Result<(), Fault> {
    let is_name = |cell: Fragment<'_>| level.regions().into_iter().flatten().any(|name| name == cell.text);
    let mut after_n = title.first_and_rest().1.symbols();
    let is_row =
        title.cells().all(is_name) || after_n.clone().count() >= level.side() && after_n.all(is_name);
    let cause = "this line is made of the grid's regions, so it may be a row too many";
    if is_row { Err(title.fault(cause).hint(IF_A_TITLE)) } else { Ok(()) }
}

/// Refuses a line above the data that is not prose, whatever the puzzle below it is.
pub fn check_title(line: Fragment<'_>) -> Result<(), Fault> {
    let (words, numbers) = words_and_numbers(line);
    let tags = Variant::ALL.map(Variant::tag);
    // `Star Battle` is the usual title of a level, and no slip for the tag.
    let is_mistyped_tag = near_miss(words.text, &tags).is_some_and(|tag| tag != Variant::StarBattle.tag())
        && Variant::from_tag(words.text).is_none();
    if is_mistyped_tag && is_cells_or_numbers(numbers, Legend::USUAL) {
        return Err(unknown("tag", words.text, &tags).or_at(words.span()));
    }
    check_is_no_key(line)?;
    if has_list(line.text) { Err(no_form(line).hint(IF_A_TITLE)) } else { Ok(()) }
}

/// Splits `k-queens 8 5` before its first number, and drops any marks around the words.
pub fn words_and_numbers(line: Fragment<'_>) -> (Fragment<'_>, Fragment<'_>) {
    let is_number = |token: &Fragment<'_>| {
        token.text.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit())
    };
    let numbers = line.tokens().skip(1).find(is_number).map_or(line.end(), |first| line.starting_at(first));
    let words = line.text[..numbers.at - line.at]
        .trim_matches(|letter| is_separator(letter) || "[]():=".contains(letter));
    (line.part(&words[..words.floor_char_boundary(64)]), numbers)
}

/// `expected 92` and `expcted: 92` are meant as keys, because the value suits the key. `Free practice` is prose.
pub fn check_is_no_key(line: Fragment<'_>) -> Result<(), Fault> {
    let sign = line.text.find([':', '=']);
    let (name, value) = line.text.split_at(sign.or(line.text.find(is_separator)).unwrap_or(line.text.len()));
    let (name, value) = (name.trim_matches(['-', ' ']), line.part(&value[value.len().min(1)..]).trimmed());
    let is_letter = name.len() == 1 && name.starts_with(char::is_alphabetic);
    let hint = match near_miss(name, &TEXT_KEYS).or(near_miss(name, &["blocked", "fixed", "grid"])) {
        None if is_letter && sign.is_some() && is_digits(value.text) => {
            format!("the keys are {}", TEXT_KEYS.join(", "))
        }
        Some("grid") if value.text.is_empty() => return Ok(()),
        Some("blocked" | "fixed" | "grid") if sign.is_some() => "draw a grid, or use a .toml file".into(),
        // Any text would suit these keys, and `Queens: 8` gives no symbol.
        None | Some("name" | "source" | "description" | "grid") => return Ok(()),
        _ if value.text.is_empty() || name.eq_ignore_ascii_case("queens") => return Ok(()),
        Some(key) if Keys::default().set(key, &WrittenValue::of_text(key, value)).is_err() => return Ok(()),
        Some(key) => format!("did you mean {}?", quoted(&format!("{key}: {}", value.text))),
    };
    Err(line.fault(format!("{} is not a key of text files", quoted(line.text))).hint(hint))
}

/// `[[1, 1]]`, `holes = [`, `hole at (2, 3)`, `1 1 is a hole`, `holes a1 b2` and `board: ... .*. ...` have a list.
/// `Week 3: 5`, `Problem (3)` and `January 5, 2026` have none.
fn has_list(line: &str) -> bool {
    let (label, value) = line.split_once([':', '=']).unwrap_or((line, ""));
    let opens_list = value.trim_start().starts_with(['[', '{']) && !value.contains(char::is_alphabetic);
    let is_grid = value.len() > 9
        && is_row(Fragment::whole(&value.replace([' ', '/'], "")))
        && !value.contains(char::is_numeric);
    let bracketed = line.split(['[', '(', '{']).skip(1).filter_map(|rest| rest.split([']', ')', '}']).next());
    let is_mark = |letter: char| is_separator(letter) || "[](){}'".contains(letter);
    let is_list = |part: &str| {
        let words: Vec<&str> = part.split(is_mark).filter(|word| !word.is_empty()).collect();
        let are_places = |two: &[&str; 2]| two.iter().all(|word| is_place(word));
        words.first_chunk().is_some_and(are_places) || words.last_chunk().is_some_and(are_places)
    };
    opens_list || is_grid || [label, value].into_iter().chain(bracketed).any(is_list)
}

/// A number that is no year, or a cell such as `2-3` or `a1`.
fn is_place(word: &str) -> bool {
    let word = word.strip_prefix(|letter: char| letter == '-' || letter.is_ascii_lowercase()).unwrap_or(word);
    word.splitn(2, ['-', ':', '/']).all(|number| is_digits(number) && number.len() != 4)
}
