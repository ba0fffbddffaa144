//! This thread's processor time, read cheaply.
//!
//! Asking the system for it can take a microsecond, which is longer than counting a small board. The wall
//! clock is far quicker to read. So within a short time of the last system call, the elapsed wall time is
//! added to that call's result.

use cpu_time::ThreadTime;
use std::cell::Cell;
use std::time::{Duration, Instant};

/// How long a result of the system call is reused. It also bounds the error of a reading.
const LONGEST_STRETCH: Duration = Duration::from_micros(100);

thread_local! {
    static LAST_ASKED: Cell<Option<(Instant, Duration)>> = const { Cell::new(None) };
}

/// A reading may be a little lower than the one before it.
pub fn thread_nanoseconds() -> u64 {
    let time = match LAST_ASKED.get().map(|(then, time)| (then.elapsed(), time)) {
        Some((since, time)) if since < LONGEST_STRETCH => time + since,
        _ => {
            let time = ThreadTime::now().as_duration();
            LAST_ASKED.set(Some((Instant::now(), time)));
            time
        }
    };
    time.as_nanos() as u64
}
