//! Runs the `console` examples of the README and the manual.
//!
//! Each page runs in a fresh copy of the shipped puzzles. `$ cat FILE` makes the file if it is not
//! there, and `[..]` in the output matches any text on its line.

use crate::harness::{Sandbox, project};

fn run_page(page: &str) -> usize {
    let sandbox = Sandbox::with_puzzles_of("puzzles");
    sandbox.copy_in(&project("results"), "results");
    let page = page.replace("\r\n", "\n");
    let blocks = page.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        if let Some(file) = command.strip_prefix("cat ").filter(|file| !sandbox.has(file)) {
            sandbox.write(file, format!("{shown}\n"));
        }
        let printed = sandbox.shell(&format!("{{ {command}; }} 2>&1")).stdout;
        let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
        snapbox::assert_data_eq!(printed.join("\n"), shown.to_owned());
    }
    examples.len()
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let pages = project("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project("README.md")]);
    assert!(pages.map(|path| run_page(&std::fs::read_to_string(path).unwrap())).sum::<usize>() > 30);
}

#[test]
fn the_shipped_schema_is_the_one_made_from_the_types() {
    let shipped = std::fs::read_to_string(project("docs/puzzle.schema.json")).unwrap();
    assert_eq!(Sandbox::with(&[]).run("schema").exits(0).stdout, shipped.replace("\r\n", "\n"));
}
