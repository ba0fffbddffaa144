//! `queenset init`.

use crate::cli::advice;
use crate::cli::exit::{CommandResult, Exit};
use crate::cli::terminal::Console;
use crate::disk::{Staged, cannot_write};
use clap::Args;
use std::path::PathBuf;

const FILES: [(&str, &str); 4] = [
    ("queenset.toml", include_str!("../../../templates/init/settings.toml")),
    ("drawn.toml", include_str!("../../../templates/init/drawn.toml")),
    ("eight.toml", include_str!("../../../templates/init/eight.toml")),
    ("several.toml", include_str!("../../../templates/init/several.toml")),
];

/// Start a small set of commented puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  queenset init
  queenset init week3")]
pub struct InitArgs {
    /// The set's folder
    #[arg(default_value = "puzzles", value_name = "DIR")]
    folder: PathBuf,
}

pub fn init(args: &InitArgs, console: &Console) -> CommandResult {
    let mut new_files = Vec::new();
    for (name, text) in FILES {
        let path = args.folder.join(name);
        if path.symlink_metadata().is_ok() {
            console.say(&format!("kept {}, which was there already", path.display()));
        } else {
            let staged = Staged::new(&path, |out| out.write_all(text.as_bytes()));
            new_files.push((staged.map_err(|error| cannot_write(&path, &error))?, path));
        }
    }
    for (staged, path) in new_files {
        staged.commit_as_new().map_err(|error| cannot_write(&path, &error))?;
        console.say(&format!("wrote {}", path.display()));
    }
    let command = advice::command("run", std::slice::from_ref(&args.folder), &[]);
    console.say(&format!("next: `{command}` counts them and writes the report"));
    Ok(Exit::Success)
}
