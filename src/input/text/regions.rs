//! Region grids, in which any symbol may be a cell, so that a title is told by its length alone.

use super::Item;
use super::forms::{self, Lines};
use super::header::Header;
use crate::input::fault::Flaw;
use crate::input::grid::{Legend, Piece};
use crate::input::settings::is_digits;

pub fn read<'a>(header: &mut Header, lines: impl Lines<'a>, side: Option<usize>) -> Result<Vec<Item>, Flaw> {
    let read = |skipped: usize| {
        let lines = lines.clone().skip(skipped);
        let bare = forms::bare_grid(lines.clone(), Legend::Regions, side);
        let first = lines.clone().next().map(Piece::first_and_rest);
        let Some((_, rest)) = first.filter(|(n, _)| bare.is_err() && is_digits(n.text) && n.text.len() <= 2)
        else {
            return bare;
        };
        let sized = forms::sized_grid(lines, Legend::Regions);
        if rest.text.is_empty() { sized } else { sized.or(bare) }
    };
    read(0).or_else(|flaw| {
        // One word above a whole grid is a title, unless it is about as long as a row.
        let title =
            lines.clone().next().filter(|title| !is_digits(title.text)).ok_or_else(|| flaw.clone())?;
        let is_far_from_row =
            |items: &Vec<Item>| items.first().is_some_and(|item| title.cells().abs_diff(item.n as usize) > 1);
        let items = read(1).ok().filter(is_far_from_row).ok_or(flaw)?;
        header.add_title(title).map(|()| items)
    })
}
