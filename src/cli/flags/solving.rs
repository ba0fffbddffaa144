//! The flags that set up the solver.

use crate::cli::signals;
use crate::input::parse_timeout;
use crate::solver::{InstructionSet, LEAST_MEMORY, Method, Solver};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use std::time::Duration;
use strum::IntoEnumIterator;

pub const LONG_COUNTS: &str = "Long counts";
const TUNING: &str = "Tuning";

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; the default, 0, is one for each processor
    #[arg(short, long, value_name = "N", default_value = "0", hide_default_value = true, value_parser = clap::value_parser!(u16).range(..=4096))]
    jobs: u16,
}

impl Threads {
    /// From now on a signal cancels this solver, instead of ending the process.
    pub fn solver(&self) -> Solver {
        Solver::new().with_threads(self.jobs.into()).with_cancel(signals::catch())
    }
}

/// What decides a count's plan. `merge` needs only these.
#[derive(Args)]
pub struct Planning {
    #[command(flatten)]
    threads: Threads,
    /// A limit on the search's memory, such as 500MB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = parse_memory, help_heading = TUNING)]
    max_memory: usize,
    /// How to count. `plain` is simple backtracking; names other than auto and plain may change
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true, value_parser = method_parser(), help_heading = TUNING)]
    method: Method,
}

impl Planning {
    pub fn solver(&self) -> Solver {
        self.threads.solver().with_max_memory(self.max_memory).with_method(self.method)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Solving")]
pub struct Solving {
    /// Limit each puzzle's processor time, such as 30s; this overrides a puzzle's own
    #[arg(long, value_name = "TIME", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    #[command(flatten)]
    planning: Planning,
    /// Count again by a second method
    #[arg(long)]
    pub verify: bool,
    /// Start even a search that is estimated at over 30 processor-days
    #[arg(long, help_heading = LONG_COUNTS)]
    force: bool,
    /// The instruction set: auto, avx512, avx2, sse4, neon or scalar
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = TUNING)]
    simd: InstructionSet,
}

impl Solving {
    pub fn solver(&self) -> Solver {
        let solver = self.planning.solver().with_instruction_set(self.simd);
        solver.with_timeout(self.timeout).with_force(self.force).with_verify(self.verify)
    }
}

/// The flags of a command that can go on from saved work.
#[derive(Args)]
pub struct Saving {
    #[command(flatten)]
    pub solving: Solving,
    /// Save finished work in this folder, and go on from what it holds
    #[arg(long, value_name = "DIR", help_heading = LONG_COUNTS)]
    pub state: Option<PathBuf>,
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
