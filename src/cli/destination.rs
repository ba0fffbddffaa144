//! Gets reports to their files or streams, so that neither a signal nor a failure loses work.

use super::exit::Abort;
use super::terminal::Console;
use crate::disk::{self, Staged, cannot_write};
use crate::input::Entry;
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
    let stage = |(path, fill): &(&Path, Fill<'_>)| (!is_stream(path)).then(|| Staged::new(path, fill));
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

/// Refuses, before the work starts, outputs that cannot be written or would replace an input or each other.
pub fn try_all<'a>(outputs: &[&Path], entries: impl Iterator<Item = &'a Entry> + Clone) -> Result<(), Abort> {
    let inputs = entries.flat_map(|entry| std::iter::once(&entry.source.path).chain(&entry.source.answers));
    if outputs.iter().filter(|&&path| path == "-").count() > 1 {
        return Err(
            "only one report can go to standard output; give the others a file, and the CSV one with -o"
                .into(),
        );
    }
    for (index, &path) in outputs.iter().enumerate().filter(|&(_, &path)| path != "-") {
        disk::try_writing(path).map_err(|error| cannot_write(path, &error))?;
        let clashes_with =
            |other: &&Path| is_same_file(path, other) && !(is_stream(path) && is_stream(other));
        if outputs[..index].iter().any(clashes_with) {
            return Err(format!("two reports cannot both go to {}", path.display()).into());
        }
        let name = path.canonicalize().ok().and_then(|real| real.file_name().map(ToOwned::to_owned));
        if inputs.clone().any(|input| input.file_name() == name.as_deref() && is_same_file(input, path)) {
            let path = path.display();
            return Err(
                format!("{path} is read as a puzzle or its answer, and a report would replace it").into()
            );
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

/// Saves `a.csv` as `a.rescued.csv` or, failing that, among the system's temporary files.
fn rescue(path: &Path, fill: &Fill<'_>) -> Option<PathBuf> {
    let ending = Path::new("rescued").with_extension(path.extension().unwrap_or_default());
    let beside = path.with_extension(&ending);
    if !is_stream(path) && disk::replace(&beside, fill).is_ok() {
        return Some(beside);
    }
    let suffix = format!(".{}", ending.display());
    let copy = tempfile::Builder::new().prefix("queenset-").suffix(&suffix).tempfile().ok()?.into_temp_path();
    disk::replace(&copy, fill).ok()?;
    copy.keep().ok()
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| disk::in_real_folder(path));
    real(first) == real(second)
}
