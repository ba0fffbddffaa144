//! The forms that give only the sizes of open boards.

use super::data::{Data, Parsed, nothing_after, read_list};
use super::form::Form;
use crate::input::basics::{Fault, Fragment, is_digits, parse_quantity, read_number};
use crate::input::boards::{Board, Details};
use crate::input::grid::Legend;
use crate::input::keys::Settings;
use crate::puzzle::Variant;

/// One n.
pub fn one(data: Data<'_>) -> Parsed {
    let mut tokens = data.tokens();
    let puzzle = Board::open(tokens.next().unwrap_or(data.text.end()))?;
    nothing_after(tokens, "the size").map(|()| vec![puzzle])
}

/// The n and the k of k-queens, if the data is just those two numbers.
pub fn with_k(data: Data<'_>) -> Option<[Fragment<'_>; 2]> {
    let Settings { variant, form, k: key, .. } = data.settings;
    let is_allowed = variant == Some(Variant::KQueens) && form.is_none_or(|form| form == Form::SIZE);
    let [n, k] = data.tokens().take(if is_allowed { 3 } else { 0 }).collect::<Vec<_>>()[..] else {
        return None;
    };
    // Where a key already gives k, `8` above `0` is a list of one size, and `1 0` is a grid.
    let is_one_line = k.at < data.first_line().span().end && !(n.text == "1" && is_zeros_and_ones(k.text));
    (is_digits(n.text) && is_digits(k.text) && (form.is_some() || key.is_none() || is_one_line))
        .then_some([n, k])
}

/// A number of cases, and then that many sizes.
pub fn counted(data: Data<'_>) -> Parsed {
    let mut tokens = data.tokens();
    let promised = read_number("the number of cases", tokens.next().unwrap_or(data.text.end()))?;
    let mut cases = 0..promised;
    let puzzles = read_list(|| {
        let Some(found) = cases.next() else { return Ok(None) };
        let too_few = || data.cut_short(format!("the file promises {promised} sizes, but has {found}"));
        Board::open(tokens.next().ok_or_else(too_few)?).map(Some)
    })?;
    nothing_after(tokens, &format!("the last of the {promised} sizes that the file promises"))
        .map(|()| puzzles)
}

/// n and its count on each line, as in a b-file of the OEIS. The line for n = 0 is skipped, as that is no board.
pub fn with_counts(data: Data<'_>) -> Parsed {
    let mut lines = data.lines().map(Fragment::first_and_rest).filter(|(n, _)| n.text != "0");
    read_list(|| {
        let Some((n, count)) = lines.next() else { return Ok(None) };
        let expected = count.parse_with(|text| parse_quantity("the second number", text))?;
        Ok(Some(Board::open(n)?.with(Details { expected: Some(expected), ..Details::default() })))
    })
}

/// One n on each line, and then `0`, as in HDU 2553. The `0` may be left out if `format` names this form.
pub fn ended_by_zero(data: Data<'_>) -> Parsed {
    if !data.is_named() && may_be_a_grid(data) {
        return Err(Fault::new("the data may be a grid"));
    }
    let mut lines = data.lines();
    read_list(|| match lines.next().map(Board::open).transpose()? {
        Some(puzzle) if puzzle.n == 0 => {
            nothing_after(&mut lines, "the `0` that ends the sizes").map(|()| None)
        }
        None if !data.is_named() => Err(data.cut_short("the list of sizes is not ended by `0`")),
        next => Ok(next),
    })
}

/// A damaged grid of digits is also a column of numbers. Such data is read as sizes only on request.
fn may_be_a_grid(data: Data<'_>) -> bool {
    let Ok(n) = data.first_line().text.parse::<usize>() else { return false };
    let later = data.lines().skip(1).map(|line| line.text);
    // `4` above `1111` `1211` `1111` `1111`
    let has_only_rows = n > 2 && later.clone().all(|line| line.len() == n);
    if has_only_rows || data.legend == Legend::Regions {
        return true;
    }
    if !later.clone().all(is_zeros_and_ones) {
        return false;
    }
    // `4` above `1111` `0`. With few queens, 1111 could be a size, unless it is as long as a row.
    let takes_any_n = data.settings.k.is_some() || data.settings.variant == Some(Variant::TwoQueens);
    let is_row = |line: &str| match line.len() {
        1 => false,
        _ if line.starts_with('0') => true,
        2 => false,
        length => !takes_any_n || length == n,
    };
    // `4` above `1` `1` `1` `0`. If all n² cells are there, both forms fit, and that is reported.
    let cells = later.clone().count();
    let is_cut_short =
        cells > 2 && Some(cells) != n.checked_mul(n) && later.clone().all(|line| line.len() == 1);
    // `1` above `0` is a grid of one blocked cell.
    let is_one_cell = (n, cells) == (1, 1);
    later.clone().any(is_row) || is_cut_short || is_one_cell
}

/// Whether a number could as well be cells of a grid.
fn is_zeros_and_ones(text: &str) -> bool {
    text.bytes().all(|digit| digit == b'0' || digit == b'1')
}
