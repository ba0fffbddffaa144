//! Which flags the help shows: `--help` those that affect a command, and `-h` the everyday ones.

use crate::cli::terminal::Console;
use clap::{Arg, Args, Command};
use std::ffi::OsString;

pub trait HideFlags {
    /// Commands share groups of flags, and scripts may pass any flag of a group. So a flag that has no
    /// effect is still accepted. The names are those of the fields.
    fn hide_flags(self, names: &[&str]) -> Self;
}

impl HideFlags for Command {
    fn hide_flags(self, names: &[&str]) -> Self {
        // A global flag reaches a subcommand later, unless the subcommand has one of that name.
        let globals = Console::augment_args(Command::new("globals"));
        names.iter().fold(self, |command, &name| {
            match globals.get_arguments().find(|flag| flag.get_id() == name) {
                Some(global) => command.arg(global.clone().hide(true)),
                None => command.mut_arg(name, |flag| flag.hide(true)),
            }
        })
    }
}

/// What `-h` shows of one command. A flag that is not named here is in `--help` alone.
struct ShortHelp {
    command: &'static str,
    /// Short enough for one line of the list of commands.
    summary: &'static str,
    /// By their long names.
    flags: &'static [&'static str],
    examples: &'static [&'static str],
}

const SHORT_HELP: &[ShortHelp] = &[
    ShortHelp {
        command: "queenset",
        summary: "Counts a folder of queens puzzles in parallel, and writes a checked CSV report",
        flags: &[],
        examples: &["init", "run"],
    },
    ShortHelp {
        command: "init",
        summary: "Start a small set of commented puzzles",
        flags: &[],
        examples: &["init", "init week3"],
    },
    ShortHelp {
        command: "run",
        summary: "Solve every puzzle, and write the report",
        flags: &["filter", "watch", "output", "html", "timeout", "jobs", "verify"],
        examples: &["run", "run week3 --html week3.html"],
    },
    ShortHelp {
        command: "check",
        summary: "Solve every puzzle, and compare with the stored report",
        flags: &["filter", "report", "require-expected", "junit", "timeout", "verify"],
        examples: &["check", "check week3 --require-expected --junit junit.xml"],
    },
    ShortHelp {
        command: "solve",
        summary: "Print the answer to one puzzle",
        flags: &["n", "variant", "k", "stars", "list", "any", "timeout"],
        examples: &["solve -n 12", "solve -n 1000 --any", "solve 1.in"],
    },
    ShortHelp {
        command: "plan",
        summary: "Show how each puzzle was read, and how long it would take",
        flags: &["filter", "state", "variant"],
        examples: &["plan", "plan long.toml --state work"],
    },
    ShortHelp {
        command: "bless",
        summary: "Write missing expected values into the puzzles' files",
        flags: &["filter", "overwrite", "timeout", "verify"],
        examples: &["bless", "bless week3 --overwrite"],
    },
    ShortHelp {
        command: "show",
        summary: "Draw boards and their first solutions",
        flags: &["n", "variant", "stars", "list", "sheet", "answers", "svg"],
        examples: &["show -n 8", "show levels --sheet sheet.html --answers key.html"],
    },
    ShortHelp {
        command: "generate",
        summary: "Write seeded random puzzles, levels or a data set",
        flags: &[
            "output",
            "n",
            "variant",
            "count",
            "blocked",
            "unique",
            "difficulty",
            "stars",
            "seed",
            "answers",
        ],
        examples: &[
            "generate -n 8 --blocked 20% --count 100 -o set",
            "generate -n 9 --variant region-queens --difficulty easy -o levels",
        ],
    },
    ShortHelp {
        command: "explain",
        summary: "Give the steps that solve a region level",
        flags: &["next", "json", "filter"],
        examples: &["explain level.txt", "explain level.txt --next"],
    },
    ShortHelp {
        command: "repair",
        summary: "Make a region level with several solutions unique",
        flags: &["output", "overwrite", "filter"],
        examples: &["repair draft.txt -o level.txt"],
    },
    ShortHelp {
        command: "judge",
        summary: "Judge a program on each puzzle. This is no sandbox",
        flags: &["time-limit", "output", "each", "gradebook", "random"],
        examples: &[
            "judge data -- python3 queens.py",
            "judge data --each class --gradebook grades.csv -- python3 {}",
        ],
    },
    ShortHelp {
        command: "merge",
        summary: "Write the report from saved work, counting nothing",
        flags: &["state", "output", "html"],
        examples: &["merge --state work"],
    },
    ShortHelp {
        command: "schema",
        summary: "Print the JSON Schema of TOML puzzle files, for editors",
        flags: &[],
        examples: &["schema"],
    },
    ShortHelp {
        command: "completions",
        summary: "Print a completion script for a shell",
        flags: &[],
        examples: &["completions bash"],
    },
];

/// Shortens the help if the command line has `-h`, or is empty. What is accepted stays the same.
///
/// clap's own `hide_short_help` would keep the headings in `-h`, and make `--help` twice as long.
pub fn with_help_for(words: &[OsString], command: Command) -> Command {
    let mut own_words = words.iter().take_while(|&word| word != "--");
    if words.len() == 1 || own_words.any(|word| word == "-h") { shortened(command) } else { command }
}

fn shortened(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let Some(short) = SHORT_HELP.iter().find(|short| short.command == name) else { return command };
    let examples: String = short.examples.iter().map(|example| format!("  queenset {example}\n")).collect();
    let is_rare = |flag: &Arg| flag.get_long().is_some_and(|long| !short.flags.contains(&long));
    command
        .about(short.summary)
        .after_help(format!("Examples:\n{examples}\n--help has the rest"))
        .mut_args(|flag| if is_rare(&flag) { flag.hide(true) } else { flag.help_heading(None) })
        .mut_subcommands(shortened)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Arguments;
    use clap::CommandFactory;

    #[test]
    fn the_short_help_names_real_flags_and_its_examples_are_accepted() {
        let queenset = Arguments::command();
        for short in SHORT_HELP {
            let command = queenset.find_subcommand(short.command).unwrap_or(&queenset);
            for &long in short.flags {
                assert!(command.get_arguments().any(|flag| flag.get_long() == Some(long)), "--{long}");
            }
            for example in short.examples {
                let words = ["queenset"].into_iter().chain(example.split(' '));
                assert!(queenset.clone().try_get_matches_from(words).is_ok(), "{example}");
            }
        }
    }
}
