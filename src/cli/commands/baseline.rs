//! The stored report that `check` compares with.

use crate::cli::advice::{self, path_word};
use crate::cli::exit::Abort;
use crate::cli::flags::{Selection, report_path_of};
use crate::disk::is_same_file;
use crate::input::{folder_of, id_of};
use std::path::{Component, Path, PathBuf};

pub struct Baseline {
    pub path: PathBuf,
    /// The PATH of the run that writes it, which may be a folder above the selected one.
    pub run_paths: Vec<PathBuf>,
    /// What the ids of the selected puzzles start with in it, such as `week1/` or `week1/a.toml`.
    prefix: String,
    /// What they start with instead in this run, if a file was selected: its path as typed.
    file_id: Option<String>,
    /// `run` writes it only if it is told to with `-o`.
    needs_flag: bool,
}

impl Baseline {
    /// The report that was named, or else that of the nearest folder that has one.
    pub fn find(selection: &Selection, named: Option<&Path>) -> Result<Self, Abort> {
        let usual = match &selection.paths[..] {
            // A report that is named for a file is one of that file, as `run FILE -o` writes it.
            [file] if !file.is_dir() && named.is_none() => reports_with(file),
            [folder] => usual_reports(folder),
            _ => Vec::new(),
        };
        let Some(named) = named else {
            let nearest = usual.iter().position(|baseline| baseline.path.exists()).unwrap_or(0);
            let why = "no stored report to check: with several paths, name one with --report";
            return usual.into_iter().nth(nearest).ok_or(why.into());
        };
        Ok(usual.into_iter().find(|baseline| is_same_file(&baseline.path, named)).unwrap_or_else(|| Self {
            path: named.into(),
            run_paths: selection.paths.clone(),
            prefix: String::new(),
            file_id: None,
            needs_flag: true,
        }))
    }

    /// What this run calls a stored row. `None` if the row is of another folder or file.
    pub fn own_id(&self, stored: &str) -> Option<String> {
        let rest = stored.strip_prefix(&self.prefix)?;
        match &self.file_id {
            Some(file) => (rest.is_empty() || rest.starts_with('#')).then(|| format!("{file}{rest}")),
            None => Some(rest.into()),
        }
    }

    /// The command that writes this report, with `flags` at its end.
    pub fn command(&self, flags: &[String]) -> String {
        let output = if self.needs_flag { vec!["-o".into(), path_word(&self.path)] } else { Vec::new() };
        advice::command("run", &self.run_paths, &[&output, flags].concat())
    }
}

/// The last part of a path as its folder lists it, which is how a report has it. Windows and macOS also
/// accept it in another letter case.
fn stored_name(path: &Path) -> String {
    let typed = id_of(path.file_name().unwrap_or_default().as_ref());
    let entries = folder_of(path).read_dir().into_iter().flatten().flatten();
    let names = entries.map(|entry: std::fs::DirEntry| id_of(entry.file_name().as_ref()));
    let alike = names.filter(|name: &String| name.to_lowercase() == typed.to_lowercase());
    alike.min_by_key(|name: &String| *name != typed).unwrap_or(typed)
}

/// Those of the file's folder and of each one above it.
fn reports_with(file: &Path) -> Vec<Baseline> {
    let name = stored_name(file);
    let of_file =
        |report: Baseline| Baseline { prefix: report.prefix + &name, file_id: Some(id_of(file)), ..report };
    usual_reports(folder_of(file)).into_iter().map(of_file).collect()
}

/// Those of the folder and of each one above it, the nearest first.
fn usual_reports(folder: &Path) -> Vec<Baseline> {
    let Some(own) = report_path_of(folder) else { return Vec::new() };
    let usual = |path: PathBuf, folder: &Path, prefix: &str| Baseline {
        path,
        run_paths: vec![folder.into()],
        prefix: prefix.into(),
        file_id: None,
        needs_flag: false,
    };
    let mut reports = vec![usual(own, folder, "")];
    // In `../week1` or `.` the folders above have no names, so the real path must give them.
    let is_plain = |part: Component<'_>| matches!(part, Component::Normal(_) | Component::CurDir);
    let has_names = folder.file_name().is_some() && folder.components().all(is_plain);
    let folder =
        if has_names { Path::new(".").join(folder) } else { folder.canonicalize().unwrap_or_default() };
    let mut prefix = String::new();
    for below in folder.ancestors() {
        let (Some(_), Some(above)) = (below.file_name(), below.parent()) else { break };
        prefix = format!("{}/{prefix}", stored_name(below));
        let short = above.strip_prefix(".").ok().filter(|short| !short.as_os_str().is_empty());
        reports.extend(report_path_of(above).map(|path| usual(path, short.unwrap_or(above), &prefix)));
    }
    reports.extend(reports_above(&folder));
    reports
}

/// The reports that `run` writes when it is started in a folder above the working directory.
fn reports_above(folder: &Path) -> Vec<Baseline> {
    let (real, mut reports) = (folder.canonicalize().unwrap_or_default(), Vec::new());
    let here = Path::new(".").canonicalize().unwrap_or_default();
    for (depth, top) in here.ancestors().enumerate().skip(1) {
        let (up, below) = (Path::new(&"../".repeat(depth)).to_owned(), real.strip_prefix(top));
        for set in below.iter().flat_map(|below| below.ancestors()).filter(|set| *set != "") {
            let rest = id_of(real.strip_prefix(top.join(set)).unwrap_or(&real));
            let prefix = if rest.is_empty() { rest } else { rest + "/" };
            let path = up.join("results").join(set).with_added_extension("csv");
            reports.push(Baseline {
                path,
                run_paths: vec![up.join(set)],
                prefix,
                file_id: None,
                needs_flag: true,
            });
        }
    }
    reports
}
