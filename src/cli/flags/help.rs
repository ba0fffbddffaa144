//! Shortens `-h` to a command's everyday flags and its first examples. `--help` shows everything.

use clap::{Arg, Command};
use std::ffi::OsString;

/// Each command with the long names of the flags that `-h` shows.
const EVERYDAY: [(&str, &[&str]); 11] = [
    ("run", &["filter", "watch", "output", "html", "timeout", "jobs", "verify"]),
    ("check", &["filter", "report", "require-expected", "junit", "timeout", "verify"]),
    ("solve", &["n", "variant", "k", "list", "any", "approx", "timeout"]),
    ("plan", &["filter", "state", "variant"]),
    ("bless", &["filter", "overwrite", "timeout", "verify"]),
    ("show", &["n", "variant", "stars", "list", "sheet", "answers", "title", "json"]),
    ("generate", &["output", "n", "variant", "count", "blocked", "difficulty", "stars", "seed", "answers"]),
    ("explain", &["next", "json", "filter"]),
    ("repair", &["output", "overwrite", "filter"]),
    ("judge", &["time-limit", "output", "each", "gradebook", "feedback", "random"]),
    ("merge", &["state", "output", "html"]),
];
const SHORT_EXAMPLES: usize = 2;

/// Shortens the help if the command line has `-h`, or is empty. The command accepts the same flags either way.
///
/// clap's own `hide_short_help` would keep the headings in `-h`, and make `--help` twice as long.
pub fn with_help_for(words: &[OsString], command: Command) -> Command {
    let mut own_words = words.iter().take_while(|&word| word != "--");
    if words.len() == 1 || own_words.any(|word| word == "-h") { shortened(command) } else { command }
}

fn shortened(command: Command) -> Command {
    let shown =
        EVERYDAY.iter().find(|(name, _)| *name == command.get_name()).map_or(&[][..], |found| found.1);
    let is_rare = |flag: &Arg| flag.get_long().is_some_and(|long| !shown.contains(&long));
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples: String =
        examples.lines().take(1 + SHORT_EXAMPLES).map(|line| format!("{line}\n")).collect();
    command
        .after_help(format!("{examples}\n--help has the rest"))
        .mut_args(|flag| if is_rare(&flag) { flag.hide(true) } else { flag.help_heading(None) })
        .mut_subcommands(shortened)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Arguments;
    use clap::CommandFactory;

    #[test]
    fn the_short_help_names_real_flags_and_every_example_is_accepted() {
        let queenset = Arguments::command();
        for (name, flags) in EVERYDAY {
            let command = queenset.find_subcommand(name).unwrap();
            for &long in flags {
                assert!(command.get_arguments().any(|flag| flag.get_long() == Some(long)), "--{long}");
            }
        }
        for command in queenset.get_subcommands().chain([&queenset]) {
            let help = command.get_after_help().unwrap().to_string();
            for example in help.lines().filter_map(|line| line.strip_prefix("  ")) {
                let words =
                    shlex::split(example.split("  ").next().unwrap().split(['<', '>']).next().unwrap());
                assert!(queenset.clone().try_get_matches_from(words.unwrap()).is_ok(), "{example}");
            }
        }
    }
}
