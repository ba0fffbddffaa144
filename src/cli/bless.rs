//! `queenset bless`.

use super::args::BlessArgs;
use super::console::Console;
use super::engine::{Engine, Saving};
use super::exit::{Ended, Exit};
use super::{signals, summary};
use crate::author::bless::{self, Change};
use crate::batch::Status;
use crate::words::{counted, printable};

pub fn bless(args: &BlessArgs, console: &Console) -> Ended {
    let engine = Engine::new(&args.solving, &args.reading, console)?;
    let loaded = args.selection.load(&args.reading, &engine.pool)?;
    let (mut outcomes, saved) = engine.solve(loaded.entries, Saving::Resume(None))?;
    if signals::stopped() {
        console.warn("stopped by a signal; nothing was blessed");
        return Ok(Exit::Incomplete);
    }
    let blessing = bless::bless(&mut outcomes, args.overwrite);
    console.data(|out| {
        blessing.changes.iter().try_for_each(|Change { id, old, new, file }| {
            writeln!(
                out,
                "{}",
                printable(&format!(
                    "{id}: {} → {new} (in {})",
                    old.as_deref().unwrap_or("none"),
                    file.display()
                ))
            )
        })
    })?;
    summary::failures(&outcomes, args.require_expected, console);
    blessing.skipped.iter().for_each(|why| console.warn(why));
    blessing.failures.iter().for_each(|why| console.error(why));
    console.say(&format!("blessed {} of {}", blessing.changes.len(), counted(outcomes.len(), "puzzle")));
    summary::others(&loaded.passed_over, console);
    if !args.overwrite
        && outcomes.iter().any(|outcome| outcome.status == Status::Fail && outcome.count.is_some())
    {
        console.say("wrong expected values were left alone; --overwrite replaces them");
    }
    saved.map(|()| {
        if blessing.failures.is_empty() { Exit::of(&outcomes, args.require_expected) } else { Exit::Unusable }
    })
}
