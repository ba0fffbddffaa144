//! The answer file of puzzles that ask for any one solution. Beside counts, it may hold what `solve` prints.
//!
//! ```text
//! 2 4 1 3
//! no solution
//! ```

use super::answers::{self, FileAnswer, lines_of_numbers};
use super::basics::{Fault, OnMismatch, parse_quantity};
use crate::puzzle::{Placement, Quantity};
use crate::words::NO_SOLUTION;

/// As `answers::parse`. A solution says that there is at least one, and is still to be checked.
pub fn parse(text: &str, lengths: &[u64], on_mismatch: OnMismatch) -> Result<Vec<FileAnswer>, Fault> {
    let fits = |(answer, &length): (&FileAnswer, &u64)| {
        answer.claim.as_ref().is_none_or(|claim| claim.columns().len() as u64 == length)
    };
    match one_for_each(text, lengths) {
        Some(answers) if answers.iter().zip(lengths).all(fits) => Ok(answers),
        // Such numbers may be listed solutions and a count. If not, the check says best what is wrong with them.
        misfits => answers::parse(text, lengths, on_mismatch).or_else(|fault| misfits.ok_or(fault)),
    }
}

/// Each of several puzzles has a line, and a lone puzzle has them all.
fn one_for_each(text: &str, lengths: &[u64]) -> Option<Vec<FileAnswer>> {
    let mut lines = lines_of_numbers(text).map(|line| line.ok().map(|line| line.text));
    if let [length] = *lengths {
        let whole = lines.try_fold(String::new(), |whole, line| Some(whole + " " + line?))?;
        return Some(vec![answer(&whole, length)?]);
    }
    let answers = lengths.iter().map(|&length| answer(lines.next()??, length)).collect();
    if lines.next().is_none() { answers } else { None }
}

fn answer(text: &str, length: u64) -> Option<FileAnswer> {
    let text = text.trim();
    let (count, claim) = match parse_quantity("the answer", text) {
        _ if text.eq_ignore_ascii_case(NO_SOLUTION) => (Quantity::Exactly(0.into()), None),
        // A lone number is a count, but for the one queen of the smallest board.
        Ok(count) if (length, text) != (1, "1") => (count, None),
        _ if text.is_empty() => return None,
        _ => (Quantity::AtLeast(1), Some(Placement::parse(text).ok()?.into())),
    };
    Some(FileAnswer { claim, ..FileAnswer::new(count, Vec::new()) })
}
