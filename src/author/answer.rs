//! What a judge wants for one file, and so what `solve` prints: listed solutions, then the count.

use super::text::{self, Format};
use crate::batch::Outcome;
use crate::input::{Entry, Form, Reader, Settings};
use crate::puzzle::Puzzle;
use crate::words::NO_SOLUTION;
use std::io::{self, Write};

/// For the outcomes of one file.
pub fn write(outcomes: &[Outcome], out: &mut dyn Write) -> io::Result<()> {
    outcomes.iter().enumerate().try_for_each(|(index, outcome)| {
        let listed = if outcome.asks_for_any() { &[] } else { &outcome.listed[..] };
        listed.iter().try_for_each(|solution| writeln!(out, "{solution}"))?;
        write_count(outcome, index, out)
    })
}

/// Or what `any` asks for. Among several puzzles, one with no count gets its status, so that no later count moves up a line.
pub fn write_count(outcome: &Outcome, index: usize, out: &mut dyn Write) -> io::Result<()> {
    let source = &outcome.entry.source;
    // The judge of that form wants the label.
    let label =
        if source.form == Some(Form::CASES) { format!("Case {}: ", index + 1) } else { String::new() };
    match (&outcome.any, &outcome.found) {
        (Some(solution), _) => writeln!(out, "{label}{solution}"),
        (_, Some(found)) if outcome.asks_for_any() && found.least() == 0.into() => {
            writeln!(out, "{label}{NO_SOLUTION}")
        }
        (_, Some(count)) => writeln!(out, "{label}{count}"),
        _ if outcome.approx.is_some() => writeln!(out, "{label}{}", outcome.result().unwrap_or_default()),
        (_, None) if source.puzzles > 1 => writeln!(out, "{label}{}", outcome.status.name()),
        (_, None) => Ok(()),
    }
}

/// The error is the trouble of a puzzle that has neither an exact, undisputed count nor the solution of `any`.
pub fn text(outcomes: &[Outcome]) -> Result<String, String> {
    let has_answer = |outcome: &Outcome| outcome.count().is_some() || outcome.any.is_some();
    if let Some(bad) = outcomes.iter().find(|outcome| outcome.status.is_trouble() || !has_answer(outcome)) {
        return Err(if outcomes.len() > 1 { bad.description() } else { bad.message() });
    }
    let mut bytes = Vec::new();
    write(outcomes, &mut bytes).map_err(|error| error.to_string())?;
    String::from_utf8(bytes).map_err(|error| error.to_string())
}

/// A new puzzle's text, and the entry that it is read as. So its answer is the one that `solve`
/// will give for the file, with the solutions that its variant, or the `list` or `any` of `asked`, asks for.
pub fn read_back(puzzle: &Puzzle, format: Format, asked: Settings) -> Result<(String, Entry), String> {
    let text = text::write(puzzle, format)?;
    let free = text::needs_free_symbol(puzzle).then(|| format.free_symbol(puzzle.variant));
    let Settings { list, any, .. } = asked;
    let flags = Settings { variant: Some(puzzle.variant), list, any, free, ..Settings::default() };
    let entry =
        Reader { flags, ..Reader::default() }.parse(&format!("n = {}", puzzle.n), text.as_bytes()).pop();
    match entry {
        Some(entry) if entry.content.as_ref().is_ok_and(|spec| spec.puzzle == *puzzle) => Ok((text, entry)),
        _ => Err(format!("a board with n = {} would not be read back as it was written", puzzle.n)),
    }
}
