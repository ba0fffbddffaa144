//! Grids that a spreadsheet or NumPy has saved as `1.0` or `1.000e+00`.

use crate::input::basics::Fragment;
use std::borrow::Cow;

fn is_float_cell(token: &str) -> bool {
    let Some(rest) = token.strip_prefix(['0', '1']) else { return false };
    let rest = rest.strip_prefix(".0").map_or(rest, |zeros| zeros.trim_start_matches('0'));
    ["", "e+00", "E+00"].contains(&rest)
}

/// Blanks all but the first digit of each cell, in lines of two or more cells that are all such
/// numbers. The text keeps its length, so places in it stay true.
pub fn as_digits(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let has = |part: &str| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    let has_floats = memchr::memchr2(b'.', b'+', text.as_bytes()).is_some() && (has(".0") || has("+00"));
    let lines = Fragment::whole(if has_floats { &text } else { "" }).lines().map(Fragment::tokens);
    let rows =
        lines.filter(|row| row.clone().nth(1).is_some() && row.clone().all(|cell| is_float_cell(cell.text)));
    let floats: Vec<_> = rows.flatten().filter(|cell| cell.text.len() > 1).map(Fragment::span).collect();
    for cell in floats {
        text.to_mut().replace_range(cell.start + 1..cell.end, &" ".repeat(cell.len() - 1));
    }
    text
}
