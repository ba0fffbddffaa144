//! Turns the paths on a command line into puzzle files, each with its settings and its answer file.

use super::answers::{Pairing, TEXT_ENDINGS, as_answer, ending, pairings};
use super::config::{Configs, is_config};
use super::fault::Fault;
use super::settings::Settings;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

pub struct Found {
    pub id: String,
    pub path: PathBuf,
    pub answers: Option<PathBuf>,
    /// Or why it cannot be read.
    pub settings: Result<Settings, Box<Fault>>,
}

#[derive(Default)]
pub struct Finder {
    pub found: Vec<Found>,
    pub passed_over: Vec<PathBuf>,
    configs: Configs,
    real_folders: HashMap<PathBuf, PathBuf>,
    /// For the folders of files that were named one by one.
    answers_beside: HashMap<PathBuf, Answers>,
}

/// Answer files by folder and pairing, the preferred first.
#[derive(Default)]
struct Answers(HashMap<(PathBuf, Pairing), Vec<(usize, PathBuf)>>);

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn name_of(path: &Path) -> &OsStr {
    path.file_name().unwrap_or_default()
}

impl Answers {
    /// Says whether the file is an answer file.
    fn add(&mut self, path: &Path) -> bool {
        let Some((pairing, rank)) = as_answer(name_of(path)) else { return false };
        let rivals = self.0.entry((folder_of(path).into(), pairing)).or_default();
        rivals.push((rank, path.into()));
        rivals.sort();
        true
    }

    fn of<'a>(&'a self, puzzle: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let pairings = if self.0.is_empty() { Vec::new() } else { pairings(name_of(puzzle)) };
        pairings
            .into_iter()
            .filter_map(|pairing| self.0.get(&(folder_of(puzzle).into(), pairing)))
            .flatten()
            .map(|(_, path)| path)
    }
}

/// With `/` and without `./`. Bytes that are not UTF-8 are written as `\xFF`, so that ids stay apart.
fn id_of(path: &Path) -> String {
    let mut id = String::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if !id.is_empty() && !id.ends_with('/') {
            id.push('/');
        }
        for chunk in part.as_os_str().as_encoded_bytes().utf8_chunks() {
            id.push_str(chunk.valid());
            id.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
        }
    }
    id
}

/// Sorts 2 before 10, and a folder's files together.
fn natural_key(id: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(2 * id.len() + 8);
    for run in id.as_bytes().chunk_by(|first, second| first.is_ascii_digit() == second.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', digits.len().min(255) as u8]);
            key.extend(digits);
        } else {
            key.extend(run.iter().map(|&byte| if byte == b'/' { 1 } else { byte }));
        }
    }
    key.push(0);
    key.extend(id.bytes());
    key
}

fn is_hidden_or_readme(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"readme"))
}

impl Finder {
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut finder = Self::default();
        for path in paths {
            if path.is_dir() {
                finder.walk(path, paths.len() == 1);
            } else if let (found, false) = finder.named_file(path) {
                finder.found.push(found);
            } else {
                finder.passed_over.push(path.clone());
            }
        }
        finder.found.sort_by_cached_key(|found| natural_key(&found.id));
        finder.found.dedup_by(|first, second| {
            first.id == second.id && first.path.components().eq(second.path.components())
        });
        finder.passed_over.sort();
        finder
    }

    /// A file that is read whatever its ending, and whether a `queenset.toml` excludes it.
    pub fn named_file(&mut self, path: &Path) -> (Found, bool) {
        let folder = folder_of(path);
        let beside = self.answers_beside.entry(folder.into()).or_insert_with(|| {
            let mut answers = Answers::default();
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                answers.add(&entry.path());
            }
            answers
        });
        let answers = beside.of(path).next().cloned();
        let seen_at = self.real_folder(folder).join(name_of(path));
        let (settings, excluded) = self.settings(&seen_at, path.is_symlink());
        (Found { id: id_of(path), path: path.into(), answers, settings }, excluded)
    }

    fn real_folder(&mut self, folder: &Path) -> &Path {
        if !self.real_folders.contains_key(folder) {
            self.real_folders.insert(folder.into(), folder.canonicalize().unwrap_or_else(|_| folder.into()));
        }
        &self.real_folders[folder]
    }

    /// The settings where a file really lies, then those where a link shows it; and whether either
    /// place excludes it.
    fn settings(&mut self, seen_at: &Path, is_link: bool) -> (Result<Settings, Box<Fault>>, bool) {
        let linked = is_link.then(|| seen_at.canonicalize().ok()).flatten();
        let real = linked.unwrap_or_else(|| self.real_folder(folder_of(seen_at)).join(name_of(seen_at)));
        let (at_real, at_seen) = (self.configs.of(folder_of(&real)), self.configs.of(folder_of(seen_at)));
        let settings = at_real.settings.clone().and_then(|real| Ok(real.or(at_seen.settings.clone()?)));
        (settings, at_real.excludes(&real) || at_seen.excludes(seen_at))
    }

    fn walk(&mut self, root: &Path, is_only_path: bool) {
        let real_root = self.real_folder(root).to_owned();
        let below = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let id = |path: &Path| id_of(&if is_only_path && path != root { below(path) } else { path.into() });
        let faulty = |path: &Path, cause: String| Found {
            id: id(path),
            path: path.into(),
            answers: None,
            settings: Err(Fault::new(cause)),
        };
        let (mut puzzles, mut answers, mut excluded_puzzles) = (Vec::new(), Answers::default(), Vec::new());
        let mut answer_files = Vec::new();
        let mut entries = WalkDir::new(root).follow_links(true).min_depth(1).into_iter();
        while let Some(entry) = entries.next() {
            let path = entry
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(root), |entry| entry.path())
                .to_owned();
            let is_link = entry.as_ref().is_ok_and(|entry| entry.path_is_symlink());
            let (settings, excluded) = self.settings(&real_root.join(below(&path)), is_link);
            let (name, is_folder) =
                (name_of(&path), entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()));
            let is_hidden = path != root && name.as_encoded_bytes().starts_with(b".");
            if is_folder {
                if is_hidden || excluded {
                    entries.skip_current_dir();
                    self.passed_over.extend(excluded.then_some(path));
                }
            } else if is_config(name) || path != root && is_hidden_or_readme(name) {
                continue;
            } else if answers.add(&path) {
                answer_files.push((path, excluded));
            } else if excluded {
                excluded_puzzles.push(path);
            } else if let Err(error) = entry {
                let cause = match error.io_error() {
                    Some(error) => format!("it cannot be read: {error}"),
                    None => "this link makes a loop: it leads to a folder that holds it".into(),
                };
                self.found.push(faulty(&path, cause));
            } else if ending(name) == "toml" || TEXT_ENDINGS.contains(&ending(name).as_str()) {
                puzzles.push(Found { id: id(&path), path, answers: None, settings });
            } else {
                self.passed_over.push(path);
            }
        }
        for puzzle in &mut puzzles {
            puzzle.answers = answers.of(&puzzle.path).next().cloned();
        }
        let all_puzzles = puzzles.iter().map(|puzzle| &puzzle.path).chain(&excluded_puzzles);
        let claimed: HashSet<&PathBuf> = all_puzzles.flat_map(|puzzle| answers.of(puzzle)).collect();
        let orphans = answer_files.iter().filter(|(path, excluded)| !excluded && !claimed.contains(path));
        let cause = "this answer file has no puzzle beside it; add the puzzle, or `exclude` the file in queenset.toml";
        self.found.extend(orphans.map(|(path, _)| faulty(path, cause.into())));
        self.found.append(&mut puzzles);
        self.passed_over.append(&mut excluded_puzzles);
    }
}
