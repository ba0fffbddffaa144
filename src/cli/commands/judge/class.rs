//! `queenset judge --each`: judges every program of a folder, for a gradebook and feedback.

use crate::cli::destination;
use crate::cli::exit::Abort;
use crate::cli::protection::{Kind, Output};
use crate::cli::terminal::{Console, summary};
use crate::disk;
use crate::input::{Entry, parse_timeout};
use crate::judge::{self, Contestant, Limits, Marks, Program, Recipe, RunError, Submission};
use crate::report::gradebook;
use crate::words::counted;
use clap::Args;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
#[command(next_help_heading = "A whole class")]
pub struct ClassFlags {
    /// Judge each file or folder of DIR as one student's program
    ///
    /// Without COMMAND, each is built and run by its ending: C, C++, Java, Python, Rust or JavaScript.
    /// With COMMAND, each takes the place of {}, which may be part of a word, as in {}/main.py.
    #[arg(long, value_name = "DIR")]
    each: Option<PathBuf>,
    /// Build a temporary copy of each with this command, such as 'make -C {}'
    ///
    /// In both commands, {} is then that copy. Quotes group words, but no shell is involved.
    #[arg(long, value_name = "COMMAND", requires_all = ["each", "command"], value_parser = parse_build)]
    pub build: Option<Box<[OsString]>>,
    /// How long each build may take, by the clock
    #[arg(long, value_name = "TIME", default_value = "1m", requires = "each", value_parser = parse_timeout)]
    build_limit: Duration,
    /// Write a CSV with a row for each program and a column for each test
    #[arg(long, value_name = "FILE", requires = "each")]
    pub gradebook: Option<PathBuf>,
    /// Write a file for each program to this folder, with what failed and why
    #[arg(long, value_name = "DIR", requires = "each")]
    feedback: Option<PathBuf>,
}

fn parse_build(command: &str) -> Result<Box<[OsString]>, &'static str> {
    let words = shlex::split(command).ok_or("a quote is not closed")?;
    let words: Box<[OsString]> = words.into_iter().map(OsString::from).collect();
    let has_placeholder = words.iter().any(|word: &OsString| judge::has_placeholder(word));
    has_placeholder.then_some(words).ok_or("it needs {} where each program goes, as in 'make -C {}'")
}

pub struct Class<'a> {
    flags: &'a ClassFlags,
    folder: &'a Path,
    submissions: Vec<Submission>,
    /// One for each submission. It is empty without `--feedback`.
    feedback_files: Vec<PathBuf>,
    overwrite: bool,
}

impl ClassFlags {
    /// `None` without `--each`.
    pub fn class(
        &self,
        command: &[OsString],
        overwrite: bool,
        console: &Console,
    ) -> Result<Option<Class<'_>>, String> {
        let Some(folder) = &self.each else { return Ok(None) };
        if !command.is_empty() && !command.iter().any(|word| judge::has_placeholder(word)) {
            return Err("--each needs {} in the command, where each program goes: -- python3 {}".into());
        }
        let all = Submission::all_in(folder)
            .map_err(|error| format!("cannot read the programs in {}: {error}", folder.display()))?;
        let (clutter, submissions): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|one: &Submission| judge::is_clutter(&one.name));
        summary::list(&clutter, console, |one: &Submission| {
            console.say(&format!("note: left out {}", one.name))
        });
        if submissions.is_empty() {
            return Err(format!("there is no program in {}", folder.display()));
        }
        let feedback_files = self.feedback.as_ref().map_or(Vec::new(), |feedback| {
            judge::feedback_names(&submissions).into_iter().map(|name| feedback.join(name)).collect()
        });
        Ok(Some(Class { flags: self, folder, submissions, feedback_files, overwrite }))
    }
}

impl Class<'_> {
    /// Refuses outputs that lie among the programs, and feedback that cannot be written. `tests` are the
    /// paths that the tests were read from.
    pub fn try_outputs(&self, reports: &[&Path], tests: &[PathBuf], entries: &[Entry]) -> Result<(), Abort> {
        // A submission may be a link to somewhere else.
        let programs = self.submissions.iter().map(|submission| &*submission.path).chain([self.folder]);
        let programs: Vec<PathBuf> = programs.map(resolved).collect();
        let reports: Vec<&Path> =
            reports.iter().copied().filter(|path| !destination::is_stream(path)).collect();
        let refuse = |path: &Path, why: &str| Err(format!("cannot write {}: {why}", path.display()).into());
        for path in reports.iter().copied().chain(self.feedback_files.iter().map(PathBuf::as_path)) {
            let real = resolved(path);
            if programs.iter().any(|program| real.starts_with(program)) {
                return refuse(path, "it is among the programs; name a place outside their folder");
            }
        }
        for path in &self.feedback_files {
            let real = resolved(path);
            if path.is_symlink() {
                return refuse(path, "it is a link, and feedback stays in its folder");
            } else if tests.iter().any(|tests| real.starts_with(resolved(tests))) {
                return refuse(path, "it would be read as a test next time; name a folder outside the tests");
            } else if reports.iter().any(|report| resolved(report).as_os_str().eq_ignore_ascii_case(&real)) {
                return refuse(path, "two outputs cannot both go there");
            }
        }
        destination::try_all(&self.feedback(), entries.iter())
    }

    fn feedback(&self) -> Vec<Output<'_>> {
        let (kind, overwrite) = (Kind::Feedback, self.overwrite);
        self.feedback_files.iter().map(|path| Output { path, kind, overwrite }).collect()
    }

    /// Builds the submissions, where they need it.
    pub fn contestants(&self, program: &Program, console: &Console) -> Result<Vec<Contestant>, RunError> {
        let build_limits = Limits::for_builds(self.flags.build_limit);
        let recipe = Recipe { program, build: self.flags.build.as_deref(), build_limits };
        let bar = console.progress_bar(self.submissions.len() as u64);
        recipe.prepare(&self.submissions, || bar.inc(1))
    }

    pub fn write_feedback(&self, class: &[Marks], console: &Console) -> Result<(), Abort> {
        let Some(folder) = self.feedback_files.first().and_then(|file| file.parent()) else { return Ok(()) };
        let marks: HashMap<&Path, &Marks> =
            self.feedback_files.iter().map(PathBuf::as_path).zip(class).collect();
        let fill = |file: &Output<'_>, out: &mut dyn Write| gradebook::write_feedback(marks[file.path], out);
        destination::write_all(&self.feedback(), &fill, || false, &Console { quiet: true, ..*console })?;
        console.say(&format!("wrote {} to {}", counted(class.len(), "feedback file"), folder.display()));
        Ok(())
    }
}

/// Where a path will lead once its folders have been made.
fn resolved(path: &Path) -> PathBuf {
    let target = disk::link_chain(path).last().and_then(|target| std::path::absolute(target).ok());
    target.unwrap_or_default().components().fold(PathBuf::new(), |mut real, part| {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real.canonicalize().unwrap_or(real)
    })
}
