//! Signals, full disks and closed pipes.

use crate::harness::{Sandbox, column, wait_until};

#[test]
fn a_signal_leaves_the_old_report_and_writes_the_partial_one() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox =
            Sandbox::with(&[("puzzles/1.txt", "23"), ("puzzles/2.txt", "8"), ("results/puzzles.csv", "old")]);
        let running = sandbox.start("run --state work --json rows.json");
        // Saved work shows that the small puzzle is done.
        let has_small =
            |path: &std::path::PathBuf| std::fs::read_to_string(path).is_ok_and(|text| text.contains(" 92 "));
        wait_until(|| sandbox.files_in("work").iter().any(has_small));
        running.stop(signal).exits(code);
        assert_eq!(sandbox.read("results/puzzles.csv"), "old");
        let partial = sandbox.read("results/puzzles.partial.csv");
        assert_eq!(column(&partial, "status"), ["cancelled", "unchecked"]);
        assert_eq!(column(&partial, "count"), ["", "92"]);
        assert!(!sandbox.has("rows.json"));
    }
}

#[test]
fn a_stopped_plan_prints_no_total() {
    let slow_to_plan = "[[puzzle]]\nvariant = 'superqueens'\nn = '30..64'\n".repeat(10);
    let sandbox = Sandbox::with(&[("puzzles/a.toml", &slow_to_plan)]);
    // SIGINT is ignored until the program catches it, so none comes too early.
    let script = "trap '' INT; queenset plan --force -j 1 &
        while kill -INT $! 2>/dev/null; do sleep 0.05; done; wait $!";
    assert_eq!(sandbox.shell(script).exits(130).says("stopped by a signal").stdout, "");
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_report_whole() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "k = 2\nn = '1..500'"), ("results/puzzles.csv", "old")]);
    sandbox
        .shell("trap '' XFSZ; ulimit -f 4; queenset run")
        .exits(2)
        .says("cannot write results/puzzles.csv");
    assert_eq!((sandbox.files_in("results").len(), sandbox.read("results/puzzles.csv")), (1, "old".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_but_a_full_standard_error_is_not() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    sandbox.run("run -o /dev/full").exits(2).says("No space left");
    sandbox.shell("queenset solve -n 8 > /dev/full").exits(2).says("No space left");
    sandbox.shell("queenset run 2> /dev/full").exits(0);
}

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let ran = Sandbox::with(&[]).shell("{ queenset solve -n 26 --list all; echo $? >&2; } | head -n 1");
    assert_eq!(ran.stdout, "1 3 5 2 4 9 11 13 15 21 23 25 20 22 24 26 10 7 16 12 8 6 18 14 19 17\n");
    assert_eq!(ran.stderr, "2\n");
}

#[test]
fn a_report_keeps_its_link_and_its_permissions() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("real.csv", "old")]);
    let script = "chmod 640 real.csv; ln -s real.csv link.csv; umask 022; queenset run -o link.csv --json new.json; ls -l link.csv new.json real.csv | cut -c1-10";
    assert!(sandbox.shell(script).stdout.ends_with("x\n-rw-r--r--\n-rw-r-----\n"));
    assert!(sandbox.read("real.csv").starts_with("puzzle,"));
}
