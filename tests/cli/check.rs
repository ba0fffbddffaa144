use crate::harness::{Sandbox, column, utf_16};

const REPORT: &str = "results/puzzles.csv";

fn stored() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("puzzles/a.txt", "8"),
        ("puzzles/-b.txt", "checker 6"),
        ("puzzles/big.txt", "two-queens 100000"),
        ("puzzles/c.txt", "2\n1 1\n1 1"),
    ]);
    sandbox.run("run").exits(0);
    sandbox
}

#[test]
fn an_unchanged_set_matches_by_any_method_and_the_report_is_left_alone() {
    let sandbox = stored();
    let before = sandbox.read(REPORT);
    sandbox.write("puzzles/a.txt", "A new title\nn = 8");
    assert_eq!(sandbox.run("check --method plain").exits(0).says("matches").stdout, "");
    sandbox.run(&format!("check -o {REPORT}")).exits(2).says("leaves");
    assert_eq!(sandbox.read(REPORT), before);
}

#[test]
fn new_vanished_edited_and_changed_puzzles_are_each_named() {
    let sandbox = stored();
    sandbox.write("puzzles/new.txt", "4");
    sandbox.write("puzzles/-b.txt", "checker 7");
    std::fs::remove_file(sandbox.path("puzzles/c.txt")).unwrap();
    sandbox.write(REPORT, sandbox.read(REPORT).replace(",92,", ",93,"));
    let ran = sandbox
        .run("check --junit junit.xml --markdown summary.md")
        .exits(1)
        .says("new new.txt")
        .says("vanished c.txt");
    ran.says("edited -b.txt: n 6 → 7")
        .says("changed a.txt: the same puzzle has another result: count 93 → 92");
    assert!(sandbox.read("junit.xml").contains(r#"failures="4""#));
    assert!(sandbox.read("summary.md").contains("4 differences"));
    sandbox.run("check --filter big.txt").exits(0);
    sandbox.run("check --filter big.txt --filter c.*").exits(1).says("vanished c.txt");
}

#[test]
fn a_stored_failure_never_makes_the_check_green() {
    for (text, code) in [("expected: 91\n8", 1), ("8 8 8", 2), ("timeout: 50ms\n22", 3)] {
        let sandbox = Sandbox::with(&[("puzzles/a.txt", text)]);
        sandbox.run("run").exits(code);
        sandbox.run("check").exits(code);
    }
    stored().run("check --require-expected").exits(1);
}

#[test]
fn a_timeout_is_incomplete_rather_than_a_difference() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "15")]);
    sandbox.run("run").exits(0);
    sandbox.run("check --method plain --timeout 10ms").exits(3);
}

#[test]
fn a_report_that_git_or_a_spreadsheet_has_touched_is_read() {
    let sandbox = stored();
    let clean = sandbox.read(REPORT);
    let resaved = |separator: u8| {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(clean.as_bytes());
        reader
            .records()
            .for_each(|record| writer.write_record(record.unwrap().iter().chain(["", "mine"])).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let tabbed = utf_16(&format!("\u{feff}{}", resaved(b'\t')));
    let texts = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}\n,,,\n"),
        resaved(b';'),
        format!("sep=;\n{}", resaved(b';')),
        clean.replace("'-b", "-b"),
    ];
    for touched in texts.map(String::into_bytes).into_iter().chain([tabbed]) {
        sandbox.write(REPORT, touched);
        sandbox.run("check").exits(0);
    }
}

#[test]
fn a_damaged_or_missing_report_is_named_as_such() {
    let sandbox = stored();
    let (clean, count) = (sandbox.read(REPORT), "49998333348333300000");
    for (damaged, cause) in [
        (clean.replace(count, "5.0E+19").replace('\n', "\r\n"), "line 4: the count of big.txt is `5.0E+19`"),
        (format!("{clean}=======\n"), "it has 1 of 18 cells"),
        (clean.replace("digest", "hash"), "no column `digest`"),
        (String::new(), "no column `puzzle`"),
    ] {
        sandbox.write(REPORT, damaged);
        sandbox.run("check").exits(2).says("is damaged").says(cause);
    }
    sandbox.write(REPORT, clean.replace(count, "49998333348333400000"));
    sandbox.run("check").exits(1).says("a spreadsheet rounds to 15 digits");
    sandbox.run("check --report none.csv").exits(2).says("no stored report");
    sandbox.run("check puzzles/a.txt puzzles/c.txt").exits(2).says("--report");
}

/// The lines that name a difference.
fn named(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let kinds = ["changed ", "edited ", "moved ", "new ", "vanished "];
    let said = sandbox.run(arguments).stderr;
    said.lines().filter(|line| kinds.iter().any(|kind| line.starts_with(kind))).map(String::from).collect()
}

#[test]
fn a_renamed_or_reordered_puzzle_has_moved() {
    let tables = |keys: &[&str]| keys.iter().map(|keys| format!("[[puzzle]]\n{keys}\n")).collect::<String>();
    // The last two have one digest.
    let (five, six, checker) = ("n = 5", "n = 6", "n = 6\nvariant = 'checker'");
    let sandbox =
        Sandbox::with(&[("puzzles/a.txt", "8"), ("puzzles/t.toml", &tables(&[five, six, checker]))]);
    sandbox.run("run").exits(0);
    sandbox.write("puzzles/t.toml", tables(&["n = 4", checker, six, five]));
    std::fs::rename(sandbox.path("puzzles/a.txt"), sandbox.path("puzzles/b.txt")).unwrap();
    let moves = [
        "moved b.txt: was a.txt",
        "moved t.toml#2: was t.toml#3",
        "moved t.toml#3: was t.toml#2",
        "moved t.toml#4: was t.toml#1",
        "new t.toml#1: count 2, unchecked",
    ];
    assert_eq!(named(&sandbox, "check"), moves);
    sandbox.run("check --json r.json").exits(1);
    let json: serde_json::Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert_eq!(
        json["differences"][0],
        serde_json::json!({"change": "moved", "puzzle": "b.txt", "detail": "was a.txt"})
    );
    // A move hides no wrong count.
    sandbox.write(REPORT, sandbox.read(REPORT).replace(",92,", ",93,"));
    assert!(named(&sandbox, "check")[0].starts_with("changed b.txt"));
}

#[test]
fn a_folder_with_no_report_of_its_own_uses_the_nearest_above_it() {
    let files = [("puzzles/w1/day/a.txt", "8"), ("puzzles/w1/-b.txt", "6"), ("puzzles/w10/a.txt", "5")];
    let sandbox = Sandbox::with(&files);
    sandbox.run("run").exits(0);
    let absolute = sandbox.path("puzzles/w1").display().to_string();
    let named_report = format!("puzzles/w1 --report {REPORT}");
    for path in ["puzzles/w1", "./puzzles/w1/day/", &absolute, "puzzles/w1 --filter day", &named_report] {
        sandbox.run(&format!("check {path}")).exits(0).says("matches results/puzzles.csv");
    }
    std::fs::remove_file(sandbox.path("puzzles/w1/-b.txt")).unwrap();
    assert_eq!(named(&sandbox, "check puzzles/w1"), ["vanished -b.txt: count 4, unchecked"]);
    sandbox.run("run puzzles/w1").exits(0);
    sandbox.run("check puzzles/w1/day").exits(0).says("matches results/puzzles/w1.csv");
}

#[cfg(unix)]
#[test]
fn the_advised_command_writes_the_report_as_it_was_written() {
    for (settings, run, check, advice) in [
        ("", "'my set' --no-timings", "'my set'", "'my set' --no-timings"),
        ("timings = 'none'", "'my set'", "'my set/w' --filter '*.txt'", "'my set'"),
        ("timings = 'steady'", "'my set' --verify", "'my set'", "'my set' --verify"),
        ("timings = 'none'", "'my set' --timings fresh", "'my set'", "'my set' --timings steady"),
        (
            "",
            "'my set/w' -o old.csv -k 2 --root --no-timings",
            "'my set/w' --report old.csv -k2 --root -j 1",
            "'my set/w' -o old.csv --k 2 --root --no-timings",
        ),
    ] {
        let sandbox = Sandbox::with(&[("my set/queenset.toml", settings), ("my set/w/a.txt", "8")]);
        sandbox.shell(&format!("queenset run {run}")).exits(0);
        sandbox.write("my set/w/a.txt", "9");
        sandbox.shell(&format!("queenset check {check}")).exits(1).says(&format!("`queenset run {advice}`"));
        sandbox.shell(&format!("queenset run {advice} && queenset check {check}")).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn every_id_is_read_back_as_it_was_written() {
    let marks = ["", "'", "''", "=", "-", "\t", "\r", "\n", " ", "\"", ",", ";", "\u{feff}"];
    let names: String = (0..0xa1).map(|code| format!("[[puzzle]]\nname = \"\\u{code:04x}\"\n")).collect();
    let sandbox = Sandbox::with(&[("puzzles/names.toml", &format!("n = 4\n{names}"))]);
    for (first, second) in marks.iter().flat_map(|first| marks.iter().map(move |second| (first, second))) {
        sandbox.write(format!("puzzles/{first}{second}a.txt"), "5");
    }
    sandbox.run("run").exits(0);
    sandbox.run("check").exits(0);
    let ids = column(&sandbox.read(REPORT), "puzzle");
    for cell in ["'=a.txt", "''=a.txt", "'''=a.txt", "'a.txt", "''a.txt", "names.toml#\0"] {
        assert_eq!(ids.iter().filter(|id| *id == cell).count(), 1, "{cell}");
    }

    let early = "puzzle,variant,n,k,blocked,fixed,count,expected,status,digest,first\n\
        ''=a.txt,n-queens,8,8,0,0,92,,unchecked,753eb54e44df5634,\n";
    Sandbox::with(&[("puzzles/''=a.txt", "8"), (REPORT, early)]).run("check").exits(0);
}

#[test]
fn a_file_is_compared_with_its_own_rows_in_the_nearest_report() {
    let sandbox = Sandbox::with(&[
        ("puzzles/w/a.toml", "n = '4..6'"),
        ("puzzles/w/a.toml.txt", "7"),
        ("puzzles/a.toml", "n = 8"),
    ]);
    sandbox.run("check puzzles/a.toml").exits(2).says("`queenset run` writes one");
    sandbox.run("run").exits(0);
    let absolute = sandbox.path("puzzles/w/a.toml").display().to_string();
    for path in ["puzzles/a.toml", "./puzzles/w/a.toml", &absolute, "puzzles/w/a.toml --filter *n=5"] {
        sandbox.run(&format!("check {path}")).exits(0).says("matches results/puzzles.csv");
    }
    sandbox.write("puzzles/w/a.toml", "n = '4..5'");
    assert_eq!(
        named(&sandbox, "check puzzles/w/a.toml"),
        ["vanished puzzles/w/a.toml#n=6: count 4, unchecked"]
    );
    sandbox.run("check puzzles/w/a.toml").exits(1).says("regenerate it with `queenset run`");
    sandbox.run("run puzzles/w/a.toml -o own.csv").exits(0);
    sandbox.run("check puzzles/w/a.toml --report own.csv").exits(0);
}

#[cfg(unix)]
#[test]
fn a_stale_expected_value_gets_the_bless_that_updates_it_and_no_other() {
    let sandbox = Sandbox::with(&[("puzzles/a[1].toml", "n = 8\nexpected = 92\n")]);
    sandbox.run("run").exits(0);
    sandbox.write("puzzles/a[1].toml", "n = 9\nexpected = 352\n");
    assert!(!sandbox.run("check").exits(1).stderr.contains("bless"));
    sandbox.write("puzzles/a[1].toml", "n = 9\nexpected = 92\n");
    let advice = "with `queenset bless --overwrite`, and then regenerate it with `queenset run`";
    sandbox.run("check").exits(1).says(advice);

    sandbox.write("puzzles/b.toml", "n = 6\nexpected = 5\n");
    let said = sandbox.run("check").exits(1).stderr;
    sandbox.shell(said.split('`').nth(1).unwrap()).exits(0);
    assert_eq!(sandbox.read("puzzles/a[1].toml"), "n = 9\nexpected = 352\n");
    assert_eq!(sandbox.read("puzzles/b.toml"), "n = 6\nexpected = 5\n");
}

#[test]
fn an_edit_is_described_in_words() {
    let level = "AAAAB\nAABBB\nCCCBE\nCDDEE\nCEEEE";
    let sandbox = Sandbox::with(&[
        ("puzzles/a.toml", "n = 6\nblocked = [[1, 1]]"),
        ("puzzles/b.toml", "n = 6\nfixed = [[1, 2]]"),
        ("puzzles/c.txt", level),
    ]);
    sandbox.run("run").exits(0);
    sandbox.write("puzzles/a.toml", "n = 6\nblocked = [[6, 6]]");
    sandbox.write("puzzles/b.toml", "n = 6\nfixed = [[1, 2], [2, 4]]");
    sandbox.write("puzzles/c.txt", level.replacen("AAAAB", "AAABB", 1));
    let ran = sandbox.run("check").exits(1);
    let said = ran.stdout + &ran.stderr;
    for words in ["its blocked cells have moved", "fixed queens", "its regions have moved"] {
        assert!(said.contains(words) && !said.contains("digest"), "{said}");
    }
}

#[test]
fn check_finds_the_report_from_inside_the_set() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8"), ("puzzles/deep/b.txt", "6")]);
    sandbox.run("run").exits(0);
    for (folder, path) in [("puzzles", "."), ("puzzles", "a.txt"), ("puzzles/deep", ".")] {
        sandbox.run_in(folder, &["check", path]).exits(0).says("matches");
    }
    sandbox.write("puzzles/deep/b.txt", "7");
    sandbox.run_in("puzzles", &["check", "."]).exits(1);
    sandbox.run_in("puzzles/deep", &["check", "."]).exits(1);
}
