//! The `queenset.toml` files that hold in a folder.

use crate::input::bytes::read_text;
use crate::input::fault::{Fault, Locator};
use crate::input::globs::Globs;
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

/// One `queenset.toml`.
#[derive(Debug)]
struct SettingsFile {
    path: PathBuf,
    content: Result<Keys, Arc<Fault>>,
}

/// How far up `queenset.toml` files are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// Until one says `root = true`.
    #[default]
    AboveThePath,
    WithinThePath,
}

/// What holds in one folder, by one way of reaching it.
#[derive(Clone, Default)]
pub struct Chain {
    /// The nearest last.
    files: Vec<Arc<SettingsFile>>,
    /// A glob matched this folder or one above it.
    is_excluded: bool,
    is_included: bool,
}

impl Chain {
    /// The chain of the folder `path`, which is in this one and has the settings file `own`, if any.
    pub fn enter(&self, path: &Path, own: Option<&OsStr>) -> Self {
        let mut chain = Self {
            files: self.files.clone(),
            is_excluded: self.excludes(path),
            is_included: self.includes(path),
        };
        if let Some(name) = own {
            let file = SettingsFile::read(path.join(name));
            if file.content.as_ref().is_ok_and(|keys| keys.root == Some(true)) {
                chain = Self::default();
            }
            chain.files.push(Arc::new(file));
        }
        chain
    }

    fn any_matches(&self, globs: fn(&Keys) -> &Option<Globs>, path: &Path) -> bool {
        self.files.iter().any(|file| {
            let globs = file.content.as_ref().ok().and_then(|keys| globs(keys).as_ref());
            globs.zip(file.path.parent()).is_some_and(|(globs, base)| globs.matches(base, path))
        })
    }

    /// `path` is in this folder.
    pub fn excludes(&self, path: &Path) -> bool {
        self.is_excluded || self.any_matches(|keys| &keys.exclude, path)
    }

    pub fn includes(&self, path: &Path) -> bool {
        self.is_included || self.any_matches(|keys| &keys.include, path)
    }
}

/// The settings of a file: those where it really lies, then those where a link shows it.
#[derive(Clone, Debug, Default)]
pub struct Scope(Arc<[Arc<SettingsFile>]>);

impl Scope {
    pub(super) fn new(real: &Chain, seen: &Chain) -> Self {
        Self(seen.files.iter().chain(&real.files).cloned().collect())
    }

    fn strongest_first(&self) -> Result<Vec<&Keys>, Arc<Fault>> {
        self.0.iter().rev().map(|file| file.content.as_ref().map_err(Arc::clone)).collect()
    }

    /// The error is that of a bad settings file.
    pub fn settings(&self) -> Result<Settings, Arc<Fault>> {
        Ok(self.strongest_first()?.iter().map(|keys| keys.settings).fold(Settings::default(), Settings::or))
    }

    pub fn timings(&self) -> Option<Timings> {
        self.strongest_first().ok()?.iter().find_map(|keys| keys.timings)
    }

    /// As absolute paths, the weakest first.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|file| file.path.as_path())
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Finds the chains of folders that were not reached by walking down to them.
#[derive(Default)]
pub struct Chains {
    known: HashMap<PathBuf, Chain>,
    /// The folders above this one count as having no settings.
    top: Option<PathBuf>,
}

impl Chains {
    pub fn stop_above(&mut self, top: &Path) {
        if self.top.as_deref() != Some(top) {
            *self = Self { known: HashMap::new(), top: Some(top.into()) };
        }
    }

    /// `folder` is absolute, with no links or `..` in it.
    pub fn of(&mut self, folder: &Path) -> Chain {
        let is_above_top =
            |above: &Path| self.top.as_ref().is_some_and(|top| top != above && top.starts_with(above));
        let unknown: Vec<&Path> = folder
            .ancestors()
            .take_while(|above| !self.known.contains_key(*above) && !is_above_top(above))
            .collect();
        let nearest_known = folder.ancestors().nth(unknown.len()).and_then(|above| self.known.get(above));
        let mut chain = nearest_known.cloned().unwrap_or_default();
        for folder in unknown.into_iter().rev() {
            chain = chain.enter(folder, settings_file_in(folder).as_deref());
            self.known.insert(folder.into(), chain.clone());
        }
        chain
    }
}

fn settings_file_in(folder: &Path) -> Option<std::ffi::OsString> {
    // A folder may let its files be opened, but not listed.
    if folder.join(FILE_NAME).symlink_metadata().is_ok() {
        return Some(FILE_NAME.into());
    }
    folder.read_dir().ok()?.flatten().map(|entry| entry.file_name()).find(|name| is_settings_file(name))
}

impl SettingsFile {
    fn read(path: PathBuf) -> Self {
        let content = read_text(&path).and_then(|read| parse(&read.decoded.text)).map_err(|fault| {
            // No more of the path is named, so that reports are the same on every machine.
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            Arc::new(fault.in_file(format!("{}/{FILE_NAME}", folder.display())))
        });
        Self { path, content }
    }
}

fn parse(text: &str) -> Result<Keys, Fault> {
    let text = toml::readable(text);
    toml::settings(&text).map_err(|fault| Locator::new(&text).locate(fault))
}
