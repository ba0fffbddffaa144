//! Lists the files beneath a folder, through links.

use super::names::{ending, has_text_ending};
use super::scope::{Scope, Scopes, is_settings_file, real_path};
use crate::input::basics::{Fault, Globs, unreadable};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

/// Links may lead to one folder by many paths, and each path has rows of its own. Twenty folders that
/// each link twice to the next would make a million, so what is listed again is limited: to this
/// many files and folders, and this many more for each that is listed for the first time.
const MOST_REPEATS: usize = 100_000;
const REPEATS_PER_ENTRY: usize = 10;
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
    /// `include` is the flag's globs, which start where `below` does.
    pub fn new(path: &Path, below: &Path, scope: Scope, include: &[Globs]) -> Self {
        let is_included = |globs: &Globs| below.ancestors().any(|part| globs.matches(part));
        let is_read = has_text_ending(path)
            || ending(path) == "toml"
            || scope.is_included
            || include.iter().any(is_included);
        Self { path: path.into(), below: below.into(), scope, is_read }
    }
}

pub fn is_never_read(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    let is_readme = bytes.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"readme"));
    bytes.starts_with(b".") || is_readme || is_settings_file(name)
}

#[derive(Default)]
pub struct Listing {
    pub files: Vec<Listed>,
    pub excluded_folders: Vec<PathBuf>,
    pub faults: Vec<(PathBuf, Fault)>,
    /// The real paths of the folders that have been listed.
    visited: HashSet<PathBuf>,
    /// How many more files and folders may be listed again.
    allowance: usize,
}

pub struct Walk<'a> {
    pub root: &'a Path,
    pub include: &'a [Globs],
    pub scopes: &'a mut Scopes,
    pub cancelled: &'a AtomicBool,
}

impl Walk<'_> {
    pub fn list(mut self) -> Listing {
        let mut listing = Listing { allowance: MOST_REPEATS, ..Listing::default() };
        self.scopes.of(self.root);
        self.enter(self.root, &[&real_path(self.root)], &mut listing);
        if listing.allowance == 0 {
            let cause = "links lead to the same folders by too many paths: the limit is 100,000 repeated files and folders";
            return Listing { faults: vec![(self.root.into(), Fault::new(cause))], ..Listing::default() };
        }
        listing
    }

    /// `reals` has the real path of each folder from the root down to this one.
    fn enter(&mut self, folder: &Path, reals: &[&Path], listing: &mut Listing) {
        let list = |()| folder.read_dir().and_then(Iterator::collect).map_err(unreadable);
        let entries: Vec<DirEntry> = match Fault::if_cancelled(self.cancelled).and_then(list) {
            _ if listing.allowance == 0 => return,
            Err(fault) => return listing.faults.push((folder.into(), fault)),
            Ok(entries) => entries,
        };
        let real_folder = reals[reals.len() - 1];
        listing.allowance = match listing.visited.insert(real_folder.into()) {
            true => listing.allowance + REPEATS_PER_ENTRY * entries.len(),
            false => listing.allowance.saturating_sub(1 + entries.len()),
        };
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let (name, path, kind) = (entry.file_name(), entry.path(), entry.file_type());
            let is_link = kind.as_ref().is_ok_and(|kind| kind.is_symlink());
            let kind = if is_link { path.metadata().map(|target| target.file_type()) } else { kind };
            let real = if is_link { real_path(&real_folder.join(&name)) } else { real_folder.join(&name) };
            let below = path.strip_prefix(self.root).unwrap_or(&path);
            let scope = self.scopes.of_entry(&reals[0].join(below), &real);
            // In a Kattis package these two folders hold what its validators must refuse.
            let is_left_out = scope.is_excluded || name == "invalid_input" || name == "invalid_output";
            match kind.map(|kind| kind.is_dir()) {
                Ok(true) if is_left_out => listing.excluded_folders.push(path),
                Ok(true) if reals.contains(&real.as_path()) => listing.faults.push((path, Fault::new(LOOP))),
                Ok(true) => self.enter(&path, &[reals, &[&real]].concat(), listing),
                _ if is_never_read(&name) => {}
                Err(error) if !is_left_out && !["ans", "out"].contains(&&*ending(&path)) => {
                    listing.faults.push((path, unreadable(error)))
                }
                _ => listing.files.push(Listed::new(&path, below, scope, self.include)),
            }
        }
    }
}
