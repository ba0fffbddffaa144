//! Grids that a spreadsheet or NumPy has saved as `1.0` or `1.000e+00`.

use crate::input::basics::{Fragment, is_separator};
use std::borrow::Cow;

fn is_float_cell(token: &str) -> bool {
    let Some(rest) = token.strip_prefix(['0', '1']) else { return false };
    let rest = rest.strip_prefix(".0").map_or(rest, |zeros| zeros.trim_start_matches('0'));
    ["", "e+00", "E+00"].contains(&rest)
}

/// Blanks all but the first digit of each cell, in lines of two or more cells that are all such
/// numbers. The text keeps its length, so places in it stay true.
pub fn as_digits(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains(".0") && !text.contains("+00") {
        return text;
    }
    let mut result = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let tokens = Fragment::whole(line.trim_end_matches('\n')).tokens();
        if tokens.clone().nth(1).is_none() || !tokens.clone().all(|token| is_float_cell(token.text)) {
            result.push_str(line);
            continue;
        }
        let mut in_cell = false;
        result.extend(line.chars().map(|letter| {
            let is_part = !is_separator(letter) && letter != '\n';
            if std::mem::replace(&mut in_cell, is_part) && is_part { ' ' } else { letter }
        }));
    }
    result.into()
}
