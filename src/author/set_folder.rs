//! Puts numbered puzzles and their answers into a folder: all of them, or none.

use super::text::{Format, needs_free_symbol};
use crate::batch;
use crate::disk::{self, Staged, cannot_write};
use crate::input::{Entry, Reader, Scopes, Settings, is_settings_file, pairs_with_another};
use crate::puzzle::{Digest, Puzzle};
use crate::solver::Solver;
use crate::words::STOPPED;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File, TryLockError};
use std::io;
use std::iter;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SETTINGS_FILE: &str = "queenset.toml";
const SETTINGS_HEADING: &str = "# Written by `queenset generate`, which may replace it.";
const LOCK_POLL: Duration = Duration::from_millis(50);
pub const ANSWER_ENDINGS: [&str; 2] = ["out", "ans"];

#[derive(Clone)]
pub struct NewPuzzle {
    pub puzzle: Puzzle,
    pub text: String,
    pub answer: Option<String>,
}

/// How the files of a set are named, and whether they may replace others.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub first_number: u64,
    pub format: Format,
    pub answer_ending: Option<&'a str>,
    pub overwrite: bool,
}

/// What else happened when the set was written, and what the user should look into.
#[derive(Default)]
pub struct Written {
    pub settings: Option<PathBuf>,
    pub removed_answers: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// The folder that a set is written to. It is locked, so no other queenset process adds to it until this is
/// dropped.
pub struct SetFolder<'a> {
    path: &'a Path,
    /// The files that have a number for a name, such as `7.out`.
    numbered: Vec<(u64, PathBuf)>,
    /// `None` where folders cannot be locked, as on Windows and NFS.
    lock: Option<File>,
    /// The folders that were created for the set, the innermost first. They are removed again if they stay
    /// empty.
    new_folders: Vec<&'a Path>,
    solver: &'a Solver,
}

impl Drop for SetFolder<'_> {
    fn drop(&mut self) {
        // Only an empty folder can be removed this way.
        let _ = self.new_folders.iter().try_for_each(fs::remove_dir);
    }
}

/// The files in a folder. A folder that does not exist has none.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<PathBuf>>>();
    match list() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        files => files.map_err(|error| cannot_write(folder, &error)),
    }
}

fn is_generated_settings(text: &str) -> bool {
    let is_ours = |line: &str| ["variant = ", "any = ", "free = "].iter().any(|key| line.starts_with(key));
    text.strip_prefix(SETTINGS_HEADING).is_some_and(|keys| keys.trim().lines().all(is_ours))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

impl<'a> SetFolder<'a> {
    /// Makes the folder if need be. If another process has it, this calls `say` and waits.
    pub fn open(path: &'a Path, solver: &'a Solver, say: impl FnOnce(&str)) -> Result<Self, String> {
        let is_missing =
            |folder: &&Path| !folder.as_os_str().is_empty() && folder.symlink_metadata().is_err();
        let mut folder = Self { path, numbered: Vec::new(), lock: None, new_folders: Vec::new(), solver };
        let mut say = Some(say);
        // This polls, as a blocking lock would notice neither a signal nor that its holder removed the
        // folder.
        folder.lock = loop {
            if is_missing(&path) {
                folder.new_folders = path.ancestors().take_while(is_missing).collect();
                fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))?;
            }
            // Adding the dot makes opening a named pipe fail at once, where it would otherwise block.
            let Ok(lock) = File::open(path.join(".")) else { break None };
            match lock.try_lock() {
                Ok(()) => break Some(lock),
                Err(TryLockError::Error(_)) => break None,
                Err(TryLockError::WouldBlock) if solver.is_cancelled() => {
                    return Err(STOPPED.into());
                }
                Err(TryLockError::WouldBlock) => {}
            }
            if let Some(say) = say.take() {
                say(&format!("waiting for another process that is writing to {}", path.display()));
            }
            std::thread::sleep(LOCK_POLL);
        };
        let numbered = |file: PathBuf| Some((file.file_stem()?.to_str()?.parse::<u32>().ok()?.into(), file));
        let files = files_in(path)?;
        // With the lock, no other set is being written, so temporary files are those of a run that was killed.
        for file in files.iter().filter(|_| folder.lock.is_some()) {
            if file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(disk::TEMPORARY_PREFIX))
            {
                let _ = fs::remove_file(file);
            }
        }
        folder.numbered = files.into_iter().filter_map(numbered).collect();
        Ok(folder)
    }

    pub fn next_number(&self) -> u64 {
        self.numbered.iter().map(|(number, _)| number + 1).max().unwrap_or(1)
    }

    /// `out`, unless the folder's answers end in `ans`.
    pub fn usual_answer_ending(&self) -> &'static str {
        if self.numbered.iter().any(|(_, file)| has_ending(file, "ans")) { "ans" } else { "out" }
    }

    pub fn digests(&self) -> Result<HashSet<Digest>, String> {
        Ok(self.load(Settings::default())?.iter().filter_map(Entry::digest).collect())
    }

    fn load(&self, flags: Settings) -> Result<Vec<Entry>, String> {
        Ok(batch::load(self.solver, &[self.path.into()], &Reader { flags, ..Reader::default() })?.entries)
    }

    pub fn file(&self, number: u64, ending: &str) -> PathBuf {
        self.path.join(format!("{number}.{ending}"))
    }

    /// Fails if the set would replace a file without `overwrite`. It is quick, so call it before the set is
    /// drawn.
    pub fn check_room(&self, naming: Naming<'_>, count: usize) -> Result<(), String> {
        let endings = || iter::once(naming.format.ending()).chain(naming.answer_ending);
        let numbers = naming.first_number..naming.first_number + count as u64;
        let mut paths = numbers.flat_map(|number| endings().map(move |ending| self.file(number, ending)));
        match paths.find(|path| !naming.overwrite && path.symlink_metadata().is_ok()) {
            Some(taken) => Err(format!(
                "{} is already there, so nothing was written; --overwrite replaces it, and --append adds to the set",
                taken.display()
            )),
            None => Ok(()),
        }
    }

    /// After an error or a signal, the folder is as it was.
    pub fn write(&self, set: &[NewPuzzle], naming: Naming<'_>) -> Result<Written, String> {
        let mut written = Written::default();
        let mut files: Vec<(PathBuf, &str)> = Vec::new();
        for (number, new) in (naming.first_number..).zip(set) {
            files.push((self.file(number, naming.format.ending()), &new.text));
            files.extend(
                naming.answer_ending.map(|ending| self.file(number, ending)).zip(new.answer.as_deref()),
            );
        }
        let targets: HashSet<PathBuf> = files.iter().map(|(path, _)| path.clone()).collect();

        let settings = self.needed_settings(set, naming, &targets, &mut written.warnings)?;
        written.settings = settings.as_ref().map(|_| self.path.join(SETTINGS_FILE));
        files.splice(..0, written.settings.clone().zip(settings.as_deref()));

        let mut replaced_answers = Vec::new();
        for (answer, puzzle) in self.stale_answers(set, naming)? {
            if targets.contains(&answer) {
                // Like the new answer, this goes through a link to the file that holds the old one.
                replaced_answers.extend(disk::link_chain(&answer).last());
            } else if naming.overwrite && !pairs_with_another(&puzzle) {
                written.removed_answers.push(answer);
            } else {
                let (answer, puzzle) = (answer.display(), puzzle.display());
                written
                    .warnings
                    .push(format!("{answer} is older than {puzzle}, but will be read as its answer"));
            }
        }
        let staged = self.solver.in_parallel(|| {
            files.par_iter().map(|(path, text)| self.stage(path, text)).collect::<Result<Vec<_>, _>>()
        })?;
        let staged = staged.map_err(|why| format!("{why}; nothing was written"))?;
        // Other files may have appeared since the first check.
        self.check_room(naming, set.len())?;
        replaced_answers.extend(written.removed_answers.iter().cloned());
        commit(staged, self.lock.is_none() && !naming.overwrite, &replaced_answers)?;
        Ok(written)
    }

    fn stage<'p>(&self, path: &'p Path, text: &str) -> Result<(&'p Path, Staged), String> {
        if self.solver.is_cancelled() {
            return Err("stopped by a signal".into());
        }
        if disk::is_stream(path) {
            return Err(format!("cannot replace {}, which is a device or a pipe", path.display()));
        }
        let staged = Staged::new(path, |out| out.write_all(text.as_bytes()));
        staged.map(|staged| (path, staged)).map_err(|error| cannot_write(path, &error))
    }

    /// The text of a `queenset.toml`, if the set would not pass `run --strict` without one. A judge's form has
    /// no room for keys, so it cannot name its variant or its symbols, or ask for `any` on a large board.
    fn needed_settings(
        &self,
        set: &[NewPuzzle],
        Naming { format, overwrite, .. }: Naming<'_>,
        targets: &HashSet<PathBuf>,
        warnings: &mut Vec<String>,
    ) -> Result<Option<String>, String> {
        let Some(sample) = set.iter().rfind(|new| needs_free_symbol(&new.puzzle)).or(set.last()) else {
            return Ok(None);
        };
        if self.reads_back(sample, format, Settings::default())? {
            return Ok(None);
        }
        let (folder, variant, any) = (self.path.display(), sample.puzzle.variant, sample.puzzle.is_large());
        let free = (format == Format::Grid && !variant.has_regions()).then(|| format.free_symbol(variant));
        let wanted = Settings { variant: Some(variant), any: Some(any), free, ..Settings::default() };
        let mut keys = vec![format!("variant = \"{variant}\"")];
        keys.extend(
            any.then(|| "any = true".into()).into_iter().chain(free.map(|free| format!("free = \"{free}\""))),
        );

        let others = |flags: Settings| -> Result<Vec<Option<(Digest, bool)>>, String> {
            let others = self.load(flags)?.into_iter().filter(|entry| !targets.contains(&entry.source.path));
            Ok(others.map(|entry| Some((entry.digest()?, entry.content.ok()?.any))).collect())
        };
        let keeps_others = |now: Vec<Option<(Digest, bool)>>, then: Vec<Option<(Digest, bool)>>| {
            now.len() == then.len() && now.iter().zip(&then).all(|(now, then)| now.is_none() || now == then)
        };
        // A file that the user wrote or edited is never replaced.
        let is_in_the_way = |file: &PathBuf| {
            file.file_name().is_some_and(is_settings_file)
                && !(overwrite && fs::read_to_string(file).is_ok_and(|text| is_generated_settings(&text)))
        };
        if !files_in(self.path)?.iter().any(is_in_the_way)
            && keeps_others(others(Settings::default())?, others(wanted)?)
            && self.reads_back(sample, format, wanted)?
        {
            return Ok(Some(format!("{SETTINGS_HEADING}\n{}\n", keys.join("\n"))));
        }
        let advice =
            format!("use a folder of its own, or put `{}` in its {SETTINGS_FILE}", keys.join("` and `"));
        if format == Format::Size {
            return Err(format!(
                "a bare n in {folder} would not be read as {variant}, so nothing was written; {advice}"
            ));
        }
        warnings
            .push(format!("the settings of {folder} may keep these from being read as {variant}; {advice}"));
        Ok(None)
    }

    /// Whether the puzzle would be read back unchanged in this folder, whose settings apply to it.
    fn reads_back(&self, sample: &NewPuzzle, format: Format, flags: Settings) -> Result<bool, String> {
        let of_folder = Scopes::default().of(self.path).settings().map_err(|fault| fault.to_string())?;
        let reader = Reader { flags: flags.or(of_folder), strict: true, ..Reader::default() };
        let entries = reader.parse(&format!("sample.{}", format.ending()), sample.text.as_bytes());
        Ok(entries.iter().all(|entry| entry.content.as_ref().is_ok_and(|spec| spec.puzzle == sample.puzzle)))
    }

    /// The answer files that would be left beside a different puzzle, each with the path of that puzzle.
    fn stale_answers(
        &self,
        set: &[NewPuzzle],
        naming: Naming<'_>,
    ) -> Result<BTreeSet<(PathBuf, PathBuf)>, String> {
        if naming.format == Format::Toml {
            return Ok(BTreeSet::new());
        }
        let numbers: Range<u64> = naming.first_number..naming.first_number + set.len() as u64;
        let (mut stale, mut replaced) = (BTreeSet::new(), HashSet::new());
        for (number, file) in self.numbered.iter().filter(|(number, _)| numbers.contains(number)) {
            let puzzle = self.file(*number, naming.format.ending());
            let text = &set[(number - numbers.start) as usize].text;
            let is_kept = puzzle.metadata().is_ok_and(|old| old.is_file() && old.len() == text.len() as u64)
                && fs::read(&puzzle).is_ok_and(|old| old == text.as_bytes());
            if is_kept || file.file_stem() != puzzle.file_stem() {
                continue;
            }
            if *file == puzzle {
                replaced.insert(puzzle);
            } else if ANSWER_ENDINGS.iter().any(|ending| has_ending(file, ending)) {
                stale.insert((file.clone(), puzzle));
            }
        }
        if !replaced.is_empty() {
            // The reader also knows answers by other names, such as `1.expected` or `output/1.txt`.
            for Entry { source, .. } in
                self.load(Settings::default())?.iter().filter(|entry| replaced.contains(&entry.source.path))
            {
                stale.extend(source.answers.iter().map(|answer| (answer.clone(), source.path.clone())));
            }
        }
        Ok(stale)
    }
}

/// Moves the files to their names, in their order, in which each puzzle comes before its answer. The stale
/// answers are removed first, so wherever a kill stops this, no puzzle stands beside another's answer.
/// With `only_new`, a name that another process has just taken is an error.
fn commit(staged: Vec<(&Path, Staged)>, only_new: bool, stale_answers: &[PathBuf]) -> Result<(), String> {
    const IN_PART: &str = "; the set is only partly replaced";
    for path in stale_answers.iter().filter(|path| path.symlink_metadata().is_ok()) {
        fs::remove_file(path).map_err(|error| cannot_write(path, &error) + IN_PART)?;
    }
    // Until something is removed or replaced, the new files can be taken back.
    let mut added: Option<Vec<&Path>> = stale_answers.is_empty().then(Vec::new);
    for (path, staged) in staged {
        let is_new = only_new || path.symlink_metadata().is_err();
        if let Err(error) = if only_new { staged.commit_as_new() } else { staged.commit() } {
            let _ = added.iter().flatten().try_for_each(fs::remove_file);
            return Err(cannot_write(path, &error) + added.map_or(IN_PART, |_| "; nothing was written"));
        }
        added.take_if(|_| !is_new);
        added.iter_mut().for_each(|added| added.push(path));
    }
    Ok(())
}
