//! Reads files, in parallel, into entries.

use super::bytes::{FileText, TOO_LARGE, USUAL_MAX_BYTES, read_stream, read_text, unreadable};
use super::contents;
use super::decode::Guess;
use super::draft::Spec;
use super::entry::{Content, Entry, Id, Source};
use super::expansion::FilePuzzles;
use super::fault::Fault;
use super::folder::{Finder, FoundFile, Reach, Scope, Scopes};
use super::globs::Globs;
use super::keys::{Settings, Timings};
use super::mismatch::OnMismatch;
use super::text::names_columns;
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use xxhash_rust::xxh3::xxh3_128;

/// How files are read: what the flags say.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// They beat the folders' settings, and a puzzle's own keys beat them.
    pub flags: Settings,
    /// They start at each PATH.
    pub include: Vec<Globs>,
    pub reach: Reach,
    /// Makes an error of every doubt.
    pub strict: bool,
    pub on_mismatch: OnMismatch,
    /// The key of a JSON level's grid, if not a usual one.
    pub regions_key: Option<String>,
}

#[derive(Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub struct Loaded {
    /// In the order of the report.
    pub entries: Vec<Entry>,
    /// Files that are neither puzzles, answers nor settings, and all that is excluded.
    pub skipped: Vec<PathBuf>,
}

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
impl Reader {
    /// Every puzzle under the paths.
    pub fn load(&self, paths: &[PathBuf], cancelled: &AtomicBool) -> Loaded {
        let mut finder = Finder::new(self.flags, &self.include, self.reach, cancelled);
        finder.add_all(paths);
        // An id is its file's, perhaps with more after `#`. The files are in the order of their ids.
        let may_clash = finder.found.iter().any(|found| found.id.contains('#'))
            || finder.found.windows(2).any(|pair| pair[0].id == pair[1].id);
        let files = finder.found.into_par_iter().map(|found| self.entries(found, read_text, cancelled));
        let mut entries = files.reduce(Vec::new, |mut earlier, mut later| {
            if earlier.is_empty() {
                return later;
            }
            earlier.append(&mut later);
            earlier
        });
        if may_clash {
            refuse_shared_ids(&mut entries, cancelled);
        }
        Loaded { entries, skipped: finder.skipped }
    }

    /// What the settings of the paths say about their report. The first that says anything decides.
    pub fn timings(&self, paths: &[PathBuf]) -> Option<Timings> {
        paths.iter().find_map(|path| Scopes::new(self.reach).of(path).timings())
    }

    /// One file that was asked for by name, which may be a pipe, and which no `exclude` hides.
    pub fn load_one(&self, path: &Path) -> Vec<Entry> {
        let cancelled = &AtomicBool::new(false);
        let mut finder = Finder::new(self.flags, &self.include, self.reach, cancelled);
        finder.add_file(path);
        let read = |path: &Path| {
            if path.is_file() || path.is_dir() {
                read_text(path)
            } else {
                read_stream(File::open(path).map_err(unreadable)?, 0)
            }
        };
        let entries = finder.found.into_iter().flat_map(|mut found| {
            // `solve 1.in > 1.out` has emptied the answer file before this starts.
            found.answers.retain(|answers| !answers.metadata().is_ok_and(|metadata| metadata.len() == 0));
            self.entries(found, read, cancelled)
        });
        entries.collect()
    }

    /// Text that comes from no file, such as standard input.
    pub fn load_stream(&self, id: &str, stream: impl Read) -> Vec<Entry> {
        let cancelled = &AtomicBool::new(false);
        let found =
            FoundFile { id: id.into(), path: id.into(), answers: Vec::new(), scope: Ok(Scope::default()) };
        self.entries(found, |_| read_stream(stream, 0), cancelled)
    }

    fn entries(
        &self,
        found: FoundFile,
        read: impl FnOnce(&Path) -> Result<FileText, Fault>,
        cancelled: &AtomicBool,
    ) -> Vec<Entry> {
        let FoundFile { id, path, answers, scope } = found;
        let mut source = Source { path, answers, ..Source::default() };
        let unless_cancelled = || if cancelled.load(Relaxed) { Err(Fault::cancelled()) } else { Ok(()) };
        let contents = scope.map_err(Arc::new).and_then(|scope| {
            source.scope = scope;
            let settings = self.flags.or(source.scope.settings()?);
            let FileText { decoded, hash } = unless_cancelled().and_then(|()| read(&source.path))?;
            if decoded.text.len() > USUAL_MAX_BYTES && !names_columns(&decoded.text, settings) {
                return Err(Fault::new(TOO_LARGE).into());
            }
            (source.hash, source.guess) =
                (hash, Guess::of(&decoded).map(|guess| Box::new((guess, id.len()))));
            let contents = contents::read(
                &id,
                &decoded.text,
                settings,
                self.on_mismatch,
                self.regions_key.as_deref(),
                &mut source,
                cancelled,
            );
            // The parsers stop early when they are cancelled, so what they gave may be a part.
            Ok(unless_cancelled().and(contents)?)
        });
        source.puzzles = contents.as_ref().map_or(1, FilePuzzles::len);
        let source = Arc::new(source);
        let puzzles = match contents {
            Ok(puzzles) => puzzles,
            Err(fault) => {
                return vec![Entry {
                    id: Id { start: id.into(), number: None },
                    source,
                    content: Err(fault),
                }];
            }
        };
        let (mut entries, has_utf8_name) =
            (Vec::with_capacity(puzzles.len()), source.path.to_str().is_some());
        entries.extend(puzzles.with_ids().map(|(id, content)| {
            let content = content.and_then(|spec| self.finished(spec, has_utf8_name));
            Entry { id, source: Arc::clone(&source), content }
        }));
        // Only TOML lets several puzzles be named.
        if source.form.is_none() && entries.len() > 1 {
            refuse_shared_ids(&mut entries, cancelled);
        }
        entries
    }

    fn finished(&self, mut spec: Box<Spec>, has_utf8_name: bool) -> Content {
        if self.strict && spec.notes.doubts().next().is_some() {
            let doubts: Vec<&str> = spec.notes.doubts().map(|(_, text)| text).collect();
            return Err(
                Fault::new(format!("--strict refuses a doubtful reading: {}", doubts.join("; "))).into()
            );
        }
        if !has_utf8_name {
            spec.notes.remark("the file's name is not UTF-8");
        }
        Ok(spec)
    }
}

/// Makes errors of the entries that share an id. Ids are compared by hash, so that none is held twice.
fn refuse_shared_ids(entries: &mut [Entry], cancelled: &AtomicBool) {
    let mut first_with: HashMap<u128, usize> = HashMap::with_capacity(entries.len());
    let fault = Arc::new(Fault::new("two puzzles have this id; give each its own `name`"));
    for index in (0..entries.len()).take_while(|_| !cancelled.load(Relaxed)) {
        let first = *first_with.entry(xxh3_128(entries[index].id.text().as_bytes())).or_insert(index);
        if first != index {
            entries[first].content = Err(Arc::clone(&fault));
            entries[index].content = Err(Arc::clone(&fault));
        }
    }
}
