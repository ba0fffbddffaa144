//! Compares a program's output with the answer, ignoring spacing, line ends and letter case, as
//! Kattis's default validator does.

use crate::words::shortened;
use std::collections::{BTreeSet, HashSet};

/// A message shows this many characters of a token.
const LONGEST_SHOWN: usize = 80;

/// Splits the text at white space, and gives each token its line number.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines());
    lines.flat_map(|(number, line)| line.split_ascii_whitespace().map(move |token| (number, token)))
}

pub fn count(text: &str) -> usize {
    text.split_ascii_whitespace().count()
}

pub struct Difference {
    /// How many tokens come before it.
    pub agreeing: usize,
    pub message: String,
}

/// Returns `None` if the output matches. Consecutive lines of the answer that are in `unordered` may be
/// printed in any order.
pub fn first_difference(answer: &str, output: &str, unordered: &HashSet<String>) -> Option<Difference> {
    let mut printed = Printed { tokens: tokens(output), agreeing: 0 };
    let lines = answer.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
    // A line of one token may be a count.
    let is_unordered = |line: &String| line.contains(' ') && unordered.contains(line);
    let followed =
        lines.chunk_by(|first, second| is_unordered(first) && is_unordered(second)).try_for_each(|lines| {
            match lines {
                [line] => line.split(' ').try_for_each(|wanted| printed.expect(wanted)),
                solutions => printed.expect_in_any_order(solutions),
            }
        });
    let message = followed.err().or_else(|| {
        let (line, token) = printed.tokens.next()?;
        Some(format!("line {line}: expected no more, but got {}", shown(token)))
    })?;
    Some(Difference { agreeing: printed.agreeing, message })
}

/// The part of the output that has not been compared yet. Line numbers in errors refer to the output.
struct Printed<I> {
    tokens: I,
    agreeing: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Printed<I> {
    fn next_for(&mut self, wanted: &str) -> Result<(usize, &'a str), String> {
        let instead = if self.agreeing > 0 { "the output ended" } else { "nothing was printed" };
        self.tokens.next().ok_or_else(|| format!("expected {wanted}, but {instead}"))
    }

    fn expect(&mut self, wanted: &str) -> Result<(), String> {
        let (line, token) = self.next_for(wanted)?;
        if !token.eq_ignore_ascii_case(wanted) {
            return Err(format!("line {line}: expected {wanted}, but got {}", shown(token)));
        }
        self.agreeing += 1;
        Ok(())
    }

    fn expect_in_any_order(&mut self, solutions: &[String]) -> Result<(), String> {
        let mut missing: BTreeSet<&String> = solutions.iter().collect();
        while let Some(&example) = missing.first() {
            let (wanted, length) = (format!("a solution such as {example}"), count(example));
            let (line, first) = self.next_for(&wanted)?;
            let rest = self.tokens.by_ref().take(length - 1).map(|(_, token)| token);
            let got = std::iter::once(first).chain(rest).collect::<Vec<_>>().join(" ");
            if !missing.remove(&got) {
                let again = if solutions.contains(&got) { " again" } else { "" };
                return Err(format!("line {line}: expected {wanted}, but got {}{again}", shown(&got)));
            }
            self.agreeing += length;
        }
        Ok(())
    }
}

/// Shortens a token and escapes what is not ASCII. Otherwise an invisible byte-order mark would give
/// "expected 92, but got 92".
fn shown(token: &str) -> String {
    let escaped =
        |letter: char| if letter.is_ascii() { letter.into() } else { letter.escape_unicode().to_string() };
    shortened(&token.chars().take(LONGEST_SHOWN + 1).map(escaped).collect::<String>(), LONGEST_SHOWN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(answer: &str, output: &str, unordered: &[&str]) -> Option<String> {
        let unordered = unordered.iter().map(ToString::to_string).collect();
        first_difference(answer, output, &unordered).map(|difference| difference.message)
    }

    #[test]
    fn solutions_change_places_only_within_their_case() {
        let (answer, listed) = ("1 2\n2 1\n2\n3 4\n4 3\n2\n", ["1 2", "2 1", "3 4", "4 3"]);
        for (output, difference) in [
            ("2 1 1 2 2\n4  3\r\n3 4 2", None),
            ("4 3\n1 2", Some("line 1: expected a solution such as 1 2, but got 4 3")),
            ("1 2\n1 2\n2", Some("line 2: expected a solution such as 2 1, but got 1 2 again")),
            ("2 1", Some("expected a solution such as 1 2, but the output ended")),
            ("2 1\n1 2\n3", Some("line 3: expected 2, but got 3")),
        ] {
            assert_eq!(message(answer, output, &listed).as_deref(), difference);
        }
    }

    #[test]
    fn spacing_and_letter_case_are_no_difference() {
        assert_eq!(message("Case 1: 2", "CASE 1: 2", &[]), None);
        assert_eq!(message("2 4 1 3\n2\n", "\r\n 2  4\t1\r\n3 2", &[]), None);
    }

    #[test]
    fn the_first_difference_is_named() {
        let long = "9".repeat(200);
        for (output, difference) in [
            ("2 4\n\n1.0 5", "line 3: expected 1, but got 1.0"),
            ("24 1", "line 1: expected 2, but got 24"),
            ("2 4", "expected 1, but the output ended"),
            (" \n", "expected 2, but nothing was printed"),
            ("2 4 1\ndone", "line 2: expected no more, but got done"),
            ("\u{feff}2 4 1", "line 1: expected 2, but got \\u{feff}2"),
            (&long, &format!("line 1: expected 2, but got {}…", &long[..80])),
        ] {
            assert_eq!(message("2 4\n1\n", output, &[]).as_deref(), Some(difference));
        }
    }
}
