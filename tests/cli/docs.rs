//! Runs the `console` examples of the README and the manual, and follows their links.
//!
//! Each page runs in a fresh copy of the shipped puzzles. `$ cat FILE` makes the file if it is not
//! there, and `[..]` in the output matches any text on its line.

use std::fs::read_to_string;
use std::path::PathBuf;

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
            continue;
        }
        let printed = sandbox.shell(&format!("{{ {command}; }} 2>&1")).stdout;
        let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
        snapbox::assert_data_eq!(printed.join("\n"), shown.to_owned());
    }
    examples.len()
}

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let files = project(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

fn manual() -> Vec<String> {
    let pages = pages_in("docs").into_iter().chain([project("README.md")]);
    pages.map(|path| read_to_string(path).unwrap()).collect()
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    assert!(manual().iter().map(|page| run_page(page)).sum::<usize>() > 30);
}

#[test]
fn the_manual_stays_short() {
    let words: usize = manual().iter().map(|page| page.split_whitespace().count()).sum();
    assert!(words <= 11_000, "{words} words");
}

/// What GitHub makes of a heading: `## JSON and puzz.link` is `json-and-puzzlink`.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|letter| letter.is_alphanumeric() || *letter == '-').collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for path in [".", "docs", "docs/internals"].into_iter().flat_map(pages_in) {
        let page = read_to_string(&path).unwrap();
        let targets = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            links += 1;
            if !file.exists() || !heading.is_empty() && !read_to_string(file).is_ok_and(has_heading) {
                broken.push(format!("{}: {target}", path.display()));
            }
        }
    }
    assert!(links > 50 && broken.is_empty(), "of {links} links: {broken:#?}");
}
