//! Writes counts into the files that should expect them.

mod edit;
mod text_file;
mod toml_file;

pub use edit::encode;

use crate::batch::{Outcome, Status};
use crate::input::{Doubt, Source, Spec};
use crate::levels::Difficulty;
use crate::puzzle::{Placement, Quantity, Variant};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Change {
    pub id: String,
    pub old: Option<String>,
    pub new: String,
    pub file: PathBuf,
}

#[derive(Default)]
pub struct Blessing {
    pub changes: Vec<Change>,
    /// Files whose values were too few or too many for their puzzles, and no longer are.
    pub refitted: Vec<PathBuf>,
    /// Puzzles that were counted and left alone, and why.
    pub skipped: Vec<String>,
    pub failures: Vec<String>,
}

/// Outcomes that are blessed come to expect their counts, and so pass. Once `is_stopped`, no further file is changed.
pub fn bless(outcomes: &mut [Outcome], overwrite: bool, is_stopped: impl Fn() -> bool) -> Blessing {
    let mut blessing = Blessing::default();
    for file in outcomes.chunk_by_mut(|first, second| Arc::ptr_eq(&first.entry.source, &second.entry.source))
    {
        if is_stopped() {
            break;
        }
        if !file.iter().any(|outcome| wants(outcome, overwrite)) {
            continue;
        }
        let source = Arc::clone(&file[0].entry.source);
        let written = edit::lock(&source).and_then(|_held| match source.form {
            None => toml_file::bless(file, &source, overwrite, &mut blessing),
            Some(form) => text_file::bless(file, &source, form, overwrite, &mut blessing),
        });
        match written {
            Ok((places, path)) => {
                let has_mismatch = |&place: &usize| file[place].spec().is_some_and(|spec| spec.has_mismatch);
                if places.iter().any(has_mismatch) {
                    blessing.refitted.push(path.clone());
                }
                blessing.changes.extend(places.into_iter().filter_map(|place| adopt(&mut file[place], &path)))
            }
            Err(why) => blessing.failures.push(format!("{} was not blessed: {why}", source.path.display())),
        }
    }
    blessing
}

/// The text of a file, with the values that one of its puzzles expects corrected. No file is touched.
pub fn corrected(text: &str, outcome: Outcome) -> Option<String> {
    match &*outcome.entry.source {
        Source { has_expected_in_data: true, .. } => None,
        Source { form: Some(_), .. } => Some(text_file::edited(text, &[outcome])),
        _ => toml_file::edited(text, &[outcome], |_, _| true, &mut Vec::new()).ok(),
    }
}

/// A count that timed out or is disputed is not in its outcome, so it can never be written.
fn wants(outcome: &Outcome, overwrite: bool) -> bool {
    let (Some(spec), Some(_)) = (outcome.spec(), &outcome.found) else { return false };
    let is_wrong = outcome.status == Status::Fail || spec.has_mismatch;
    if is_wrong {
        overwrite && !is_kept(outcome)
    } else {
        spec.expected.is_none() || overwrite && lacks_solution_lines(outcome)
    }
}

/// A value that differs is never replaced if only the grid's symbols gave the variant: it may be right for another.
pub fn is_kept(outcome: &Outcome) -> bool {
    let is_assumed = |spec: &Spec| spec.notes.doubts().any(|(doubt, _)| doubt == Doubt::AssumedVariant);
    outcome.spec().is_some_and(|spec| is_assumed(spec) && spec.expected.is_some())
        && outcome.status == Status::Fail
}

/// A checker's judge wants solutions above the count. In any other answer file, or among several
/// answers, they would not be expected.
fn has_solution_lines(outcome: &Outcome) -> bool {
    let source = &outcome.entry.source;
    let has_answer_file =
        source.form.is_some() && (source.expected_at.is_none() || !source.answers.is_empty());
    has_answer_file
        && source.puzzles == 1
        && outcome.spec().is_some_and(|spec| spec.puzzle.variant == Variant::Checker)
}

fn lacks_solution_lines(outcome: &Outcome) -> bool {
    let written = outcome.spec().and_then(|spec| spec.expected_first.as_ref()).map_or(0, |first| first.len());
    has_solution_lines(outcome) && written < outcome.listed.len()
}

/// One list or answer file holds the values of all these puzzles, so all must be fit to write.
fn is_whole(group: &[Outcome], puzzles: usize, overwrite: bool, blessing: &mut Blessing) -> bool {
    let Some(wanting) = group.iter().find(|outcome| wants(outcome, overwrite)) else { return false };
    let is_whole = group.len() == puzzles
        && group.iter().all(|outcome| outcome.status == Status::Pass || wants(outcome, overwrite));
    if !is_whole {
        blessing.skipped.push(format!(
            "{} was not blessed: it shares its expected values with puzzles that have no count",
            wanting.entry.id
        ));
    }
    is_whole
}

fn adopt(outcome: &mut Outcome, file: &Path) -> Option<Change> {
    let count = blessed_count(outcome)?;
    let had_count = outcome.spec()?.expected.is_some();
    let shows_first = outcome.first_difference().is_some() || had_count && lacks_solution_lines(outcome);
    let first = blessed_first(outcome).to_vec();
    let difficulty = new_difficulty(outcome);
    let spec = outcome.entry.content.as_mut().ok()?;
    let shown = |count: Option<&Quantity>, first: Option<&[Placement]>| {
        let first = first.filter(|_| shows_first).map(|first| format!("[{}]", Placement::join(first)));
        Some(count.map(Quantity::to_string).into_iter().chain(first).collect::<Vec<_>>().join(" "))
            .filter(|text| !text.is_empty())
    };
    let (mut old, mut new) =
        (shown(spec.expected.as_ref(), spec.expected_first.as_deref()), shown(Some(&count), Some(&first))?);
    if let Some((now, before)) = difficulty.zip(spec.expected_difficulty) {
        (old, new) =
            (Some(old.map_or(before.to_string(), |old| format!("{old}, {before}"))), format!("{new}, {now}"));
        spec.expected_difficulty = difficulty;
    }
    (spec.expected, spec.expected_first) = (Some(count), spec.expected_first.as_ref().map(|_| first.into()));
    outcome.compare_with_expected();
    (old.as_ref() != Some(&new)).then(|| Change {
        id: outcome.entry.id.to_string(),
        old,
        new,
        file: file.into(),
    })
}

/// What the file is to expect: what it does, unless the result rules that out. A bound stays a bound.
fn blessed_count(outcome: &Outcome) -> Option<Quantity> {
    let (found, spec) = (outcome.found.clone()?, outcome.spec()?);
    // A value in a list of the wrong length may belong to another puzzle, and stays only if it is proved.
    let may_stay = |expected: &Quantity| {
        if spec.has_mismatch { found.proves(expected) } else { !found.contradicts(expected) }
    };
    Some(spec.expected.clone().filter(may_stay).unwrap_or(found))
}

/// The level's difficulty, if its file expects another.
fn new_difficulty(outcome: &Outcome) -> Option<Difficulty> {
    let expected = outcome.spec()?.expected_difficulty?;
    outcome.difficulty.filter(|&found| found != expected)
}

/// As many solutions as were expected before, or as a judge wants.
fn blessed_first(outcome: &Outcome) -> &[Placement] {
    if has_solution_lines(outcome) {
        return &outcome.listed;
    }
    let wanted =
        outcome.spec().and_then(|spec| spec.expected_first.as_ref()).map_or(0, |first| first.len().max(1));
    &outcome.listed[..wanted.min(outcome.listed.len())]
}

/// The places of the outcomes that were written, and the file that holds them.
type Blessed = Result<(Vec<usize>, PathBuf), String>;
