//! The globs of `exclude` and `include`.

use super::fault::Fault;
use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Globs {
    sets: Vec<Arc<GlobSet>>,
}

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
        Ok(Self { sets: vec![Arc::new(set.build().map_err(fault)?)] })
    }

    /// The globs start at the folder `base`.
    pub(super) fn matches(&self, base: &Path, path: &Path) -> bool {
        self.sets.iter().any(|set| path.strip_prefix(base).is_ok_and(|below| set.is_match(below)))
    }
}

/// Matches what any of them matches.
impl FromIterator<Self> for Globs {
    fn from_iter<T: IntoIterator<Item = Self>>(several: T) -> Self {
        Self { sets: several.into_iter().flat_map(|globs| globs.sets).collect() }
    }
}
