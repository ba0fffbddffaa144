//! Expands patterns such as `*.toml`, which Windows shells leave to the program.
//!
//! Only arguments that are paths are expanded. The `wild` crate expands every unquoted argument, and
//! PowerShell removes quotes, so it would also expand the glob of `--filter`.

use clap::Command;
use glob::MatchOptions;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// As in a Unix shell, a pattern that matches nothing stays as it is.
pub fn expand(words: &[OsString], command: &Command) -> Vec<OsString> {
    let expanded = |(index, word): (usize, &OsString)| {
        // No Windows file has either of these in its name.
        let pattern =
            word.to_str().filter(|word| word.contains(['*', '?']) && is_path(index, words, command));
        pattern.map(matching).filter(|paths| !paths.is_empty()).unwrap_or_else(|| vec![word.clone()])
    };
    words.iter().enumerate().flat_map(expanded).collect()
}

/// Replaces the word with a marker, and checks whether clap parses that marker as a path.
fn is_path(index: usize, words: &[OsString], command: &Command) -> bool {
    const MARK: &str = "\0";
    let mut marked = words.to_vec();
    marked[index] = MARK.into();
    let Ok(matches) = command.clone().try_get_matches_from(marked) else { return false };
    matches.subcommand().is_some_and(|(_, typed)| {
        let paths = typed.ids().filter_map(|id| typed.try_get_many::<PathBuf>(id.as_str()).ok()?);
        paths.flatten().any(|path| path == MARK)
    })
}

fn matching(pattern: &str) -> Vec<OsString> {
    let options =
        MatchOptions { case_sensitive: false, require_literal_leading_dot: true, ..MatchOptions::new() };
    // On Windows a bracket is only a part of a name.
    let found = glob::glob_with(&pattern.replace('[', "[[]"), options).into_iter().flatten();
    // A folder that cannot be listed is passed on, so that reading it reports the error.
    let paths = found.map(|path| path.unwrap_or_else(|error| error.path().into()));
    let is_like_flag = |path: &Path| path.as_os_str().as_encoded_bytes().starts_with(b"-");
    paths.map(|path| if is_like_flag(&path) { Path::new(".").join(path) } else { path }.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::args::Arguments;
    use clap::CommandFactory;

    #[test]
    fn patterns_are_expanded_where_they_stand_for_paths() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("[week 1]");
        std::fs::create_dir(&folder).unwrap();
        for name in ["a.toml", "B.TOML", ".hidden.toml", "c.txt"] {
            std::fs::write(folder.join(name), "").unwrap();
        }
        let words = |line: &str| -> Vec<OsString> {
            let word =
                |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.join(name).into());
            ["queenset"].into_iter().chain(line.split(' ')).map(word).collect()
        };
        for (typed, meant) in [
            ("run @*.toml --filter @*.toml", "run @B.TOML @a.toml --filter @*.toml"),
            ("solve @?.txt", "solve @c.txt"),
            ("judge @*.txt -- program @*.txt", "judge @c.txt -- program @*.txt"),
            ("run @*.in --include @*.txt", "run @*.in --include @*.txt"),
        ] {
            assert_eq!(expand(&words(typed), &Arguments::command()), words(meant));
        }
    }
}
