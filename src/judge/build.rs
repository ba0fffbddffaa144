//! Turns the submissions of a class into programs that can be run.
//!
//! A submission that needs a build is first copied to a temporary folder of its own. So nothing is written
//! among the students' files, and one student's `random.py` cannot hide Python's own from the others.

use super::assess::{LONGEST_COMPLAINT, failure};
use super::class::{Submission, has_placeholder, with_path};
use super::contestant::{Contestant, NotBuilt};
use super::languages::{Language, Sources};
use super::limits::Limits;
use super::program::{Program, RunError};
use super::verdict::Verdict;
use crate::words::shortened;
use rayon::prelude::*;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};
use tempfile::TempDir;

/// Where the languages that we know put what they build. No submission has a hidden name.
const OUT: &str = ".out";
const MOST_BUILD_OUTPUT: usize = 16 << 20;

/// How every submission of a class is built and run.
pub struct Recipe<'a> {
    /// Its command has a placeholder. If the command is empty, the files' endings choose both commands.
    pub program: &'a Program,
    pub build: Option<&'a [OsString]>,
    pub build_limits: Limits,
}

enum BuildError {
    /// The student gets a verdict, and the others are still judged.
    Student(NotBuilt),
    /// Nobody can be judged, as when a compiler is missing.
    Teacher(RunError),
}

fn verdict(verdict: Verdict, message: String) -> BuildError {
    BuildError::Student(NotBuilt { verdict, message, printed: String::new() })
}

impl Recipe<'_> {
    /// Calls `tick` after each submission.
    pub fn prepare(&self, class: &[Submission], tick: impl Fn() + Sync) -> Result<Vec<Contestant>, RunError> {
        // All copies are made first. Linux refuses to run a file that is open for writing, and a process
        // that another thread is starting holds our open files for a moment.
        let copies: Vec<_> = class.iter().map(|one: &Submission| self.copy(&one.path)).collect();
        let prepare = |(submission, copy): (&Submission, Result<(Program, PathBuf), BuildError>)| {
            let program = match copy.and_then(|(program, path)| self.build(&program, &path)) {
                Ok(program) => Ok(program),
                Err(BuildError::Student(not_built)) => Err(not_built),
                Err(BuildError::Teacher(error)) => return Err(error),
            };
            Ok(Contestant { name: submission.name.clone(), program })
        };
        class.par_iter().zip(copies).with_max_len(1).map(prepare).inspect(|_| tick()).collect()
    }

    /// Returns a program that owns the temporary folder, and the path of the copy.
    fn copy(&self, submission: &Path) -> Result<(Program, PathBuf), BuildError> {
        if self.build.is_none() && !self.program.command.is_empty() {
            return Ok((self.program.clone(), submission.into()));
        }
        let folder = TempDir::with_prefix("queenset-").map_err(|error| BuildError::Teacher(error.into()))?;
        let path = folder.path().join(submission.file_name().unwrap_or_default());
        let copied = fs::create_dir(folder.path().join(OUT)).and_then(|()| copy_all(submission, &path));
        copied.map_err(|error| verdict(Verdict::CannotStart, format!("it cannot be copied: {error}")))?;
        Ok((Program { folder: Some(Arc::new(folder)), ..self.program.clone() }, path))
    }

    fn build(&self, program: &Program, path: &Path) -> Result<Program, BuildError> {
        if program.command.is_empty() {
            return self.build_by_ending(program, path);
        }
        let fill = |template: &[OsString]| Program {
            command: with_path(template, path),
            is_submitted: has_placeholder(&template[0]),
            ..program.clone()
        };
        self.build.map_or(Ok(()), |build: &[OsString]| self.compile(fill(build)))?;
        Ok(fill(&program.command))
    }

    fn build_by_ending(&self, program: &Program, path: &Path) -> Result<Program, BuildError> {
        let sources = Sources::find(path, path.with_file_name(OUT));
        let mut sources = sources.map_err(|why: String| verdict(Verdict::CannotStart, why))?;
        let fill = |sources: &Sources, template: &str| match sources.command(template) {
            Ok(command) => Ok(Program { command, ..program.clone() }),
            Err(why) => Err(verdict(Verdict::CompileError, why)),
        };
        let Language { build, run, .. } = *sources.language;
        let mut built = self.compile(fill(&sources, build)?);
        if let Err(BuildError::Student(NotBuilt { printed, .. })) = &built
            && sources.rename_as_javac_asks(printed)
        {
            built = self.compile(fill(&sources, build)?);
        }
        // A system may have only a stub of a compiler, which fails whatever it is given.
        let version = format!("{} --version", build.split(' ').next().unwrap_or_default());
        if built.is_err()
            && let Err(BuildError::Student(stub)) = self.compile(fill(&sources, &version)?)
        {
            return Err(BuildError::Teacher(RunError::CannotStart(format!("`{version}`: {}", stub.message))));
        }
        built.and_then(|()| fill(&sources, run))
    }

    fn compile(&self, compiler: Program) -> Result<(), BuildError> {
        let compiler = Program { limits: self.build_limits, ..compiler };
        let execution = tempfile::tempfile()
            .map_err(RunError::from)
            .and_then(|input: fs::File| compiler.run(input, MOST_BUILD_OUTPUT));
        let execution = execution.map_err(|error: RunError| match error {
            RunError::CannotStart(_) if compiler.is_submitted => {
                verdict(Verdict::CompileError, error.to_string())
            }
            error => BuildError::Teacher(error),
        })?;
        let Some((_, ending)) = failure(&execution, &compiler.limits) else { return Ok(()) };
        let printed = compiler.readable(&[execution.printed.errors, execution.printed.output].concat());
        // The first error is usually the cause of the others.
        let first_error = printed.lines().find(|line: &&str| line.to_lowercase().contains("error"));
        let message = first_error.map_or(ending, |line: &str| shortened(line, LONGEST_COMPLAINT));
        Err(BuildError::Student(NotBuilt { verdict: Verdict::CompileError, message, printed }))
    }
}

/// Copies a file, or a folder with all that it holds. Links are followed, unless they lead nowhere.
fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(from).follow_links(true) {
        let entry = match entry {
            Err(error) if error.path().is_some_and(|path: &Path| path != from && path.is_symlink()) => {
                continue;
            }
            entry => entry?,
        };
        let target: PathBuf = to.iter().chain(entry.path().iter().skip(from.iter().count())).collect();
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
