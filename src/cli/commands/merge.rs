//! `queenset merge`.

use crate::batch;
use crate::cli::counter::Counter;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::flags::{Planning, Reading, Selection};
use crate::cli::outputs::{Outputs, Reporting};
use crate::cli::terminal::{Console, YELLOW, summary};
use crate::input::Entry;
use crate::puzzle::Digest;
use crate::solver::{Assignment, SavedWork, Store};
use crate::state::{Journal, Record, Saved, Shard};
use crate::words::counted;
use clap::Args;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// Without `-v`, no more puzzles than this are named as lacking work.
const MOST_NAMED: usize = 20;

/// Write the report from saved work, counting nothing
#[derive(Args)]
#[command(after_help = "Examples:
  queenset merge --state work")]
pub struct MergeArgs {
    #[command(flatten)]
    selection: Selection,
    /// The folder of saved work
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    planning: Planning,
}

pub fn merge(args: &MergeArgs, console: &Console) -> CommandResult {
    let folder = &args.state;
    if !folder.is_dir() {
        return Err(format!("there is no state folder {}", folder.display()).into());
    }
    let counter = Counter { solver: args.planning.solver(), state: Some(folder), console };
    let loaded = args.selection.load(&args.reading, &counter.solver, console)?;
    let saved = counter.read_state(folder)?;
    // Totals outlive plans, so they are saved where that is possible. A read-only folder merges too.
    let journal = Journal::new(folder, None).ok();
    let save = |record: Record| {
        if let Some(journal) = &journal {
            journal.add(record);
        }
    };
    let outputs = Outputs::new(&args.reporting, &args.selection, &args.reading, &counter).with_usual_csv();
    let saved_work = SavedWork::MergeOnly(Store { saved: &saved, save: &save });
    let assignments = counter.solver.assign(loaded.entries, saved_work);
    assignments.iter().for_each(|assignment| counter.advise(assignment));
    let lacks_work = name_missing_work(&assignments, &saved, saved_work, console);
    if !lacks_work {
        outputs.try_all(assignments.iter().map(|assignment| &assignment.item))?;
    }
    let mut outcomes = batch::run(&counter.solver, assignments, saved_work);
    if let Some(Err(error)) = journal.as_ref().map(Journal::save) {
        console.warn(&format!("cannot save the totals in {}: {error}", folder.display()));
    }
    if lacks_work {
        summary::failures(&outcomes, false, console);
        return Ok(Exit::of(&outcomes, false).max(Exit::Incomplete));
    }
    outputs.conclude(&mut outcomes, &[], &loaded.skipped)
}

/// Says whether any is missing.
fn name_missing_work(
    assignments: &[Assignment<Entry>],
    saved: &Saved,
    saved_work: SavedWork<'_>,
    console: &Console,
) -> bool {
    // The folder may hold shards of 4 and shards of 8. Finishing either kind would do.
    let mut needed: BTreeMap<u32, BTreeSet<Shard>> =
        saved.shards.iter().map(|shard| (shard.of, BTreeSet::new())).collect();
    let mut puzzles = 0;
    for assignment in assignments {
        let (Some((what, blocks)), Ok(spec)) = (assignment.missing(saved_work), &assignment.item.content)
        else {
            continue;
        };
        let digest = Digest::of(&spec.puzzle);
        for (&of, shards) in &mut needed {
            shards.extend(blocks.iter().map(|&block| Shard::owning(digest, block, of)));
        }
        puzzles += 1;
        if puzzles <= MOST_NAMED || console.verbose {
            console.labelled(YELLOW, "missing", &format!("{}: {what}", assignment.item.id));
        }
    }
    if puzzles > 0 {
        let listed =
            |shards: &BTreeSet<Shard>| shards.iter().map(Shard::to_string).collect::<Vec<_>>().join(", ");
        let ways: Vec<String> = needed.values().map(listed).collect();
        let which = if ways.is_empty() {
            "no shard has saved any".into()
        } else {
            format!("missing shards: {}", ways.join("; or "))
        };
        console.error(&format!(
            "no report was written, as work is lacking for {}; {which}",
            counted(puzzles, "puzzle")
        ));
    }
    puzzles > 0
}
