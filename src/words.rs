//! Small pieces of wording that messages share.

use std::borrow::Cow;

/// The answer to `any` where there is no placement.
pub const NO_SOLUTION: &str = "no solution";
/// The error of a command that a signal stopped before it changed any file.
pub const STOPPED: &str = "stopped by a signal; nothing was written";

/// "1 puzzle", "2 puzzles".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "1, 2 and 5", with `last` for the word before the last item.
pub fn listed(items: impl Iterator<Item = String>, last: &str) -> String {
    match &items.collect::<Vec<_>>()[..] {
        [others @ .., end] if !others.is_empty() => format!("{} {last} {end}", others.join(", ")),
        few => few.concat(),
    }
}

/// "[1, 2]" for the cell (0, 1).
pub fn cell_name((row, column): crate::board::Cell) -> String {
    format!("[{}, {}]", row + 1, column + 1)
}

/// Characters that a terminal or a viewer would obey instead of showing.
pub fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Users' text on one line, with control characters spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    text.chars()
        .map(|letter| if is_control(letter) { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

/// The first `most` characters, followed by `…` if there are more.
pub fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.into(), |(end, _): (usize, char)| format!("{}…", &text[..end]))
}

/// A time to two or three figures, such as "3.2 days".
pub fn rough_time(nanoseconds: f64) -> String {
    let units =
        [("years", 3.156e16), ("days", 8.64e13), ("h", 3.6e12), ("min", 6e10), ("s", 1e9), ("ms", 1e6)];
    match units.into_iter().find(|unit| nanoseconds >= unit.1).map(|(name, size)| (name, nanoseconds / size))
    {
        Some((name, amount)) if amount >= 1e6 => format!("{amount:.1e} {name}"),
        Some((name, amount)) if amount >= 10.0 => format!("{amount:.0} {name}"),
        Some((name, amount)) => format!("{amount:.1} {name}"),
        None => "under 1 ms".into(),
    }
}
