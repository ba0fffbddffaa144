//! The solver itself, and its settings.

use super::cancel::CancelToken;
use super::progress::{Progress, ProgressCallback, Tracker};
use super::question::Question;
use super::resources::Resources;
use super::withdrawn::Withdrawn;
use crate::planning::{DEFAULT_MAX_MEMORY, Method};
use crate::search::Backend;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// Counts and lists the solutions of puzzles, within limits on threads, memory and time.
///
/// ```
/// use queenset::{Puzzle, Solver, Variant};
/// use std::time::Duration;
///
/// let solver = Solver::new().with_threads(2).with_timeout(Duration::from_secs(60));
/// for (n, count) in [(8, 92), (10, 724)] {
///     let puzzle = Puzzle::builder(Variant::NQueens, n).build()?;
///     assert_eq!(solver.count(&puzzle)?.to_u128(), Some(count));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A solver is cheap to make and to clone, and several threads may use one at once. A small count
/// stays on the thread that calls it, and threads start only when there is work to share. Clones share
/// their limits on threads and memory until one of those is set again, so a clone is the way to give
/// one call its own timeout or [`CancelToken`].
#[derive(Clone)]
#[must_use]
pub struct Solver {
    pub(super) resources: Arc<Resources>,
    pub(super) method: Method,
    timeout: Option<Duration>,
    pub(super) force: bool,
    pub(super) verify: bool,
    pub(super) keeps_long_solutions: bool,
    cancel: CancelToken,
    pub(super) withdrawn: Option<Withdrawn>,
    on_progress: Option<Arc<ProgressCallback>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with a thread for each processor, 2 GiB of memory and no timeout.
    pub fn new() -> Self {
        Self {
            resources: Arc::new(Resources::new(0, DEFAULT_MAX_MEMORY, Backend::fastest())),
            method: Method::Auto,
            timeout: None,
            force: false,
            verify: false,
            keeps_long_solutions: false,
            cancel: CancelToken::new(),
            withdrawn: None,
            on_progress: None,
        }
    }

    /// Counts on up to this many threads, and on no more than there are processors. 0 is one for each.
    pub fn with_threads(self, threads: usize) -> Self {
        let resources = Resources::new(threads, self.resources.max_memory, self.resources.machine.backend);
        Self { resources: Arc::new(resources), ..self }
    }

    /// Limits the searches' memory, to 1 MB at least. A search that is short of memory is slower, but
    /// still exact.
    pub fn with_max_memory(self, bytes: usize) -> Self {
        let resources = Resources::new(self.resources.threads, bytes, self.resources.machine.backend);
        Self { resources: Arc::new(resources), ..self }
    }

    /// Limits each puzzle's processor time, summed over threads. This overrides a puzzle file's own
    /// timeout.
    pub fn with_timeout(self, timeout: impl Into<Option<Duration>>) -> Self {
        Self { timeout: timeout.into(), ..self }
    }

    /// Starts even a count that is estimated at over 30 processor-days and has no timeout.
    pub fn with_force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Counts each puzzle again by a second method, and gives no count if the two disagree. A puzzle
    /// that no second method could count in reasonable time is an error: [`Solver::estimate`]
    /// then names one method, not two.
    pub fn with_verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Lets another thread stop this solver's work.
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: token, ..self }
    }

    /// Calls `callback` as a count goes on: from any of its threads, but from one at a time. It is
    /// called often and holds up the count, so it should be quick.
    pub fn with_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(callback)), ..self }
    }
}

/// The settings and getters that are not public.
impl Solver {
    pub(crate) fn threads(&self) -> usize {
        self.resources.threads
    }

    pub(crate) fn with_withdrawn(self, withdrawn: Withdrawn) -> Self {
        Self { withdrawn: Some(withdrawn), ..self }
    }

    pub(crate) fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub(crate) fn with_instruction_set(self, backend: Backend) -> Self {
        let resources = Resources::new(self.resources.threads, self.resources.max_memory, backend);
        Self { resources: Arc::new(resources), ..self }
    }

    /// A solver whose progress goes on from this fraction.
    pub(crate) fn with_progress_from(self, fraction: f64) -> Self {
        let Some(callback) = self.on_progress.clone() else { return self };
        self.with_progress(move |progress| callback(progress.after(fraction)))
    }

    /// Starts to report progress towards this amount of work, if there is a callback for it.
    pub(crate) fn tracker(&self, total: impl FnOnce() -> f64) -> Option<Tracker<'_>> {
        self.on_progress.as_deref().map(|callback| Tracker::start(callback, total()))
    }

    pub(crate) fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The limit for a puzzle whose file gives it the timeout `own`.
    pub(crate) fn timeout_or(&self, own: Option<Duration>) -> Option<Duration> {
        self.timeout.or(own)
    }

    /// The question's timeout in nanoseconds, to compare with an estimate. Without a timeout it is infinite.
    pub(super) fn nanoseconds_allowed(&self, question: Question<'_>) -> f64 {
        self.timeout_or(question.timeout).map_or(f64::INFINITY, |timeout| timeout.as_nanos().max(1) as f64)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solver")
            .field("threads", &self.resources.threads)
            .field("max_memory", &self.resources.max_memory)
            .field("timeout", &self.timeout)
            .field("force", &self.force)
            .field("verify", &self.verify)
            .finish_non_exhaustive()
    }
}
