//! The globs of `exclude` and `include`.

use super::fault::Fault;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Globs(GlobSet);

impl Globs {
    /// As in `.gitignore`, a glob with no `/` inside it matches a name at any depth.
    pub fn new(patterns: &[impl AsRef<str>]) -> Result<Self, Fault> {
        let fault = |error: globset::Error| Fault::new(error.to_string());
        let mut set = GlobSetBuilder::new();
        for pattern in patterns.iter().map(|pattern| pattern.as_ref().trim_end_matches('/')) {
            let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
            let pattern = if pattern.contains('/') { anchored.into() } else { format!("**/{pattern}") };
            set.add(GlobBuilder::new(&pattern).literal_separator(true).build().map_err(fault)?);
        }
        set.build().map(Self).map_err(fault)
    }

    /// `below` starts at the folder that the globs start at.
    pub fn matches(&self, below: &Path) -> bool {
        self.0.is_match(below)
    }
}
