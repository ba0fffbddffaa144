//! Turns the way a program ended, and what it printed, into a verdict.

use super::expected::Expected;
use super::limits::{Exceeded, Limits};
use super::program::{End, Execution, Program};
use super::runtimes::JAVA_OPTIONS;
use super::usage::MIB;
use super::verdict::Verdict;
use humantime::format_duration;
use std::process::ExitStatus;

/// A message shows this many characters of what a program wrote as it failed.
pub(super) const LONGEST_COMPLAINT: usize = 200;
/// What Python, Java, C++, Rust and Node print when they run out of memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["MemoryError", "std::bad_alloc", "memory allocation of ", "heap out of memory"];

/// Returns the verdict and its message. A program that prints the right answer and then crashes fails.
pub(super) fn assess(execution: &Execution, expected: &Expected, program: &Program) -> (Verdict, String) {
    let mistake = || expected.mistake(&execution.printed.output);
    match failure(execution, &program.limits) {
        None => mistake().unwrap_or((Verdict::Accepted, String::new())),
        Some((Verdict::WrongAnswer, cut_off)) => {
            (Verdict::WrongAnswer, mistake().map_or(String::new(), |(_, why)| format!("{why}; ")) + &cut_off)
        }
        Some((Verdict::RuntimeError, ending)) => {
            let complaint = complaint(&program.readable(&execution.printed.errors));
            let ran_out = program.limits.memory.is_some()
                && OUT_OF_MEMORY.iter().any(|sign: &&str| complaint.contains(sign));
            (
                if ran_out { Verdict::MemoryLimit } else { Verdict::RuntimeError },
                if complaint.is_empty() { ending } else { format!("{ending}: {complaint}") },
            )
        }
        Some(exceeded) => exceeded,
    }
}

/// Says how a program ended, unless it exited with 0 within its limits.
pub(super) fn failure(execution: &Execution, limits: &Limits) -> Option<(Verdict, String)> {
    Some(match execution.end {
        End::Exceeded(Exceeded::Clock(limit)) => {
            let which = if limits.processor.is_some() { " by the clock" } else { "" };
            (Verdict::TimeLimit, format!("stopped after {}{which}", format_duration(limit)))
        }
        End::Exceeded(Exceeded::Processor(limit)) => {
            (Verdict::TimeLimit, format!("used more than {} of processor time", format_duration(limit)))
        }
        End::Exceeded(Exceeded::Memory(limit)) => {
            let (unit, name) = if limit % MIB == 0 { (MIB, "MiB") } else { (1_000_000, "MB") };
            (Verdict::MemoryLimit, format!("used more than {} {name}", limit / unit))
        }
        End::TooMuchOutput => (Verdict::WrongAnswer, "the output was too long, and was cut off".into()),
        End::Exited(status) if status.success() => return None,
        End::Exited(status) => (Verdict::RuntimeError, ending(status)),
    })
}

fn ending(status: ExitStatus) -> String {
    match status.code() {
        // Only Windows has these. They are crashes, which its documentation lists in hexadecimal.
        Some(code @ ..0) => format!("exit code 0x{code:08X}"),
        Some(code) => format!("exit code {code}"),
        None => status.to_string(),
    }
}

/// The end of standard error, on one line. Java and Node print the cause of a crash before the stack
/// trace, so only the first frame of the trace is kept.
fn complaint(errors: &str) -> String {
    let mut lines: Vec<&str> = errors.lines().filter(|line| !line.contains(JAVA_OPTIONS)).collect();
    let is_frame =
        |line: &str| line.starts_with("\tat ") || line.starts_with("    at ") || line.contains(": 0x");
    lines.dedup_by(|later: &mut &str, earlier: &mut &str| is_frame(later) && is_frame(earlier));
    let text = lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ");
    match text.char_indices().nth_back(LONGEST_COMPLAINT) {
        Some((start, _)) => format!("…{}", &text[start..]),
        None => text,
    }
}
