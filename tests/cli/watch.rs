use crate::harness::{Sandbox, column, wait_until};
use std::time::Duration;

/// Well over the time that a watch lets changes settle, so any pass that is due has started.
const A_WHILE: Duration = Duration::from_millis(600);

/// How many puzzles each pass solved.
fn solved(said: &str) -> Vec<&str> {
    said.lines().filter_map(|line| line.strip_prefix("solved ")?.split(' ').next()).collect()
}

#[test]
fn the_report_follows_the_folder_and_only_changed_puzzles_are_solved() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "12")]);
    let running = sandbox.start("run --watch");
    let cells = |name: &str| {
        if sandbox.has("results/puzzles.csv") {
            column(&sandbox.read("results/puzzles.csv"), name)
        } else {
            Vec::new()
        }
    };
    wait_until(|| cells("count") == ["14200"]);
    let seconds = cells("seconds").remove(0);

    sandbox.write("puzzles/b.toml", "n = 8\nexpected = ");
    wait_until(|| cells("status") == ["unchecked", "error"]);
    sandbox.write("puzzles/b.toml", "n = 8\nexpected = 92");
    wait_until(|| cells("status") == ["unchecked", "pass"]);
    sandbox.write("puzzles/a.ans", "14201");
    wait_until(|| cells("status") == ["fail", "pass"]);
    std::fs::remove_file(sandbox.path("puzzles/b.toml")).unwrap();
    wait_until(|| cells("status") == ["fail"]);

    assert_eq!(cells("seconds"), [seconds]);
    let said = running.stop("INT").exits(130).stderr;
    // A file that goes while the folder is being read adds a pass, which solves nothing.
    let with_work: Vec<&str> = solved(&said).into_iter().filter(|&puzzles| puzzles != "0").collect();
    assert_eq!(with_work, ["1", "1"], "{said}");
}

#[test]
fn a_report_inside_the_folder_sets_off_no_further_pass() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    let running = sandbox.start("run --watch -o puzzles/report.csv");
    wait_until(|| sandbox.has("puzzles/report.csv"));
    std::thread::sleep(A_WHILE);
    let said = running.stop("INT").exits(130).stderr;
    assert_eq!(solved(&said), ["1"], "{said}");
}

#[test]
fn a_signal_while_an_unchanged_folder_is_read_writes_nothing() {
    // The first file is slow to read, so the signal comes before the second is reached.
    let slow = format!("{}n = 4", "#\n".repeat(2_000_000));
    let sandbox = Sandbox::with(&[("puzzles/a.toml", &slow), ("puzzles/b.txt", "5")]);
    let running = sandbox.start("run --watch -j 1");
    wait_until(|| sandbox.has("results/puzzles.csv"));
    for _ in 0..20 {
        sandbox.write("puzzles/notes.md", "no puzzle");
        std::thread::sleep(A_WHILE / 20);
    }
    let said = running.stop("INT").exits(130).stderr;
    assert_eq!(solved(&said), ["2"], "{said}");
    assert!(!sandbox.has("results/puzzles.partial.csv"));
}
