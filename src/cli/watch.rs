//! `queenset run --watch`.

use super::args::RunArgs;
use super::console::Console;
use super::engine::{Engine, Saving};
use super::exit::{Abort, Ended, Exit};
use super::outputs::Outputs;
use super::{run, signals};
use crate::batch::Outcome;
use crate::input::{Entry, Spec};
use crate::puzzle::Digest;
use crate::words::counted;
use notify_debouncer_mini::{new_debouncer, notify::RecursiveMode};
use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

/// Long enough for an editor to finish saving.
const SETTLE: Duration = Duration::from_millis(150);

pub fn watch(args: &RunArgs, engine: &Engine<'_>, console: &Console) -> Ended {
    let (changed, changes) = mpsc::channel();
    let cannot_watch =
        |error: notify_debouncer_mini::notify::Error| format!("cannot watch for changes: {error}");
    let mut debouncer =
        new_debouncer(SETTLE, move |_| changed.send(()).unwrap_or_default()).map_err(cannot_watch)?;
    let mut start_watching = || {
        args.selection.paths.iter().try_for_each(|path| match path.parent() {
            // Editors replace a file rather than write to it, so it is its folder that is watched.
            Some(folder) if path.is_file() => {
                debouncer.watcher().watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive)
            }
            _ => debouncer.watcher().watch(path, RecursiveMode::Recursive),
        })
    };
    start_watching().map_err(cannot_watch)?;
    let outputs = Outputs::with_report(&args.reporting, &args.selection);
    let mut watch = Watch { args, engine, console, outputs, seen: None, outcomes: Vec::new() };
    watch.outputs.try_all(&[])?;
    watch.pass()?;
    while !signals::stopped() {
        // A folder that was removed, as by a switch of branch, sends no news when it is back.
        let is_lost = args.selection.paths.iter().any(|path| !path.exists());
        let has_news = changes.recv_timeout(Duration::from_millis(100)).is_ok();
        if has_news || is_lost {
            changes.try_iter().for_each(drop);
            if start_watching().is_err() {
                continue;
            }
            match watch.pass() {
                Err(Abort { reason: Some(reason) }) => console.error(&reason),
                passed => passed?,
            }
        }
    }
    Ok(Exit::Success)
}

struct Watch<'a> {
    args: &'a RunArgs,
    engine: &'a Engine<'a>,
    console: &'a Console,
    outputs: Outputs<'a>,
    /// A hash of all that was read last time. Without it, a report inside the folder would set off
    /// the next pass for ever.
    seen: Option<u64>,
    outcomes: Vec<Outcome>,
}

/// All that solving a puzzle depends on.
fn work_key(spec: &Spec) -> (Digest, usize, Option<Duration>) {
    (Digest::of(&spec.puzzle), spec.list, spec.timeout)
}

impl Watch<'_> {
    fn pass(&mut self) -> Result<(), Abort> {
        let Self { args, engine, console, .. } = *self;
        let loaded = args.selection.load_any(&args.reading, &engine.pool)?;
        // A signal cuts the reading short, which must not pass for a change.
        if signals::stopped() {
            return Ok(());
        }
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        loaded
            .entries
            .iter()
            .for_each(|entry| hasher.update(format!("{:?} {:?}", entry.id, entry.content).as_bytes()));
        if self.seen.replace(hasher.digest()) == self.seen {
            return Ok(());
        }
        if loaded.entries.is_empty() {
            console.warn(&args.selection.nothing_found(&loaded));
            return Ok(());
        }
        self.outputs.try_all(&loaded.entries)?;
        let earlier: HashMap<_, &Outcome> =
            self.outcomes.iter().filter_map(|outcome| Some((work_key(outcome.spec()?), outcome))).collect();
        let reuse = |entry: &Entry| earlier.get(&work_key(entry.content.as_ref().ok()?)).copied();
        let fresh: Vec<Entry> =
            loaded.entries.iter().filter(|entry| reuse(entry).is_none()).cloned().collect();
        let solved = fresh.iter().filter(|entry| entry.content.is_ok()).count();
        let (fresh, saved) = engine.solve(fresh, Saving::Resume(None))?;
        let mut fresh = fresh.into_iter();
        let outcome = |entry: Entry| match reuse(&entry) {
            Some(earlier) => Some(earlier.reused_for(entry)),
            None => fresh.next(),
        };
        self.outcomes = loaded.entries.into_iter().filter_map(outcome).collect();
        run::conclude(
            &self.outcomes,
            &loaded.passed_over,
            args.reporting.require_expected,
            &self.outputs,
            engine,
            console,
        )?;
        console.say(&format!("solved {}; watching for changes", counted(solved, "new or changed puzzle")));
        saved
    }
}
