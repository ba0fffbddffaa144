//! Counts entries for a command: opens the state folder, and says what the user should know before
//! the long work starts.

use super::exit::Abort;
use super::flags::Saving;
use super::terminal::Console;
use crate::batch::{Begun, Folded, Folding, Outcome, Status};
use crate::input::Entry;
use crate::solver::{Assignment, SavedWork, Solver, Store};
use crate::state::{Journal, Record, Saved, Shard};
use crate::words::rough_time;
use std::path::Path;

/// Before a count that is longer than this, bad puzzles are worth a warning.
const LONG_NANOSECONDS: f64 = 2e9;

pub struct Counter<'a> {
    pub solver: Solver,
    /// The folder of saved work, if that is to be used.
    pub state: Option<&'a Path>,
    pub console: &'a Console,
}

/// The counts are good even if they could not all be saved.
pub struct Counts {
    pub outcomes: Vec<Outcome>,
    pub folded: Vec<Folded>,
    pub saved: Result<(), Abort>,
}

impl<'a> Counter<'a> {
    pub fn new(Saving { solving, state }: &'a Saving, console: &'a Console) -> Self {
        if solving.verify && state.is_some() {
            console.say("note: --verify counts afresh, so --state is neither read nor written");
        }
        let state = state.as_deref().filter(|_| !solving.verify);
        Self { solver: solving.solver(), state, console }
    }

    pub fn count(&self, entries: Vec<Entry>) -> Result<Counts, Abort> {
        self.count_with(entries, None, &|_| None)
    }

    pub fn count_with(
        &self,
        entries: Vec<Entry>,
        shard: Option<Shard>,
        fold: &Folding<'_>,
    ) -> Result<Counts, Abort> {
        let Some(folder) = self.state else {
            return Ok(self.run(entries, SavedWork::Unused, fold));
        };
        let cannot_save =
            |error: &std::io::Error| format!("cannot save work in {}: {error}", folder.display());
        let journal = Journal::new(folder, shard).map_err(|error| cannot_save(&error))?;
        let store = Store { saved: &self.read_state(folder)?, save: &|record: Record| journal.add(record) };
        let saved_work = shard.map_or(SavedWork::Resume(store), |shard| SavedWork::OneShard(store, shard));
        let counts = journal
            .saving(&|error| self.console.warn(&cannot_save(error)), || self.run(entries, saved_work, fold));
        Ok(Counts { saved: journal.save().map_err(|error| cannot_save(&error).into()), ..counts })
    }

    pub fn read_state(&self, folder: &Path) -> Result<Saved, Abort> {
        let saved = Saved::read(folder)
            .map_err(|error| format!("cannot read the state in {}: {error}", folder.display()))?;
        saved.warnings.iter().for_each(|warning| self.console.warn(warning));
        Ok(saved)
    }

    /// Says if saved work is left out, or is not worth finishing.
    pub fn advise(&self, assignment: &Assignment<Entry>) {
        let id = &assignment.item.id;
        if assignment.ignores_saved_blocks() {
            self.console.warn(&format!(
                "{id}: unfinished work that was saved under another plan is left out, and computed again"
            ));
        }
        if let Some((going_on, afresh)) = self.solver.quicker_afresh(assignment) {
            self.console.say(&format!(
                "note: {id}: going on with the saved `{}` plan, which has about {} left; starting afresh \
                 in a new state folder would be quicker, at about {} by `{}`",
                going_on.method(),
                rough_time(going_on.nanoseconds),
                rough_time(afresh.nanoseconds),
                afresh.method()
            ));
        }
    }

    fn run(&self, entries: Vec<Entry>, saved_work: SavedWork<'_>, fold: &Folding<'_>) -> Counts {
        let begun = self
            .console
            .showing_progress(&self.solver, |solver| Begun::new(solver, entries, saved_work, fold));
        let assignments = &begun.waiting;
        assignments.iter().for_each(|assignment| self.advise(assignment));
        let is_long = |assignment: &Assignment<Entry>| {
            self.solver
                .estimate_assignment(assignment)
                .is_some_and(|estimate| estimate.nanoseconds > LONG_NANOSECONDS)
        };
        let bad = begun.outcomes.iter().flatten().filter(|outcome| outcome.status == Status::Error).count();
        if bad > 0 && !self.solver.is_cancelled() && assignments.iter().any(is_long) {
            self.console
                .warn(&format!("{bad} of the puzzles cannot be counted; `queenset plan` says why at once"));
        }
        let (outcomes, folded) =
            self.console.showing_progress(&self.solver, |solver| begun.finish(solver, saved_work));
        Counts { outcomes, folded, saved: Ok(()) }
    }
}
