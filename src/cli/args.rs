//! The list of commands. Each one's flags and help are in its own file.

use super::commands::{bless, check, explain, generate, init, judge, merge, plan, repair, run, show, solve};
use super::terminal::Console;
use clap::{Parser, Subcommand};

/// Counts a folder of queens puzzles in parallel, and writes a checked CSV report.
#[derive(Parser)]
#[command(
    name = "queenset",
    bin_name = "queenset",
    version,
    max_term_width = 100,
    args_override_self = true,
    after_help = "Examples:
  queenset init                  start a set in puzzles/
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
    pub console: Console,
}

#[derive(Subcommand)]
pub enum Command {
    Init(init::InitArgs),
    Run(run::RunArgs),
    Check(check::CheckArgs),
    Solve(solve::SolveArgs),
    Plan(plan::PlanArgs),
    Bless(bless::BlessArgs),
    Show(show::ShowArgs),
    Generate(generate::GenerateArgs),
    Explain(explain::ExplainArgs),
    Repair(repair::RepairArgs),
    Judge(judge::JudgeArgs),
    Merge(merge::MergeArgs),
    /// Print the JSON Schema of TOML puzzle files, for editors
    #[command(after_help = "Examples:\n  queenset schema > puzzle.schema.json")]
    Schema,
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  queenset completions bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}
