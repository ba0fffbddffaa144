//! Knows the placement field of Forsyth–Edwards Notation, so that an error can name it.

use super::fault::Fault;
use super::fragment::is_separator;

/// Whether it has a word such as `1Q6/8/8/8`: four ranks in a row that are of one width, of 4 or more.
pub fn has_fen(text: &str) -> bool {
    let is_piece = |letter: char| "pnbrqk".contains(letter.to_ascii_lowercase());
    let width = |rank: &str| {
        let empty = rank
            .split(is_piece)
            .filter(|run| !run.is_empty())
            .map(|run| run.parse::<u8>().ok().map(usize::from));
        Some(rank.matches(is_piece).count() + empty.sum::<Option<usize>>()?)
    };
    text.split(|letter| is_separator(letter) || ":='".contains(letter)).any(|word| {
        let widths: Vec<Option<usize>> = word.split('/').take(64).map(width).collect();
        widths.windows(4).any(|four| four[0] >= Some(4) && four.iter().all(|width| *width == four[0]))
    })
}

/// A fault whose line holds a FEN says so. It has been located.
pub fn naming_fen(mut fault: Fault) -> Fault {
    if fault.place.as_ref().is_some_and(|place| place.excerpt.contains('/') && has_fen(&place.excerpt)) {
        fault.hint = Some(
            "FEN is not read: draw the board as a grid, with `Q` for a fixed queen and `.` for a free cell"
                .into(),
        );
    }
    fault
}
