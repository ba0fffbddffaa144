//! The programs of a class. Each is an entry of one folder, and its path replaces `{}` in a command.

use super::program::{Program, RunError};
use super::test::Test;
use super::verdict::{Judgement, Verdict};
use crate::input::id_of;
use crate::words::printable;
use rayon::prelude::*;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

const PLACEHOLDER: &str = "{}";
/// A file's name may have 255 bytes, and a feedback file's needs room for a number and its endings.
const LONGEST_STEM: usize = 200;

/// A file or a folder that a student handed in.
pub struct Submission {
    pub path: PathBuf,
    /// Its name in its folder, made printable.
    pub name: String,
}

/// One program's judgements, in the order of the tests.
pub struct Marks {
    /// The program's name in its class. It is empty if a single program is judged.
    pub program: String,
    pub judgements: Vec<Judgement>,
}

impl Marks {
    pub fn accepted(&self) -> usize {
        self.judgements.iter().filter(|judgement| judgement.verdict == Verdict::Accepted).count()
    }
}

pub fn has_placeholder(word: &OsStr) -> bool {
    word.to_str().is_some_and(|word| word.contains(PLACEHOLDER))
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

    /// If a program that the whole class needs, such as `python3`, cannot start, that is an error and not a verdict.
    pub fn judge(
        &self,
        template: &Program,
        tests: &[Test],
        tick: impl Fn() + Sync,
    ) -> Result<Marks, RunError> {
        let command = template.command.iter().map(|word: &OsString| self.put_in(word)).collect();
        let program = Program { command, ..template.clone() };
        let judge = |test: &Test| match test.judge(&program) {
            Err(error @ RunError::CannotStart(_)) if has_placeholder(&template.command[0]) => {
                Ok(test.not_run(Verdict::CannotStart, &error.to_string()))
            }
            judgement => judgement,
        };
        let judgements = tests.par_iter().with_max_len(1).map(judge).inspect(|_| tick());
        Ok(Marks { program: self.name.clone(), judgements: judgements.collect::<Result<_, _>>()? })
    }

    fn put_in(&self, word: &OsStr) -> OsString {
        let Some(word) = word.to_str() else { return word.into() };
        word.split(PLACEHOLDER).map(OsStr::new).collect::<Vec<_>>().join(self.path.as_os_str())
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
