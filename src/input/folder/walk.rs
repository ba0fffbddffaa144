//! Lists the files beneath a folder, through links.

use super::names::{ending, has_text_ending};
use super::scope::{Scope, Scopes, is_settings_file, real_path};
use crate::input::basics::{Fault, unreadable};
use crate::input::reader::Reader;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// Links may lead to one folder by many paths, and each path has rows of its own. Twenty folders that
/// each link twice to the next would make a million, so what is listed again is limited: to this
/// many files and folders, and this many more for each that is listed for the first time.
const MOST_REPEATS: usize = 100_000;
const REPEATS_PER_ENTRY: usize = 10;
const TOO_MANY_PATHS: &str =
    "links lead to the same folders by too many paths: the limit is 100,000 repeated files and folders";
const LOOP: &str = "this link makes a loop: it leads to a folder that holds it";

pub struct Listed {
    /// As it is opened.
    pub path: PathBuf,
    /// The part whose names may mark it as an answer.
    pub below: PathBuf,
    pub scope: Scope,
    /// It has a puzzle's ending, or a glob includes it.
    pub is_read: bool,
}

impl Listed {
    /// The globs of `--include` start where `below` does.
    pub fn new(path: &Path, below: &Path, scope: Scope, reader: &Reader) -> Self {
        let is_included =
            below.ancestors().any(|part| reader.include.iter().any(|globs| globs.is_match(part)));
        let is_read = has_text_ending(path) || ending(path) == "toml" || scope.is_included || is_included;
        Self { path: path.into(), below: below.into(), scope, is_read }
    }
}

pub fn is_never_read(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    let is_readme = bytes.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"readme"));
    bytes.starts_with(b".") || is_readme || is_settings_file(name)
}

/// The files, and the paths that cannot be listed.
type Listing = (Vec<Listed>, Vec<(PathBuf, Fault)>);

/// Folders that are excluded are added to `skipped`.
pub fn list(root: &Path, reader: &Reader, scopes: &mut Scopes, skipped: &mut Vec<PathBuf>) -> Listing {
    let ((mut files, mut faults), mut visited, mut allowance) =
        (Listing::default(), HashSet::new(), MOST_REPEATS);
    // The real path of each folder from the root down, and whether this is the first visit to it.
    let mut folders = vec![(real_path(root), true)];
    let mut entries = WalkDir::new(root).follow_links(true).min_depth(1).into_iter();
    scopes.of(root);
    while let Some(entry) = entries.next() {
        let path =
            entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), DirEntry::path).to_owned();
        let (name, below) = (path.file_name().unwrap_or_default(), path.strip_prefix(root).unwrap_or(&path));
        folders.truncate(below.iter().count().max(1));
        let (folder, is_first_visit) = &folders[folders.len() - 1];
        allowance = if *is_first_visit { allowance + REPEATS_PER_ENTRY } else { allowance - 1 };
        if let Some(fault) = reader.goes_on().err().or((allowance == 0).then(|| Fault::new(TOO_MANY_PATHS))) {
            return (Vec::new(), vec![(root.into(), fault)]);
        }
        let is_link = entry.as_ref().is_ok_and(DirEntry::path_is_symlink);
        let real = if is_link { real_path(&path) } else { folder.join(name) };
        let scope = scopes.of_entry(&folders[0].0.join(below), &real);
        // In a Kattis package these two folders hold what its validators must refuse.
        let is_left_out = scope.is_excluded || name == "invalid_input" || name == "invalid_output";
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        match entry.map(|entry| entry.file_type().is_dir()).map_err(walkdir::Error::into_io_error) {
            Ok(true) if is_hidden || is_left_out => {
                entries.skip_current_dir();
                skipped.extend((!is_hidden).then_some(path));
            }
            Ok(true) => folders.push((real.clone(), visited.insert(real))),
            _ if path != root && is_never_read(name) => {}
            Err(error) if !is_left_out && !["ans", "out"].contains(&&*ending(&path)) => {
                faults.push((path, error.map_or(Fault::new(LOOP), unreadable)));
            }
            _ => files.push(Listed::new(&path, below, scope, reader)),
        }
    }
    (files, faults)
}
