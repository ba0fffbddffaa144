//! What a run says on standard error: failures first, then the totals.

use super::console::{Console, GREEN, RED, YELLOW};
use crate::batch::{Outcome, Status, Totals};
use crate::words::{counted, rough_time};
use anstyle::Style;
use std::path::PathBuf;

/// Without `-v`, no more failures than this are spelt out.
const MOST_SHOWN: usize = 100;

fn style(status: Status) -> Style {
    match status {
        Status::Fail | Status::Error => RED,
        Status::Timeout | Status::Cancelled | Status::Unchecked => YELLOW,
        Status::Pass => GREEN,
    }
}

pub fn describe(outcome: &Outcome, console: &Console) {
    let Outcome { entry, status, count, .. } = outcome;
    match &entry.content {
        Err(fault) if !fault.cancelled => console.fault(&entry.id, fault),
        _ => {
            let found = match count {
                Some(count) if *status == Status::Unchecked => {
                    Some(format!("{count}, with no expected value"))
                }
                Some(count) if *status == Status::Pass => Some(count.to_string()),
                _ => None,
            };
            let parts: Vec<String> =
                found.into_iter().chain([outcome.message()]).filter(|part| !part.is_empty()).collect();
            let text = if parts.is_empty() {
                entry.id.clone()
            } else {
                format!("{}: {}", entry.id, parts.join("; "))
            };
            console.labelled(style(*status), status.name(), &text);
        }
    }
}

/// The outcomes that make the run fail, or with `-v` all.
pub fn failures(outcomes: &[Outcome], require_expected: bool, console: &Console) {
    let is_shown = |outcome: &&Outcome| match outcome.status {
        _ if console.talk.verbose => true,
        Status::Cancelled => false,
        Status::Unchecked => require_expected,
        status => status.is_trouble(),
    };
    let mut shown: Vec<&Outcome> = outcomes.iter().filter(is_shown).collect();
    shown.sort_by_key(|outcome| outcome.status);
    let limit = if console.talk.verbose { usize::MAX } else { MOST_SHOWN };
    shown.iter().take(limit).for_each(|outcome| describe(outcome, console));
    if shown.len() > limit {
        console.styled(&format!("and {} more; -v shows all", shown.len() - limit));
    }
}

pub fn totals(outcomes: &[Outcome], passed_over: &[PathBuf], console: &Console) {
    if console.talk.quiet {
        return;
    }
    let part =
        |(status, count): (Status, usize)| format!("{0}{count} {1}{0:#}", style(status), status.name());
    let parts: Vec<String> = Totals::of(outcomes).iter().map(part).collect();
    let time =
        rough_time(outcomes.iter().filter_map(|outcome| outcome.nanoseconds).map(|spent| spent as f64).sum());
    console.styled(&format!(
        "{}: {} ({time} of processor time)",
        counted(outcomes.len(), "puzzle"),
        parts.join(", ")
    ));
    others(passed_over, console);
}

pub fn others(passed_over: &[PathBuf], console: &Console) {
    if console.talk.verbose {
        passed_over.iter().for_each(|path| console.say(&format!("passed over {}", path.display())));
    } else if !passed_over.is_empty() {
        console.say(&format!("passed over {}; -v names them", counted(passed_over.len(), "other file")));
    }
}
