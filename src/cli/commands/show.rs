//! `queenset show`.

use super::exports::Exports;
use super::sheets::drawable;
use super::{looking, survey};
use crate::batch;
use crate::cli::destination;
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::flags::{OneInput, Reading, Selection};
use crate::cli::signals;
use crate::cli::terminal::Console;
use crate::input::{Entry, Spec};
use crate::picture::terminal::{draw, legend};
use crate::picture::{heat, paper};
use crate::puzzle::{Placement, Quantity};
use crate::solver::{Found, Heat, NoCount, Question, Solver};
use crate::words::{counted, printable};
use clap::Args;

/// Two, so that a level maker sees whether a solution is the only one.
const USUAL_SOLUTIONS: usize = 2;

/// Draw boards and their first solutions, or write them to print
#[derive(Args)]
#[command(after_help = "Examples:
  queenset show -n 24
  queenset show level.txt --variant region-queens
  queenset show -n 30 --heat --approx --svg heat.svg
  queenset show levels --sheet sheet.html --answers key.html
  queenset show levels --json levels.json --links links.txt")]
#[command(mut_arg("paths", |paths| paths.default_value(None).help("Folders and files of puzzles; without any, or with -, standard input")))]
#[command(mut_arg("list", |list| list.help("Draw the first N solutions; by default 2").help_heading(None)))]
pub struct ShowArgs {
    #[command(flatten)]
    selection: Selection,
    /// An open N×N board instead of a file
    #[arg(short, long, value_name = "N", conflicts_with_all = ["paths", "format", "filter"], allow_negative_numbers = true)]
    n: Option<u64>,
    /// Draw how many of the solutions use each cell, here or with --svg
    #[arg(long, conflicts_with_all = ["list", "any", "stop_at", "sheet", "answers", "json", "links"])]
    heat: bool,
    /// How long to look for each board's solutions; by default 2s
    #[arg(long, value_name = "TIME", value_parser = crate::input::parse_timeout)]
    timeout: Option<std::time::Duration>,
    #[command(flatten)]
    exports: Exports,
    #[command(flatten)]
    reading: Reading,
}

pub fn show(args: &ShowArgs, console: &Console) -> CommandResult {
    let flags = args.reading.reader()?.flags;
    // Signals are caught only afterwards, so that one still ends a wait for standard input.
    let mut entries = load(args, console)?;
    let solver = Solver::new().with_timeout(args.timeout).with_cancel(signals::catch());
    batch::settle_objections(&solver, &mut entries);
    if args.heat {
        return show_heat(args, &entries, &solver, console);
    } else if !args.exports.outputs().is_empty() {
        let solves_svg = flags.list.is_some_and(|solutions| solutions > 0) || args.reading.any;
        let title = Some(args.selection.title()).filter(|title| !["", "-"].contains(&title.as_str()));
        return args.exports.write(
            title.as_deref().unwrap_or("Queens"),
            &entries,
            solves_svg,
            &solver,
            console,
        );
    }
    let mut exit = Exit::Success;
    for (index, entry) in entries.iter().enumerate().take_while(|_| !solver.is_cancelled()) {
        console.picture(if index > 0 { "\n" } else { "" })?;
        exit = exit.max(match drawable(entry, console) {
            Some(spec) => {
                let wanted = if spec.list > 0 { spec.list } else { flags.list.unwrap_or(USUAL_SOLUTIONS) };
                let wanted = if spec.any {
                    1
                } else {
                    spec.stop_at.map_or(wanted, |limit| limit.min(wanted as u64) as usize)
                };
                show_one(&entry.id.text(), spec, wanted, &solver, console)?
            }
            None => Exit::Unusable,
        });
    }
    Ok(exit)
}

fn show_heat(args: &ShowArgs, entries: &[Entry], solver: &Solver, console: &Console) -> CommandResult {
    let (spec, outputs) = (survey::only_spec(entries, "--heat", console)?, args.exports.outputs());
    destination::try_all(&outputs, entries.iter())?;
    survey::with_heat(spec, solver, console, |Heat { shares, counts }| {
        let svg = || paper::draw(&spec.puzzle, None, &shares).unwrap_or_default();
        destination::write_all(&outputs, &|_, out| writeln!(out, "{}", svg()), || false, console)?;
        if outputs.is_empty() {
            console.picture(&heat::draw(&spec.puzzle, &shares).unwrap_or_default())?;
        }
        counts.is_none().then(|| console.say("note: the shares are estimates, from samples"));
        Ok(Exit::Success)
    })
}

/// A single file is read as `solve` reads it: it may be a pipe, and no `exclude` hides it.
fn load(args: &ShowArgs, console: &Console) -> Result<Vec<Entry>, Abort> {
    let ShowArgs { selection, reading, n, .. } = args;
    if selection.paths.len() > 1 || selection.paths.iter().any(|path| path.is_dir()) {
        return Ok(selection.load(reading, &Solver::new(), console)?.entries);
    }
    let mut entries = OneInput { file: selection.paths.first().cloned(), n: n.map(crate::input::Sizes::one) }
        .load(&reading.reader()?);
    entries.retain(|entry| entry.content.is_err() || selection.filter.selects(&entry.id.text()));
    reading.warn(&entries, console);
    if entries.is_empty() { Err("no puzzle found that matches --filter".into()) } else { Ok(entries) }
}

fn show_one(id: &str, spec: &Spec, wanted: usize, solver: &Solver, console: &Console) -> CommandResult {
    let puzzle = &spec.puzzle;
    let board = draw(puzzle, None, None).unwrap_or_default();
    let queens = match puzzle.stars() {
        1 if puzzle.k == puzzle.n => String::new(),
        1 => format!(", k = {}", puzzle.k),
        stars => format!(", {stars} stars"),
    };
    let note: String = spec.notes.texts().map(|note| format!(" ({note})")).collect();
    let title = format!("{id}: {}, {1}×{1}{queens}{note}", puzzle.variant, puzzle.n);
    console.picture(&format!("{}\n{}\n", printable(&title), legend(puzzle)))?;
    let is_bare = puzzle.is_open() && puzzle.regions.is_empty();
    if !is_bare || wanted == 0 {
        console.picture(&format!("\n{board}"))?;
    }

    let Found { solutions: found, mut searched } = looking::to_draw(spec, wanted, solver);
    if is_bare && wanted > 0 && found.is_empty() {
        console.picture(&format!("\n{board}"))?;
    }
    for (index, solution) in found.iter().enumerate() {
        let rival = 1_usize.checked_sub(index).and_then(|other| found.get(other));
        console.picture(&format!(
            "\nSolution {}: {solution}\n{}",
            index + 1,
            draw(puzzle, Some(solution), rival).unwrap_or_default()
        ))?;
    }
    let mut sentences = Vec::new();
    // Any solutions are far quicker to find than the first ones, so this may succeed where the drawing did not.
    if spec.stop_at.is_some() && (searched.is_err() || found.len() == wanted) {
        let question =
            Question { timeout: looking::budget(spec), stop_at: spec.stop_at, ..Question::count(puzzle) };
        match solver.ask(question) {
            Ok(Quantity::AtLeast(bound)) => {
                sentences.push(format!("It has at least {}.", counted(bound as usize, "solution")));
            }
            Ok(Quantity::Exactly(count)) => sentences.push(format!("Its count is {count}.")),
            Err(why) => searched = Err(why),
        }
    }
    match (&searched, found.len()) {
        (Err(NoCount::TimedOut(budget)), found) => sentences.push(format!(
            "The time budget of {} ran out after {}; --timeout raises it.",
            humantime::format_duration(*budget),
            counted(found, "solution")
        )),
        (Err(_), _) => return Ok(Exit::Incomplete),
        (Ok(()), found) if found == wanted => {
            if found > 1 && sentences.is_empty() {
                sentences.push("There is more than one solution.".into());
            }
        }
        (Ok(()), 0) => sentences.push("There is no solution.".into()),
        (Ok(()), 1) => sentences.push("This is the only solution.".into()),
        (Ok(()), found) => sentences.push(format!("These {found} are all the solutions.")),
    }
    if let [first, second, others @ ..] = &found[..] {
        let which =
            if others.is_empty() && wanted > 2 && searched.is_ok() { "They" } else { "The first two" };
        sentences.push(format!(
            "{which} differ in {}, marked *.",
            differing_rows(first, second, puzzle.stars() as usize)
        ));
    }
    if !sentences.is_empty() {
        console.picture(&format!("\n{}\n", sentences.join(" ")))?;
    }
    Ok(if searched.is_ok() { Exit::Success } else { Exit::Incomplete })
}

fn differing_rows(first: &Placement, second: &Placement, stars: usize) -> String {
    let in_row = |solution: &Placement, row: usize| {
        [solution.columns(), solution.white_columns()]
            .map(|columns| columns.chunks(stars).nth(row).map(Vec::from))
    };
    let differs = |&row: &usize| in_row(first, row) != in_row(second, row);
    let rows: Vec<String> =
        (0..first.columns().len() / stars).filter(differs).map(|row| (row + 1).to_string()).collect();
    format!("row{} {}", if rows.len() == 1 { "" } else { "s" }, rows.join(", "))
}
