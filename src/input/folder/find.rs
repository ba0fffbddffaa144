//! Gathers the puzzle files of all the paths that were given.

use super::ids::{id_of, natural_key};
use super::names::{RoleName, ending};
use super::pairing::{Role, roles};
use super::scope::{Scopes, folder_of, is_settings_file};
use super::source::Source;
use super::walk::{Listed, is_never_read, list};
use crate::input::basics::Fault;
use crate::input::reader::Reader;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct Finder<'a> {
    reader: &'a Reader,
    found: Vec<Source>,
    skipped: Vec<PathBuf>,
    scopes: Scopes,
    /// For the folders of files that were named one by one: their files, by the loosest likeness.
    neighbours: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

fn name_of(path: &Path) -> &Path {
    Path::new(path.file_name().unwrap_or_default())
}

fn loosest_likeness(path: &Path) -> String {
    RoleName::of(&id_of(name_of(path))).likenesses[2].clone()
}

impl<'a> Finder<'a> {
    pub fn new(reader: &'a Reader) -> Self {
        let (found, skipped, neighbours) = Default::default();
        Self { reader, found, skipped, scopes: Scopes::new(reader.stops_at_path), neighbours }
    }

    /// The puzzle files in the order of the report, and the files that are skipped.
    pub fn all(mut self, paths: &[PathBuf]) -> (Vec<Source>, Vec<PathBuf>) {
        for path in paths {
            if path.is_dir() {
                self.add_folder(path, paths.len() == 1);
            } else if self.scopes.of(path).is_excluded || path.file_name().is_some_and(is_settings_file) {
                self.skipped.push(path.clone());
            } else {
                let found = self.named_file(path);
                self.found.push(found);
            }
        }
        // `queenset run *.txt` names the answers too.
        let answers: HashSet<PathBuf> =
            self.found.iter().filter(|_| paths.len() > 1).flat_map(|found| found.answers.clone()).collect();
        self.found.retain(|found| {
            !answers.contains(&found.path) && !answers.contains(&Path::new(".").join(&found.path))
        });
        self.found.sort_by_cached_key(|found| natural_key(&found.id));
        self.found.dedup_by(|first, second| first.id == second.id && first.path == second.path);
        self.skipped.sort();
        (self.found, self.skipped)
    }

    fn add_folder(&mut self, root: &Path, is_only_path: bool) {
        let (files, mut faults) = list(root, self.reader, &mut self.scopes, &mut self.skipped);
        let id = |path: &Path| {
            id_of(path.strip_prefix(root).ok().filter(|_| is_only_path && path != root).unwrap_or(path))
        };
        let roles = roles(&files, self.reader);
        let source = |path: PathBuf| Source { id: id(&path), path, ..Source::default() };
        for (Listed { path, scope, .. }, role) in files.into_iter().zip(roles) {
            match (role, scope.is_excluded) {
                (Role::Answer, _) | (Role::Unpaired(_), true) => {}
                (Role::Unpaired(candidates), false) => faults.push((path, unpaired(&candidates, id))),
                (Role::Puzzle(answers), false) => self.found.push(Source { answers, scope, ..source(path) }),
                (Role::Puzzle(_) | Role::Other, _) => self.skipped.push(path),
            }
        }

        let unread = |(path, fault): (PathBuf, Fault)| Source { fault: Some(fault.into()), ..source(path) };
        self.found.extend(faults.into_iter().map(unread));
    }

    /// A file that was named, and so is read whatever its name. Its answers lie beside it.
    pub fn named_file(&mut self, path: &Path) -> Source {
        let by_likeness = self.neighbours.entry(folder_of(path).into()).or_insert_with_key(|folder| {
            let mut by_likeness: HashMap<String, Vec<PathBuf>> = HashMap::new();
            let entries = folder.read_dir().into_iter().flatten().flatten();
            for entry in entries.filter(|entry| !is_never_read(&entry.file_name())) {
                by_likeness.entry(loosest_likeness(&entry.path())).or_default().push(entry.path());
            }
            by_likeness
        });
        let alike = by_likeness.get(&loosest_likeness(path)).into_iter().flatten().map(PathBuf::as_path);
        let others = alike.filter(|other| name_of(other) != name_of(path));
        let listed = |path: &Path| Listed::new(path, name_of(path), self.scopes.of(path), self.reader);
        let mut files: Vec<Listed> = std::iter::once(path).chain(others).map(listed).collect();
        files[0].is_read |=
            ending(path) == "json" || path.extension().is_none() && path.with_extension("a").is_file();
        let answers = match roles(&files, self.reader).swap_remove(0) {
            Role::Puzzle(answers) => answers,
            _ => Vec::new(),
        };
        let Listed { path, scope, .. } = files.swap_remove(0);
        Source { id: id_of(&path), path, answers, scope, ..Source::default() }
    }
}

fn unpaired(candidates: &[PathBuf], id: impl Fn(&Path) -> String) -> Fault {
    match candidates {
        [first, second] => Fault::new(format!("this answer file suits both {} and {}", id(first), id(second)))
            .hint("give it the name of its puzzle, with the ending .ans"),
        _ => Fault::new("this answer file has no puzzle beside it")
            .hint("add or `include` the puzzle, `exclude` the file in queenset.toml, or if it is a puzzle, rename it"),
    }
}
