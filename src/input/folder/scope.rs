//! The `queenset.toml` files that hold for a file or a folder.

use crate::input::bytes::read_text;
use crate::input::fault::{Fault, Locator};
use crate::input::globs::Globs;
use crate::input::keys::{Keys, Settings, Timings};
use crate::input::toml;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FILE_NAME: &str = "queenset.toml";

pub fn is_settings_file(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(FILE_NAME)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One `queenset.toml`.
#[derive(Debug)]
struct SettingsFile {
    path: PathBuf,
    keys: Result<Keys, Arc<Fault>>,
}

impl SettingsFile {
    fn read(path: PathBuf) -> Self {
        let keys = read_text(&path).and_then(|read| {
            let text = toml::readable(&read.decoded.text);
            toml::settings(&text).map_err(|fault| Locator::new(&text).locate(fault))
        });
        // No more of the path is named, so that reports are the same on every machine.
        let name = format!("{}/{FILE_NAME}", folder_of(&path).file_name().unwrap_or_default().display());
        Self { path, keys: keys.map_err(|fault| Arc::new(fault.in_file(name))) }
    }
}

/// What holds for an absolute path, by the folders that it names.
#[derive(Clone, Debug, Default)]
struct Chain {
    path: PathBuf,
    /// The nearest last.
    files: Vec<Arc<SettingsFile>>,
    /// A glob matched the path or a folder above it.
    is_excluded: bool,
    is_included: bool,
}

impl Chain {
    /// `path` is in this folder.
    fn below(&self, path: PathBuf) -> Self {
        let matches = |globs: fn(&Keys) -> &Globs| {
            self.files.iter().any(|file| {
                let below = path.strip_prefix(folder_of(&file.path));
                matches!((&file.keys, below), (Ok(keys), Ok(below)) if globs(keys).matches(below))
            })
        };
        let is_excluded = self.is_excluded || matches(|keys| &keys.exclude);
        let is_included = self.is_included || matches(|keys| &keys.include);
        Self { path, files: self.files.clone(), is_excluded, is_included }
    }

    /// With the settings file in this folder, if it has one.
    fn with_own(mut self, name: Option<&OsStr>) -> Self {
        if let Some(file) = name.map(|name| SettingsFile::read(self.path.join(name))) {
            if file.keys.as_ref().is_ok_and(|keys| keys.root) {
                self = Self { path: self.path, ..Self::default() };
            }
            self.files.push(Arc::new(file));
        }
        self
    }
}

/// The settings of a file or a folder: those where it really lies, then those where a link shows it.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// With every link resolved.
    real: Chain,
    /// With the links above PATH resolved, and those below it kept.
    seen: Chain,
}

impl Scope {
    pub(super) fn with_own(self, name: Option<&OsStr>) -> Self {
        Self { real: self.real.with_own(name), seen: self.seen.with_own(name) }
    }

    pub(super) fn real_path(&self) -> &Path {
        &self.real.path
    }

    pub(super) fn is_excluded(&self) -> bool {
        self.real.is_excluded || self.seen.is_excluded
    }

    pub fn is_included(&self) -> bool {
        self.real.is_included || self.seen.is_included
    }

    fn strongest_first(&self) -> Result<Vec<&Keys>, Arc<Fault>> {
        let files = self.seen.files.iter().chain(&self.real.files).rev();
        files.map(|file| file.keys.as_ref().map_err(Arc::clone)).collect()
    }

    /// The error is that of a bad settings file.
    pub fn settings(&self) -> Result<Settings, Arc<Fault>> {
        Ok(self.strongest_first()?.iter().map(|keys| keys.settings).fold(Settings::default(), Settings::or))
    }

    pub fn timings(&self) -> Option<Timings> {
        self.strongest_first().ok()?.iter().find_map(|keys| keys.timings)
    }

    /// As absolute paths.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.seen.files.iter().chain(&self.real.files).map(|file| file.path.as_path())
    }
}

/// How far up `queenset.toml` files are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// Until one says `root = true`.
    #[default]
    AboveThePath,
    WithinThePath,
}

/// Finds scopes, and remembers those of the folders that it had to look up from the top.
#[derive(Default)]
pub struct Scopes {
    reach: Reach,
    known: HashMap<PathBuf, Chain>,
    /// The folders above this one count as having no settings.
    top: PathBuf,
}

impl Scopes {
    pub fn new(reach: Reach) -> Self {
        Self { reach, ..Self::default() }
    }

    /// Of a PATH itself, whatever the settings of its subfolders are.
    pub fn of(&mut self, path: &Path) -> Scope {
        let is_folder = path.is_dir();
        let folder = if is_folder { path } else { folder_of(path) };
        let real = folder.canonicalize().unwrap_or_else(|_| folder.into());
        if self.reach == Reach::WithinThePath && self.top != real {
            (self.known, self.top) = (HashMap::new(), real.clone());
        }
        let chain = self.chain_of(Some(&real));
        let folder = Scope { real: chain.clone(), seen: chain };
        if is_folder {
            folder
        } else {
            self.within(&folder, path.file_name().unwrap_or_default(), path.is_symlink())
        }
    }

    /// Of what a folder holds. If that is a folder too, its own settings file is not yet counted.
    pub(super) fn within(&mut self, folder: &Scope, name: &OsStr, is_link: bool) -> Scope {
        let path = folder.real.path.join(name);
        let real = match is_link.then(|| path.canonicalize()) {
            Some(Ok(target)) => self.chain_of(target.parent()).below(target),
            _ => folder.real.below(path),
        };
        Scope { real, seen: folder.seen.below(folder.seen.path.join(name)) }
    }

    /// `folder` has no links or `..` in it.
    fn chain_of(&mut self, folder: Option<&Path>) -> Chain {
        let is_above_top = |folder: &Path| self.top != folder && self.top.starts_with(folder);
        let Some(folder) = folder.filter(|folder| !is_above_top(folder)) else { return Chain::default() };
        if !self.known.contains_key(folder) {
            let chain = self.chain_of(folder.parent()).below(folder.into());
            self.known.insert(folder.into(), chain.with_own(settings_file_in(folder).as_deref()));
        }
        self.known[folder].clone()
    }
}

fn settings_file_in(folder: &Path) -> Option<OsString> {
    // A folder may let its files be opened, but not listed.
    if folder.join(FILE_NAME).symlink_metadata().is_ok() {
        return Some(FILE_NAME.into());
    }
    folder.read_dir().ok()?.flatten().map(|entry| entry.file_name()).find(|name| is_settings_file(name))
}
