//! Cuts comments from the lines of a text file. `//` and `#` start them, but `#` is also a cell.

use super::basics::{Fragment, Lines, is_digits, is_separator};
use super::grid::Legend;

/// The lines that are left when comments and blanks are gone.
pub fn content(text: Fragment<'_>, legend: Legend) -> impl Lines<'_> {
    text.lines().map(move |line| without_comment(line, legend)).filter(|line| !line.text.is_empty())
}

pub fn without_comment(line: Fragment<'_>, legend: Legend) -> Fragment<'_> {
    // Most lines have no comment, and one look shows that.
    if !line.text.bytes().any(|byte| b"/#`".contains(&byte)) {
        return line.trimmed();
    }
    // The fence round a board that was pasted from Markdown.
    if line.text.starts_with("```") {
        return line.end();
    }
    let line = line.before("//");
    let end = match (line.text.find('#'), legend) {
        (None, _) => line.text.len(),
        (Some(_), Legend::Regions) if is_region_row(line) => line.text.len(),
        (Some(first_hash), Legend::Regions) => first_hash,
        (Some(first_hash), Legend::Cells { .. }) => end_of_cells(line, first_hash, legend),
    };
    line.part(&line.text[..end]).trimmed()
}

/// A `#` starts a comment only if a word follows: something that is no grid symbol.
///
/// ```text
/// # . . #            # . . #     no word, so all are cells
/// # . . # # note     # . . #     the comment starts at the last run of # before the word
/// 4 #... # note      4 #...      a size before the cells is no word
/// Week 3 # note      Week 3
/// ## 1. Note                     no cells stand between its first # and its last
/// ```
fn end_of_cells(line: Fragment<'_>, first_hash: usize, legend: Legend) -> usize {
    let before_hash = line.part(&line.text[..first_hash]);
    let last_number = before_hash.tokens().filter(|token| is_digits(token.text)).last();
    let cells_start = last_number.map_or(0, |number| number.span().end - line.at);
    let Some(word) = line.text[cells_start..].find(|letter| !is_separator(letter) && !legend.knows(letter))
    else {
        return line.text.len();
    };
    let before_word = &line.text[..cells_start + word];
    let Some(last_hash) = before_word.rfind('#') else { return first_hash };
    let has_row_before_comment = before_word
        .rsplit_once(" #")
        .is_some_and(|(row, _)| row.contains(|letter| letter != '#' && !is_separator(letter)));
    if before_hash.trimmed().text.is_empty() && !has_row_before_comment {
        return first_hash;
    }
    before_word[..last_hash].trim_end_matches('#').len()
}

/// Any symbol may name a region, so a row is known by having no words: it is `AABB`, `A A B B`, or
/// n followed by its whole grid.
fn is_region_row(line: Fragment<'_>) -> bool {
    let (first, rest) = line.first_and_rest();
    let is_whole_grid = first
        .text
        .parse::<u8>()
        .is_ok_and(|side| side > 1 && rest.symbols().count() == usize::from(side).pow(2));
    rest.text.is_empty() || is_whole_grid || line.tokens().all(|token| token.symbols().nth(1).is_none())
}
