//! Measures the processor time and memory of a program and of the processes that it starts, by
//! sampling Linux's `/proc`.

use super::runtimes::uncounted_memory;
use super::usage::Usage;
use cpu_time::ThreadTime;
use nix::sys::signal::{SIGKILL, kill};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::unistd::{Pid, getpgid};
use procfs::process::{Process, Stat, StatFlags};
use procfs::{ProcError, WithCurrentSystemInfo};
use std::collections::HashSet;
use std::time::{Duration, Instant};
use std::{fs, io};

/// The pause after a sample is this many times its cost, so measuring takes at most a tenth of a processor.
const PAUSE_FACTOR: u32 = 10;

pub struct Meter {
    /// The program, which leads a process group.
    leader: Pid,
    memory_limit: u64,
    usage: Usage,
    next_sample: Instant,
}

impl Meter {
    /// A container may have no `/proc`, or one that shows the process ids of another container.
    pub fn is_available() -> bool {
        Process::myself().is_ok_and(|own: Process| own.pid == Pid::this().as_raw())
    }

    pub fn new(leader: u32, memory_limit: Option<u64>) -> Self {
        Self {
            leader: Pid::from_raw(leader.cast_signed()),
            memory_limit: memory_limit.unwrap_or(u64::MAX),
            usage: Usage::default(),
            next_sample: Instant::now(),
        }
    }

    /// Returns the usage so far, and whether the program has ended. The caller must not wait for the
    /// program before that, because waiting removes its last figures from `/proc`.
    pub fn read(&mut self) -> io::Result<(Usage, bool)> {
        let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        let has_ended = waitid(Id::Pid(self.leader), peek) != Ok(WaitStatus::StillAlive);
        if has_ended || Instant::now() >= self.next_sample {
            let start = ThreadTime::try_now()?;
            let family = self.family()?;
            self.usage.processor = self.usage.processor.max(family.iter().map(processor_time).sum());
            self.usage.memory = self.usage.memory.max(self.memory(&family));
            self.next_sample = Instant::now() + start.try_elapsed()? * PAUSE_FACTOR;
        }
        Ok((self.usage, has_ended))
    }

    /// Finds the members of the program's process group, which include orphans, and also the descendants
    /// that have left the group, as `timeout` does. Parents are read before their children, so that a
    /// child that ends meanwhile is not counted both by itself and in its parent.
    fn family(&self) -> io::Result<Vec<Stat>> {
        // `procfs::process::all_processes` would open every process on the machine for each sample.
        let all = fs::read_dir("/proc")?.flatten();
        let all = all.filter_map(|entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok());
        let is_member = |&id: &i32| getpgid(Some(Pid::from_raw(id))) == Ok(self.leader);
        let mut waiting: Vec<i32> = all.filter(is_member).collect();
        waiting.reverse();
        waiting.push(self.leader.as_raw());
        let (mut family, mut seen) = (Vec::new(), HashSet::new());
        while let Some(id) = waiting.pop() {
            // Each of these calls fails if the process has just ended.
            if seen.insert(id)
                && let Ok(process) = Process::new(id)
            {
                family.extend(process.stat());
                for thread in process.tasks().into_iter().flatten().flatten() {
                    waiting.extend(thread.children().into_iter().flatten().map(u32::cast_signed));
                }
            }
        }
        Ok(family)
    }

    fn memory(&self, family: &[Stat]) -> u64 {
        // Between `vfork` and `exec` a child shows its parent's memory. The leader's parent is the judge.
        let shows_parent = |child: &Stat| {
            let is_mirrored = |parent: &Stat| {
                (parent.pid, parent.vsize, parent.rss) == (child.ppid, child.vsize, child.rss)
            };
            child.flags & StatFlags::PF_FORKNOEXEC.bits() != 0
                && (child.pid == self.leader.as_raw() || family.iter().any(is_mirrored))
        };
        let owners: Vec<&Stat> = family.iter().filter(|process: &&Stat| !shows_parent(process)).collect();
        let resident = owners.iter().map(|process: &&Stat| counted(process, process.rss_bytes().get())).sum();
        if resident <= self.memory_limit || owners.len() == 1 {
            return resident;
        }
        // That sum counts a shared page once for each process. The exact sum is slow to read. It is read
        // twice, because a process that ends meanwhile leaves its share to those that are read after it.
        let share = |process: &&Stat| Some(counted(process, share_of_memory(process)?));
        let shares = || owners.iter().filter_map(share).sum::<u64>();
        shares().min(shares())
    }
}

/// Killing the process group would spare the processes that have left it, so they are killed here.
impl Drop for Meter {
    fn drop(&mut self) {
        for process in self.family().unwrap_or_default() {
            // This fails if the process has just ended.
            let _ = kill(Pid::from_raw(process.pid), SIGKILL);
        }
    }
}

/// The process's own time, and that of the children that it has waited for.
fn processor_time(process: &Stat) -> Duration {
    let ticks = (process.utime + process.stime).saturating_add_signed(process.cutime + process.cstime);
    Duration::from_millis(ticks * 1000 / procfs::ticks_per_second())
}

/// The part of a process's bytes that counts towards the limit. A process that has ended since the bytes
/// were read counts nothing, as it may have been a runtime.
fn counted(process: &Stat, bytes: u64) -> u64 {
    match Process::new(process.pid).and_then(|process: Process| process.exe()) {
        Err(ProcError::NotFound(_)) => 0,
        executable => bytes.saturating_sub(uncounted_memory(&executable.unwrap_or_default())),
    }
}

/// The process's resident bytes, with each shared page divided among its users if the kernel reports that.
fn share_of_memory(process: &Stat) -> Option<u64> {
    let process = Process::new(process.pid).ok()?;
    match process.smaps_rollup() {
        Ok(totals) => totals.memory_map_rollup.0.first()?.extension.map.get("Pss").copied(),
        Err(_) => Some(process.stat().ok()?.rss_bytes().get()),
    }
}
