//! The state file that one run appends its work to.

use super::record::{EXTENSION, PlanId, Record, VERSION};
use super::shard::Shard;
use crate::disk;
use crate::puzzle::Digest;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

const SAVE_EVERY: Duration = Duration::from_millis(500);
/// The file is rewritten once its outdated lines outnumber the current ones by this many.
const SPARE_LINES: usize = 1024;

pub struct Journal {
    path: PathBuf,
    unsaved: Mutex<Vec<Record>>,
    file: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    /// The latest line for each block, which replaces the earlier ones.
    blocks: BTreeMap<(Digest, PlanId, u32), String>,
    others: BTreeSet<String>,
    /// How many lines the file has. `None` until it is written, and after a failure that may have left part
    /// of a line.
    lines: Option<usize>,
}

impl Journal {
    /// Fails now if the folder cannot be written. The file is made when there is something to save.
    pub fn new(folder: &Path, shard: Option<Shard>) -> io::Result<Self> {
        // Random, since shards on different machines may share a clock reading and a process id.
        let unique = RandomState::new().hash_one((SystemTime::now(), std::process::id()));
        let kind = shard.map_or("run".into(), |shard| format!("shard-{}-of-{}", shard.number, shard.of));
        let path = folder.join(format!("{kind}-{unique:016x}.{EXTENSION}"));
        disk::try_writing(&path)?;
        Ok(Self {
            path,
            unsaved: Mutex::new(shard.map(Record::Shard).into_iter().collect()),
            file: Mutex::default(),
        })
    }

    pub fn add(&self, record: Record) {
        self.unsaved.lock().unwrap_or_else(PoisonError::into_inner).push(record);
    }

    /// Saves regularly while `work` runs. A failure is reported once and the save is retried, so nothing is
    /// lost if the disk is full for a while.
    pub fn saving<T>(&self, warn: &(dyn Fn(&io::Error) + Sync), work: impl FnOnce() -> T) -> T {
        let (running, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                let mut failing = false;
                while ended.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                    let saved = self.save();
                    if !failing && let Err(error) = &saved {
                        warn(error);
                    }
                    failing = saved.is_err();
                }
            });
            let _running = running;
            work()
        })
    }

    pub fn save(&self) -> io::Result<()> {
        let mut contents = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let records = std::mem::take(&mut *self.unsaved.lock().unwrap_or_else(PoisonError::into_inner));
        let mut text = String::new();
        for record in &records {
            let line = record.line();
            text.push_str(&line);
            match record {
                Record::Block(digest, plan, progress) => {
                    drop(contents.blocks.insert((*digest, *plan, progress.block), line))
                }
                _ => drop(contents.others.insert(line)),
            }
        }
        let current = contents.blocks.len() + contents.others.len();
        if records.is_empty() && (contents.lines.is_some() || current == 0) {
            return Ok(());
        }
        match contents
            .lines
            .take()
            .map(|lines| lines + records.len())
            .filter(|&lines| lines <= 2 * current + SPARE_LINES)
        {
            Some(lines) => {
                let mut file = File::options().append(true).open(&self.path)?;
                file.write_all(text.as_bytes())?;
                file.sync_data()?;
                contents.lines = Some(lines);
            }
            None => {
                let version = Record::Version(VERSION).line();
                let mut lines =
                    std::iter::once(&version).chain(&contents.others).chain(contents.blocks.values());
                disk::replace(&self.path, |out| lines.try_for_each(|line| out.write_all(line.as_bytes())))?;
                contents.lines = Some(current);
            }
        }
        Ok(())
    }
}
