//! The `queenset.toml` files above a puzzle.

use super::fault::{Fault, Flaw, Locator};
use super::file::read_text;
use super::settings::Settings;
use super::toml;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FILE_NAME: &str = "queenset.toml";

pub fn is_config(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(FILE_NAME)
}

/// What holds in one folder, from its own file and from all those above it.
#[derive(Clone)]
pub struct Folder {
    pub settings: Result<Settings, Box<Fault>>,
    /// Globs, and the folder that they start from.
    excludes: Vec<(PathBuf, Arc<GlobSet>)>,
}

impl Folder {
    /// `path` starts with this folder's own.
    pub fn excludes(&self, path: &Path) -> bool {
        self.excludes.iter().any(|(base, globs)| {
            path.strip_prefix(base).is_ok_and(|below| {
                below.ancestors().any(|part| part != Path::new("") && globs.is_match(part))
            })
        })
    }
}

#[derive(Default)]
pub struct Configs {
    folders: HashMap<PathBuf, Arc<Folder>>,
}

impl Configs {
    /// `folder` is absolute, with no `..` in it.
    pub fn of(&mut self, folder: &Path) -> Arc<Folder> {
        if let Some(known) = self.folders.get(folder) {
            return Arc::clone(known);
        }
        let nothing = || Arc::new(Folder { settings: Ok(Settings::default()), excludes: Vec::new() });
        let mut result = folder.parent().map_or_else(nothing, |parent| self.of(parent));
        if let Some(path) = config_in(folder) {
            let own = Arc::make_mut(&mut result);
            match read(&path) {
                Ok((settings, globs)) => {
                    own.settings = own.settings.clone().map(|above| settings.or(above));
                    own.excludes.push((folder.into(), Arc::new(globs)));
                }
                // No more of the path is named, so that reports are the same on every machine.
                Err(fault) => {
                    own.settings = Err(fault
                        .in_file(format!("{}/{FILE_NAME}", folder.file_name().unwrap_or_default().display())))
                }
            }
        }
        self.folders.insert(folder.into(), Arc::clone(&result));
        result
    }
}

fn config_in(folder: &Path) -> Option<PathBuf> {
    let usual = folder.join(FILE_NAME);
    if usual.symlink_metadata().is_ok() {
        return Some(usual);
    }
    folder.read_dir().ok()?.flatten().find(|entry| is_config(&entry.file_name())).map(|entry| entry.path())
}

fn read(path: &Path) -> Result<(Settings, GlobSet), Box<Fault>> {
    let (decoded, _) = read_text(path)?;
    let text = toml::readable(&decoded.text);
    let parsed = toml::parse_folder_file(&text).and_then(|file| {
        let globs = globs(&file.exclude).map_err(|error| Flaw::new(file.exclude_at, error.to_string()))?;
        Ok((file.settings, globs))
    });
    parsed.map_err(|flaw| Locator::new(&text).fault(flaw))
}

/// As in `.gitignore`, a glob with no `/` inside it matches a name at any depth.
fn globs(patterns: &[String]) -> Result<GlobSet, globset::Error> {
    let mut set = GlobSetBuilder::new();
    for pattern in patterns.iter().map(|pattern| pattern.trim_end_matches('/')) {
        let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
        let pattern = if pattern.contains('/') { anchored.into() } else { format!("**/{pattern}") };
        set.add(GlobBuilder::new(&pattern).literal_separator(true).build()?);
    }
    set.build()
}
