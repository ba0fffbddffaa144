//! Gets reports to their files or streams, so that neither a signal nor a failure loses work.

use super::exit::Abort;
use super::protection;
use super::terminal::Console;
use crate::disk::{self, Staged, cannot_write, is_same_file};
use crate::input::{Entry, is_settings_file};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes one report, as often as it is asked.
pub type Fill<'a> = Box<dyn Fn(&mut dyn Write) -> io::Result<()> + 'a>;

/// The reports that a flag has given a place.
pub fn wanted<T, const N: usize>(reports: [(&Option<PathBuf>, T); N]) -> Vec<(&Path, T)> {
    reports.into_iter().filter_map(|(path, report)| Some((path.as_deref()?, report))).collect()
}

/// Writes every report that it can. No old one is replaced until all the new ones are ready, and none if
/// it `is_stopped` before then, which gives `false`.
pub fn write_all(
    reports: &[(&Path, Fill<'_>)],
    is_stopped: impl Fn() -> bool,
    console: &Console,
) -> Result<bool, Abort> {
    // A stream has no old contents to keep.
    let stage = |(path, fill): &(&Path, Fill<'_>)| (!is_stream(path)).then(|| stage(path, fill));
    let staged: Vec<_> = reports.iter().take_while(|_| !is_stopped()).map(stage).collect();
    if is_stopped() {
        return Ok(false);
    }
    let delivered =
        reports.iter().zip(staged).map(|((path, fill), staged)| deliver(path, fill, staged, console));
    let mut failures: Vec<Abort> = delivered.filter_map(Result::err).collect();
    let last = failures.pop();
    failures.iter().filter_map(|failure| failure.reason.as_deref()).for_each(|why| console.error(why));
    last.map_or(Ok(true), Err)
}

/// A puzzle may have been saved there since the work began.
fn stage(path: &Path, fill: &Fill<'_>) -> io::Result<Staged> {
    protection::check(path, []).and_then(|()| Staged::new(path, fill))
}

/// A report that cannot go to its place is saved elsewhere, since its counts may have taken days.
fn deliver(
    path: &Path,
    fill: &Fill<'_>,
    staged: Option<io::Result<Staged>>,
    console: &Console,
) -> Result<(), Abort> {
    let delivered = if path == "-" || disk::is_standard_output(path) {
        console.data(fill)
    } else {
        staged
            .map_or_else(|| disk::replace(path, fill), |staged| staged?.commit())
            .map(|()| console.say(&format!("wrote {}", path.display())))
            .map_err(|error| cannot_write(path, &error).into())
    };
    delivered.map_err(|Abort { reason }| Abort {
        reason: reason.map(|reason| match rescue(path, fill) {
            Some(copy) => format!("{reason}; the report is in {} instead", copy.display()),
            None => reason,
        }),
    })
}

/// Refuses, before the work starts, outputs that cannot be written, or would replace each other, a puzzle,
/// an answer or a settings file. Every command that has an output flag calls this, and then `write_all`.
pub fn try_all<'a>(outputs: &[&Path], entries: impl Iterator<Item = &'a Entry> + Clone) -> Result<(), Abort> {
    if outputs.iter().filter(|&&path| path == "-").count() > 1 {
        return Err(
            "only one report can go to standard output; give the others a file, and the CSV one with -o"
                .into(),
        );
    }
    for (index, &path) in outputs.iter().enumerate().filter(|&(_, &path)| path != "-") {
        // This comes first: `new/../a.toml` leads to a file only once the folder has been made.
        disk::try_writing(path).map_err(|error| cannot_write(path, &error))?;
        for place in std::iter::once(path.to_owned()).chain(rescued_path(path)) {
            protection::check(&place, entries.clone().flat_map(Entry::files))
                .map_err(|error| cannot_write(&place, &error))?;
        }
        let clashes_with =
            |other: &&Path| is_same_file(path, other) && !(is_stream(path) && is_stream(other));
        if outputs[..index].iter().any(clashes_with) {
            return Err(format!("two reports cannot both go to {}", path.display()).into());
        }
    }
    Ok(())
}

/// The same for outputs that are puzzle files themselves, and so replace a file only with `overwrite`.
pub fn try_puzzles<'a>(
    outputs: &[&Path],
    overwrite: bool,
    entries: impl Iterator<Item = &'a Entry> + Clone,
) -> Result<(), Abort> {
    let (old, new): (Vec<&Path>, Vec<&Path>) = outputs.iter().partition(|path| holds_anything(path));
    for (index, &path) in old.iter().enumerate() {
        if entries.clone().flat_map(Entry::files).any(|input| is_same_file(input, path))
            || old[..index].iter().any(|other| is_same_file(other, path))
        {
            return Err(
                format!("{} is also an input or another output; name another file", path.display()).into()
            );
        } else if disk::link_chain(path).any(|name| name.file_name().is_some_and(is_settings_file)) {
            return Err(format!("{} is a settings file; name another file", path.display()).into());
        } else if !overwrite {
            return Err(format!(
                "{} is already there, so nothing was written; --overwrite replaces it",
                path.display()
            )
            .into());
        }
        disk::try_writing(path).map_err(|error| cannot_write(path, &error))?;
    }
    try_all(&new, entries)
}

fn holds_anything(path: &Path) -> bool {
    !is_stream(path) && path.metadata().is_ok_and(|file| file.len() > 0 && file.is_file())
}

/// Writes what `try_puzzles` has allowed.
pub fn write_puzzles(files: &[(&Path, Vec<u8>)], overwrite: bool, console: &Console) -> Result<(), Abort> {
    files.iter().try_for_each(|(path, bytes)| {
        // One may have been saved there since the work began.
        try_puzzles(&[path], overwrite, [].iter())?;
        let fill: Fill<'_> = Box::new(|out| out.write_all(bytes));
        deliver(path, &fill, None, console)
    })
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

/// `a.csv` → `a.rescued.csv`. A stream has no place beside it.
fn rescued_path(path: &Path) -> Option<PathBuf> {
    (!is_stream(path)).then(|| path.with_extension(rescued_ending(path)))
}

fn rescued_ending(path: &Path) -> PathBuf {
    Path::new("rescued").with_extension(path.extension().unwrap_or_default())
}

/// Saves a report beside its place or, failing that, among the system's temporary files.
fn rescue(path: &Path, fill: &Fill<'_>) -> Option<PathBuf> {
    if let Some(beside) = rescued_path(path).filter(|beside| !is_stream(beside))
        && stage(&beside, fill).and_then(Staged::commit).is_ok()
    {
        return Some(beside);
    }
    let suffix = format!(".{}", rescued_ending(path).display());
    let copy = tempfile::Builder::new().prefix("queenset-").suffix(&suffix).tempfile().ok()?.into_temp_path();
    disk::replace(&copy, fill).ok()?;
    copy.keep().ok()
}
