//! This thread's processor time, read cheaply.
//!
//! Asking the system can take a microsecond, which is more than a small board does. The ordinary clock
//! is far quicker, and over a short stretch the two agree unless the thread was put aside, which the
//! length of the stretch would show.

use cpu_time::ThreadTime;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// No reading is further than this from the truth.
const LONGEST_STRETCH: Duration = Duration::from_micros(100);

thread_local! {
    static LAST_ASKED: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

/// A reading may be a little lower than the one before it.
pub fn thread_nanoseconds() -> u64 {
    let now = Instant::now();
    let time = match LAST_ASKED.get() {
        Some((then, time)) if now - then < LONGEST_STRETCH => time + (now - then),
        _ => {
            let time = ThreadTime::now().as_duration();
            LAST_ASKED.set(Some((Instant::now(), time)));
            time
        }
    };
    time.as_nanos() as u64
}
