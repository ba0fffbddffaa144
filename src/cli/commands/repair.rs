//! `queenset repair`.

use super::looking;
use crate::author::repaired;
use crate::board::{Cell, Cells};
use crate::cli::destination;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::OneLevel;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::Console;
use crate::disk::is_same_file;
use crate::input::Reader;
use crate::levels::{self, Repaired};
use crate::picture::terminal::{Mark, draw_marked};
use crate::puzzle::{Digest, Puzzle, Quantity, short_name};
use crate::words::{STOPPED, cell_name, counted, printable};
use clap::Args;
use std::path::{Path, PathBuf};

/// A repair keeps one of so many first solutions.
const SOLUTIONS_TRIED: usize = 200;

/// Make a region level with several solutions unique
#[derive(Args)]
#[command(after_help = "Examples:
  queenset repair draft.txt -o level.txt
  queenset repair pack.toml --filter '*#monday' -o pack.toml --overwrite")]
pub struct RepairArgs {
    /// The puzzle file to write; - is standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it is already there
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    level: OneLevel,
}

pub fn repair(args: &RepairArgs, console: &Console) -> CommandResult {
    let ((entry, spec), output) = (args.level.load(console)?, args.output.as_path());
    let place = Output { path: output, kind: Kind::RepairedLevel, overwrite: args.overwrite };
    destination::try_all(&[place], [].iter())?;
    let solver = args.level.solver();
    let found = looking::in_level(&spec, &spec.puzzle, SOLUTIONS_TRIED, &solver);
    let new = match (&found.solutions[..], found.searched) {
        ([], Ok(())) => {
            return Err("the level has no solution, and a repair only takes solutions away".into());
        }
        ([only], Ok(())) => Some(Repaired { puzzle: spec.puzzle.clone(), solution: only.clone() }),
        ([] | [_], Err(_)) if !solver.is_cancelled() => {
            console.error("the search for the level's solutions ran out of time; --timeout raises it");
            return Ok(Exit::Incomplete);
        }
        (several, _) => console.spinning("looking for a repair", || {
            levels::repair(&spec.puzzle, several, &|| solver.is_cancelled())
        }),
    };
    if solver.is_cancelled() {
        return Err(STOPPED.into());
    }
    let new = new.ok_or("no repair was found: the level is too far from having one solution; `generate --difficulty` makes a new one")?;

    let named_like = if destination::is_stream(output) { &entry.source.path } else { output };
    let name = named_like.extension().and(named_like.file_name()).unwrap_or("level".as_ref());
    let reader = args.level.files.reader();
    let file = repaired::file(&entry.source, &spec, &new, &name.to_string_lossy(), &reader);
    let file = file.ok_or_else(|| {
        format!("a file named {} cannot hold this level; end its name in .toml", output.display())
    })?;
    if !file.is_edit && entry.source.puzzles > 1 && is_same_file(output, &entry.source.path) {
        return Err("this level cannot be changed by itself in its file; write it to another".into());
    }
    destination::write_all(&[place], &|_, out| out.write_all(&file.bytes), || false, console)?;

    let changes = changes(&spec.puzzle, &new);
    if !destination::is_stream(output) {
        console.picture(if console.quiet { "" } else { &changes })?;
        warn_if_misread(output, &new.puzzle, &reader, console);
    } else if !console.quiet {
        console.styled(changes.trim_end());
    }
    Ok(Exit::Success)
}

fn changes(old: &Puzzle, Repaired { puzzle, solution }: &Repaired) -> String {
    let side = puzzle.n as usize;
    let names = Cells::all(side).iter().zip(old.regions().zip(puzzle.regions())).collect::<Vec<_>>();
    let moves: Vec<(Cell, (&str, &str))> = names.into_iter().filter(|(_, (from, to))| from != to).collect();
    if moves.is_empty() {
        return "The level has one solution already, so nothing was moved.\n".into();
    }
    let line = |&(cell, (from, to)): &(Cell, (&str, &str))| {
        let text = format!("{} from region {} to {}", cell_name(cell), short_name(from), short_name(to));
        format!("  {}\n", printable(&text))
    };
    let moved = Cells::of(side, moves.iter().map(|(cell, _)| *cell));
    let board =
        draw_marked(puzzle, Some(solution), None, &|cell| moved.contains(cell).then_some(Mark::Moved));
    let grade = levels::rate(puzzle, &Quantity::Exactly(1.into()))
        .map(|grade| format!(" The difficulty is {grade}."));
    format!(
        "Moved {}, marked *:\n{}\n{}\nThe only solution is {solution}.{}\n",
        counted(moves.len(), "cell"),
        moves.iter().map(line).collect::<String>(),
        board.unwrap_or_default(),
        grade.unwrap_or_default()
    )
}

/// The output's folder may have other settings than the input's, or an old answer file.
fn warn_if_misread(output: &Path, level: &Puzzle, reader: &Reader, console: &Console) {
    let (entries, path) = (reader.load_one(output), output.display());
    let mut specs = entries.iter().filter_map(|entry| entry.content.as_ref().ok());
    match specs.find(|spec| Digest::of(&spec.puzzle) == Digest::of(level)).map(|spec| &spec.expected) {
        None => console.warn(&format!("{path} needs the settings of the input's folder, such as `variant`")),
        Some(Some(expected)) if Quantity::Exactly(1.into()).contradicts(expected) => {
            console.warn(&format!("{path} is still expected to have {expected} solutions; `queenset bless --overwrite` corrects that"));
        }
        Some(_) => {}
    }
}
