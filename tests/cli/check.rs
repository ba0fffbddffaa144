use crate::harness::{Sandbox, utf_16};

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
        (format!("{clean}=======\n"), "it has 1 of 14 cells"),
        (clean.replace("digest", "hash"), "no column `digest`"),
        (String::new(), "no column `puzzle`"),
    ] {
        sandbox.write(REPORT, damaged);
        sandbox.run("check").exits(2).says("is damaged").says(cause);
    }
    sandbox.write(REPORT, clean.replace(count, "49998333348333400000"));
    sandbox.run("check").exits(1).says("a spreadsheet rounds to 15 digits");
    sandbox.run("check --report none.csv").exits(2).says("no stored report");
    sandbox.run("check puzzles/a.txt").exits(2).says("--report");
}
