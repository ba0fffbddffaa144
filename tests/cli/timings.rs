//! `timings` and `check --slower`. Stored times are edited, so no test depends on the machine's speed.

use crate::harness::{Sandbox, column, project, rows};

const REPORT: &str = "results/puzzles.csv";
const STEADY: (&str, &str) = ("puzzles/queenset.toml", "timings = 'steady'");
/// Takes a little over its timeout on any machine.
const SLOW: (&str, &str) = ("puzzles/slow.txt", "timeout: 600ms\n24");

/// The report with this time and method in every row.
pub fn with_timing(report: &str, seconds: &str, method: &str) -> String {
    rows(report).iter().fold(report.into(), |report, row| {
        let old = format!(",{},{},{},", row["status"], row["seconds"], row["method"]);
        report.replace(&old, &format!(",{},{seconds},{method},", row["status"]))
    })
}

fn store(sandbox: &Sandbox, seconds: &str, method: &str) {
    sandbox.write(REPORT, with_timing(&sandbox.read(REPORT), seconds, method));
}

fn stored(sandbox: &Sandbox, name: &str) -> Vec<String> {
    column(&sandbox.read(REPORT), name)
}

#[test]
fn a_steady_row_keeps_its_timing_until_its_result_changes() {
    let sandbox =
        Sandbox::with(&[STEADY, ("puzzles/a.txt", "8"), ("puzzles/b.txt", "6"), ("puzzles/c.txt", "5")]);
    sandbox.run("run").exits(0);
    store(&sandbox, "0.250001", "older");
    let before = sandbox.read(REPORT);
    sandbox.run("run --json rows.json").exits(0);
    assert_eq!(sandbox.read(REPORT), before);
    assert!(sandbox.read("rows.json").contains(r#""seconds": 0.250001, "method": "older""#));

    sandbox.write("puzzles/a.ans", "92");
    sandbox.write("puzzles/b.txt", "7");
    std::fs::rename(sandbox.path("puzzles/c.txt"), sandbox.path("puzzles/d.txt")).unwrap();
    sandbox.run("run").exits(0);
    assert_eq!(
        stored(&sandbox, "method").iter().map(|name| name == "older").collect::<Vec<_>>(),
        [true, false, true]
    );
}

#[test]
fn a_steady_time_that_has_moved_far_either_way_is_replaced() {
    let sandbox = Sandbox::with(&[STEADY, ("puzzles/a.txt", "8"), SLOW]);
    sandbox.run("run").exits(3);
    for (seconds, are_kept) in [("0.010000", [true, false]), ("1.500000", [false, true])] {
        store(&sandbox, seconds, "older");
        sandbox.run("run -j 1").exits(3);
        assert_eq!(
            stored(&sandbox, "seconds").iter().map(|now| now == seconds).collect::<Vec<_>>(),
            are_kept
        );
    }
}

#[test]
fn the_flag_beats_the_key_and_the_key_holds_below_its_folder() {
    let sandbox = Sandbox::with(&[("puzzles/queenset.toml", "timings = 'none'"), ("puzzles/w/a.txt", "8")]);
    for (flags, has_timings) in [
        ("", false),
        ("puzzles/w", false),
        ("puzzles/w/a.txt", false),
        ("puzzles/w --root", true),
        ("--timings fresh", true),
        ("--no-timings --timings steady", true),
        ("--timings fresh --no-timings", false),
    ] {
        assert_eq!(
            sandbox.run(&format!("run -o - {flags}")).exits(0).column("seconds") != [""],
            has_timings,
            "{flags}"
        );
    }
    sandbox.run("run --timings stedy").exits(2).says("steady");
    sandbox.write("puzzles/queenset.toml", "timings = 'stedy'");
    sandbox.run("run").exits(2).says("steady");
}

#[test]
fn steady_timings_start_afresh_from_a_report_that_is_damaged_or_has_none() {
    let sandbox =
        Sandbox::with(&[STEADY, ("puzzles/a.txt", "8"), (REPORT, "<<<<<<< HEAD\npuzzle,variant,n,k,")]);
    sandbox.run("run").exits(0).says("so its timings are not kept");
    for seconds in ["", "NaN", "-1", "soon"] {
        store(&sandbox, seconds, "older");
        sandbox.run("run").exits(0);
        assert_ne!(stored(&sandbox, "method"), ["older"]);
    }
}

#[test]
fn a_run_leaves_the_shipped_report_as_it_is() {
    let shipped = std::fs::read_to_string(project(REPORT)).unwrap().replace("\r\n", "\n");
    assert!(column(&shipped, "seconds").iter().all(|seconds| !seconds.is_empty()));
    let sandbox = Sandbox::with_puzzles_of("puzzles");
    sandbox.write(REPORT, &shipped);
    // Only quick puzzles, whose times no machine moves by half a second.
    sandbox.run(&format!("run --filter classic --filter tables/n-queens.toml#n=? -o {REPORT}")).exits(0);
    let report = sandbox.read(REPORT);
    assert!(report.lines().count() > 10 && report.lines().all(|line| shipped.contains(line)), "{report}");
}

#[test]
fn slower_rows_fail_the_check_and_are_named_in_every_format() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), SLOW]);
    sandbox.run("run").exits(3);
    store(&sandbox, "0.000001", "older");
    sandbox.run("check").exits(3);
    sandbox.run("check --slower 2x --filter a.txt").exits(0);
    let ran =
        sandbox.run("check --slower 2x -o r.csv --json r.json --junit r.xml --markdown r.md --html r.html");
    let ran = ran.exits(1).says("1 difference").says("`queenset run --timings fresh`");
    // The count ends at some time after its timeout, and every format must give that same time.
    let seconds = ran.stderr.split_once("slower slow.txt: 0.000 s → ").unwrap().1.split(' ').next().unwrap();
    assert!(seconds.parse::<f64>().unwrap() >= 0.6, "{seconds}");
    for file in ["r.csv", "r.json", "r.xml", "r.md", "r.html"] {
        let report = sandbox.read(file);
        assert!(report.contains("slower") && report.contains(&format!("0.000 s → {seconds}")), "{report}");
    }
    store(&sandbox, "0.400000", "older");
    sandbox.run("check --slower 4000x -j 1").exits(3);
    sandbox.run("check --slower 1.2").exits(1);
}

#[test]
fn slower_never_passes_in_silence_for_want_of_times() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    sandbox.run("run --no-timings").exits(0);
    sandbox.run("check --slower 2x").exits(2).says("`queenset run --timings steady` stores them");
    sandbox.run("run").exits(0);
    sandbox.run("check --slower 2x --verify").exits(0).says("--slower skipped 1 puzzle");
    for factor in ["0.5x", "x", "inf", "NaN", "2s"] {
        sandbox.run(&format!("check --slower {factor}")).exits(2).says("such as 2x");
    }
}
