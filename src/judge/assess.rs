//! Turns the way a program ended, and what it printed, into a verdict.

use super::expected::Expected;
use super::limits::{Exceeded, JAVA_OPTIONS, Limits};
use super::program::{End, Execution};
use super::verdict::Verdict;
use humantime::format_duration;

/// A message shows this many characters of what a program wrote as it failed.
const LONGEST_COMPLAINT: usize = 200;
/// What Python, Java, C++ and Rust print when they run out of memory.
const OUT_OF_MEMORY: [&str; 3] = ["MemoryError", "std::bad_alloc", "memory allocation of "];

/// Returns the verdict and its message. A program that prints the right answer and then crashes fails.
pub(super) fn assess(execution: &Execution, expected: &Expected, limits: &Limits) -> (Verdict, String) {
    let mistake = || expected.mistake(&execution.printed.output);
    match execution.end {
        End::Exceeded(Exceeded::Clock(limit)) => {
            let which = if limits.processor.is_some() { " by the clock" } else { "" };
            (Verdict::TimeLimit, format!("stopped after {}{which}", format_duration(limit)))
        }
        End::Exceeded(Exceeded::Processor(limit)) => {
            (Verdict::TimeLimit, format!("used more than {} of processor time", format_duration(limit)))
        }
        End::Exceeded(Exceeded::Memory(limit)) => {
            (Verdict::MemoryLimit, format!("used more than {} MB", limit / 1_000_000))
        }
        End::TooMuchOutput => {
            let mistake = mistake().map_or(String::new(), |(_, why)| format!("{why}; "));
            (Verdict::WrongAnswer, mistake + "the output was too long, and was cut off")
        }
        End::Exited(status) if !status.success() => {
            let ending = status.code().map_or_else(|| status.to_string(), |code| format!("exit code {code}"));
            let complaint = complaint(&execution.printed.errors);
            let was_refused =
                limits.memory.is_some() && OUT_OF_MEMORY.iter().any(|sign| complaint.contains(sign));
            (
                if was_refused { Verdict::MemoryLimit } else { Verdict::RuntimeError },
                if complaint.is_empty() { ending } else { format!("{ending}: {complaint}") },
            )
        }
        End::Exited(_) => mistake().unwrap_or((Verdict::Accepted, String::new())),
    }
}

/// The end of standard error, on one line. Java prints the cause of a crash before its stack trace, so
/// only the first frame of the trace is kept.
fn complaint(errors: &[u8]) -> String {
    let errors = String::from_utf8_lossy(errors);
    let mut lines: Vec<&str> = errors.lines().filter(|line| !line.contains(JAVA_OPTIONS)).collect();
    lines.dedup_by(|later, earlier| later.starts_with("\tat ") && earlier.starts_with("\tat "));
    let text = lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ");
    match text.char_indices().nth_back(LONGEST_COMPLAINT) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text,
    }
}
