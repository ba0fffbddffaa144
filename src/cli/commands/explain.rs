//! `queenset explain`.

use super::looking;
use crate::board::{Cell, Cells};
use crate::cli::destination;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::OneLevel;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::Console;
use crate::input::Spec;
use crate::levels::{self, Rule, Step};
use crate::picture::terminal::{Mark, draw, draw_marked};
use crate::puzzle::{Placement, Puzzle, Quantity};
use crate::report::json;
use crate::solver::{Found, NoCount, Solver};
use crate::words::{cell_name, printable};
use clap::Args;
use serde::Serialize;
use std::path::PathBuf;

const LEGEND: &str = "[A] queen in region A   {A} fixed queen   × ruled out now   · ruled out before";
const OUT_OF_TIME: &str = "The search for the level's solutions ran out of time; --timeout raises it.";

/// Give the steps that solve a region level
#[derive(Args)]
#[command(after_help = "Examples:
  queenset explain level.txt
  queenset explain game.toml --next
  queenset explain pack.toml --filter '*#monday' --json steps.json")]
pub struct ExplainArgs {
    /// Give one hint from the level's fixed queens and blocked cells, or say which of them is wrong
    #[arg(long)]
    next: bool,
    /// Write the steps as JSON instead; - is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Let --json replace a file that holds something else, unless it is a puzzle
    #[arg(long, requires = "json")]
    overwrite: bool,
    #[command(flatten)]
    level: OneLevel,
}

/// What is known of the level once its steps are given.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Ending {
    Solved,
    Hint,
    NeedsGuess,
    SeveralSolutions,
    NoSolution,
    Mistake,
    Timeout,
}

#[derive(Serialize)]
struct Explanation {
    format: u8,
    steps: Vec<Step>,
    result: Ending,
    text: String,
    /// The fixed queens and blocked cells that are at fault.
    #[serde(serialize_with = "levels::from_one")]
    wrong: Vec<Cell>,
}

pub fn explain(args: &ExplainArgs, console: &Console) -> CommandResult {
    let (entry, spec) = args.level.load(console)?;
    let output =
        args.json.as_deref().map(|path| Output { path, kind: Kind::Steps, overwrite: args.overwrite });
    destination::try_all(output.as_slice(), [&entry].into_iter())?;
    let solver = args.level.solver();
    let explanation = explanation(&spec, args.next, &solver)
        .unwrap_or_else(|_| ended(Vec::new(), Ending::Timeout, OUT_OF_TIME));
    if solver.is_cancelled() {
        return Ok(Exit::Incomplete);
    }
    if let Some(output) = output {
        destination::write_all(
            &[output],
            &|_, out| json::write_document(&explanation, out),
            || false,
            console,
        )?;
        console.say(&explanation.text);
    } else {
        print(&spec.puzzle, &explanation, console)?;
    }
    Ok(match explanation.result {
        Ending::Mistake => Exit::Mismatch,
        Ending::Timeout => Exit::Incomplete,
        _ => Exit::Success,
    })
}

fn ended(steps: Vec<Step>, result: Ending, text: &str) -> Explanation {
    Explanation { format: 1, steps, result, text: text.into(), wrong: Vec::new() }
}

fn explanation(spec: &Spec, is_hint: bool, solver: &Solver) -> Result<Explanation, NoCount> {
    let (puzzle, Found { solutions, searched }) =
        (&spec.puzzle, looking::in_level(spec, &spec.puzzle, 2, solver));
    searched?;
    if solutions.is_empty() {
        let (wrong, why) = mistakes(spec, solver)?;
        let (result, text) = if is_hint && !why.is_empty() {
            (Ending::Mistake, why)
        } else {
            (Ending::NoSolution, format!("The level has no solution. {why}"))
        };
        return Ok(Explanation { wrong, ..ended(Vec::new(), result, text.trim_end()) });
    }
    // What a player's own queens rule out is no hint.
    let is_news = |step: &Step| step.rule != Rule::FixedQueens;
    let mut steps = levels::explain(puzzle, |step| is_hint && is_news(step) || solver.is_cancelled());
    steps.retain(|step| !is_hint || is_news(step));
    let queens = puzzle.fixed.len() + steps.iter().map(|step| step.place.len()).sum::<usize>();
    let has_hint = is_hint && !steps.is_empty();
    let is_solved = solutions.len() == 1 && !has_hint && queens as u64 == puzzle.n;
    let grade = is_solved.then(|| levels::rate(puzzle, &Quantity::Exactly(1.into()))).flatten();
    let (result, text) = match (&solutions[..], grade) {
        ([_], _) if has_hint => (Ending::Hint, "The level can still be solved."),
        ([only], Some(grade)) => (Ending::Solved, &*format!("Solved: {only}. The difficulty is {grade}.")),
        ([_], _) => {
            (Ending::NeedsGuess, "The rules run out here. The level has one solution, but it takes a guess.")
        }
        _ if has_hint => (Ending::SeveralSolutions, "The level has several solutions."),
        _ => (Ending::SeveralSolutions, "The rules run out here, as the level has several solutions."),
    };
    Ok(ended(steps, result, text))
}

/// For a level with no solution: each fixed queen or blocked cell that alone leaves none, and a text
/// that says so. Both are empty if the regions have no solution anyway.
fn mistakes(spec: &Spec, solver: &Solver) -> Result<(Vec<Cell>, String), NoCount> {
    let puzzle = &spec.puzzle;
    let first_with = |blocked: Option<Cell>, fixed: Option<Cell>| {
        let mut found = looking::in_level(spec, &puzzle.with_blocked(blocked).with_fixed(fixed), 1, solver);
        found.searched.map(|()| found.solutions.pop())
    };
    let Some(some) = first_with(None, None)? else { return Ok(Default::default()) };
    // A mark that agrees with one solution needs no search.
    let is_queen = |&(row, column): &Cell| some.columns()[row] == column as u64 + 1;
    let (mut wrong, mut sentences) = (Vec::new(), Vec::new());
    for queen in puzzle.fixed.iter().filter(|queen| !is_queen(queen)) {
        if first_with(None, Some(queen))?.is_none() {
            wrong.push(queen);
            sentences.push(format!("The fixed queen at {} is wrong.", cell_name(queen)));
        }
    }
    for cell in puzzle.blocked.iter().filter(is_queen) {
        if first_with(Some(cell), None)?.is_none() {
            wrong.push(cell);
            sentences.push(format!("The blocked cell {} is wrong: it holds a queen.", cell_name(cell)));
        }
    }
    if wrong.is_empty() {
        sentences
            .push("Each fixed queen and blocked cell could be right by itself, but not all together.".into());
    }
    Ok((wrong, sentences.join(" ")))
}

fn print(puzzle: &Puzzle, explanation: &Explanation, console: &Console) -> Result<(), Abort> {
    let side = puzzle.n as usize;
    let (mut gone, mut queens) = (Cells::of(side, puzzle.blocked.iter()), vec![0; side]);
    // A hint comes without the step that has these.
    if explanation.steps.first().is_some_and(|step| step.rule != Rule::FixedQueens) {
        let rules = puzzle.rules();
        let is_attacked =
            |cell: Cell| puzzle.fixed.iter().any(|queen| queen != cell && rules.attacks(queen, cell));
        Cells::all(side).filter(is_attacked).iter().for_each(|cell| gone.insert(cell));
    }
    console.picture(&format!("{LEGEND}\n\n{}", draw(puzzle, None, None).unwrap_or_default()))?;
    for (number, step) in (1..).zip(&explanation.steps) {
        step.place.iter().for_each(|&(row, column)| queens[row] = column as u8 + 1);
        let mark = |cell: Cell| {
            step.remove
                .contains(&cell)
                .then_some(Mark::RuledOut)
                .or(gone.contains(cell).then_some(Mark::RuledOutBefore))
        };
        let board = draw_marked(puzzle, Some(&Placement::of(&[&queens])), None, &mark).unwrap_or_default();
        console.picture(&format!("\n{number}. {}\n{board}", printable(&step.text)))?;
        step.remove.iter().for_each(|&cell| gone.insert(cell));
    }
    console.picture(&format!("\n{}\n", explanation.text))
}
