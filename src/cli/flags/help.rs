//! Keeps the flags that do not affect a command out of its help.

use crate::cli::terminal::Console;
use clap::{Args, Command};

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
