//! The time and memory that a program may use on one test, and the size of its stack.

use super::meter::Meter;
use super::usage::{MIB, Usage};
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);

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
    /// Takes the limits that the user gave, and fills in the defaults.
    pub fn new(
        clock: Option<Duration>,
        processor: Option<Duration>,
        memory: Option<u64>,
    ) -> Result<Self, &'static str> {
        // Processor time is the fairer measure, because it does not depend on how busy the machine is.
        let processor = processor.or((clock.is_none() && Meter::is_available()).then_some(SECOND));
        // A program may have to share its processor with two others, and still be in time.
        let usual = processor.unwrap_or_default().saturating_mul(3).saturating_add(SECOND);
        let limits = Self { clock: clock.unwrap_or(usual), processor, memory };
        if limits.need_measuring() && !Meter::is_available() {
            return Err(
                "--cpu-limit and --memory-limit need Linux's /proc, so they cannot be enforced here; \
                        use --time-limit, or judge in a Linux container",
            );
        }
        Ok(limits)
    }

    /// The limit on memory only keeps a runaway compiler from taking the machine with it.
    pub fn for_builds(clock: Duration) -> Self {
        Self { clock, processor: None, memory: Meter::is_available().then_some(4096 * MIB) }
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
    pub(super) fn stack(&self) -> u64 {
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
}

#[cfg(test)]
mod tests {
    #[cfg(target_os = "linux")]
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn processor_time_is_limited_unless_only_the_clock_is_given() {
        let seconds = |clock: Option<u64>, processor: Option<u64>| {
            let limits =
                Limits::new(clock.map(Duration::from_secs), processor.map(Duration::from_secs), None)
                    .unwrap();
            (limits.clock.as_secs(), limits.processor.map(|limit| limit.as_secs()))
        };
        assert_eq!(seconds(None, None), (4, Some(1)));
        assert_eq!(seconds(Some(9), None), (9, None));
        assert_eq!(seconds(None, Some(2)), (7, Some(2)));
        assert_eq!(seconds(Some(9), Some(2)), (9, Some(2)));
    }
}
