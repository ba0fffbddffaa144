//! The time and memory that a program may use on one test, and the size of its stack.

use super::meter::Meter;
use super::usage::Usage;
use std::ffi::OsString;
use std::time::Duration;

const MIB: u64 = 1 << 20;
/// What the `java` launcher puts before its own arguments, which therefore win.
pub(super) const JAVA_OPTIONS: &str = "JDK_JAVA_OPTIONS";
/// What a JVM needs beside its heap.
const JAVA_OVERHEAD: u64 = 64 * MIB;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Elapsed time is always limited, so that a program that only waits is stopped too.
    pub clock: Duration,
    pub processor: Option<Duration>,
    /// Bytes in use. Reserved address space does not count, since a JVM reserves gigabytes of it.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Exceeded {
    Clock(Duration),
    Processor(Duration),
    Memory(u64),
}

impl Limits {
    pub fn new(
        clock: Option<Duration>,
        processor: Option<Duration>,
        memory: Option<u64>,
    ) -> Result<Self, &'static str> {
        // A program may have to share its processor with two others, and still be in time.
        let usual = processor.unwrap_or_default().saturating_mul(3).saturating_add(Duration::from_secs(1));
        let limits = Self { clock: clock.unwrap_or(usual), processor, memory };
        if limits.need_measuring() && !Meter::is_available() {
            return Err(
                "--cpu-limit and --memory-limit need Linux's /proc, so they cannot be enforced here; \
                        use --time-limit, or judge in a Linux container",
            );
        }
        Ok(limits)
    }

    pub(super) fn need_measuring(&self) -> bool {
        self.processor.is_some() || self.memory.is_some()
    }

    pub(super) fn exceeded_by(&self, usage: Usage) -> Option<Exceeded> {
        let memory = self.memory.filter(|&limit| usage.memory > limit).map(Exceeded::Memory);
        memory.or(self.processor.filter(|&limit| usage.processor > limit).map(Exceeded::Processor))
    }

    /// Recursion may take all the memory that is allowed. Each thread reserves a stack of this size
    /// too, which a small machine would refuse if there were no bound.
    fn stack(&self) -> u64 {
        self.memory.unwrap_or(0).saturating_mul(2).clamp(256 * MIB, 1024 * MIB)
    }

    /// Raises this process's stack limit, which the programs inherit. The error says why they get less.
    #[cfg(unix)]
    pub fn enlarge_stack(&self) -> Result<(), String> {
        use nix::sys::resource::{Resource::RLIMIT_STACK, getrlimit, rlim_t, setrlimit};
        let (wanted, mib) = (self.stack() as rlim_t, MIB as rlim_t);
        let (current, most) = getrlimit(RLIMIT_STACK).map_err(|error| error.to_string())?;
        let larger = wanted.min(most).max(current);
        match setrlimit(RLIMIT_STACK, larger, most).map_or(current, |()| larger) {
            given if given < wanted => Err(format!("this system limits it to {} MiB", given / mib)),
            _ => Ok(()),
        }
    }

    #[cfg(not(unix))]
    pub fn enlarge_stack(&self) -> Result<(), String> {
        Err("on this system its size is set when a program is linked".into())
    }

    /// A JVM sizes its own stack, and collects no garbage until it has filled a share of the whole machine.
    /// It gets less stack, since it takes seconds to report that 256 MiB have overflowed.
    pub(super) fn java_options(&self) -> OsString {
        let heap = self.memory.map(|limit| limit.saturating_sub(JAVA_OVERHEAD).max(limit / 2).max(8 * MIB));
        let heap = heap.map_or(String::new(), |heap| format!("-Xmx{}m ", heap / MIB));
        let mut options = OsString::from(format!("-Xss{}m {heap}", self.stack() / 4 / MIB));
        options.extend(std::env::var_os(JAVA_OPTIONS));
        options
    }
}
