//! Reading puzzle files, and running a set of them.

use crate::batch::{self, Outcome, Status};
use crate::input::{Entry, Reader};
use crate::puzzle::{Approximation, Count, Placement, Puzzle};
use crate::solver::{SavedWork, Solver};
use crate::words::printable;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

/// Why a path gave no set of puzzles. One bad file is not such an error, but a [`ReadError`] in the set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetError {
    /// The path is not there, or cannot be looked at.
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, io::Error),
    /// There is no puzzle file at the path. This is an error so that a test of an empty set fails.
    #[error("no puzzle found in {0}")]
    Empty(PathBuf),
    /// The reading could not be run, as when threads cannot be started.
    #[error("{0}")]
    Failed(String),
}

/// Why a file, or one table of it, is not a puzzle. It prints the place and the cause on one line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct ReadError(String);

/// One puzzle of a file, or the reason why there is none.
#[derive(Clone, Debug)]
pub struct FilePuzzle(Entry);

impl FilePuzzle {
    /// As in a report: the file's path, and the puzzle's name if the file has several.
    pub fn id(&self) -> String {
        self.0.id.to_string()
    }

    /// The puzzle, if it could be read.
    pub fn puzzle(&self) -> Result<&Puzzle, ReadError> {
        match &self.0.content {
            Ok(spec) => Ok(&spec.puzzle),
            Err(fault) if fault.cancelled => Err(ReadError("the reading was cancelled".into())),
            Err(fault) => Err(ReadError(printable(&fault.to_string()).into_owned())),
        }
    }

    /// The exact count that its file or its answer file expects.
    pub fn expected(&self) -> Option<&Count> {
        self.0.content.as_ref().ok()?.expected.as_ref()?.count()
    }
}

/// The result for one puzzle, as in a row of the report. It prints as one line for people.
#[derive(Clone, Debug)]
pub struct Row(Outcome);

impl Row {
    /// See [`FilePuzzle::id`].
    pub fn id(&self) -> String {
        self.0.entry.id.to_string()
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The count, if it is complete and no method disputes it.
    pub fn count(&self) -> Option<&Count> {
        self.0.count()
    }

    /// The estimate that `approx` asks for, unless the puzzle was counted. [`count`](Self::count) is then `None`.
    pub fn approximation(&self) -> Option<Approximation> {
        self.0.approx
    }

    /// The puzzle's `stop-at`, if it has that many solutions or more. [`count`](Self::count) is then `None`.
    pub fn at_least(&self) -> Option<u64> {
        self.0.at_least()
    }

    /// The first solutions, as many as its file asks for.
    pub fn solutions(&self) -> &[Placement] {
        &self.0.listed
    }

    /// The solution that `any = true` asks for. As in a report, one of over 32,767 characters is left out:
    /// [`Solver::any_solution`] gives it.
    pub fn any_solution(&self) -> Option<&Placement> {
        self.0.any.as_deref()
    }

    /// The processor time, summed over threads. `None` if no count was started.
    pub fn processor_time(&self) -> Option<Duration> {
        self.0.nanoseconds.map(Duration::from_nanos)
    }

    /// What went wrong, and what was assumed in reading. It may be empty.
    pub fn message(&self) -> String {
        self.0.message()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.status(), printable(&self.0.description()))
    }
}

impl Solver {
    /// Reads a puzzle file, or all those in a folder and below it, as the command does. It needs the
    /// feature `files`. It counts nothing, except where a file speaks against its reading and the expected
    /// value must settle that.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<FilePuzzle>, SetError> {
        let mut entries = self.entries(path.as_ref())?;
        batch::settle_objections(self, &mut entries);
        Ok(entries.into_iter().map(FilePuzzle).collect())
    }

    /// Reads a file or a folder, counts every puzzle and checks the expected values, as `queenset run`
    /// does. The rows are in the order of [`read`](Self::read). It writes nothing, and needs the feature `files`.
    ///
    /// ```
    /// use queenset::{Solver, Status};
    ///
    /// for row in Solver::new().run("puzzles/classic")? {
    ///     assert_eq!(row.status(), Status::Pass, "{row}");
    /// }
    /// # Ok::<(), queenset::SetError>(())
    /// ```
    pub fn run(&self, path: impl AsRef<Path>) -> Result<Vec<Row>, SetError> {
        let begun = batch::Begun::new(self, self.entries(path.as_ref())?, SavedWork::Unused, &|_| None);
        let solver =
            self.clone().with_progress_from(1.0 - begun.waiting.len() as f64 / begun.outcomes.len() as f64);
        Ok(begun.finish(&solver, SavedWork::Unused).0.into_iter().map(Row).collect())
    }

    fn entries(&self, path: &Path) -> Result<Vec<Entry>, SetError> {
        path.symlink_metadata().map_err(|error| SetError::Unreadable(path.into(), error))?;
        let entries =
            batch::load(self, &[path.into()], &Reader::default()).map_err(SetError::Failed)?.entries;
        if entries.is_empty() { Err(SetError::Empty(path.into())) } else { Ok(entries) }
    }
}
