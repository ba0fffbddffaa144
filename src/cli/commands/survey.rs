//! What `solve` and `show` can say about all of one board's solutions: random ones, and a heat map.

use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::terminal::{Console, summary};
use crate::input::{Entry, Spec};
use crate::solver::{Draws, Heat, NoCount, Question, Solver};

/// The one puzzle that `flag` is for.
pub fn only_spec<'a>(entries: &'a [Entry], flag: &str, console: &Console) -> Result<&'a Spec, Abort> {
    let [entry] = entries else {
        return Err(format!("{flag} is for one puzzle, but there are {}", entries.len()).into());
    };
    summary::faults(entries.iter(), console);
    entry.content.as_deref().map_err(|_| Abort { reason: None })
}

fn question(spec: &Spec) -> Question<'_> {
    Question { timeout: spec.timeout, approx: spec.approx, ..Question::count(&spec.puzzle) }
}

/// Runs `output` on the result, or says why there is none.
fn conclude<T>(
    result: Result<T, NoCount>,
    console: &Console,
    output: impl FnOnce(T) -> CommandResult,
) -> CommandResult {
    match result {
        Ok(result) => output(result),
        Err(why) if why.is_timeout() || matches!(why, NoCount::Cancelled) => {
            console.error(&why.to_string());
            Ok(Exit::Incomplete)
        }
        Err(why) => Err(why.to_string().into()),
    }
}

pub fn with_heat(
    spec: &Spec,
    solver: &Solver,
    console: &Console,
    output: impl FnOnce(Heat) -> CommandResult,
) -> CommandResult {
    conclude(console.spinning("making the heat map", || solver.heat(question(spec))), console, output)
}

/// A row of numbers for each row of the board: counts or, with `approx`, shares.
pub fn print_heat(spec: &Spec, solver: &Solver, console: &Console) -> CommandResult {
    with_heat(spec, solver, console, |Heat { shares, counts }| {
        let cells: Vec<String> = match counts.filter(|_| spec.approx.is_none()) {
            Some(counts) => counts.iter().map(u128::to_string).collect(),
            None => shares.iter().map(|share| format!("{share:.4}")).collect(),
        };
        console.data(|out| {
            cells.chunks(spec.puzzle.n as usize).try_for_each(|row| writeln!(out, "{}", row.join(" ")))
        })?;
        Ok(Exit::Success)
    })
}

pub fn print_draws(
    spec: &Spec,
    wanted: usize,
    seed: u64,
    solver: &Solver,
    console: &Console,
) -> CommandResult {
    let drawn = console.spinning("drawing solutions", || solver.draw(question(spec), wanted, seed));
    conclude(drawn, console, |Draws { solutions, is_uniform }| {
        console.data(|out| solutions.iter().try_for_each(|solution| writeln!(out, "{solution}")))?;
        if solutions.is_empty() {
            console.say("note: there is no solution");
        } else if !is_uniform {
            console.say("note: these are resampled by weight, so they are only close to uniform");
        }
        Ok(Exit::Success)
    })
}
