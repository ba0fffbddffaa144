//! Gets reports to their files or streams, so that neither a signal nor a failure loses work.

use super::exit::Abort;
use super::protection::{Kind, Output};
use super::terminal::Console;
use crate::disk::{self, Staged, cannot_write};
use crate::input::Entry;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes the contents of an output, as often as it is asked.
type Fill<'a> = dyn Fn(&Output<'_>, &mut dyn Write) -> io::Result<()> + 'a;

/// The outputs that a flag has given a place.
pub fn wanted<'a>(overwrite: bool, flags: &[(&'a Option<PathBuf>, Kind)]) -> Vec<Output<'a>> {
    flags
        .iter()
        .filter_map(|&(path, kind)| Some(Output { path: path.as_deref()?, kind, overwrite }))
        .collect()
}

/// Writes every output that it can. No old one is replaced until all the new ones are ready, and none if
/// it `is_stopped` before then, which gives `false`.
pub fn write_all(
    outputs: &[Output<'_>],
    fill: &Fill<'_>,
    is_stopped: impl Fn() -> bool,
    console: &Console,
) -> Result<bool, Abort> {
    // A stream has no old contents to keep.
    let stage = |output: &Output<'_>| (!is_stream(output.path)).then(|| stage(output, fill));
    let staged: Vec<_> = outputs.iter().take_while(|_| !is_stopped()).map(stage).collect();
    if is_stopped() {
        return Ok(false);
    }
    let delivered = outputs.iter().zip(staged).map(|(output, staged)| deliver(output, fill, staged, console));
    let mut failures: Vec<Abort> = delivered.filter_map(Result::err).collect();
    let last = failures.pop();
    failures.iter().filter_map(|failure| failure.reason.as_deref()).for_each(|why| console.error(why));
    last.map_or(Ok(true), Err)
}

/// Checks the place again, because something may have been saved there since the work began.
fn stage(output: &Output<'_>, fill: &Fill<'_>) -> io::Result<Staged> {
    output.check([]).and_then(|()| Staged::new(output.path, |out| fill(output, out)))
}

/// A report that cannot go to its place is saved elsewhere, since its counts may have taken days.
fn deliver(
    output: &Output<'_>,
    fill: &Fill<'_>,
    staged: Option<io::Result<Staged>>,
    console: &Console,
) -> Result<(), Abort> {
    let (path, write) = (output.path, |out: &mut dyn Write| fill(output, out));
    let delivered = if disk::is_standard_output(path) {
        console.data(write)
    } else {
        staged
            .map_or_else(|| disk::replace(path, write), |staged| staged?.commit())
            .map(|()| console.say(&format!("wrote {}", path.display())))
            .map_err(|error| cannot_write(path, &error).into())
    };
    delivered.map_err(|Abort { reason }| Abort {
        reason: reason.map(|reason| match rescue(output, fill) {
            Some(copy) => format!("{reason}; the report is in {} instead", copy.display()),
            None => reason,
        }),
    })
}

/// Refuses, before the work starts, outputs that cannot be written, or would replace each other or something
/// that must stay. Every command that has an output flag calls this, and then `write_all`.
pub fn try_all<'a>(
    outputs: &[Output<'_>],
    entries: impl Iterator<Item = &'a Entry> + Clone,
) -> Result<(), Abort> {
    if outputs.iter().filter(|output| output.path == "-").count() > 1 {
        return Err(
            "only one report can go to standard output; give the others a file, and the CSV one with -o"
                .into(),
        );
    }
    let mut places: HashSet<String> = HashSet::new();
    for output @ Output { path, .. } in outputs.iter().filter(|output| output.path != "-") {
        // The folder is made first, because `new/../a.toml` leads to a file only once `new` is there.
        disk::try_writing(path)
            .and_then(|()| output.check(entries.clone().flat_map(Entry::files)))
            .map_err(|error| cannot_write(path, &error))?;
        // On Windows and macOS, names that differ only in letter case are one file.
        if !is_stream(path) && !places.insert(disk::real_path(path).to_string_lossy().to_lowercase()) {
            let path = path.display();
            return Err(format!("two outputs cannot both go to {path}, even in another letter case").into());
        }
    }
    Ok(())
}

pub fn is_stream(path: &Path) -> bool {
    path == "-" || disk::is_stream(path)
}

/// `a.csv` → `a.partial.csv`. A stream has no old report to keep, and stays as it is.
pub fn partial_path(path: &Path) -> PathBuf {
    if is_stream(path) {
        return path.into();
    }
    let is_csv = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    let mut name = if is_csv { path.with_extension("") } else { path.into() }.into_os_string();
    name.push(".partial.csv");
    name.into()
}

/// Saves an output beside its place, so `a.csv` as `a.rescued.csv`, or failing that among the system's temporary files.
fn rescue(output: &Output<'_>, fill: &Fill<'_>) -> Option<PathBuf> {
    let ending = Path::new("rescued").with_extension(output.path.extension().unwrap_or_default());
    let (beside, write) = (output.path.with_extension(&ending), |out: &mut dyn Write| fill(output, out));
    let is_free = Output { path: &beside, overwrite: false, ..*output }.check([]).is_ok();
    if is_free && !is_stream(output.path) && !is_stream(&beside) && disk::replace(&beside, write).is_ok() {
        return Some(beside);
    }
    let suffix = format!(".{}", ending.display());
    let copy = tempfile::Builder::new().prefix("queenset-").suffix(&suffix).tempfile().ok()?.into_temp_path();
    disk::replace(&copy, write).ok()?;
    copy.keep().ok()
}
