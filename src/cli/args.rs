//! The commands and their help.

use super::flags::{OneInput, Reading, Reporting, Selection, Solving, Talk};
use crate::input::parse_variant;
use crate::puzzle::Variant;
use crate::state::Shard;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// Counts a folder of queens puzzles in parallel, and writes a checked CSV report.
#[derive(Parser)]
#[command(
    name = "queenset",
    version,
    max_term_width = 100,
    args_override_self = true,
    after_help = "Examples:
  queenset run                   solve puzzles/ and write results/puzzles.csv
  queenset check                 fail if a fresh run differs from that report
  queenset solve -n 12           print one count
  queenset show -n 8             draw the first solutions

Exit codes: 0 all is well, 1 a result differs, 2 bad usage or a bad puzzle, 3 work is incomplete"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub talk: Talk,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve every puzzle, check expected values and write the report
    #[command(after_help = "Examples:
  queenset run --no-timings                  a report that is fit to commit
  queenset run puzzles/week3 --html w3.html  writes results/puzzles/week3.csv too
  queenset run --watch                       regenerate whenever a file changes
  queenset run --state work --shard 2/8      one share of a long count")]
    Run(RunArgs),
    /// Solve every puzzle and compare with the stored report, which is left alone
    #[command(after_help = "Examples:
  queenset check --require-expected --junit junit.xml
  queenset check --filter 'week3/*'")]
    Check(CheckArgs),
    /// Print what a judge wants for one file: listed solutions, then the count
    #[command(after_help = "Examples:
  queenset solve < 1.in
  queenset solve -n 6 --variant checker
  queenset solve -n 10 --list all")]
    Solve(SolveArgs),
    /// Print how each puzzle was understood, with its method and estimated time
    #[command(after_help = "Examples:
  queenset plan
  queenset plan long.toml --state work       how far a long count has got")]
    Plan(PlanArgs),
    /// Write missing expected values into the puzzles' files
    #[command(after_help = "Examples:
  queenset bless --verify
  queenset bless --overwrite --filter 'week3/*'")]
    Bless(BlessArgs),
    /// Draw a board and its first solutions, without counting
    #[command(after_help = "Examples:
  queenset show -n 24
  queenset show level.txt --variant region-queens")]
    Show(ShowArgs),
    /// Write seeded random puzzle files
    #[command(after_help = "Examples:
  queenset generate -n 8 --blocked 20% --count 100 --seed 1 -o set
  queenset generate -n 9 --variant region-queens --unique -o levels")]
    Generate(GenerateArgs),
    /// Write the report from saved work, counting nothing
    #[command(after_help = "Example:
  queenset merge --state work")]
    Merge(MergeArgs),
    /// Print the JSON Schema of TOML puzzle files, for editors
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub selection: Selection,
    /// Keep running, and regenerate the report whenever a file changes
    #[arg(long)]
    pub watch: bool,
    /// Count only share M of N, into --state, and write no report
    #[arg(long, value_name = "M/N", requires = "state", conflicts_with_all = ["watch", "verify", "output", "json", "junit", "markdown", "html"])]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub selection: Selection,
    /// The stored report; by default, where `run` writes it
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub input: OneInput,
    /// Fail if a puzzle has no expected value
    #[arg(long)]
    pub require_expected: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct PlanArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct BlessArgs {
    #[command(flatten)]
    pub selection: Selection,
    /// Also replace expected values that are wrong
    #[arg(long)]
    pub overwrite: bool,
    /// Fail if a puzzle is left without an expected value
    #[arg(long)]
    pub require_expected: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub input: OneInput,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
#[command(mut_arg("state", |state| state.required(true).help("The folder of saved work")))]
#[command(mut_arg("verify", |verify| verify.hide(true)))]
pub struct MergeArgs {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub reporting: Reporting,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub solving: Solving,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FileKind {
    Toml,
    /// The judge's form: n, then the grid
    #[value(alias = "text")]
    Grid,
}

#[derive(Args)]
pub struct GenerateArgs {
    /// The side of the boards
    #[arg(short, long, value_parser = clap::value_parser!(u8).range(1..=64))]
    pub n: u8,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The rules; by default n-queens, or k-queens with -k
    #[arg(long, value_parser = parse_variant)]
    pub variant: Option<Variant>,
    /// The number of queens, for k-queens
    #[arg(short, long)]
    pub k: Option<u8>,
    /// Blocked cells: a share such as 20%, or a number of cells
    #[arg(long, value_name = "AMOUNT")]
    pub blocked: Option<String>,
    /// How many puzzles to write
    #[arg(long, default_value = "1", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub count: u32,
    /// A seed gives the same files in every release
    #[arg(long, default_value = "1")]
    pub seed: u64,
    /// The kind of file
    #[arg(long, default_value = "toml", ignore_case = true)]
    pub format: FileKind,
    /// Every puzzle has a solution
    #[arg(long)]
    pub solvable: bool,
    /// Every puzzle has exactly one solution
    #[arg(long)]
    pub unique: bool,
    /// Replace files that are already there
    #[arg(long)]
    pub overwrite: bool,
    /// Threads; 0, the default, is one for each processor
    #[arg(short, long, value_name = "N", default_value = "0", hide_default_value = true, value_parser = clap::value_parser!(u16).range(..=4096))]
    pub jobs: u16,
}
