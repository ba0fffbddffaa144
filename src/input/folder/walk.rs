//! Lists the files beneath a folder, through links.

use super::names::{ending, has_text_ending};
use super::scope::{Scope, Scopes, is_settings_file};
use crate::input::fault::Fault;
use crate::input::globs::Globs;
use std::collections::{HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs::DirEntry;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Links may lead to one folder by many paths, and each path has rows of its own. Twenty folders that
/// each link twice to the next would make a million, so what is listed again is limited: to this
/// many files and folders, and this many more for each that is listed for the first time.
const MOST_REPEATS: usize = 100_000;
const REPEATS_PER_ENTRY: usize = 10;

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
            || scope.is_included()
            || include.iter().any(is_included);
        Self { path: path.into(), below: below.into(), scope, is_read }
    }
}

#[derive(Default)]
pub struct FolderListing {
    pub files: Vec<Listed>,
    pub excluded_folders: Vec<PathBuf>,
    pub faults: Vec<(PathBuf, Fault)>,
}

/// A folder as one path reaches it.
struct FolderVisit {
    path: PathBuf,
    scope: Scope,
    parent: Option<Rc<FolderVisit>>,
}

struct Walk<'a> {
    root: &'a Path,
    include: &'a [Globs],
    scopes: &'a mut Scopes,
    /// Links wait at the back, so that each folder is first reached by the path with the fewest.
    to_visit: VecDeque<FolderVisit>,
}

pub fn is_never_read(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    let is_readme = bytes.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"readme"));
    bytes.starts_with(b".") || is_readme || is_settings_file(name)
}

fn unreadable(error: &io::Error) -> Fault {
    Fault::new(format!("it cannot be read: {error}"))
}

pub fn list(root: &Path, include: &[Globs], scopes: &mut Scopes, cancelled: &AtomicBool) -> FolderListing {
    let first = FolderVisit { path: root.into(), scope: scopes.of(root), parent: None };
    let mut walk = Walk { root, include, scopes, to_visit: [first].into() };
    let (mut listing, mut repeats) = (FolderListing::default(), Some(FolderListing::default()));
    let (mut visited, mut allowance) = (HashSet::new(), MOST_REPEATS);
    while let Some(visit) = walk.to_visit.pop_front() {
        if cancelled.load(Relaxed) {
            listing.faults.push((visit.path, Fault::cancelled()));
            break;
        }
        if visited.insert(visit.scope.real_path().to_owned()) {
            allowance += REPEATS_PER_ENTRY * walk.enter(visit, &mut listing);
        } else if let Some(kept) = &mut repeats {
            let path = visit.path.clone();
            allowance = allowance.saturating_sub(1 + walk.enter(visit, kept));
            if allowance == 0 {
                repeats = None;
                let cause = "links lead to the same folders by too many paths: the limit is 100,000 repeated files and folders";
                listing.faults.push((path, Fault::new(cause).hint("each folder was read by one path only")));
            }
        }
    }
    let FolderListing { files, excluded_folders, faults } = repeats.unwrap_or_default();
    listing.files.extend(files);
    listing.excluded_folders.extend(excluded_folders);
    listing.faults.extend(faults);
    listing
}

impl Walk<'_> {
    /// Lists one folder, and returns how many entries it has.
    fn enter(&mut self, mut visit: FolderVisit, listing: &mut FolderListing) -> usize {
        let entries = visit.path.read_dir().and_then(Iterator::collect);
        let mut entries: Vec<DirEntry> = entries.unwrap_or_else(|error| {
            listing.faults.push((visit.path.clone(), unreadable(&error)));
            Vec::new()
        });
        // Which path reaches a folder first must not depend on the file system.
        entries.sort_by_cached_key(DirEntry::file_name);
        if visit.parent.is_some() {
            let own = entries.iter().rev().map(DirEntry::file_name).find(|name| is_settings_file(name));
            visit.scope = visit.scope.with_own(own.as_deref());
        }
        let folder = Rc::new(visit);
        entries.iter().for_each(|entry| self.add(entry, &folder, listing));
        entries.len()
    }

    fn add(&mut self, entry: &DirEntry, folder: &Rc<FolderVisit>, listing: &mut FolderListing) {
        let (name, path, kind) = (entry.file_name(), entry.path(), entry.file_type());
        if name.as_encoded_bytes().starts_with(b".") {
            return;
        }
        let is_link = kind.as_ref().is_ok_and(|kind| kind.is_symlink());
        let kind = if is_link { path.metadata().map(|target| target.file_type()) } else { kind };
        let scope = self.scopes.within(&folder.scope, &name, is_link);
        let mut above = std::iter::successors(Some(folder), |folder| folder.parent.as_ref());
        match kind.map(|kind| kind.is_dir()) {
            Ok(true) if scope.is_excluded() => listing.excluded_folders.push(path),
            Ok(true) if is_link && above.any(|folder| folder.scope.real_path() == scope.real_path()) => {
                let cause = "this link makes a loop: it leads to a folder that holds it";
                listing.faults.push((path, Fault::new(cause)));
            }
            Ok(true) => {
                let visit = FolderVisit { path, scope, parent: Some(Rc::clone(folder)) };
                if is_link { self.to_visit.push_back(visit) } else { self.to_visit.push_front(visit) }
            }
            _ if is_never_read(&name) => {}
            Err(error) if !scope.is_excluded() && !["ans", "out"].contains(&&*ending(&path)) => {
                listing.faults.push((path, unreadable(&error)))
            }
            _ => {
                let below = path.strip_prefix(self.root).unwrap_or(&path);
                listing.files.push(Listed::new(&path, below, scope, self.include));
            }
        }
    }
}
