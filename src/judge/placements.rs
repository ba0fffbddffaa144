//! Judges an output that may give any one solution of each puzzle, or `no solution`.

use super::verdict::Verdict;
use crate::batch::{Outcome, Status};
use crate::board::MAX_LARGE_SIDE;
use crate::puzzle::{Goal, Placement, Puzzle};
use crate::words::NO_SOLUTION;

/// One puzzle of a test.
pub struct Case {
    puzzle: Puzzle,
    /// The error says why our search could not tell. A valid placement is still accepted then.
    has_solution: Result<bool, String>,
}

impl Case {
    /// Returns `None` if the puzzle is bad, and so cannot be used as a test.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        let has_solution = match (&outcome.found, outcome.status) {
            (_, Status::Timeout) => Err(outcome.message()),
            (Some(found), status) if !status.is_trouble() => Ok(found.least() > 0.into()),
            _ => return None,
        };
        Some(Self { puzzle: outcome.spec()?.puzzle.clone(), has_solution })
    }

    /// The number of words in a placement as `solve` prints it.
    fn tokens(&self) -> usize {
        let columns = (self.puzzle.n * self.puzzle.stars()).min(MAX_LARGE_SIDE as u64) as usize;
        if self.puzzle.variant.goal() == Goal::TwoColours { 2 * columns + 1 } else { columns }
    }

    pub fn most_bytes(&self) -> usize {
        self.tokens() * (self.puzzle.n.to_string().len() + 1)
    }

    fn mistake(&self, claim: &str) -> Option<(Verdict, String)> {
        let wrong = |why: String| Some((Verdict::WrongAnswer, why));
        let wanted = if self.has_solution == Ok(false) { "`no solution`" } else { "a placement" };
        if claim.trim().is_empty() {
            return wrong(format!("expected {wanted}, but nothing was printed for it"));
        }
        if after_no_solution(claim).is_some_and(|rest| rest.trim().is_empty()) {
            return match &self.has_solution {
                Ok(false) => None,
                Ok(true) => wrong(format!("got `{NO_SOLUTION}`, but there is one")),
                Err(why) => Some((
                    Verdict::Error,
                    format!("got `{NO_SOLUTION}`, which could not be confirmed: {why}"),
                )),
            };
        }
        let reason = Placement::parse(claim).and_then(|placement| placement.check(&self.puzzle)).err()?;
        wrong(if self.has_solution == Ok(false) { format!("expected {wanted}; {reason}") } else { reason })
    }
}

/// The first case that is wrong, or else the first that cannot be decided.
pub fn mistake(cases: &[Case], output: &str) -> Option<(Verdict, String)> {
    let by_tokens = first_mistake(cases, output, false)?;
    // If there is a line for each case, judge line by line. That gives a better message when a line is too short.
    let lines = output.lines().filter(|line| !line.trim().is_empty()).count();
    if lines == cases.len() && lines > 1 { first_mistake(cases, output, true) } else { Some(by_tokens) }
}

fn first_mistake(cases: &[Case], output: &str, is_by_lines: bool) -> Option<(Verdict, String)> {
    let (mut rest, mut undecided) = (output, None);
    for (number, case) in (1..).zip(cases) {
        let text = without_label(rest.trim_start(), number);
        let after = match after_no_solution(text) {
            _ if number == cases.len() => "",
            _ if is_by_lines => text.split_once('\n').map_or("", |(_, after)| after),
            Some(after) => after,
            None => (0..case.tokens()).fold(text, |text, _| split_token(text).1),
        };
        rest = after;
        let Some((verdict, why)) = case.mistake(&text[..text.len() - after.len()]) else { continue };
        let mistake = (verdict, if cases.len() > 1 { format!("case {number}: {why}") } else { why });
        if verdict != Verdict::Error {
            return Some(mistake);
        }
        undecided.get_or_insert(mistake);
    }
    undecided
}

/// Drops `Case 3:` or `Case #3:`, in any letter case.
fn without_label(text: &str, number: usize) -> &str {
    let after =
        |label: &str| text.get(..label.len())?.eq_ignore_ascii_case(label).then(|| &text[label.len()..]);
    after(&format!("Case {number}:")).or_else(|| after(&format!("Case #{number}:"))).unwrap_or(text)
}

fn after_no_solution(text: &str) -> Option<&str> {
    NO_SOLUTION.split(' ').try_fold(text, |text, word| {
        let (token, rest) = split_token(text);
        token.eq_ignore_ascii_case(word).then_some(rest)
    })
}

/// The first token, and what follows it.
fn split_token(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}
