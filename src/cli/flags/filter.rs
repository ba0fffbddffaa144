//! `--filter`, which selects puzzles by their ids.

use crate::input::Entry;
use clap::Args;
use globset::{Glob, GlobMatcher};
use std::sync::OnceLock;

#[derive(Args)]
pub struct Filter {
    /// Only the puzzles whose id, or whose file, matches; may be given more than once
    #[arg(long = "filter", id = "filter", value_name = "GLOB", value_parser = glob)]
    globs: Vec<Glob>,
    /// The globs are compiled once, on first use.
    #[arg(skip)]
    compiled: OnceLock<Compiled>,
}

struct Compiled {
    whole: Vec<GlobMatcher>,
    /// Each start of a glob that ends before a `#` or a `/`.
    starts: Vec<GlobMatcher>,
    /// Each start that ends with a `*` which may cover a TOML file's name, as in `*n=8` but not in `*.txt`.
    toml_starts: Vec<GlobMatcher>,
}

fn glob(pattern: &str) -> Result<Glob, globset::Error> {
    Glob::new(pattern.trim_start_matches("./").trim_end_matches('/'))
}

fn matches(globs: &[GlobMatcher], id: &str) -> bool {
    globs.iter().any(|glob| glob.is_match(id))
}

impl Filter {
    pub fn is_given(&self) -> bool {
        !self.globs.is_empty()
    }

    /// A glob selects an id, or any start of it that ends before a `#` or a `/`.
    pub fn selects(&self, id: &str) -> bool {
        let mut starts = id.match_indices(['#', '/']).map(|(at, _)| &id[..at]).chain([id]);
        !self.is_given() || starts.any(|start| matches(&self.compiled().whole, start))
    }

    /// Keeps the entries that are selected, and each bad file or folder that may hold a puzzle which would be.
    pub fn apply(&self, entries: &mut Vec<Entry>) {
        let may_hide_match = |entry: &Entry| {
            let (Compiled { starts, toml_starts, .. }, id) = (self.compiled(), entry.id.text());
            let is_toml =
                entry.source.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
            matches(starts, &id) || is_toml && matches(toml_starts, &id)
        };
        if self.is_given() {
            entries.retain(|entry| {
                self.selects(&entry.id.text()) || entry.content.is_err() && may_hide_match(entry)
            });
        }
    }

    fn compiled(&self) -> &Compiled {
        let starts = |end_of_start: fn(&str, usize) -> Option<usize>| {
            let patterns = self.globs.iter().map(Glob::glob);
            let starts = patterns.flat_map(|glob| {
                glob.char_indices().filter_map(move |(at, _)| Some(&glob[..end_of_start(glob, at)?]))
            });
            starts.filter_map(|start| Some(Glob::new(start).ok()?.compile_matcher())).collect()
        };
        self.compiled.get_or_init(|| Compiled {
            whole: self.globs.iter().map(Glob::compile_matcher).collect(),
            starts: starts(|glob, at| glob[at..].starts_with(['#', '/']).then_some(at)),
            toml_starts: starts(|glob, at| {
                glob[at..]
                    .strip_prefix('*')
                    .filter(|rest| !rest.is_empty() && !rest.contains('.'))
                    .map(|_| at + 1)
            }),
        })
    }
}
