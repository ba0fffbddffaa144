//! How files are read: what the flags say.

use super::basics::Fault;
use super::keys::Settings;
use globset::GlobSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// They beat the folders' settings, and a puzzle's own keys beat them.
    pub flags: Settings,
    /// They start at each PATH.
    pub include: Arc<[GlobSet]>,
    /// No `queenset.toml` above a PATH is used.
    pub stops_at_path: bool,
    /// Makes an error of every doubt.
    pub strict: bool,
    /// The key of a JSON level's grid, if not a usual one.
    pub regions_key: Option<String>,
    /// A long list gives only its first entry, and leaves the others in `Source::deferred`.
    pub defers: bool,
    /// Another thread may set this, to stop the reading.
    pub cancelled: Arc<AtomicBool>,
}

impl Reader {
    /// The error is the fault of whatever is left unread because the reading was stopped.
    pub(super) fn goes_on(&self) -> Result<(), Fault> {
        if self.cancelled.load(Relaxed) { Err(Fault { cancelled: true, ..Fault::default() }) } else { Ok(()) }
    }
}
