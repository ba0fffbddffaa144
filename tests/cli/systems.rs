//! What differs between Linux, macOS and Windows. These tests use no shell.

use crate::harness::{BINARY, Sandbox};

const SET: [(&str, &str); 3] =
    [("my set/a.toml", "n = 4"), ("my set/b.toml", "n = 5"), ("my set/c.txt", "6")];

#[test]
fn a_full_path_gives_an_id_with_single_slashes() {
    let sandbox = Sandbox::with(&SET);
    let path = sandbox.path("my set").join("a.toml").display().to_string();
    assert_eq!(sandbox.run_in(".", &["run", &path]).exits(0).column("puzzle"), [path.replace('\\', "/")]);
}

#[test]
fn a_report_replaces_one_that_is_being_read() {
    let sandbox = Sandbox::with(&SET);
    sandbox.run_in("my set", &["run", "a.toml", "-o", "../report.csv"]).exits(0);
    let (old, reader) =
        (sandbox.read("report.csv"), std::fs::File::open(sandbox.path("report.csv")).unwrap());
    sandbox.run_in("my set", &["run", "b.toml", "-o", "../report.csv"]).exits(0);
    assert!(sandbox.read("report.csv").contains("b.toml"));
    assert_eq!(sandbox.files_in(".").len(), 2);
    if cfg!(unix) {
        assert_eq!(std::io::read_to_string(reader).unwrap(), old);
    }
}

#[test]
fn a_report_can_be_thrown_away() {
    let sandbox = Sandbox::with(&SET);
    sandbox.run_in(".", &["run", "my set", "-o", if cfg!(windows) { "NUL" } else { "/dev/null" }]).exits(0);
    assert_eq!(sandbox.files_in("."), [sandbox.path("my set")]);
}

#[test]
fn advice_is_quoted_for_the_systems_shell() {
    let command = if cfg!(windows) { r#"`queenset run "my set"`"# } else { "`queenset run 'my set'`" };
    Sandbox::with(&[]).run_in(".", &["init", "my set"]).exits(0).says(command);
}

#[test]
fn a_program_is_judged() {
    let sandbox = Sandbox::with(&[("data/1.in", "4"), ("data/2.in", "5")]);
    let judge = ["judge", "data", "--time-limit", "1m", "-o", "-", "--", BINARY, "solve", "-n", "5"];
    assert_eq!(sandbox.run_in(".", &judge).exits(1).column("verdict"), ["wrong-answer", "accepted"]);
}

#[cfg(windows)]
#[test]
fn the_program_expands_a_pattern_but_not_a_filter() {
    let sandbox = Sandbox::with(&SET);
    let ids = |arguments: &[&str]| sandbox.run_in("my set", arguments).exits(0).column("puzzle");
    assert_eq!(ids(&["run", "*.TOML"]), ["a.toml", "b.toml"]);
    assert_eq!(ids(&["run", r"..\my set\?.txt"]), ["../my set/c.txt"]);
    assert_eq!(ids(&["run", "*", "--filter", "*.toml"]), ["a.toml", "b.toml"]);
}
