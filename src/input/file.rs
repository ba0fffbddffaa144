//! Reads files, in parallel, into entries.

use super::answers::{self, Answer, TEXT_ENDINGS, ending};
use super::decode::{Decoded, decode, plain};
use super::draft::{Draft, too_many_puzzles};
use super::fault::{Fault, Flaw, Locator};
use super::find::{Finder, Found};
use super::settings::Settings;
use super::{Entry, Loaded, MAX_PUZZLES_IN_FILE, Source, Spec, text, toml};
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const MAX_FILE_BYTES: u64 = 64 << 20;
const LONG_RANGE: usize = 100;
const TOO_LARGE: &str = "the file is too large: the limit is 64 MiB";

/// What an id gains after the file's name, and the puzzle.
type Labelled = Vec<(String, Result<Spec, Box<Fault>>)>;

fn unreadable(error: io::Error) -> Box<Fault> {
    Fault::new(format!("the file cannot be read: {error}"))
}

/// Reads to the end, or just past the limit.
pub fn read_limited(reader: impl Read, likely_bytes: u64) -> Result<Vec<u8>, Box<Fault>> {
    let mut bytes = Vec::with_capacity(likely_bytes as usize + 1);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(Fault::new(TOO_LARGE)) } else { Ok(bytes) }
}

/// A regular file's text, and the hash of its bytes. Anything else might never end.
pub fn read_text(path: &Path) -> Result<(Decoded, u64), Box<Fault>> {
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Fault::new("this is not a regular file, but a named pipe, a device or a folder"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Fault::new(TOO_LARGE));
    }
    let bytes = read_limited(File::open(path).map_err(unreadable)?, metadata.len())?;
    let hash = xxhash_rust::xxh3::xxh3_64(&bytes);
    Ok((decode(bytes).map_err(Fault::new)?, hash))
}

/// Every puzzle under the paths, in the order of the report. `flags` beat the folders' settings.
pub fn load(paths: &[PathBuf], flags: Settings, cancelled: &AtomicBool) -> Loaded {
    let Finder { found, passed_over, .. } = Finder::find(paths);
    let mut entries: Vec<Entry> = found
        .into_par_iter()
        .flat_map_iter(|mut found| {
            if cancelled.load(Relaxed) {
                found.settings = Err(Box::new(Fault { cancelled: true, ..Fault::default() }));
            }
            entries(found, flags, read_text)
        })
        .collect();
    refuse_shared_ids(&mut entries);
    Loaded { entries, passed_over }
}

/// One file that was asked for by name, which may be a pipe, and which no `exclude` hides.
pub fn load_one(path: &Path, flags: Settings) -> Vec<Entry> {
    let (mut found, _) = Finder::default().named_file(path);
    // `solve 1.in > 1.out` has emptied the answer file before this starts.
    found.answers.take_if(|answers| answers.metadata().is_ok_and(|metadata| metadata.len() == 0));
    let mut entries = entries(found, flags, |path| {
        if path.is_file() || path.is_dir() {
            return read_text(path);
        }
        Ok((decode(read_limited(File::open(path).map_err(unreadable)?, 0)?).map_err(Fault::new)?, 0))
    });
    refuse_shared_ids(&mut entries);
    entries
}

/// Bytes that come from no file, such as standard input.
pub fn load_text(id: &str, bytes: Result<Vec<u8>, Box<Fault>>, flags: Settings) -> Vec<Entry> {
    let found = Found { id: id.into(), path: id.into(), answers: None, settings: Ok(Settings::default()) };
    let mut entries = entries(found, flags, |_| Ok((decode(bytes?).map_err(Fault::new)?, 0)));
    refuse_shared_ids(&mut entries);
    entries
}

fn entries(
    found: Found,
    flags: Settings,
    read: impl FnOnce(&Path) -> Result<(Decoded, u64), Box<Fault>>,
) -> Vec<Entry> {
    let Found { id, path, answers, settings } = found;
    let mut source = Source { path, answers, ..Source::default() };
    let labelled = settings.and_then(|settings| {
        let (decoded, hash) = read(&source.path)?;
        source.hash = hash;
        parse(&decoded.text, flags.or(settings), &mut source)
    });
    let labelled = labelled.unwrap_or_else(|fault| vec![(String::new(), Err(fault))]);
    source.puzzles = labelled.len();
    let source = Arc::new(source);
    let entry = |(label, mut content): (String, Result<Spec, Box<Fault>>)| {
        if let (Ok(spec), None) = (&mut content, source.path.to_str()) {
            let earlier = spec.note.as_ref().map_or(String::new(), |note| format!("{note}; "));
            spec.note = Some(format!("{earlier}the file's name is not UTF-8").into());
        }
        Entry { id: format!("{id}{label}"), source: Arc::clone(&source), content }
    };
    labelled.into_iter().map(entry).collect()
}

fn parse(text: &str, settings: Settings, source: &mut Source) -> Result<Labelled, Box<Fault>> {
    let is_toml = match ending(source.path.as_os_str()).as_str() {
        "toml" => true,
        ending if TEXT_ENDINGS.contains(&ending) => false,
        _ => {
            text.contains("[[puzzle]]")
                || text.contains("\"\"\"")
                || text.contains('=') && toml::is_valid(text)
        }
    };
    let text = if is_toml { toml::readable(text) } else { text::readable(text) };
    let locator = Locator::new(&text);
    let fault = |flaw: Flaw| locator.fault(flaw);
    if is_toml {
        let puzzles = toml::parse(&text, settings).map_err(fault)?;
        let sizes = puzzles.iter().filter_map(|puzzle| puzzle.draft.as_ref().ok()?.sizes);
        if sizes.map(|sizes| sizes.len() - 1).sum::<usize>() + puzzles.len() > MAX_PUZZLES_IN_FILE {
            return Err(fault(too_many_puzzles()));
        }
        return Ok(expand(puzzles.into_iter().map(|puzzle| (puzzle.label, puzzle.draft)), &locator));
    }
    let file = text::parse(&text, settings).map_err(fault)?;
    (source.form, source.expected_at) = (Some(file.form), file.expected_at());
    let answers = source.answers.as_deref().map(|path| read_answers(path, &file.sides())).transpose()?;
    Ok(expand(file.drafts(answers).map_err(fault)?.map(|(label, draft)| (label, Ok(draft))), &locator))
}

fn read_answers(path: &Path, sides: &[u64]) -> Result<Vec<Answer>, Box<Fault>> {
    let answers = read_text(path).and_then(|(decoded, _)| {
        let text = plain(&decoded.text);
        answers::parse(&text, sides).map_err(|flaw| Locator::new(&text).fault(flaw))
    });
    answers.map_err(|fault| fault.in_file(path.file_name().unwrap_or_default().to_string_lossy()))
}

/// A puzzle for each size of each draft.
fn expand(
    drafts: impl Iterator<Item = (Option<String>, Result<Draft, Flaw>)>,
    locator: &Locator<'_>,
) -> Labelled {
    let mut labelled = Labelled::new();
    for (position, (label, draft)) in drafts.enumerate() {
        let label = label.map_or(String::new(), |label| format!("#{label}"));
        let sized = draft.and_then(|draft| {
            let sizes = draft.checked_sizes()?;
            // One error will do for a long range that runs past a limit.
            if sizes.len() > LONG_RANGE {
                draft.spec(sizes, sizes.len() - 1, position)?;
            }
            Ok((sizes, draft))
        });
        match sized {
            Err(flaw) => labelled.push((label, Err(locator.fault(flaw)))),
            Ok((sizes, draft)) => labelled.extend((0..sizes.len()).map(|index| {
                let (mark, n) = (if label.is_empty() { '#' } else { '/' }, sizes.first + index as u64);
                let label = if sizes.is_range { format!("{label}{mark}n={n}") } else { label.clone() };
                (label, draft.spec(sizes, index, position).map_err(|flaw| locator.fault(flaw)))
            })),
        }
    }
    labelled
}

fn refuse_shared_ids(entries: &mut [Entry]) {
    let mut first_with: HashMap<&str, usize> = HashMap::with_capacity(entries.len());
    let mut sharing = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let first = *first_with.entry(&entry.id).or_insert(index);
        if first != index {
            sharing.extend([first, index]);
        }
    }
    for index in sharing {
        entries[index].content = Err(Fault::new("two puzzles have this id; give each its own `name`"));
    }
}
