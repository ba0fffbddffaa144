//! Tells comments from rows, and data from words.

use crate::input::grid::{Legend, Piece, is_separator};
use crate::input::settings::is_digits;

/// `#` and `//` start comments, but a line made only of grid symbols and separators is a row.
pub fn without_comment(line: Piece<'_>, legend: Legend) -> Piece<'_> {
    // The fence round a board that was pasted from Markdown.
    if line.text.starts_with("```") {
        return line.sub(&line.text[..0]);
    }
    let text =
        if line.text.contains('/') { line.text.split("//").next().unwrap_or_default() } else { line.text };
    let Some(first_hash) = text.find('#') else { return line.sub(text).trimmed() };
    let stray = match legend {
        // Any symbol may name a region, but a row has no words in it.
        Legend::Regions => (!is_region_row(line.sub(text))).then_some(0),
        Legend::Cells(_) => {
            // Cells may follow a size on its line.
            let numbers = line.sub(&text[..first_hash]).tokens().filter(|token| is_digits(token.text));
            let start = numbers.last().map_or(0, |number| number.span().end - line.at);
            text[start..].find(|letter| !is_separator(letter) && !legend.knows(letter)).map(|at| start + at)
        }
    };
    let end = match stray {
        None => text.len(),
        Some(stray)
            if stray < first_hash
                || text[..first_hash].chars().all(is_separator) && !is_row_then_comment(&text[..stray]) =>
        {
            first_hash
        }
        // Earlier ones are cells; the comment starts with the last run of them.
        Some(stray) => {
            text[..stray].rfind('#').map_or(first_hash, |last| text[..last].trim_end_matches('#').len())
        }
    };
    line.sub(&text[..end]).trimmed()
}

/// For a line that starts with `#`: whether other cells and then another `#` come before any word.
fn is_row_then_comment(start: &str) -> bool {
    start
        .rsplit_once(" #")
        .is_some_and(|(row, _)| row.contains(|letter| letter != '#' && !is_separator(letter)))
}

pub fn is_region_row(line: Piece<'_>) -> bool {
    let (first, rest) = line.first_and_rest();
    let is_whole_grid =
        first.text.parse::<u8>().is_ok_and(|side| side > 1 && rest.cells() == usize::from(side).pow(2));
    rest.text.is_empty() || is_whole_grid || line.tokens().all(|token| token.text.chars().count() == 1)
}

/// The lines that are left when comments and blanks are gone. It holds none of them.
pub fn content(data: Piece<'_>, legend: Legend) -> impl Iterator<Item = Piece<'_>> + Clone {
    data.lines().map(move |line| without_comment(line, legend)).filter(|line| !line.text.is_empty())
}

/// Whether a line is data, even damaged data, which must never be skipped as a title.
pub fn is_data(line: Piece<'_>, legend: Legend) -> bool {
    let is_datum = |letter: char| letter.is_ascii_digit() || legend.knows(letter);
    let letters = || line.text.chars().filter(|&letter| !is_separator(letter));
    let first = line.first_and_rest().0.text.trim_start_matches(['-', '+']);
    let starts_well = !first.is_empty() && first.chars().all(is_datum);
    let is_word = |token: Piece<'_>| {
        token
            .text
            .chars()
            .filter(|&letter| letter.is_alphabetic() && !is_datum(letter))
            .map(char::len_utf8)
            .sum::<usize>()
            > 1
    };
    let mostly_cells = 4 * letters().filter(|&letter| legend.knows(letter)).count() >= 3 * letters().count();
    mostly_cells || starts_well && !line.tokens().any(is_word)
}
