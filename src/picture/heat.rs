//! A heat map as lines of text: how many of the solutions use each cell.

use super::{Content, Scene};
use crate::puzzle::Puzzle;
use anstyle::{Ansi256Color, Style};

/// The background of each digit, from white through yellow to red, in the 256 colours of terminals.
const COLOURS: [u8; 10] = [231, 230, 229, 228, 227, 221, 215, 209, 203, 196];

/// The largest share of a cell without a fixed queen. Pictures are scaled to it.
pub(super) fn hottest(scene: &Scene<'_>, shares: &[f64]) -> f64 {
    scene.puzzle.undecided().map(|(row, column)| shares[row * scene.side + column]).fold(0.0, f64::max)
}

/// `shares` are by cell, in reading order. `None` if the board is too wide to draw.
pub fn draw(puzzle: &Puzzle, shares: &[f64]) -> Option<String> {
    let scene = Scene::new(puzzle, None)?;
    let hottest = hottest(&scene, shares);
    let mut text = format!(
        "9 is used by {:.1}% of the solutions, and 0 to 8 by fewer, in proportion   . unused   # blocked   F fixed\n",
        100.0 * hottest
    );
    for (place, &share) in shares.iter().enumerate() {
        let (row, column, digit) =
            (place / scene.side, place % scene.side, (9.0 * share / hottest).round() as usize);
        let style: Style = Ansi256Color(16).on(Ansi256Color(COLOURS[digit.min(9)]));
        text.extend((column == 0).then(|| format!("\n{:>2} ", row + 1)));
        text += &match scene.at((row, column)) {
            Content::Blocked => " #".into(),
            Content::Fixed => " F".into(),
            _ if share == 0.0 => " .".into(),
            _ => format!("{style} {digit}{style:#}"),
        };
    }
    Some(text + "\n")
}
