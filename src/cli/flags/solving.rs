//! The flags of every command that counts: how its puzzles are read, and how its solver is set up.

use super::reading::Reading;
use crate::cli::signals;
use crate::solver::{InstructionSet, LEAST_MEMORY, Method, Solver};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use strum::IntoEnumIterator;

pub const LONG_COUNTS: &str = "Long counts";
const TUNING: &str = "Tuning";

#[derive(Args)]
pub struct Threads {
    /// Threads; 0, the default, is one for each processor
    #[arg(short, long, value_name = "N", default_value = "0", hide_default_value = true, value_parser = clap::value_parser!(u16).range(..=4096))]
    jobs: u16,
}

impl Threads {
    pub fn solver(&self) -> Solver {
        Solver::new().with_threads(self.jobs.into())
    }
}

#[derive(Args)]
pub struct Solving {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten, next_help_heading = "Solving")]
    threads: Threads,
    /// Count again by a second method
    #[arg(long)]
    pub verify: bool,
    /// Save finished work in this folder, and go on from what it holds
    #[arg(long, value_name = "DIR", help_heading = LONG_COUNTS)]
    pub state: Option<PathBuf>,
    /// Start even a search that is estimated at over 30 processor-days
    #[arg(long, help_heading = LONG_COUNTS)]
    force: bool,
    /// A bound on the search's memory, such as 500MB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory, help_heading = TUNING)]
    max_memory: usize,
    /// How to count. `plain` is simple backtracking; names other than auto and plain may change
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, value_parser = method_parser(), help_heading = TUNING)]
    method: Method,
    /// The instruction set: auto, avx512, avx2, sse4, neon or scalar
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = TUNING)]
    simd: InstructionSet,
}

impl Solving {
    /// From now on a signal cancels this solver, instead of ending the process.
    pub fn solver(&self) -> Solver {
        self.threads
            .solver()
            .with_max_memory(self.max_memory)
            .with_instruction_set(self.simd)
            .with_method(self.method)
            .with_timeout(self.reading.timeout)
            .with_force(self.force)
            .with_verify(self.verify)
            .with_unverified_refused(self.reading.strict)
            .with_cancel(signals::catch())
    }
}

fn method_parser() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::iter().map(Method::name)).try_map(|name: String| name.parse::<Method>())
}

pub fn parse_memory(size: &str) -> Result<usize, &'static str> {
    match parse_size::parse_size(size) {
        Ok(bytes) if bytes >= LEAST_MEMORY as u64 => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        _ => Err("give a size of 1MB or more, such as 500MB or 4GiB"),
    }
}
