//! SIGINT and SIGTERM set a flag that every search polls.

use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// How long a stopped run may take to write what it has, as when its output is a stalled pipe.
const GRACE: Duration = Duration::from_secs(5);

/// Until this is called, a signal ends the process at once.
pub fn catch() -> &'static AtomicBool {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            // If either fails, the signal keeps its default, which also stops the run.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)
                .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&CANCELLED)));
        }
        let _ = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(Duration::from_millis(200));
                if let Some(code) = exit_code() {
                    std::thread::sleep(GRACE);
                    std::process::exit(code.into());
                }
            }
        });
    });
    &CANCELLED
}

pub fn exit_code() -> Option<u8> {
    Some(SIGNAL.load(SeqCst)).filter(|&signal| signal != 0).map(|signal| 128 + signal as u8)
}

pub fn stopped() -> bool {
    exit_code().is_some()
}
