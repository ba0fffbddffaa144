//! What has changed between a stored report and a fresh run.

use super::pairing::pair;
use super::row::{Row, Timing};
use super::stored::Stored;
use super::timing::Margin;
use crate::batch::{Outcome, Status};
use crate::puzzle::Variant;
use crate::words::listed;
use serde::Serialize;

/// The most worrying first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The puzzle is as it was, and its result is not.
    Changed,
    Slower,
    Edited,
    /// The puzzle has another id.
    Moved,
    New,
    Vanished,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["changed", "slower", "edited", "moved", "new", "vanished"][self as usize]
    }
}

#[derive(Serialize)]
pub struct Difference {
    pub change: Kind,
    pub puzzle: String,
    pub detail: String,
}

/// Some columns of a row, each with its name.
type Columns = fn(&Row) -> Vec<(&'static str, &str)>;

const GIVEN: Columns = |Row { variant, n, k, blocked, fixed, expected, .. }| {
    let cells = [variant, n, k, blocked, fixed, expected].map(|cell| cell.as_str());
    ["variant", "n", "k", "blocked cells", "fixed queens", "expected"].into_iter().zip(cells).collect()
};
const FOUND: Columns = |row| {
    vec![
        ("count", &row.count),
        ("status", &row.status),
        ("first", &row.first),
        ("difficulty", &row.difficulty),
    ]
};

pub struct Comparison {
    pub differences: Vec<Difference>,
    /// How many rows had no stored time that `slower` could be held against.
    pub untimed: usize,
}

/// An outcome that is slower is told so, since the CSV has no other place to name it.
pub fn compare(stored: &Stored, outcomes: &mut [Outcome], slower: Option<Margin>) -> Comparison {
    let mut fresh: Vec<Row> = outcomes.iter().map(|outcome| Row::of(outcome, true)).collect();
    if !stored.has_difficulty {
        fresh.iter_mut().for_each(|row| row.difficulty.clear());
    }
    let (mut differences, mut untimed) = (Vec::new(), 0);
    let mut add = |change: Kind, row: &Row, detail: String| {
        differences.push(Difference { change, puzzle: row.puzzle.to_string(), detail });
    };
    let mut has_vanished = vec![true; stored.rows.len()];
    for ((outcome, new), place) in outcomes.iter_mut().zip(&fresh).zip(pair(&stored.rows, &fresh)) {
        let Some(place) = place else {
            add(Kind::New, new, summary(new));
            continue;
        };
        let old = &stored.rows[place];
        has_vanished[place] = false;
        if old.puzzle != new.puzzle {
            add(Kind::Moved, new, format!("was {}", old.puzzle));
        }
        if let Some((kind, detail)) = difference(old, new, outcome.status) {
            add(kind, new, detail);
        }
        let is_same_puzzle = old.digest == new.digest && old.at_least == new.at_least;
        let (Some(margin), Some(now), true) = (slower, Timing::of(new), is_same_puzzle) else { continue };
        let is_alike = |then: &Timing<'_>| {
            then.is_verified() == now.is_verified() && (now.is_looked_up() || !then.is_looked_up())
        };
        match Timing::of(old).filter(is_alike) {
            Some(then) if margin.is_passed(then.seconds, now.seconds) => {
                let detail = format!("{:.3} s → {:.3} s", then.seconds, now.seconds);
                outcome.remarks.push(format!("slower than stored: {detail}"));
                add(Kind::Slower, new, detail);
            }
            Some(_) => {}
            None => untimed += 1,
        }
    }
    for (row, _) in stored.rows.iter().zip(has_vanished).filter(|&(_, has_vanished)| has_vanished) {
        add(Kind::Vanished, row, summary(row));
    }
    differences.sort_by_key(|difference| difference.change);
    Comparison { differences, untimed }
}

fn summary(row: &Row) -> String {
    match row.result() {
        Some(found) => format!("count {found}, {}", row.status),
        None => row.status.to_string(),
    }
}

/// Says what was edited, if only the digest shows that anything was. A report does not hold the cells themselves.
fn other_board(old: &Row, new: &Row) -> Option<String> {
    let [before, now] = [old, new].map(|row| [&row.n, &row.k, &row.blocked, &row.fixed]);
    let has_regions = new.variant.parse().is_ok_and(Variant::has_regions);
    let parts =
        [("regions", has_regions), ("blocked cells", new.blocked != "0"), ("fixed queens", new.fixed != "0")];
    let parts = parts.into_iter().filter(|part| part.1).map(|part| part.0.to_string());
    let is_unexplained = old.digest != new.digest && before == now && old.variant == new.variant;
    let which = Some(listed(parts, "or")).filter(|which| !which.is_empty());
    is_unexplained
        .then(|| which.map_or("it has another digest".into(), |which| format!("its {which} have moved")))
}

/// Says so if the two results differ only in where their searches stopped.
fn other_stop(old: &Row, new: &Row) -> Option<String> {
    let (old, new) = (old.found()?, new.found()?);
    (old != new && !old.contradicts(&new)).then(|| format!("its stop-at gives {old} → {new}"))
}

/// Whether two results agree within their errors. `None` unless there are two, and one of them is an estimate.
fn agree_approximately(old: &Row, new: &Row) -> Option<bool> {
    match (old.approximation(), new.approximation()) {
        (Some(old), Some(new)) => Some(old.agrees_with(new)),
        (first, second) => Some(!first.or(second)?.rules_out(&old.found().or(new.found())?)),
    }
}

fn difference(old: &Row, new: &Row, status: Status) -> Option<(Kind, String)> {
    let shown = |cell: &str| match cell.len() {
        0 => "(none)".into(),
        1..=120 => cell.to_owned(),
        _ => format!("{}…", &cell[..cell.floor_char_boundary(120)]),
    };
    let changes = |columns: Columns| -> Vec<String> {
        let changed = columns(old).into_iter().zip(columns(new)).filter(|(old, new)| old != new);
        changed.map(|((name, old), (_, new))| format!("{name} {} → {}", shown(old), shown(new))).collect()
    };
    // A puzzle that timed out has no result to compare, and its own exit code.
    let (mut given, mut found) =
        (changes(GIVEN), if status == Status::Timeout { Vec::new() } else { changes(FOUND) });
    given.extend(other_board(old, new).into_iter().chain(other_stop(old, new)));
    let results = || {
        format!("{} → {}", shown(&old.result().unwrap_or_default()), shown(&new.result().unwrap_or_default()))
    };
    match agree_approximately(old, new) {
        Some(false) => found.push(format!("approx {}", results())),
        Some(true) if old.approx.is_empty() != new.approx.is_empty() => {
            given.push(format!("its approx gives {}", results()))
        }
        _ => {}
    }
    let only_list_differs = found.len() == 1
        && old.first != new.first
        && (old.first.starts_with(&*new.first) || new.first.starts_with(&*old.first));
    let is_rounded = |old: &str, new: &str| {
        old != new
            && old.len() > 15
            && old.len() == new.len()
            && old[..14] == new[..14]
            && old[15..].bytes().all(|digit| digit == b'0')
    };
    let is_damaged = is_rounded(&old.n, &new.n)
        || is_rounded(&old.count, &new.count)
        || is_rounded(&old.expected, &new.expected);
    let hint = if is_damaged {
        "; the stored report looks damaged, as a spreadsheet rounds to 15 digits"
    } else {
        ""
    };
    match (given.is_empty(), found.is_empty()) {
        (true, true) => None,
        (true, false) if !only_list_differs => {
            Some((Kind::Changed, format!("the same puzzle has another result: {}{hint}", found.join(", "))))
        }
        _ => Some((Kind::Edited, format!("{}{hint}", [given, found].concat().join(", ")))),
    }
}
