//! The processor time and the memory of a program and of all that it starts, from Linux's `/proc`.

use super::usage::Usage;
use cpu_time::ThreadTime;
use nix::sys::signal::{SIGKILL, kill};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::unistd::{Pid, SysconfVar, getpgid, sysconf};
use std::collections::HashSet;
use std::time::{Duration, Instant};
use std::{fs, io};

/// The pause after a sample is so many times its cost, so measuring takes a tenth of a processor at most.
const PAUSE_FACTOR: u32 = 10;
/// The kernel's `PF_FORKNOEXEC`.
const HAS_NOT_EXECUTED: u64 = 0x40;

pub struct Meter {
    /// The program, which leads a process group.
    leader: Pid,
    memory_limit: u64,
    usage: Usage,
    next_sample: Instant,
}

struct Process {
    id: Pid,
    parent: Pid,
    has_executed: bool,
    /// Its own, and that of the children that it has waited for.
    processor: Duration,
    reserved: u64,
    resident: u64,
}

impl Meter {
    /// A container may have no `/proc`, or one that numbers the processes of another.
    pub fn is_available() -> bool {
        fs::read_link("/proc/self").is_ok_and(|own| own.as_os_str() == &*Pid::this().to_string())
    }

    pub fn new(leader: u32, memory_limit: Option<u64>) -> Self {
        Self {
            leader: Pid::from_raw(leader.cast_signed()),
            memory_limit: memory_limit.unwrap_or(u64::MAX),
            usage: Usage::default(),
            next_sample: Instant::now(),
        }
    }

    /// The usage so far, and whether the program has ended. Until then it must not be waited for, which
    /// would take its last figures away.
    pub fn read(&mut self) -> io::Result<(Usage, bool)> {
        let peek = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
        let has_ended = waitid(Id::Pid(self.leader), peek) != Ok(WaitStatus::StillAlive);
        if has_ended || Instant::now() >= self.next_sample {
            let start = ThreadTime::try_now()?;
            let family = self.family()?;
            self.usage.processor = self.usage.processor.max(family.iter().map(|one| one.processor).sum());
            self.usage.memory = self.usage.memory.max(self.memory(&family));
            self.next_sample = Instant::now() + start.try_elapsed()? * PAUSE_FACTOR;
        }
        Ok((self.usage, has_ended))
    }

    /// The group, which keeps orphans, and the descendants that have left it, as `timeout` does. Parents
    /// are read before their children, so the time of a child that ends meanwhile is not found in both.
    fn family(&self) -> io::Result<Vec<Process>> {
        let all = fs::read_dir("/proc")?.filter_map(|entry| process_id(entry.ok()?.file_name().to_str()?));
        let mut waiting: Vec<Pid> = all.filter(|&id| getpgid(Some(id)) == Ok(self.leader)).collect();
        waiting.reverse();
        waiting.push(self.leader);
        let (mut family, mut seen) = (Vec::new(), HashSet::new());
        while let Some(id) = waiting.pop() {
            if seen.insert(id) {
                family.extend(Process::read(id));
                waiting.extend(children(id));
            }
        }
        Ok(family)
    }

    fn memory(&self, family: &[Process]) -> u64 {
        // Between `vfork` and `exec` a child shows its parent's memory. The leader's parent is the judge.
        let borrows = |child: &Process| {
            let lends = |parent: &Process| {
                (parent.id, parent.reserved, parent.resident)
                    == (child.parent, child.reserved, child.resident)
            };
            !child.has_executed && (child.id == self.leader || family.iter().any(lends))
        };
        let owners: Vec<&Process> = family.iter().filter(|process| !borrows(process)).collect();
        let resident = owners.iter().map(|process| process.resident).sum();
        if resident <= self.memory_limit || owners.len() == 1 {
            return resident;
        }
        // That sum has a shared page once for each process. The true one is slow to take, and is taken
        // twice, since a process that ends meanwhile leaves its share to those that are read after it.
        let shares = || owners.iter().map(|process| process.share_of_memory()).sum::<u64>();
        shares().min(shares())
    }
}

/// Ending the group would spare those that have left it, though they may be what passed a limit.
impl Drop for Meter {
    fn drop(&mut self) {
        for process in self.family().unwrap_or_default() {
            // It fails if the process has just ended.
            let _ = kill(process.id, SIGKILL);
        }
    }
}

fn process_id(text: &str) -> Option<Pid> {
    text.parse().ok().map(Pid::from_raw)
}

fn children(parent: Pid) -> Vec<Pid> {
    let threads = fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten();
    let lists: String =
        threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    lists.split_whitespace().filter_map(process_id).collect()
}

impl Process {
    /// `None` if it has gone.
    fn read(id: Pid) -> Option<Self> {
        let constant = |name: SysconfVar| u64::try_from(sysconf(name).ok()??).ok();
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // Fields are numbered as in proc_pid_stat(5). The second is the name, which may hold anything.
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks: u64 = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            id,
            parent: Pid::from_raw(field(4)?.try_into().ok()?),
            has_executed: field(9)? & HAS_NOT_EXECUTED == 0,
            processor: Duration::from_millis(ticks * 1000 / constant(SysconfVar::CLK_TCK)?),
            reserved: field(23)?,
            resident: field(24)? * constant(SysconfVar::PAGE_SIZE)?,
        })
    }

    /// Its resident bytes, with each page divided among those who share it if the kernel tells that.
    fn share_of_memory(&self) -> u64 {
        let totals = fs::read_to_string(format!("/proc/{}/smaps_rollup", self.id)).unwrap_or_default();
        let kibibytes = totals.lines().find_map(|line| line.strip_prefix("Pss:")?.strip_suffix("kB"));
        let share = kibibytes.and_then(|kibibytes| Some(kibibytes.trim().parse::<u64>().ok()? << 10));
        share.or_else(|| Some(Self::read(self.id)?.resident)).unwrap_or(0)
    }
}
