//! Signals, full disks and closed pipes.

use crate::harness::{Sandbox, column, wait_until};

/// The first lines of earlier reports, which a run may replace.
const OLD: &str = "puzzle,variant,n,k,old\n";
const OLD_PAGE: &str = "<!doctype html><title>queenset: old</title>";

#[test]
fn a_signal_leaves_the_old_report_and_writes_the_partial_one() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox =
            Sandbox::with(&[("puzzles/1.txt", "23"), ("puzzles/2.txt", "8"), ("results/puzzles.csv", OLD)]);
        let running = sandbox.start("run --state work --json rows.json");
        // Saved work shows that the small puzzle is done.
        let has_small =
            |path: &std::path::PathBuf| std::fs::read_to_string(path).is_ok_and(|text| text.contains(" 92 "));
        wait_until(|| sandbox.files_in("work").iter().any(has_small));
        running.stop(signal).exits(code);
        assert_eq!(sandbox.read("results/puzzles.csv"), OLD);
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
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "k = 2\nn = '1..500'"), ("results/puzzles.csv", OLD)]);
    sandbox
        .shell("ulimit -f 4; TMPDIR=results queenset run")
        .exits(2)
        .says("cannot write results/puzzles.csv");
    assert_eq!((sandbox.files_in("results").len(), sandbox.read("results/puzzles.csv")), (1, OLD.into()));
    sandbox.shell("ulimit -f 1; queenset schema > schema.json").exits(2).says("File too large");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_but_a_full_standard_error_is_not() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    for output in ["-o /dev/full", "-o - > /dev/full"] {
        let script = format!("mkdir -p tmp; TMPDIR=tmp queenset run {output}");
        sandbox.shell(&script).exits(2).says("No space left").says("the report is in ");
        assert_eq!(sandbox.shell("cat tmp/*; rm tmp/*").column("count"), ["92"]);
    }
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
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("real.csv", OLD)]);
    let script = "chmod 640 real.csv; ln -s real.csv link.csv; umask 022; queenset run -o link.csv --json new.json; ls -l link.csv new.json real.csv | cut -c1-10";
    assert!(sandbox.shell(script).stdout.ends_with("x\n-rw-r--r--\n-rw-r-----\n"));
    assert!(sandbox.read("real.csv").contains(",92,"));
}

#[test]
fn a_link_to_a_report_that_is_not_there_yet_is_followed() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    sandbox.shell("ln -s real.csv link.csv; queenset run -o link.csv && test -L link.csv").exits(0);
    assert_eq!(column(&sandbox.read("real.csv"), "count"), ["92"]);
    sandbox.shell("ln -s circle circle; queenset run -o circle").exits(2).says("circle");
}

#[test]
fn a_report_to_a_descriptor_is_added_to_the_log_behind_it() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    let report = sandbox.run("run --no-timings -o -").stdout;
    for (path, number, redirection) in
        [("/dev/stdout", 1, ">>"), ("/dev/stdout", 1, ">"), ("/dev/stderr", 2, ">"), ("/dev/fd/3", 3, ">>")]
    {
        let script = format!(
            "rm -f log; {{ echo before >&{number}; queenset run -q --no-timings -o {path}; echo later >&{number}; }} \
             {number}{redirection} log"
        );
        sandbox.shell(&script).exits(0);
        assert_eq!(sandbox.read("log"), format!("before\n{report}later\n"), "{path} {redirection}");
    }
    sandbox.run("run -o /dev/fd/77").exits(2).says("cannot write");
}

#[test]
fn a_report_whose_place_is_lost_during_the_count_is_saved_beside_it() {
    let sandbox = Sandbox::with(&[("puzzles/1.txt", "8"), ("puzzles/2.txt", "9")]);
    // The CSV goes to a pipe, which holds the run back until the JSON's place has become a folder.
    let script = "mkfifo pipe; queenset run -o pipe --json rows.json --state work &
        until ls work/*.state; do sleep 0.02; done > /dev/null 2>&1; mkdir rows.json; cat pipe; wait $!";
    sandbox.shell(script).exits(2).says("cannot write rows.json").says("is in rows.rescued.json instead");
    assert!(sandbox.read("rows.rescued.json").contains(r#""count": "352""#));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs private mounts, by `unshare -Urm`"]
fn a_bind_mount_is_written_in_place_or_refused_before_the_work() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("host.csv", &OLD.repeat(99)), ("out.csv", "")]);
    let mounted = |options: &str, command: &str| {
        sandbox.shell(&format!("unshare -Urm sh -c 'mount -o {options} host.csv out.csv && {command}'"))
    };
    mounted("bind", "queenset run -o out.csv").exits(0);
    assert_eq!(column(&sandbox.read("host.csv"), "count"), ["92"]);
    let refused = mounted("bind,ro", "queenset run -o out.csv").exits(2).says("cannot write out.csv");
    assert!(!refused.stderr.contains("1 puzzle"), "{}", refused.stderr);
}

#[test]
#[ignore = "needs root, to give a file away"]
fn a_file_that_root_replaces_keeps_its_owner() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("out.csv", OLD)]);
    sandbox.shell("chown 1234:5678 out.csv").exits(0);
    let listed = sandbox.shell("queenset run -o out.csv && ls -n out.csv").exits(0).stdout;
    assert!(listed.contains(" 1234 5678 "), "{listed}");
}

#[test]
fn a_signal_after_the_count_leaves_the_old_reports() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("out/r.csv", OLD), ("out/r.html", OLD_PAGE)]);
    // The skipped files are named after the totals. No pipe holds over 1 MiB, so the run waits there.
    let long = "x".repeat(220);
    (0..2000).for_each(|number| sandbox.write(format!("puzzles/{long}/{long}/{long}{number}.png"), ""));
    let script = "mkfifo said; queenset run -v -o out/r.csv --html out/r.html 2> said &
        { grep -q 'processor time'; kill -TERM $!; tail -n 3 >&2; } < said; wait $!";
    sandbox.shell(script).exits(143).says("the old report is left alone");
    assert_eq!([sandbox.read("out/r.csv"), sandbox.read("out/r.html")], [OLD, OLD_PAGE]);
    assert_eq!(column(&sandbox.read("out/r.partial.csv"), "count"), ["92"]);
    assert_eq!(sandbox.files_in("out").len(), 3);
}
