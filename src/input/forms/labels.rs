//! Finds the header row and the row labels of a spreadsheet, so that they are never taken for cells.

use super::data::{Data, Reading, is_small_number};
use crate::board::MAX_SIDE;
use crate::input::basics::Fragment;
use crate::input::grid::Grid;
use crate::puzzle::{Puzzle, Variant};

/// Whether there are three or more, and they count up or down: `A B C`, `8 7 6` or `col1 col2 col3`.
pub fn is_run_of_labels<'a>(labels: impl Iterator<Item = Fragment<'a>>) -> bool {
    let ordinal = |label: Fragment<'_>| match label.text.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(letter),
        _ => label.text.trim_start_matches(|letter: char| !letter.is_ascii_digit()).parse().ok(),
    };
    let ordinals: Vec<u8> = labels.take(MAX_SIDE).map(ordinal).collect::<Option<_>>().unwrap_or_default();
    let has_step = |step: u8| ordinals.windows(2).all(|pair| pair[0].wrapping_add(step) == pair[1]);
    ordinals.len() > 2 && (has_step(1) || has_step(u8::MAX))
}

/// Names the labels, if the data has any and is not a sound puzzle with them.
pub fn check(data: Data<'_>, reading: Reading) -> Reading {
    let level = reading
        .iter()
        .find_map(|(_, puzzles)| puzzles.first()?.grid.as_deref().filter(|grid| grid.regions().is_some()));
    if reading.is_ok() && level.is_none() {
        return reading;
    }
    let mut lines = data.lines().skip_while(|&line| is_small_number(line));
    let Some(top) = lines.next().filter(|top| top.tokens().nth(2).is_some()) else { return reading };
    let has_row_labels = is_run_of_labels(lines.map(|line| line.first_and_rest().0));
    // The corner of a sheet may be empty, or hold a word.
    let has_header =
        is_run_of_labels(top.tokens()) || has_row_labels && is_run_of_labels(top.tokens().skip(1));
    let is_sound = |level: &Grid| {
        let builder = Puzzle::builder(Variant::RegionQueens, level.side() as u64)
            .named_regions(level.regions().into_iter().flatten());
        builder.build().is_ok_and(|puzzle| puzzle.disconnected_regions().is_empty())
    };
    let what = match (has_header, has_row_labels) {
        (true, true) if !level.is_some_and(is_sound) => "the first row and the first column look like labels",
        (true, false) if level.is_none() => "this line looks like a header row",
        (false, true) if level.is_none() && top.tokens().nth(3).is_some() => "these look like row labels",
        _ => return reading,
    };
    Err(top.fault(what).hint("remove the labels, so that only the cells are left"))
}
