//! `stop-at` and `expected = ">= N"`, through every command.

use crate::harness::{Ran, Sandbox, column};

/// Below, at and above the count; by finding, by a formula, and too large to count.
const MIXED: &str = r#"
puzzle = [
    { n = 7, stop-at = 39 },
    { n = 7, stop-at = 40, list = 1 },
    { n = 7, stop-at = 41 },
    { n = 64, expected = ">= 1000" },
    { n = 1000, k = 3, stop-at = 7 },
    { n = 12, variant = "toroidal-queens", stop-at = 1, expected = 0 },
    { n = 40, variant = "2n-queens", stop-at = 2 },
    { n = 14, stop-at = 360000 },
    { n = 14, stop-at = 3000000 },
    { n = 7 },
]
"#;

fn mixed() -> Sandbox {
    Sandbox::with(&[("puzzles/a.toml", MIXED)])
}

fn report(sandbox: &Sandbox, command: &str) -> Ran {
    sandbox.run(&format!("{command} --no-timings -o -")).exits(0)
}

fn records(sandbox: &Sandbox, folder: &str, kind: &str) -> Vec<String> {
    let texts = sandbox.files_in(folder).into_iter().map(|path| std::fs::read_to_string(path).unwrap());
    let state: String = texts.collect();
    let lines = state.lines().filter_map(|line| line.strip_prefix(kind)?.split(' ').nth(2));
    lines.map(String::from).collect()
}

#[test]
fn a_bound_is_never_a_count_and_the_rows_are_the_same_on_any_machine() {
    let sandbox = mixed();
    let ran = report(&sandbox, "run -j 1");
    assert_eq!(ran.column("count"), ["", "", "40", "", "", "0", "", "", "365596", "40"]);
    let bounds = ["39", "40", "", "1000", "7", "", "2", "360000", "", ""];
    assert_eq!(ran.column("at_least"), bounds);
    let messages =
        bounds.map(|bound| if bound.is_empty() { String::new() } else { format!("at least {bound}") });
    assert_eq!(ran.column("message"), messages);
    assert_eq!(ran.column("first")[1], "1 3 5 7 2 4 6");
    assert_eq!((&*ran.column("expected")[3], &*ran.column("status")[3]), (">= 1000", "pass"));
    for flags in ["-j 3", "-j 2 --simd scalar", "--max-memory 1MB"] {
        assert_eq!(report(&sandbox, &format!("run {flags}")).stdout, ran.stdout, "{flags}");
    }
}

#[test]
fn a_named_method_stops_too() {
    let sandbox = Sandbox::with(&[]);
    // Each full count would pass the timeout many times over.
    for flags in ["-n 19 --method plain", "-n 19 --method lines", "-n 30 -k 8 --method lanes"] {
        let ran = sandbox.run(&format!("solve {flags} --stop-at 1000 --timeout 30s")).exits(0);
        assert_eq!(ran.stdout, ">= 1000\n");
    }
    // Its first block is all pairs, clashing or not, which proves nothing.
    let pairs = |limit: u64| {
        sandbox
            .run(&format!("solve -n 12 --variant 2n-queens --method pairs --stop-at {limit}"))
            .exits(0)
            .stdout
    };
    let count: u64 = sandbox.run("solve -n 12 --variant 2n-queens").stdout.trim().parse().unwrap();
    assert_eq!([pairs(count), pairs(count + 1)], [format!(">= {count}\n"), format!("{count}\n")]);
}

#[test]
fn expected_values_are_judged_by_what_the_search_proved() {
    let cases = [
        ("n = 6\nexpected = '>= 4'", "pass", "at least 4"),
        ("n = 6\nexpected = '≥5'", "fail", "expected >= 5, but counted 4"),
        ("n = 6\nexpected = '>= 2'\nstop-at = 9", "pass", ""),
        ("n = 6\nexpected = '>= 3'\nstop-at = 1", "pass", "at least 3"),
        ("n = 4\nfixed = [[1, 2]]\nexpected = 1\nstop-at = 2", "pass", ""),
        ("n = 4\nexpected = 1\nstop-at = 2", "fail", "at least 2; expected 1, but found more"),
        ("n = 4\nexpected = 2\nstop-at = 2", "pass", ""),
        ("n = 8\nexpected = 92\nany = true", "pass", ""),
        ("n = 8\nexpected = 91\nany = true", "fail", "at least 92; expected 91, but found more"),
        ("n = 8\nexpected = 93\nstop-at = 1", "fail", "expected 93, but counted 92"),
        ("n = 4\nstop-at = 0", "error", "line 2, column 11: `stop-at` must be 1 or more, but is 0"),
        (
            "n = 4\nexpected = '>= 0'",
            "error",
            "line 2, column 12: the number after `>=` must be 1 or more, but is 0",
        ),
    ];
    for (text, status, message) in cases {
        let ran = Sandbox::with(&[("a.toml", text)]).run("run a.toml");
        assert_eq!((&*ran.column("status")[0], &*ran.column("message")[0]), (status, message), "{text}");
    }
}

#[test]
fn text_files_answer_files_folders_and_flags_can_all_set_it() {
    let sandbox = Sandbox::with(&[
        ("puzzles/queenset.toml", "stop-at = 3"),
        ("puzzles/a.txt", "8"),
        ("puzzles/b.txt", "Stop_At: 5\n8"),
        ("puzzles/c.txt", "expected: >= 6, \">=7\"\nn: 8..9"),
        ("puzzles/d.in", "6"),
        ("puzzles/d.out", "2 4 6 1 3 5\n>= 4\n"),
    ]);
    let bounds = |flags: &str| report(&sandbox, &format!("run {flags}")).column("at_least").join(",");
    assert_eq!([bounds(""), bounds("--stop-at 2")], ["3,5,6,7,4", "2,5,6,7,4"]);
    sandbox.run("run --stop-at 0").exits(2).says("must be 1 or more");
}

#[test]
fn every_format_shows_the_bound_and_check_compares_it() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("puzzles/b.toml", "n = 9\nexpected = '>= 5'")]);
    sandbox.run("run --stop-at 2 --json r.json --junit r.xml --markdown r.md --html r.html").exits(0);
    for (file, shown) in [
        ("r.json", r#""count": null, "expected": ">= 5""#),
        ("r.json", r#""at_least": "2""#),
        ("r.xml", "&gt;= 5"),
        ("r.md", "| &gt;= 2 |  |"),
        ("r.html", r#"">= 2","","#),
    ] {
        assert!(sandbox.read(file).contains(shown) && sandbox.read(file).contains("at least 2"), "{file}");
    }
    sandbox.run("check --stop-at 2").exits(0);
    sandbox.run("check --stop-at 3").exits(1).says("edited a.txt: its stop-at gives >= 2 → >= 3");
    sandbox.run("check").exits(1).says("edited a.txt: its stop-at gives >= 2 → 92");
}

#[test]
fn the_stored_bound_is_read_from_message_only_where_the_report_lacks_its_column() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "stop-at: 2\n8")]);
    let store = |columns: &str, cells: &str| {
        let header = "puzzle,variant,n,k,blocked,fixed,count,expected,status,seconds,method,digest,first";
        let row = "a.txt,n-queens,8,8,0,0,,,unchecked,0.250000,older,753eb54e44df5634,";
        sandbox.write("results/puzzles.csv", format!("{header},{columns}\n{row},{cells}\n"));
    };
    for (columns, cells) in [("message", "at least 2; a remark"), ("message,at_least", "at least 3,2")] {
        store(columns, cells);
        sandbox.run("check").exits(0);
        sandbox.run("run --timings steady").exits(0);
        assert_eq!(column(&sandbox.read("results/puzzles.csv"), "method"), ["older"]);
    }
    for (columns, cells) in [("message", "at least 3"), ("message,at_least", "at least 2,3")] {
        store(columns, cells);
        sandbox.run("check").exits(1).says("its stop-at gives >= 3 → >= 2");
    }
    store("message,at_least", ",2E+00");
    sandbox.run("check").exits(2).says("the at_least of a.txt is `2E+00`");
}

#[test]
fn bless_writes_a_bound_as_a_bound_and_keeps_what_is_not_ruled_out() {
    let sandbox = Sandbox::with(&[
        ("puzzles/a.toml", "n = '3..5'\n"),
        ("puzzles/b.toml", "n = 8\nexpected = 92\n"),
        ("puzzles/c.toml", "n = '5..6'\nexpected = ['>= 2', 1]\n"),
        ("puzzles/d.in", "40\n"),
    ]);
    sandbox.run("bless --stop-at 3 --overwrite").exits(0);
    assert_eq!(sandbox.read("puzzles/a.toml"), "n = '3..5'\nexpected = [0, 2, \">= 3\"]\n");
    assert_eq!(sandbox.read("puzzles/b.toml"), "n = 8\nexpected = 92\n");
    assert_eq!(sandbox.read("puzzles/c.toml"), "n = '5..6'\nexpected = [\">= 2\", \">= 3\"]\n");
    assert_eq!(sandbox.read("puzzles/d.ans"), ">= 3\n");
    sandbox.run("run --require-expected").exits(0);
}

#[test]
fn bounds_and_counts_are_verified() {
    let ran = mixed().run("run --verify -o -").exits(0);
    assert!(
        ran.column("message")
            .iter()
            .all(|message| message.contains("verified: ") && message.ends_with(" agree")),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.column("method")[2..4], ["find+plain", "find+witnesses"]);
}

#[test]
fn a_saved_bound_answers_lower_bounds_and_is_no_total() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    report(&sandbox, "run --state work --stop-at 10");
    assert_eq!(
        (records(&sandbox, "work", "at-least"), records(&sandbox, "work", "total")),
        (vec!["10".into()], vec![])
    );
    assert_eq!(report(&sandbox, "merge --state work --stop-at 9").column("message"), ["at least 9"]);
    sandbox.run("merge --state work --stop-at 11").exits(3);
    sandbox.run("merge --state work").exits(3);
    assert_eq!(report(&sandbox, "run --state work").column("count"), ["92"]);
    assert_eq!(report(&sandbox, "merge --state work --stop-at 92").column("message"), ["at least 92"]);
    assert_eq!(report(&sandbox, "merge --state work --stop-at 93").column("count"), ["92"]);
}

#[test]
fn shards_merge_to_the_rows_of_one_run() {
    let sandbox = mixed();
    for shard in 1..=2 {
        sandbox.run(&format!("run --state work/{shard} --shard {shard}/3")).exits(0);
    }
    sandbox.run("merge --state work").exits(3).says("missing shards: 3/3\n");
    sandbox.run("run --state work/3 --shard 3/3").exits(0);
    assert_eq!(report(&sandbox, "merge --state work").stdout, report(&sandbox, "run").stdout);

    let sandbox = Sandbox::with(&[("puzzles/a.txt", "14")]);
    (1..=2).for_each(|shard| drop(sandbox.run(&format!("run --state work --shard {shard}/2")).exits(0)));
    assert_eq!(report(&sandbox, "merge --state work --stop-at 5").column("message"), ["at least 5"]);
}

#[test]
fn solve_show_and_plan_know_it() {
    let sandbox = Sandbox::with(&[("a.txt", "64")]);
    assert_eq!(
        sandbox.run("solve -n 6 --list all --stop-at 2").exits(0).stdout,
        "2 4 6 1 3 5\n3 6 2 5 1 4\n>= 2\n"
    );
    assert_eq!(sandbox.run("solve -n 4 --list all --stop-at 3").exits(0).stdout, "2 4 1 3\n3 1 4 2\n2\n");
    assert!(sandbox.run("show -n 6 --stop-at 3").exits(0).stdout.contains("\nIt has at least 3 solutions. "));
    assert!(sandbox.run("show -n 6 --stop-at 5").exits(0).stdout.contains("\nIts count is 4. "));
    let plan = sandbox.run("plan a.txt --stop-at 2").exits(0).stdout;
    assert!(plan.contains(" find ") && plan.contains(" unknown ") && plan.contains("stops at 2"), "{plan}");
    let ran = sandbox.run("solve a.txt --stop-at 18446744073709551615 --timeout 50ms").exits(3);
    assert_eq!(ran.stdout, "");
}
