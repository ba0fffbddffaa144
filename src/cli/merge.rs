//! `queenset merge`.

use super::args::MergeArgs;
use super::console::{Console, YELLOW};
use super::engine::Engine;
use super::exit::{Ended, Exit};
use super::outputs::Outputs;
use super::{run, summary};
use crate::batch::{Step, Store};
use crate::input::Entry;
use crate::puzzle::Digest;
use crate::state::{Journal, Saved, Shard};
use crate::words::counted;
use std::collections::BTreeSet;

pub fn merge(args: &MergeArgs, console: &Console) -> Ended {
    let (Some(folder), false) = (&args.solving.state, args.solving.verify) else {
        return Err("`merge` counts nothing, so it cannot --verify".into());
    };
    if !folder.is_dir() {
        return Err(format!("there is no state folder {}", folder.display()).into());
    }
    let engine = Engine::new(&args.solving, &args.reading, console)?;
    let loaded = args.selection.load(&args.reading, &engine.pool)?;
    let saved = engine.read_state(folder)?;
    // Totals outlive plans, so they are saved where that is possible. A read-only folder merges too.
    let journal = Journal::new(folder, None).ok();
    let runner = engine.runner(Some(Store {
        saved: &saved,
        journal: journal.as_ref(),
        shard: None,
        counts_nothing: true,
    }));
    let steps = engine.steps(&runner, &loaded.entries);
    let lacks_work = name_missing_work(&loaded.entries, &steps, &saved, console);
    let outputs = Outputs::with_report(&args.reporting, &args.selection);
    if !lacks_work {
        outputs.try_all(&loaded.entries)?;
    }
    let outcomes = runner.run_steps(loaded.entries, steps);
    if let Some(Err(error)) = journal.as_ref().map(Journal::save) {
        console.warn(&format!("cannot save the totals in {}: {error}", folder.display()));
    }
    if lacks_work {
        summary::failures(&outcomes, false, console);
        return Ok(Exit::of(&outcomes, false).max(Exit::Incomplete));
    }
    run::conclude(&outcomes, &loaded.passed_over, args.reporting.require_expected, &outputs, &engine, console)
}

/// Says whether any is missing.
fn name_missing_work(entries: &[Entry], steps: &[Step], saved: &Saved, console: &Console) -> bool {
    let shard_counts: BTreeSet<u32> = saved.shards.iter().map(|shard| shard.of).collect();
    let (mut shards, mut puzzles) = (BTreeSet::new(), 0);
    for (entry, step) in entries.iter().zip(steps) {
        let (Ok(spec), Step::Search(search)) = (&entry.content, step) else { continue };
        let Some(resumed) = search
            .resumed
            .as_ref()
            .filter(|resumed| !resumed.unfinished.is_empty() || resumed.listed.is_none())
        else {
            continue;
        };
        let (digest, blocks) =
            (Digest::of(&spec.puzzle), resumed.unfinished.iter().map(|progress| progress.block));
        for block in blocks.chain(resumed.listed.is_none().then_some(0)) {
            shards.extend(shard_counts.iter().map(|&of| (of, Shard::owning(digest, block, of))));
        }
        puzzles += 1;
        if puzzles <= 20 || console.talk.verbose {
            let what = match resumed.unfinished.len() {
                0 => "its listed solutions".into(),
                blocks => format!("{blocks} of {}", counted(search.plan.blocks() as usize, "block")),
            };
            console.labelled(YELLOW, "missing", &format!("{}: {what}", entry.id));
        }
    }
    if puzzles > 0 {
        let of_count = |&of: &u32| {
            shards
                .iter()
                .filter(|shard| shard.0 == of)
                .map(|shard| shard.1.to_string())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let ways: Vec<String> = shard_counts.iter().map(of_count).collect();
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
