//! The parameter files of CSPLib problems 079 and 080. `letting` may be left out after the first
//! statement, and `$` starts a comment.
//!
//! ```text
//! letting n = 8                       letting n = 8               n = 8
//! letting blocks = [[1,4], [3,7]]     letting init = [[0, 3]]     numdiags = 1
//!                                                                 diags = [[6, 0], [12, 1]]
//! ```
//!
//! `blocks` are blocked cells from 1, and `init` are fixed queens from 0. Each of the first
//! `numdiags` of `diags` is `[d, kind]`, and blocks a diagonal: with rows and columns from 0, kind 1
//! is row + column = d, and kind 0 is row - column + n - 1 = d.

use super::data::{Data, Parsed};
use crate::input::basics::{Fault, Fragment, Lines, checked_side, quoted, read_number, unknown};
use crate::input::boards::Board;
use std::collections::BTreeSet;

const NAMES: [&str; 5] = ["n", "blocks", "init", "numdiags", "diags"];

/// Whether a line starts this form, and so is no title or key.
pub fn opens(line: Fragment<'_>) -> bool {
    let mut words = words(line);
    let mut next_is = |wanted: &[&str]| words.next().is_some_and(|word| is_any(word, wanted));
    is_language_line(line)
        || is_any(line.first_and_rest().0, &["letting"])
        || next_is(&["numdiags", "diags"]) && next_is(&["="])
}

fn is_any(word: Fragment<'_>, wanted: &[&str]) -> bool {
    wanted.iter().any(|wanted| word.text.eq_ignore_ascii_case(wanted))
}

/// `language ESSENCE' 1.0`
fn is_language_line(line: Fragment<'_>) -> bool {
    let (first, rest) = line.first_and_rest();
    is_any(first, &["language"])
        && rest.text.get(..7).is_some_and(|name| name.eq_ignore_ascii_case("essence"))
}

/// Names, numbers and single marks. Commas are separators.
fn words(line: Fragment<'_>) -> impl Lines<'_> {
    let is_mark = |letter: char| matches!(letter, '[' | ']' | '=');
    let parts = line.before("$").tokens().flat_map(move |token| token.text.split_inclusive(is_mark));
    let split_off_mark =
        move |part| <[&str; 2]>::from(str::split_at(part, str::trim_end_matches(part, is_mark).len()));
    parts.flat_map(split_off_mark).filter(|word| !word.is_empty()).map(move |word| line.part(word))
}

/// The two numbers of `[1, 2]`, and where its first bracket stands.
type Pair = ([u64; 2], usize);

/// Reads `[[1, 2], [3, 4]]`.
fn pairs<'a>(mut next: impl FnMut() -> Result<Fragment<'a>, Fault>) -> Result<Vec<Pair>, Fault> {
    let mut pairs = Vec::new();
    expect(next()?, &["["])?;
    loop {
        let open = next()?;
        if open.text == "]" {
            return Ok(pairs);
        }
        expect(open, &["["])?;
        let mut number = || read_number("each part of a pair", next()?);
        pairs.push(([number()?, number()?], open.at));
        expect(next()?, &["]"])?;
    }
}

/// Cells whose rows and columns count from `first`.
fn cells(pairs: Option<Vec<Pair>>, first: u64, n: u64) -> Result<Vec<(u64, u64)>, Fault> {
    let from_one = |line: u64| line.checked_sub(first).filter(|&line| line < n).map(|line| line + 1);
    let off_board =
        format!("is off the board: rows and columns count from {first} to {}", n.saturating_sub(1 - first));
    let cell = |([row, column], at): Pair| {
        let fault = || Fault::new(format!("[{row}, {column}] {off_board}")).or_at(at..at + 1);
        from_one(row).zip(from_one(column)).ok_or_else(fault)
    };
    pairs.into_iter().flatten().map(cell).collect()
}

/// The cells on the first `used` diagonals of a list.
fn diagonals(pairs: &[Pair], used: Fragment<'_>, n: u64) -> Result<Vec<(u64, u64)>, Fault> {
    checked_side(n).map_err(|fault| fault.or_at(used.span()))?;
    let (wanted, last) = (read_number("numdiags", used)?, 2 * n - 2);
    if let Some(&([d, kind], at)) = pairs.iter().find(|&&([d, kind], _)| kind > 1 || d > last) {
        let cause = format!("[{d}, {kind}] is not a diagonal: d is 0 to {last}, and the kind 0 or 1");
        return Err(Fault::new(cause).or_at(at..at + 1));
    }
    if (pairs.len() as u64) < wanted {
        return Err(used.fault(format!("numdiags is {wanted}, but `diags` has only {}", pairs.len())));
    }
    let excluded: BTreeSet<[u64; 2]> =
        pairs[..wanted as usize].iter().map(|&(diagonal, _)| diagonal).collect();
    let is_excluded = |&(row, column): &(u64, u64)| {
        excluded.contains(&[row + column, 1]) || excluded.contains(&[row + n - 1 - column, 0])
    };
    let cells = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    Ok(cells.filter(is_excluded).map(|(row, column)| (row + 1, column + 1)).collect())
}

fn expect(word: Fragment<'_>, wanted: &[&str]) -> Result<(), Fault> {
    let unexpected = || word.fault(format!("expected `{}`, not {}", wanted[0], quoted(word.text)));
    if is_any(word, wanted) { Ok(()) } else { Err(unexpected()) }
}

pub fn parse(data: Data<'_>) -> Parsed {
    let first_line = data.first_line();
    if !opens(first_line) {
        let fault = Fault::new("the data does not start with `letting` or `numdiags`");
        return Err(fault.or_at(data.is_named().then(|| first_line.span())));
    }
    let mut words = data.lines().filter(|line| !is_language_line(*line)).flat_map(words);
    let (mut n, mut blocks, mut init, mut numdiags, mut diags) = (None, None, None, None, None);
    let lacks = |what: &str| data.cut_short(format!("the file ends without {what}"));
    while let Some(first) = words.next() {
        let mut next = || words.next().ok_or_else(|| lacks("finishing its last statement"));
        let name = if is_any(first, &["letting"]) { next()? } else { first };
        if !is_any(name, &NAMES) {
            return Err(unknown("parameter", name.text, &NAMES).or_at(name.span()));
        }
        expect(next()?, &["=", "be"])?;
        let was_set = match &*name.text.to_ascii_lowercase() {
            "n" => n.replace(next()?).is_some(),
            "numdiags" => numdiags.replace(next()?).is_some(),
            "blocks" => blocks.replace(pairs(next)?).is_some(),
            "init" => init.replace(pairs(next)?).is_some(),
            _ => diags.replace(pairs(next)?).is_some(),
        };
        if was_set {
            return Err(name.fault(format!("{} is set twice", quoted(name.text))));
        }
    }

    let in_header =
        data.n.map(|said| Board { n: said.first, span: Some(first_line.span()), ..Board::default() });
    let puzzle = n.map(Board::open).transpose()?.or(in_header).ok_or_else(|| lacks("`letting n`"))?;
    let on_diagonals = match (numdiags, diags) {
        (Some(used), Some(diags)) => diagonals(&diags, used, puzzle.n)?,
        (None, None) if blocks.is_some() || init.is_some() => Vec::new(),
        (None, None) => return Err(lacks("`letting blocks`, which is `[]` for an open board")),
        _ => return Err(lacks("both `numdiags` and `diags`")),
    };
    let blocked = cells(blocks, 1, puzzle.n)?.into_iter().chain(on_diagonals).collect();
    let fixed = cells(init, 0, puzzle.n)?.into_iter().collect();
    Ok(vec![puzzle.with_cells(blocked, fixed)])
}
