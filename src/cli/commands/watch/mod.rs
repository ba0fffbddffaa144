//! `queenset run --watch`.

mod changes;

use crate::batch::{Outcome, Status};
use crate::cli::counter::{Counter, Counts};
use crate::cli::exit::{Abort, CommandResult, Exit};
use crate::cli::outputs::Outputs;
use crate::input::{Entry, Loaded};
use crate::puzzle::Digest;
use crate::solver::Withdrawn;
use crate::words::counted;
use changes::Changes;
use std::collections::{HashMap, HashSet};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often news and signals are looked for.
const TICK: Duration = Duration::from_millis(50);

pub struct Watch<'a> {
    outputs: &'a Outputs<'a>,
    changes: Changes,
    /// The fingerprint of what was last reported on. Without it, a report inside the folder would set
    /// off the next pass for ever.
    reported: Option<u64>,
    /// The last pass found nothing changed.
    is_idle: bool,
    /// Files changed during the last pass, which therefore wrote nothing.
    is_behind: bool,
    /// The work that is done, for the puzzles that are there.
    known: HashMap<WorkKey, Outcome>,
    solved_since_report: usize,
}

/// All that solving a puzzle depends on: the puzzle, its `list`, its timeout, its `stop-at`, `any` and `approx`.
type WorkKey = (Digest, usize, Option<Duration>, Option<u64>, bool, Option<u64>);

fn work_key(entry: &Entry) -> Option<WorkKey> {
    let spec = entry.content.as_ref().ok()?;
    Some((
        Digest::of(&spec.puzzle),
        spec.list,
        spec.timeout,
        spec.stop_at,
        spec.any,
        spec.approx.map(f64::to_bits),
    ))
}

fn work_keys(entries: &[Entry]) -> HashSet<WorkKey> {
    entries.iter().filter_map(work_key).collect()
}

impl<'a> Watch<'a> {
    pub fn new(outputs: &'a Outputs<'a>, poll: Option<Duration>) -> Self {
        Self {
            outputs,
            changes: Changes::new(&outputs.selection.paths, poll),
            reported: None,
            is_idle: false,
            is_behind: false,
            known: HashMap::new(),
            solved_since_report: 0,
        }
    }

    pub fn run(mut self) -> CommandResult {
        let Counter { solver, console, .. } = self.outputs.counter;
        self.outputs.try_all(&[])?;
        self.pass()?;
        let mut last_error = None;
        while !solver.is_cancelled() {
            if !self.is_behind && !self.changes.has_news() {
                std::thread::sleep(TICK);
                continue;
            }
            let error = match self.pass() {
                Err(Abort { reason: Some(reason) }) => Some(reason),
                passed => passed.map(|()| None)?,
            };
            // A folder that is gone is gone at every poll.
            if let Some(reason) = error.as_ref().filter(|_| error != last_error) {
                console.error(reason);
            }
            last_error = error;
        }
        Ok(Exit::Success)
    }

    fn pass(&mut self) -> Result<(), Abort> {
        let Outputs { selection, counter, .. } = self.outputs;
        let console = counter.console;
        self.is_behind = false;
        let (loaded, fingerprint) = self.read()?;
        // A signal cuts the reading short, which must not pass for a change.
        if counter.solver.is_cancelled() {
            return Ok(());
        }
        let is_unchanged = self.reported == Some(fingerprint);
        let was_touched = matches!(self.changes, Changes::Events { .. });
        if is_unchanged && was_touched && !self.is_idle && console.verbose {
            console.say("a file was touched, but no puzzle has changed");
        }
        (self.reported, self.is_idle) = (Some(fingerprint), is_unchanged);
        if is_unchanged {
            return Ok(());
        }
        if loaded.entries.is_empty() {
            console.warn(&selection.nothing_found(&loaded));
            return Ok(());
        }
        self.outputs.reading.warn(&loaded.entries, console);
        self.outputs.try_all(&loaded.entries)?;
        let Counts { mut outcomes, saved, .. } = self.count(loaded.entries, fingerprint)?;
        if self.is_behind && !counter.solver.is_cancelled() {
            self.reported = None;
            return saved;
        }
        self.outputs.conclude(&mut outcomes, &[], &loaded.skipped)?;
        let solved = counted(std::mem::take(&mut self.solved_since_report), "new or changed puzzle");
        console.say(&format!("solved {solved}; watching for changes"));
        saved
    }

    /// Counts the entries that are not known yet.
    fn count(&mut self, entries: Vec<Entry>, fingerprint: u64) -> Result<Counts, Abort> {
        let wanted = work_keys(&entries);
        self.known.retain(|key, _| wanted.contains(key));
        let is_fresh = |entry: &&Entry| work_key(entry).is_none_or(|key| !self.known.contains_key(&key));
        let fresh = entries.iter().filter(is_fresh).cloned().collect();
        let Counts { outcomes: fresh, saved, .. } = self.count_while_wanted(fresh, fingerprint)?;
        let is_done = |outcome: &&Outcome| outcome.status != Status::Cancelled;
        let done = fresh
            .iter()
            .filter(is_done)
            .filter_map(|outcome| Some((work_key(&outcome.entry)?, outcome.clone())));
        let done: Vec<(WorkKey, Outcome)> = done.collect();
        let mut fresh = fresh.into_iter();
        let outcome = |entry: Entry| match work_key(&entry).and_then(|key| self.known.get(&key)) {
            Some(known) => Some(known.reused_for(entry)),
            None => fresh.next(),
        };
        let outcomes = entries.into_iter().filter_map(outcome).collect();
        self.solved_since_report += done.len();
        self.known.extend(done);
        Ok(Counts { outcomes, folded: Vec::new(), saved })
    }

    /// The puzzles, with a fingerprint of all that a report depends on.
    fn read(&mut self) -> Result<(Loaded, u64), Abort> {
        let Outputs { selection, reading, counter, .. } = self.outputs;
        let paths = &selection.paths;
        let loaded = loop {
            self.changes.restart()?;
            let loaded = selection.load_any(reading, &counter.solver)?;
            if self.changes.covers(paths, &loaded.entries) || counter.solver.is_cancelled() {
                break loaded;
            }
        };
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        hasher.update(format!("{:?}", reading.timings(paths)).as_bytes());
        for entry in &loaded.entries {
            hasher.update(format!("{:?} {:?}", entry.id, entry.content).as_bytes());
        }
        Ok((loaded, hasher.digest()))
    }

    /// Goes on reading during the count, and stops the work on each puzzle that is edited or deleted.
    fn count_while_wanted(&mut self, entries: Vec<Entry>, fingerprint: u64) -> Result<Counts, Abort> {
        let (under_way, withdrawn) = (work_keys(&entries), Withdrawn::default());
        let solver = self.outputs.counter.solver.clone().with_withdrawn(withdrawn.clone());
        let counter = Counter { solver, ..*self.outputs.counter };
        let (counting, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            let counted = scope.spawn(move || {
                let _counting = counting;
                counter.count(entries)
            });
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if self.changes.has_news() {
                    // If nothing can be read, nothing is wanted. The next pass says why.
                    let now = self.read().ok();
                    self.is_behind |= now.as_ref().is_none_or(|(_, now)| *now != fingerprint);
                    let wanted = now.map(|(loaded, _)| work_keys(&loaded.entries)).unwrap_or_default();
                    withdrawn.add(under_way.difference(&wanted).map(|&(digest, ..)| digest));
                }
            }
            counted.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::flags::{Reading, Selection};
    use crate::cli::outputs::Reporting;
    use crate::cli::terminal::Console;
    use crate::solver::Solver;
    use clap::Parser;
    use std::path::Path;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        selection: Selection,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        reporting: Reporting,
        #[command(flatten)]
        console: Console,
    }

    #[test]
    fn reading_that_a_signal_cuts_short_is_not_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).display().to_string();
        std::fs::write(path("a.txt"), "8").unwrap();
        let Flags { selection, reading, reporting, console } =
            Flags::parse_from(["watch", "-q", &path(""), "-o", &path("report.csv")]);
        let counter = Counter { solver: Solver::new(), state: None, console: &console };
        let outputs = Outputs::new(&reporting, &selection, &reading, &counter);
        let mut watch = Watch::new(&outputs, None);
        assert!(watch.pass().is_ok());
        counter.solver.cancel_token().cancel();
        assert!(watch.pass().is_ok());
        assert_eq!(watch.known.values().next().unwrap().count(), Some(&92.into()));
        assert!(!Path::new(&path("report.partial.csv")).exists());
    }
}
