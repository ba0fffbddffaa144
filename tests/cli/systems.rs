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

#[test]
fn a_class_is_built_in_copies() {
    let sandbox = Sandbox::with(&[("data/1.in", "4"), ("class/a b/n.txt", "4"), ("class/c/n.txt", "4\n..")]);
    let judge = ["judge", "data", "--time-limit", "1m", "--each", "class", "--gradebook", "-"];
    let commands = ["--build", "queenset plan {}", "--", BINARY, "solve", "{}/n.txt"];
    let ran = sandbox.run_in(".", &[&judge[..], &commands].concat()).exits(1);
    assert_eq!(ran.column("1.in"), ["accepted", "compile-error"]);
}

#[test]
fn a_set_is_generated_on_a_long_path() {
    let (sandbox, folder) = (Sandbox::with(&[]), vec!["x".repeat(100); 3].join("/"));
    sandbox.run(&format!("generate -n 6 --blocked 3 --count 2 -o {folder}")).exits(0);
    assert_eq!(sandbox.files_in(&folder).len(), 2);
}

#[cfg(windows)]
#[test]
fn check_knows_a_puzzle_in_any_letter_case() {
    let sandbox = Sandbox::with(&[("mine/nine.toml", "n = 9"), ("mine/week/ten.toml", "n = 10")]);
    sandbox.run("run mine").exits(0);
    for path in [r"MINE\NINE.TOML", r"mine\WEEK", r"Mine\Week\Ten.toml"] {
        sandbox.run(&format!("check {path}")).exits(0);
    }
}

#[cfg(windows)]
#[test]
fn a_crash_is_named_as_windows_names_it() {
    let ran = Sandbox::with(&[("puzzles/1.in", "4")]).run("judge --time-limit 1m -- cmd /c exit -1073741819");
    ran.exits(1).says("runtime-error 1.in: exit code 0xC0000005");
}

#[cfg(windows)]
#[test]
fn a_program_ends_with_a_judge_that_is_killed() {
    use crate::harness::wait_until;
    use std::os::windows::fs::OpenOptionsExt;
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("watched/a.toml", "n = 4")]);
    let judge = sandbox.start("judge --time-limit 10m -- cmd /c queenset run watched --watch");
    wait_until(|| sandbox.has("results/watched.csv"));
    // The program holds its input open for as long as it lives.
    let is_free =
        || std::fs::File::options().read(true).share_mode(0).open(sandbox.path("puzzles/1.in")).is_ok();
    assert!(!is_free());
    drop(judge);
    wait_until(is_free);
}
