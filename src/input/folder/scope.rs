//! The `queenset.toml` files that hold for a file or a folder.

use crate::input::basics::{Fault, Locator, read_text};
use crate::input::keys::{Keys, Settings, Timings};
use crate::input::toml;
use std::collections::HashMap;
use std::ffi::OsStr;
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
    fn in_folder(folder: &Path) -> Option<Self> {
        let listed = || folder.read_dir().ok()?.flatten().find(|entry| is_settings_file(&entry.file_name()));
        // The usual spelling is tried first, because a folder may let its files be opened but not listed.
        let usual = Some(folder.join(FILE_NAME)).filter(|path| path.symlink_metadata().is_ok());
        let path = usual.or_else(|| Some(listed()?.path()))?;
        let keys = read_text(&path).and_then(|file| {
            let text = toml::readable(&file.text);
            toml::settings(&text, file.has_bad_bytes)
                .map_err(|fault| Locator::new(text.to_string()).locate(fault))
        });
        // No more of the path is named, so that reports are the same on every machine.
        let name = format!("{}/{FILE_NAME}", folder.file_name().unwrap_or_default().display());
        Some(Self { path, keys: keys.map_err(|fault| Arc::new(fault.in_file(name))) })
    }
}

/// The settings of a file or a folder.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The strongest is last.
    files: Vec<Arc<SettingsFile>>,
    /// A glob matched the path or a folder above it.
    pub is_excluded: bool,
    pub is_included: bool,
}

impl Scope {
    /// The scope of `path`, which is in the folder that has this scope.
    fn below(mut self, path: &Path) -> Self {
        for SettingsFile { path: file, keys } in self.files.iter().map(Arc::as_ref) {
            if let (Ok(keys), Ok(below)) = (keys, path.strip_prefix(folder_of(file))) {
                self.is_excluded |= keys.exclude.is_match(below);
                self.is_included |= keys.include.is_match(below);
            }
        }
        self
    }

    /// The error is that of a bad settings file.
    pub fn settings(&self) -> Result<Settings, Arc<Fault>> {
        let add = |weaker: Settings, file: &Arc<SettingsFile>| {
            Ok(file.keys.as_ref().map_err(Arc::clone)?.settings.or(weaker))
        };
        self.files.iter().try_fold(Settings::default(), add)
    }

    pub fn timings(&self) -> Option<Timings> {
        self.files.iter().rev().find_map(|file| file.keys.as_ref().ok()?.timings)
    }

    /// The settings files, as absolute paths.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }
}

/// Finds scopes, and caches those of folders.
#[derive(Default)]
pub struct Scopes {
    /// `--root` was given, so the folders above PATH count as having no settings.
    stops_at_path: bool,
    top: PathBuf,
    known: HashMap<PathBuf, Scope>,
}

impl Scopes {
    pub fn new(stops_at_path: bool) -> Self {
        Self { stops_at_path, ..Self::default() }
    }

    /// The scope of a PATH from the command line.
    pub fn of(&mut self, path: &Path) -> Scope {
        let folder = real_path(if path.is_dir() { path } else { folder_of(path) });
        if self.stops_at_path && self.top != folder {
            (self.known, self.top) = (HashMap::new(), folder.clone());
        }
        if path.is_dir() {
            return self.of_folder(Some(&folder));
        }
        let seen = folder.join(path.file_name().unwrap_or_default());
        self.of_entry(&seen, &if path.is_symlink() { real_path(&seen) } else { seen.clone() })
    }

    /// The scope of something in a folder. `seen` is its absolute path through any links below PATH, and `real` is
    /// where it really lies. The settings of both places hold, and those of the real one are stronger.
    pub(super) fn of_entry(&mut self, seen: &Path, real: &Path) -> Scope {
        let mut scope = self.of_folder(seen.parent()).below(seen);
        if seen.as_os_str() != real.as_os_str() {
            let stronger = self.of_folder(real.parent()).below(real);
            scope.files.extend(stronger.files);
            scope.is_excluded |= stronger.is_excluded;
            scope.is_included |= stronger.is_included;
        }
        scope
    }

    fn of_folder(&mut self, folder: Option<&Path>) -> Scope {
        let is_above_top = |folder: &&Path| self.top != *folder && self.top.starts_with(folder);
        let Some(folder) = folder.filter(|folder| !is_above_top(folder)) else { return Scope::default() };
        if let Some(scope) = self.known.get(folder) {
            return scope.clone();
        }
        let own = SettingsFile::in_folder(folder);
        let is_root = own.as_ref().is_some_and(|file| file.keys.as_ref().is_ok_and(|keys| keys.root));
        let mut scope = self.of_folder(folder.parent().filter(|_| !is_root)).below(folder);
        scope.files.extend(own.map(Arc::new));
        self.known.entry(folder.into()).or_insert(scope).clone()
    }
}

/// The path with every link resolved, if it can be.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
