//! Reads files, in parallel, into entries.

use super::basics::{Fault, FileText, read_stream, read_text, unreadable};
use super::contents;
use super::entry::Entry;
use super::folder::{Finder, Source};
use super::reader::Reader;
use super::spec::Id;
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_128;

pub struct Loaded {
    /// In the order of the report.
    pub entries: Vec<Entry>,
    /// Files that are neither puzzles, answers nor settings, and all that is excluded.
    pub skipped: Vec<PathBuf>,
}

impl Reader {
    /// Every puzzle under the paths.
    pub fn load(&self, paths: &[PathBuf]) -> Loaded {
        let (found, skipped) = Finder::new(self).all(paths);
        // An id is its file's, perhaps with more after `#`. The files are in the order of their ids.
        let may_clash = found.iter().any(|source| source.id.contains('#'))
            || found.windows(2).any(|pair| pair[0].id == pair[1].id);
        let reader = Self { defers: self.defers && !may_clash, ..self.clone() };
        let read =
            |source: Source| reader.entries(source, |path| self.goes_on().and_then(|()| read_text(path)));
        let mut entries: Vec<Entry> = found.into_par_iter().flat_map_iter(read).collect();
        if may_clash {
            self.refuse_shared_ids(&mut entries);
        }
        Loaded { entries, skipped }
    }

    /// Reads one file that was asked for by name. It may be a pipe, and no `exclude` hides it.
    pub fn load_one(&self, path: &Path) -> Vec<Entry> {
        let mut source = Finder::new(self).named_file(path);
        // `solve 1.in > 1.out` has emptied the answer file before this starts.
        source.answers.retain(|answers| !answers.metadata().is_ok_and(|metadata| metadata.len() == 0));
        let read_pipe = |path: &Path| read_stream(File::open(path).map_err(unreadable)?, 0);
        self.entries(source, if path.is_file() || path.is_dir() { read_text } else { read_pipe })
    }

    /// Reads a stream, such as standard input or the bytes of a string, as a file of this name would be read. It has
    /// no answer file and no `queenset.toml`.
    pub fn parse(&self, name: &str, stream: impl Read) -> Vec<Entry> {
        let source = Source { id: name.into(), path: name.into(), ..Source::default() };
        self.entries(source, |_| read_stream(stream, 0))
    }

    /// The entries of one file, whose text `open` gives.
    fn entries(&self, mut source: Source, open: impl FnOnce(&Path) -> Result<FileText, Fault>) -> Vec<Entry> {
        let rows = source.fault.clone().map_or(source.scope.settings(), Err).and_then(|settings| {
            let file = open(&source.path)?;
            source.hash = file.hash;
            Ok(contents::read(file, self.flags.or(settings), self, &mut source)?)
        });
        let only = |fault: Arc<Fault>| vec![(Id { start: source.id[..].into(), number: None }, Err(fault))];
        let (rows, is_toml) = (rows.unwrap_or_else(only), source.form.is_none());
        let mut entries = Entry::all(&Arc::new(source), rows);
        // Ids can clash only between the named tables of a TOML file. The sizes of one range share their start.
        let starts_apart = |pair: &[Entry]| !Arc::ptr_eq(&pair[0].id.start, &pair[1].id.start);
        if is_toml && entries.windows(2).any(starts_apart) {
            self.refuse_shared_ids(&mut entries);
        }
        entries
    }

    /// Makes errors of the entries that share an id. Ids are compared by hash, so that none is held twice.
    fn refuse_shared_ids(&self, entries: &mut [Entry]) {
        let mut first_with: HashMap<u128, usize> = HashMap::with_capacity(entries.len());
        let fault = Arc::new(Fault::new("two puzzles have this id; give each its own `name`"));
        for index in (0..entries.len()).take_while(|_| self.goes_on().is_ok()) {
            let first = *first_with.entry(xxh3_128(entries[index].id.text().as_bytes())).or_insert(index);
            if first != index {
                entries[first].content = Err(Arc::clone(&fault));
                entries[index].content = Err(Arc::clone(&fault));
            }
        }
    }
}
