//! What a run says on standard error: failures first, then the totals.

use super::console::{Console, GREEN, RED, YELLOW};
use crate::batch::{Folded, Outcome, Status, Totals};
use crate::input::{Doubt, Entry, Fault};
use crate::words::{counted, rough_time};
use anstyle::Style;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Without `-v`, no more failures than this are spelt out.
const MOST_SHOWN: usize = 100;

pub fn style(status: Status) -> Style {
    match status {
        Status::Fail | Status::Error => RED,
        Status::Timeout | Status::Cancelled | Status::Unchecked => YELLOW,
        Status::Pass => GREEN,
    }
}

/// Its fault, if it has one, also holds for so many `others`.
pub fn describe(outcome: &Outcome, others: usize, console: &Console) {
    let Outcome { entry, status, .. } = outcome;
    match &entry.content {
        Err(fault) if !fault.cancelled => console.fault(&entry.id.text(), others, fault),
        _ => console.labelled(style(*status), status.name(), &outcome.description()),
    }
}

/// The outcomes that make the run fail, or with `-v` all.
pub fn failures(outcomes: &[Outcome], require_expected: bool, console: &Console) {
    let is_shown = |outcome: &&Outcome| match outcome.status {
        _ if console.verbose => true,
        Status::Cancelled => false,
        Status::Unchecked => require_expected,
        status => status.is_trouble(),
    };
    let mut shown: Vec<&Outcome> = outcomes.iter().filter(is_shown).collect();
    shown.sort_by_key(|outcome| outcome.status);
    let shown = without_repeated_faults(shown, |outcome| &outcome.entry);
    list(&shown, console, |&(outcome, others)| describe(outcome, others, console));
}

/// Shows the first items, and says how many more there are; or with `-v` shows all.
pub fn list<T>(items: &[T], console: &Console, show: impl Fn(&T)) {
    let limit = if console.verbose { usize::MAX } else { MOST_SHOWN };
    items.iter().take(limit).for_each(show);
    if items.len() > limit {
        console.styled(&format!("and {} more; -v shows all", items.len() - limit));
    }
}

/// Why entries could not be read, for a command that counts nothing.
pub fn faults<'a>(entries: impl Iterator<Item = &'a Entry>, console: &Console) {
    for (entry, others) in without_repeated_faults(entries, |entry| entry) {
        if let Err(fault) = &entry.content {
            console.fault(&entry.id.text(), others, fault);
        }
    }
}

/// Of the files beneath one bad `queenset.toml` only the first is kept, with the number of the others.
fn without_repeated_faults<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    entry_of: fn(&T) -> &Entry,
) -> Vec<(&'a T, usize)> {
    let mut kept: Vec<(&T, usize)> = Vec::new();
    let mut first_with: HashMap<*const Fault, usize> = HashMap::new();
    for item in items {
        let shared = entry_of(item).content.as_ref().err().filter(|fault| fault.other_file.is_some());
        let first = shared.map(|fault| *first_with.entry(Arc::as_ptr(fault)).or_insert(kept.len()));
        match first.and_then(|first| kept.get_mut(first)) {
            Some((_, others)) => *others += 1,
            None => kept.push((item, 0)),
        }
    }
    kept
}

/// Each kind of doubt once, with the number of files that raise it.
pub fn doubts<'a>(entries: impl Iterator<Item = &'a Entry>, console: &Console) {
    let mut raised: BTreeMap<Doubt, Vec<(&Entry, &str)>> = BTreeMap::new();
    for entry in entries {
        for (doubt, text) in entry.content.iter().flat_map(|spec| spec.notes.doubts()) {
            raised.entry(doubt).or_default().push((entry, text));
        }
    }
    for (doubt, mut files) in raised {
        let summary = match doubt {
            // A grid's symbols are the usual way to give its variant, and each row of the report names that.
            Doubt::AssumedVariant => continue,
            Doubt::SkippedTitle => "a title was skipped",
            Doubt::AnswersDisagree => "two answer files disagree",
            Doubt::NoFreeCell => "a row has no free cell",
            Doubt::DisconnectedRegion => "a region is disconnected",
        };
        files.dedup_by_key(|(entry, _)| Arc::as_ptr(&entry.source));
        let (Entry { id, .. }, example) = files[0];
        let (which, files) = (if files.len() > 1 { "such as " } else { "" }, counted(files.len(), "file"));
        console.say(&format!("note: {summary} in {files} ({which}{id}: {example})"));
    }
}

/// "1 fail, 11 pass", each in its style.
pub fn tally(totals: impl Iterator<Item = (Style, &'static str, usize)>) -> String {
    totals
        .map(|(style, name, count)| format!("{style}{count} {name}{style:#}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// `spent` is the processor time that this process took for them, in nanoseconds. It has the work that belongs to
/// no puzzle, such as making an index, but not the saved work of earlier runs, which the outcomes have.
pub fn totals(outcomes: &[Outcome], folded: &[Folded], spent: f64, skipped: &[PathBuf], console: &Console) {
    if console.quiet {
        return;
    }
    reading(outcomes, console);
    let totals = folded.iter().map(|folded| folded.totals).fold(Totals::of(outcomes), Totals::plus);
    let parts = tally(totals.by_status().map(|(status, count)| (style(status), status.name(), count)));
    let (puzzles, time) =
        (counted(totals.puzzles.iter().sum(), "puzzle"), rough_time(totals.nanoseconds.max(spent)));
    console.styled(&format!("{puzzles}: {parts} ({time} of processor time)"));
    skipped_files(skipped, console);
}

/// What is worth knowing about how the puzzles were read.
pub fn reading(outcomes: &[Outcome], console: &Console) {
    let entries = outcomes.iter().map(|outcome| &outcome.entry);
    if console.verbose {
        settings_files(entries.clone(), console);
    }
    doubts(entries, console);
}

pub fn settings_files<'a>(entries: impl IntoIterator<Item = &'a Entry>, console: &Console) {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let files: BTreeSet<&Path> = entries.into_iter().flat_map(|entry| entry.source.scope.files()).collect();
    for path in files {
        console.say(&format!("settings from {}", path.strip_prefix(&here).unwrap_or(path).display()));
    }
}

pub fn skipped_files(skipped: &[PathBuf], console: &Console) {
    if console.verbose {
        skipped.iter().for_each(|path| console.say(&format!("skipped {}", path.display())));
    } else if !skipped.is_empty() {
        console.say(&format!("skipped {}; -v names them", counted(skipped.len(), "other file")));
    }
}
