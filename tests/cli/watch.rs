use crate::harness::{Sandbox, column, wait_until};

fn cells(sandbox: &Sandbox, name: &str) -> Vec<String> {
    std::fs::read_to_string(sandbox.path("results/puzzles.csv")).map_or(Vec::new(), |csv| column(&csv, name))
}

/// How many puzzles each pass solved.
fn solved(said: &str) -> Vec<&str> {
    said.lines().filter_map(|line| line.strip_prefix("solved ")?.split(' ').next()).collect()
}

#[test]
fn the_report_follows_the_folder_and_only_changed_puzzles_are_solved() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "12")]);
    let running = sandbox.start("run --watch");
    let cells = |name: &str| cells(&sandbox, name);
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
    let running = sandbox.start_script("exec queenset run --watch -v -o puzzles/report.csv 2> log");
    // The watch sees its own report being written, and then either finds nothing to do or solves again.
    let log = || std::fs::read_to_string(sandbox.path("log")).unwrap_or_default();
    wait_until(|| log().contains("no puzzle has changed") || solved(&log()).len() > 1);
    running.stop("INT").exits(130);
    assert_eq!(solved(&log()), ["1"], "{}", log());
}

#[test]
fn the_count_of_a_puzzle_that_is_edited_or_deleted_is_stopped() {
    for (flags, edit, counts) in [
        ("", "echo 8 > puzzles/a.txt", &["92", "2"][..]),
        ("", "printf 'timeout: 1ms\\n24' > puzzles/a.txt", &["", "2"]),
        ("--poll 100ms", "rm puzzles/a.txt", &["2"]),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/a.txt", "24"), ("puzzles/b.txt", "4")]);
        let running = sandbox.start(&format!("run --watch --state work {flags}"));
        // Saved work shows that the count, which takes days, is under way.
        wait_until(|| sandbox.files_in("work").iter().any(|path| path.extension().is_some()));
        sandbox.shell(edit).exits(0);
        wait_until(|| cells(&sandbox, "count") == counts);
        assert!(!running.stop("INT").stderr.contains("cancelled"));
        assert!(!sandbox.has("results/puzzles.partial.csv"));
    }
}

#[test]
fn links_settings_above_the_path_and_a_folder_that_comes_back_are_followed() {
    for flags in ["", "--poll 50ms"] {
        let sandbox = Sandbox::with(&[("store/a.txt", "4"), ("store/b.txt", "6"), ("other/s.toml", "k = 2")]);
        sandbox.shell("mkdir puzzles hop; ln -s ../store/a.txt hop/a; ln -s ../hop/a puzzles/a.txt").exits(0);
        let _running = sandbox.start_script(&format!("exec queenset run --watch {flags} 2> log"));
        let follows = |edit: &str, count: &str| {
            sandbox.shell(edit).exits(0);
            wait_until(|| cells(&sandbox, "count") == [count]);
        };
        follows("true", "2");
        follows("echo 5 > store/a.txt", "10");
        follows("ln -sf ../store/b.txt hop/a", "4");
        follows("echo 'k = 1' > queenset.toml", "36");
        follows("ln -sf other/s.toml queenset.toml", "340");
        follows("echo 'k = 3' > other/s.toml", "1024");
        follows("rm queenset.toml", "4");
        sandbox.shell("mv puzzles gone").exits(0);
        wait_until(|| sandbox.read("log").contains("cannot read puzzles:"));
        follows("mkdir puzzles; echo 7 > puzzles/c.txt", "40");
        follows("echo 8 > puzzles/c.txt", "92");
    }
}

#[test]
fn polling_sees_a_change_that_sends_no_event() {
    let sandbox = Sandbox::with(&[("store/a.txt", "4")]);
    sandbox.shell("mkdir puzzles; ln store/a.txt puzzles/a.txt").exits(0);
    let _running = sandbox.start("run --watch --poll");
    wait_until(|| cells(&sandbox, "count") == ["2"]);
    // Through its other name, and with the same size.
    sandbox.shell("printf 8 > store/a.txt").exits(0);
    wait_until(|| cells(&sandbox, "count") == ["92"]);
}
