//! The command line: arguments, a file for each command, progress and signals. The only code that prints.

mod advice;
mod args;
mod commands;
mod counter;
mod destination;
mod exit;
mod flags;
mod outputs;
#[cfg(any(windows, test))]
mod patterns;
mod pictures;
mod protection;
mod signals;
mod terminal;

use args::{Arguments, Command};
use clap::{CommandFactory, FromArgMatches};
use commands::{bless, check, explain, generate, init, judge, merge, plan, repair, run, show, solve};
use exit::{CommandResult, Exit};
use std::ffi::OsString;
use std::process::ExitCode;
use terminal::Console;

/// Runs the `queenset` program on this process's arguments.
pub fn main() -> ExitCode {
    signals::catch_file_size_limit();
    let words: Vec<OsString> = std::env::args_os().collect();
    let command = flags::with_help_for(&words, Arguments::command());
    #[cfg(windows)]
    let words = patterns::expand(&words, &command);
    let matches = command.get_matches_from(words);
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let typed = matches.subcommand().map_or(&matches, |(_, typed)| typed);
    let console = &arguments.console;
    console.choose_colours();
    let result = match arguments.command {
        Command::Init(args) => init::init(&args, console),
        Command::Run(args) => run::run(&args, console),
        Command::Check(args) => check::check(&args, typed, console),
        Command::Solve(args) => solve::solve(&args, console),
        Command::Plan(args) => plan::plan(&args, console),
        Command::Bless(args) => bless::bless(&args, console),
        Command::Show(args) => show::show(&args, console),
        Command::Generate(args) => generate::generate(&args, console),
        Command::Explain(args) => explain::explain(&args, console),
        Command::Repair(args) => repair::repair(&args, console),
        Command::Judge(args) => judge::judge(&args, console),
        Command::Merge(args) => merge::merge(&args, console),
        Command::Schema => print(console, include_bytes!("../../docs/puzzle.schema.json")),
        Command::Completions { shell } => {
            // Made in memory, since the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "queenset", &mut script);
            print(console, &script)
        }
    };
    let exit = result.unwrap_or_else(|abort| {
        abort.reason.iter().for_each(|reason| console.error(reason));
        Exit::Unusable
    });
    ExitCode::from(signals::exit_code().unwrap_or(exit.code()))
}

fn print(console: &Console, bytes: &[u8]) -> CommandResult {
    console.data(|out| out.write_all(bytes)).map(|()| Exit::Success)
}
