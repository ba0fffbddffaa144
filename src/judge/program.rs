//! Runs a program once, within limits on its time, its memory and its output. It is no sandbox.

use super::limits::{Exceeded, Limits};
use super::meter::Meter;
use super::runtimes;
use crate::solver::CancelToken;
use process_wrap::std::{ChildWrapper, CommandWrap};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// How often a program that prints nothing is checked, which is also the precision of its time.
const POLL: Duration = Duration::from_millis(1);
/// How long the pipes may stay open after the program's end. Only a process that has left its group
/// can hold them.
const DRAIN: Duration = Duration::from_secs(1);
/// If this long passes between two checks of a program, the judge itself was paused, as by Ctrl-Z.
const PAUSE: Duration = Duration::from_millis(500);
/// A program is run again if the judge could not tell whether it kept to its limits, but not for ever.
const MOST_RUNS: usize = 3;
/// This much of each end of standard error is kept. A compiler's first error is at the start, and a
/// crash is at the end, where Java follows it with up to 1,024 frames.
const ERROR_BYTES_KEPT: usize = 1 << 17;

#[derive(Clone)]
pub struct Program {
    /// The executable, and then its arguments.
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub cancel: CancelToken,
    /// The executable is a student's own file. If it cannot start, that is a verdict and not an error.
    pub is_submitted: bool,
    /// The temporary folder that it was built in, which is removed with the last clone.
    pub folder: Option<Arc<TempDir>>,
}

/// Why a run gave no verdict.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("stopped by a signal; no report was written")]
    Cancelled,
    #[error("cannot start {0}")]
    CannotStart(String),
    #[error("cannot run the programs: {0}")]
    System(#[from] io::Error),
}

impl From<RunError> for String {
    fn from(error: RunError) -> Self {
        error.to_string()
    }
}

pub enum End {
    Exited(ExitStatus),
    Exceeded(Exceeded),
    TooMuchOutput,
}

pub struct Execution {
    pub end: End,
    pub time: Duration,
    /// `None` unless a limit needs it to be measured.
    pub processor_time: Option<Duration>,
    pub printed: Printed,
    /// The judge was not looking when it mattered, so `end` may be wrong.
    is_doubtful: bool,
}

#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

enum Chunk {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// The program and the processes that it starts. Dropping this kills them all.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    #[cfg(unix)]
    fn start(mut command: CommandWrap) -> io::Result<Self> {
        // The first call starts the watchdog, which must be there before the program is.
        super::watchdog::guard(None);
        let child = command.wrap(process_wrap::std::ProcessGroup::leader()).spawn()?;
        super::watchdog::guard(Some(child.id()));
        Ok(Self(child))
    }

    /// With `KillOnDrop`, Windows kills the job's processes when the judge ends, however it ends.
    #[cfg(windows)]
    fn start(mut command: CommandWrap) -> io::Result<Self> {
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject).spawn().map(Self)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // It fails if all have ended already.
        let _ = self.0.kill();
        #[cfg(unix)]
        super::watchdog::guard(None);
    }
}

impl Program {
    pub fn new(command: Vec<OsString>, limits: Limits, cancel: CancelToken) -> Self {
        Self { command, limits, cancel, is_submitted: false, folder: None }
    }

    /// Decodes what the program printed, and takes the temporary folder out of the paths in it.
    pub(super) fn readable(&self, printed: &[u8]) -> String {
        let folder = self
            .folder
            .as_ref()
            .map(|folder: &Arc<TempDir>| format!("{}{MAIN_SEPARATOR}", folder.path().display()));
        String::from_utf8_lossy(printed).replace(&folder.unwrap_or_default(), "")
    }

    /// The input is a file and not a pipe, as on online judges, where some programs map it into memory.
    pub(super) fn run(&self, mut input: File, most_output: usize) -> Result<Execution, RunError> {
        for _ in 1..MOST_RUNS {
            let execution = self.run_once(input.try_clone()?, most_output)?;
            // A named pipe cannot be read again.
            if !execution.is_doubtful || input.rewind().is_err() {
                return Ok(execution);
            }
        }
        self.run_once(input, most_output)
    }

    fn run_once(&self, input: File, most_output: usize) -> Result<Execution, RunError> {
        self.unless_cancelled()?;
        let (mut last_check, mut was_paused) = (Instant::now(), false);
        let mut group = self.start(input).map_err(|error: io::Error| self.cannot_start(&error))?;
        let start = Instant::now();
        let (sender, chunks) = mpsc::sync_channel(16);
        forward(group.0.stdout().take(), Chunk::Output, sender.clone())?;
        forward(group.0.stderr().take(), Chunk::Errors, sender)?;

        let mut meter = self.limits.need_measuring().then(|| Meter::new(group.0.id(), self.limits.memory));
        let (mut printed, mut usage, mut may_have_ended) = (Printed::default(), None, true);
        let end = loop {
            self.unless_cancelled()?;
            // The clock is read first, so a program that is found running has run for all of that time.
            let is_late = start.elapsed() > self.limits.clock;
            if let Some(meter) = &mut meter {
                (usage, may_have_ended) = meter.read().map(|(usage, has_ended)| (Some(usage), has_ended))?;
            }
            was_paused |= std::mem::replace(&mut last_check, Instant::now()).elapsed() > PAUSE;
            if let Some(limit) = usage.and_then(|usage| self.limits.exceeded_by(usage)) {
                break End::Exceeded(limit);
            }
            // Only the program itself is asked. The group's own `try_wait` loses the status where orphans
            // become our children, as they do for the first process of a container.
            match if may_have_ended { group.0.inner_mut().try_wait()? } else { None } {
                Some(status) => break End::Exited(status),
                None if printed.output.len() > most_output => break End::TooMuchOutput,
                None if is_late => break End::Exceeded(Exceeded::Clock(self.limits.clock)),
                None => {}
            }
            if !printed.receive(&chunks) {
                std::thread::sleep(POLL / 4);
            }
        };
        let time = start.elapsed();
        drop((meter, group));
        let deadline = Instant::now() + DRAIN;
        while printed.output.len() <= most_output && Instant::now() < deadline && printed.receive(&chunks) {}
        let (end, is_doubtful) = match end {
            _ if printed.output.len() > most_output => (End::TooMuchOutput, false),
            // It ended between two checks, and may have done so in time.
            End::Exited(_) if time > self.limits.clock => {
                (End::Exceeded(Exceeded::Clock(self.limits.clock)), true)
            }
            // During a pause nobody samples its memory, or empties a pipe that it waits to write to.
            End::Exited(_) => (end, was_paused && self.limits.memory.is_some()),
            End::Exceeded(Exceeded::Clock(_)) => (end, was_paused),
            _ => (end, false),
        };
        Ok(Execution { end, time, processor_time: usage.map(|usage| usage.processor), printed, is_doubtful })
    }

    fn unless_cancelled(&self) -> Result<(), RunError> {
        if self.cancel.is_cancelled() { Err(RunError::Cancelled) } else { Ok(()) }
    }

    fn start(&self, input: File) -> io::Result<Group> {
        let mut command = runtimes::command(&self.command, self.limits.stack(), self.limits.memory);
        command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
        Group::start(CommandWrap::from(command))
    }

    fn cannot_start(&self, error: &io::Error) -> RunError {
        let (path, name) = (Path::new(&self.command[0]), self.readable(self.command[0].as_encoded_bytes()));
        let hint = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && path.iter().count() == 1 => {
                format!("; a program in this folder is written ./{name}")
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; no shell is involved, so give the program and each argument as a word of its own".into()
            }
            _ => String::new(),
        };
        RunError::CannotStart(format!("`{name}`: {error}{hint}"))
    }
}

impl Printed {
    /// Waits briefly for more output. Returns false once both pipes are closed.
    fn receive(&mut self, chunks: &Receiver<Chunk>) -> bool {
        match chunks.recv_timeout(POLL) {
            Ok(Chunk::Output(bytes)) => self.output.extend(bytes),
            Ok(Chunk::Errors(bytes)) => {
                self.errors.extend(bytes);
                if self.errors.len() > 3 * ERROR_BYTES_KEPT {
                    self.errors.drain(ERROR_BYTES_KEPT..self.errors.len() - ERROR_BYTES_KEPT);
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }
}

/// Reads a pipe on a detached thread, which ends when the pipe closes or the receiver is dropped.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    label: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
    let read_all = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(label(buffer[..length].to_vec())).is_ok()
        {}
    };
    std::thread::Builder::new().spawn(read_all).map(drop)
}
