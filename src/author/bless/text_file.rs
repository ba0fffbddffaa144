//! Writes the values of a text file's puzzles into its `expected` key and its answer file.

use super::edit::{Edit, apply, encode, line_end, line_start, removal, rewrite};
use super::{Blessed, Blessing, blessed_count, blessed_first, is_whole};
use crate::batch::{Outcome, Status};
use crate::disk;
use crate::input::answers::{self, FileAnswer};
use crate::input::{Form, Settings, Source, pairs_with_another, read_text, without_lookalikes};
use crate::puzzle::Placement;
use std::path::{Path, PathBuf};

pub fn bless(
    file: &[Outcome],
    source: &Source,
    form: Form,
    overwrite: bool,
    blessing: &mut Blessing,
) -> Blessed {
    if !is_whole(file, source.puzzles, overwrite, blessing) {
        return Ok((Vec::new(), source.path.clone()));
    }
    let all = (0..file.len()).collect();
    let answer =
        |outcome: &Outcome| Some(FileAnswer::new(blessed_count(outcome)?, blessed_first(outcome).to_vec()));
    let new: Vec<FileAnswer> = file.iter().filter_map(answer).collect();
    if source.has_expected_in_data && file.iter().any(|outcome| outcome.status == Status::Fail) {
        return Err("JSON and b-files are never edited, so correct the expected value by hand".into());
    }
    rewrite(source, |original| Ok(edited(original, file)))?;
    let (path, old) = match source.answers.first() {
        Some(path) => (path.clone(), Some(read_text(path).map_err(|fault| fault.to_string())?)),
        None if source.expected_at.is_some() => return Ok((all, source.path.clone())),
        None => (answer_path_for(&source.path), None),
    };
    if pairs_with_another(&source.path) {
        return Err(format!("{} would also answer another puzzle file of the same name", path.display()));
    }
    let sides: Vec<u64> = file.iter().filter_map(Outcome::spec).map(|spec| spec.puzzle.n).collect();
    let text =
        with_answers(old.as_ref().map_or("", |old| &old.text), &new, &sides, form).ok_or_else(|| {
            format!("{} is laid out in a way that cannot be edited; empty it first", path.display())
        })?;
    if old.is_none()
        && !overwrite
        && std::fs::read(&path).is_ok_and(|there| !there.is_empty() && there != text.as_bytes())
    {
        return Err(format!(
            "{} has other answers, which this run did not read; --overwrite replaces them",
            path.display()
        ));
    }
    let bytes =
        encode(&text, &old.unwrap_or_default()).map_err(|why| format!("{}: {why}", path.display()))?;
    disk::replace(&path, |out| out.write_all(&bytes))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    Ok((all, path))
}

/// Where a new answer file goes: `outputN.txt` for `inputN.txt`, and otherwise `X.ans`.
fn answer_path_for(puzzle: &Path) -> PathBuf {
    let name = puzzle.file_name().unwrap_or_default().to_str().unwrap_or_default().to_lowercase();
    let number = name.strip_prefix("input").and_then(|rest| rest.strip_suffix(".txt"));
    match number.filter(|number| !number.starts_with(char::is_alphabetic)) {
        Some(number) => puzzle.with_file_name(format!("output{number}.txt")),
        None => puzzle.with_extension("ans"),
    }
}

/// The puzzle file with these counts in its key `expected`, if it has that key.
pub fn edited(original: &str, file: &[Outcome]) -> String {
    let counts: Vec<String> = file.iter().filter_map(blessed_count).map(|count| count.to_string()).collect();
    let edit = file[0].entry.source.expected_at.clone().map(|span| Edit { span, text: counts.join(" ") });
    apply(original, &without_lookalikes(original), edit.into_iter().collect())
}

/// An answer file with the `new` answers in the places of its old ones, and its comments and labels
/// as they were. `None` if the result would not be read as those answers.
fn with_answers(original: &str, new: &[FileAnswer], sides: &[u64], form: Form) -> Option<String> {
    let (seen, line_end) = (without_lookalikes(original), line_end(original));
    let old =
        answers::parse(&seen, sides, Settings { keeps_mismatches: true, ..Settings::default() }).ok()?;
    let mut edits: Vec<Edit> =
        old.iter().zip(new).flat_map(|(old, new)| answer_edits(&seen, old, new, line_end)).collect();
    for surplus in old.iter().skip(new.len()) {
        edits.extend(surplus.first_at.iter().map(|span| removal(&seen, span.clone())));
        edits.push(removal(
            &seen,
            label_start(&seen, surplus).unwrap_or(surplus.count_at.start)..surplus.count_at.end,
        ));
    }
    let mut text = apply(original, &seen, edits);
    let has_labels = old.last().map_or(form == Form::CASES, |last| label_start(&seen, last).is_some());
    for (case, answer) in (1..).zip(new).skip(old.len()) {
        if !text.is_empty() && !text.ends_with(['\r', '\n']) {
            text.push_str(line_end);
        }
        let label = if has_labels { format!("Case {case}: ") } else { String::new() };
        text.extend(answer.first.iter().map(|solution| format!("{solution}{line_end}")));
        text.push_str(&format!("{label}{}{line_end}", answer.count));
    }
    let read = answers::parse(&without_lookalikes(&text), sides, Settings::default()).ok()?;
    read.iter()
        .zip(new)
        .all(|(read, new)| (&read.count, &read.first) == (&new.count, &new.first))
        .then_some(text)
}

/// Where the `Case 3:` before a count starts, if it has one.
fn label_start(seen: &str, answer: &FileAnswer) -> Option<usize> {
    let before = seen[..answer.count_at.start].trim_end_matches([' ', '\t']);
    before.ends_with(':').then(|| line_start(seen, before.len()))
}

fn answer_edits(seen: &str, old: &FileAnswer, new: &FileAnswer, line_end: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, (solution, span)) in old.first.iter().zip(&old.first_at).enumerate() {
        match new.first.get(index) {
            Some(right) if right == solution => {}
            Some(right) => edits.push(Edit { span: span.clone(), text: right.to_string() }),
            None => edits.push(removal(seen, span.clone())),
        }
    }
    let count_line = line_start(seen, old.count_at.start);
    let is_one_line = old.first_at.last().is_some_and(|last| last.end > count_line);
    let (at, gap) = if is_one_line { (old.count_at.start, " ") } else { (count_line, line_end) };
    let added = |solution: &Placement| Edit::insertion(at, format!("{solution}{gap}"));
    edits.extend(new.first.iter().skip(old.first.len()).map(added));
    if old.count != new.count {
        edits.push(Edit { span: old.count_at.clone(), text: new.count.to_string() });
    }
    edits
}
