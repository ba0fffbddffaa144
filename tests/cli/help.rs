//! `-h` fits a screen, and `--help` has the rest.

use crate::harness::{BINARY, Ran};
use std::process::Command;

fn at_80_columns(arguments: &[&str]) -> Ran {
    Command::new(BINARY).args(arguments).env("COLUMNS", "80").output().unwrap().into()
}

#[test]
fn every_short_help_fits_a_screen_and_has_an_example() {
    let overview = at_80_columns(&["-h"]).exits(0).stdout;
    assert_eq!(at_80_columns(&[]).exits(2).stderr, overview);
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
    let pages: Vec<(&str, String)> =
        names.map(|name| (name, at_80_columns(&[name, "-h"]).exits(0).stdout)).collect();
    assert!(pages.len() >= 14, "{overview}");
    for (name, page) in pages.iter().chain([&("init", overview.clone())]) {
        assert!(page.lines().count() <= 30 && page.lines().all(|line| line.chars().count() <= 80), "{page}");
        assert!(page.contains(&format!("Examples:\n  queenset {name}")), "{page}");
    }
}

#[test]
fn the_rare_flags_are_in_the_long_help_alone() {
    for (arguments, has_rare_flags) in
        [(["run", "-h"], false), (["run", "--help"], true), (["help", "run"], true)]
    {
        let page = at_80_columns(&arguments).exits(0).stdout;
        assert!(page.contains("--html") && page.contains("--simd") == has_rare_flags, "{page}");
    }
}
