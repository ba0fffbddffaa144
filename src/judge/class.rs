//! The programs of a class. Each is an entry of one folder, and its path replaces `{}` in a command.

use crate::input::id_of;
use crate::words::printable;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

const PLACEHOLDER: &str = "{}";
/// A file's name may have 255 bytes, and a feedback file's needs room for a number and its endings.
const LONGEST_STEM: usize = 200;

/// What systems and tools leave beside programs, in lower case.
const CLUTTER: [&str; 7] =
    ["__pycache__", "__macosx", "desktop.ini", "thumbs.db", "node_modules", "venv", "cmakefiles"];

/// A file or a folder that a student handed in.
pub struct Submission {
    pub path: PathBuf,
    /// Its name in its folder, made printable.
    pub name: String,
}

pub fn has_placeholder(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word.contains(PLACEHOLDER))
}

/// Puts a path in the place of each `{}` of a command.
pub(super) fn with_path(command: &[OsString], path: &Path) -> Vec<OsString> {
    let fill = |word: &OsString| match word.to_str() {
        Some(word) => word.split(PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(path.as_os_str()),
        None => word.clone(),
    };
    command.iter().map(fill).collect()
}

/// Whether a file or folder of this name is neither a student's entry nor part of a program.
pub fn is_clutter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with('.') || name.split('.').next() == Some("readme") || CLUTTER.contains(&&*name)
}

impl Submission {
    /// Lists the entries of the folder, sorted by name.
    pub fn all_in(folder: &Path) -> io::Result<Vec<Self>> {
        let of = |entry: std::fs::DirEntry| Self {
            path: entry.path(),
            name: printable(&id_of(entry.file_name().as_ref())).into_owned(),
        };
        let mut all: Vec<Self> = folder.read_dir()?.map(|entry| entry.map(of)).collect::<io::Result<_>>()?;
        all.sort_by(|first, second| first.path.cmp(&second.path));
        Ok(all)
    }
}

/// `ada.py` → `ada.py.txt`. Names that would be one file where case is ignored, or once they are cut
/// short, are numbered: `ada.py~2.txt`.
pub fn feedback_names(submissions: &[Submission]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name_for = |Submission { name, .. }: &Submission| {
        // An escape such as `\n` would be a folder on Windows.
        let stem = name[..name.floor_char_boundary(LONGEST_STEM)].replace('\\', "_");
        let numbered = (2..).map(|number| format!("{stem}~{number}.txt"));
        let mut names = std::iter::once(format!("{stem}.txt")).chain(numbered);
        names.find(|name| taken.insert(name.to_lowercase()))
    };
    submissions.iter().filter_map(name_for).collect()
}
