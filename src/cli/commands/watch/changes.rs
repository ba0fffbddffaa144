//! Tells when the puzzles may have changed.

use crate::cli::exit::Abort;
use crate::disk::{in_real_folder, link_chain, real_path};
use crate::input::{Entry, is_settings_file};
use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// Long enough for an editor to finish saving.
const SETTLE: Duration = Duration::from_millis(150);

pub enum Changes {
    /// The system says when a file is touched.
    Events { places: Places, has_news: Arc<AtomicBool>, debouncer: Option<Debouncer<RecommendedWatcher>> },
    /// It says nothing, as on NFS, so the files are read again and again.
    Polling { interval: Duration, last_read: Instant },
}

impl Changes {
    pub fn new(paths: &[PathBuf], poll: Option<Duration>) -> Self {
        match poll {
            Some(interval) => Self::Polling { interval, last_read: Instant::now() },
            None => {
                Self::Events { places: Places::of(paths, &[]), has_news: Arc::default(), debouncer: None }
            }
        }
    }

    /// Whether to read the files again.
    pub fn has_news(&self) -> bool {
        match self {
            Self::Events { has_news, .. } => has_news.load(SeqCst),
            Self::Polling { interval, last_read } => last_read.elapsed() >= *interval,
        }
    }

    /// Call this before reading, so that no later change is missed. It watches afresh, since a folder
    /// that was removed and made again, as by a switch of branch, sends no more events.
    pub fn restart(&mut self) -> Result<(), Abort> {
        match self {
            Self::Polling { last_read, .. } => *last_read = Instant::now(),
            Self::Events { places, has_news, debouncer } => {
                has_news.store(false, SeqCst);
                *debouncer = Some(places.watch(Arc::clone(has_news)).map_err(|error| {
                    format!(
                        "cannot watch for changes: {error}; --poll looks for them without the system's help"
                    )
                })?);
            }
        }
        Ok(())
    }

    /// Takes in where the entries came from. Returns whether that is all watched already; if not, it
    /// will be after a restart.
    pub fn covers(&mut self, paths: &[PathBuf], entries: &[Entry]) -> bool {
        let Self::Events { places, .. } = self else { return true };
        let earlier = std::mem::replace(places, Places::of(paths, entries));
        earlier == *places
    }
}

/// Where a change could matter. All paths are absolute.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Places {
    /// The folders among the PATHs, with all that is below them.
    trees: BTreeSet<PathBuf>,
    /// Other folders that puzzles or answers lie in, such as those that links lead to. Editors replace a
    /// file rather than write to it, so watching the file itself would not do.
    folders: BTreeSet<PathBuf>,
    /// All above those. One may be renamed, or gain a `queenset.toml`.
    above: BTreeSet<PathBuf>,
}

impl Places {
    fn of(paths: &[PathBuf], entries: &[Entry]) -> Self {
        let trees = paths.iter().filter(|path| path.is_dir()).filter_map(|path| path.canonicalize().ok());
        let mut places = Self { trees: trees.collect(), ..Self::default() };
        let sources = entries.chunk_by(|first, second| Arc::ptr_eq(&first.source, &second.source));
        let files = sources.flat_map(|same| same[0].source.answers.iter().chain([&same[0].source.path]));
        let steps = files.flat_map(|file| link_chain(file));
        let folders: BTreeSet<PathBuf> =
            steps.filter_map(|step| Some(Path::new(".").join(step.parent()?))).collect();
        places.folders = folders
            .iter()
            .map(|folder| real_path(folder))
            .filter(|folder| !places.is_in_tree(folder))
            .collect();
        let settings: BTreeSet<&Path> = entries.iter().flat_map(|entry| entry.source.scope.files()).collect();
        let named = paths.iter().map(PathBuf::as_path).chain(settings);
        let ends = named.flat_map(link_chain).map(|step| in_real_folder(&step));
        places.above = ends
            .chain(places.trees.iter().chain(&places.folders).cloned())
            .flat_map(|end| end.ancestors().map(Path::to_owned).collect::<Vec<_>>())
            .filter(|path| !places.is_in_tree(path))
            .collect();
        places
    }

    fn is_in_tree(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.trees.contains(above))
    }

    fn matters(&self, path: &Path) -> bool {
        self.is_in_tree(path)
            || self.above.contains(path)
            || path.parent().is_some_and(|folder| self.folders.contains(folder))
            || path.file_name().is_some_and(is_settings_file)
    }

    fn watch(&self, has_news: Arc<AtomicBool>) -> notify::Result<Debouncer<RecommendedWatcher>> {
        let places = self.clone();
        let mut debouncer = new_debouncer(SETTLE, move |events: DebounceEventResult| {
            let is_news = match events {
                Ok(DebouncedEventBatch::Events(events)) => {
                    events.iter().any(|event| places.matters(&event.path))
                }
                // Events were lost.
                _ => true,
            };
            if is_news {
                has_news.store(true, SeqCst);
            }
        })?;
        for folder in self.above.iter().filter(|path| path.is_dir() && !path.is_symlink()) {
            // The folders above a user's own are often not the user's to list.
            let _ = debouncer.watcher().watch(folder, RecursiveMode::NonRecursive);
        }
        for tree in &self.trees {
            // If it has gone, the folder above it tells when it is back.
            let watched = debouncer.watcher().watch(tree, RecursiveMode::Recursive);
            if tree.exists() {
                watched?;
            }
        }
        Ok(debouncer)
    }
}
