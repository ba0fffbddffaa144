//! SIGINT and SIGTERM cancel the command's solver.

use crate::solver::CancelToken;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

static CANCELLED: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static IS_UNHURRIED: AtomicBool = AtomicBool::new(false);

/// How long a stopped run may take to write what it has, as when its output is a stalled pipe.
const GRACE: Duration = Duration::from_secs(5);

/// Installs the handlers, and returns the token that they cancel. Until then a signal ends the process at once.
pub fn catch() -> CancelToken {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        [SIGINT, SIGTERM].into_iter().for_each(register);
        let _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(Duration::from_millis(200));
                if let Some(code) = exit_code() {
                    std::thread::sleep(GRACE);
                    if !IS_UNHURRIED.load(SeqCst) {
                        std::process::exit(code.into());
                    }
                }
            }
        });
    });
    CANCELLED.clone()
}

/// Makes a write past `ulimit -f` fail as one to a full disk does, instead of ending the process.
pub fn catch_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

fn register(signal: i32) {
    // If either fails, the signal keeps its default, which also stops the run.
    let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)
        .and_then(|_| signal_hook::flag::register(signal, Arc::clone(CANCELLED.flag())));
}

/// Runs work that is not cut off after `GRACE`, because it must finish cleaning up its files after a signal.
pub fn unhurried<T>(work: impl FnOnce() -> T) -> T {
    IS_UNHURRIED.store(true, SeqCst);
    let result = work();
    IS_UNHURRIED.store(false, SeqCst);
    result
}

pub fn exit_code() -> Option<u8> {
    Some(SIGNAL.load(SeqCst)).filter(|&signal| signal != 0).map(|signal| 128 + signal as u8)
}
