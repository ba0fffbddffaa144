//! Reads files, in parallel, into entries.

use super::basics::{Fault, FileText, Globs, read_stream, read_text, unreadable};
use super::contents::{self, Request};
use super::entry::{Content, Entry, Id, Source};
use super::folder::{Finder, FoundFile, Scope, Scopes};
use super::keys::Settings;
use super::spec::Spec;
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
    /// No `queenset.toml` above a PATH is used.
    pub stops_at_path: bool,
    /// Makes an error of every doubt.
    pub strict: bool,
    /// The key of a JSON level's grid, if not a usual one.
    pub regions_key: Option<String>,
}

#[derive(Default)]
pub struct Loaded {
    /// In the order of the report.
    pub entries: Vec<Entry>,
    /// Files that are neither puzzles, answers nor settings, and all that is excluded.
    pub skipped: Vec<PathBuf>,
}

impl Reader {
    /// Every puzzle under the paths.
    pub fn load(&self, paths: &[PathBuf], cancelled: &AtomicBool) -> Loaded {
        let mut finder = Finder::new(self.flags, &self.include, Scopes::new(self.stops_at_path), cancelled);
        finder.add_all(paths);
        // An id is its file's, perhaps with more after `#`. The files are in the order of their ids.
        let may_clash = finder.found.iter().any(|found| found.id.contains('#'))
            || finder.found.windows(2).any(|pair| pair[0].id == pair[1].id);
        let read = |found: FoundFile| {
            let file = Fault::if_cancelled(cancelled).and_then(|()| read_text(&found.path));
            self.entries(found, file, cancelled)
        };
        // The first file's entries stay where they are, since they may be a million.
        let mut files = finder.found.into_par_iter().map(read).collect::<Vec<_>>().into_iter();
        let mut entries = files.next().unwrap_or_default();
        entries.extend(files.flatten());
        if may_clash {
            refuse_shared_ids(&mut entries, cancelled);
        }
        Loaded { entries, skipped: finder.skipped }
    }

    /// The `queenset.toml` files that hold for a path.
    pub fn scope_of(&self, path: &Path) -> Scope {
        Scopes::new(self.stops_at_path).of(path)
    }

    /// Reads one file that was asked for by name. It may be a pipe, and no `exclude` hides it.
    pub fn load_one(&self, path: &Path) -> Vec<Entry> {
        let cancelled = &AtomicBool::new(false);
        let mut found = Finder::new(self.flags, &self.include, Scopes::new(self.stops_at_path), cancelled)
            .named_file(path);
        // `solve 1.in > 1.out` has emptied the answer file before this starts.
        found.answers.retain(|answers| !answers.metadata().is_ok_and(|metadata| metadata.len() == 0));
        let read_pipe = || read_stream(File::open(path).map_err(unreadable)?, 0);
        self.entries(
            found,
            if path.is_file() || path.is_dir() { read_text(path) } else { read_pipe() },
            cancelled,
        )
    }

    /// Reads a string as a file of this name would be read, with no answer file and no `queenset.toml`.
    pub fn parse(&self, name: &str, text: &str) -> Vec<Entry> {
        self.load_stream(name, text.as_bytes())
    }

    /// The same for a stream, such as standard input.
    pub fn load_stream(&self, name: &str, stream: impl Read) -> Vec<Entry> {
        let (answers, scope) = (Vec::new(), Ok(Scope::default()));
        let found = FoundFile { id: name.into(), path: name.into(), answers, scope };
        self.entries(found, read_stream(stream, 0), &AtomicBool::new(false))
    }

    fn entries(&self, found: FoundFile, file: Result<FileText, Fault>, cancelled: &AtomicBool) -> Vec<Entry> {
        let FoundFile { id, path, answers, scope } = found;
        let mut source = Source { path, answers, ..Source::default() };
        let read = scope.map_err(Arc::new).and_then(|scope| {
            source.scope = scope;
            let (settings, file) = (self.flags.or(source.scope.settings()?), file?);
            source.hash = file.hash;
            let request =
                Request { id: &id, file, settings, regions_key: self.regions_key.as_deref(), cancelled };
            Ok(contents::read(request, &mut source)?)
        });
        let (ids, contents) =
            read.unwrap_or_else(|fault| (vec![Id { start: id.into(), number: None }], vec![Err(fault)]));
        source.puzzles = ids.len();
        let (has_utf8_name, source) = (source.path.to_str().is_some(), Arc::new(source));
        let entry = |(id, content): (Id, Content)| {
            let content = content.and_then(|spec| self.finished(spec, has_utf8_name));
            Entry { id, source: Arc::clone(&source), content }
        };
        let mut entries: Vec<Entry> = ids.into_iter().zip(contents).map(entry).collect();
        // Ids can clash only between the named tables of a TOML file. The sizes of one range share their start.
        let starts_apart = |pair: &[Entry]| !Arc::ptr_eq(&pair[0].id.start, &pair[1].id.start);
        if source.form.is_none() && entries.windows(2).any(starts_apart) {
            refuse_shared_ids(&mut entries, cancelled);
        }
        entries
    }

    fn finished(&self, mut spec: Box<Spec>, has_utf8_name: bool) -> Content {
        if self.strict && spec.notes.doubts().next().is_some() {
            let doubts: Vec<&str> = spec.notes.doubts().map(|(_, text)| text).collect();
            let fault = Fault::new(format!("--strict refuses this note: {}", doubts.join("; ")));
            let add_tag = |_| format!("add the line `variant = \"{}\"` to the file", spec.puzzle.variant);
            return Err(Fault { hint: spec.notes.assumed_variant.map(add_tag), ..fault }.into());
        }
        if !has_utf8_name {
            spec.notes.add(None, "the file's name is not UTF-8".into());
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
