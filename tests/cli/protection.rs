//! What an output may replace.

use crate::harness::{Sandbox, column, utf_16};

const REFUSAL: &str = "name another file";

const LEVEL: &str = "AAAAB\nAABBB\nCCCBE\nCDDEE\nCEEEE\n";

/// Each ends with the flag of an output.
const WRITERS: [&str; 14] = [
    "run set -o",
    "run set --json",
    "run set --junit",
    "run set --markdown",
    "run set --html",
    "check set -o",
    "merge set --state work --json",
    "show set --sheet",
    "show set --answers",
    "show -n 4 --svg",
    "explain level.txt --json",
    "judge set --each class --gradebook",
    "judge set -o",
    "judge set --junit",
];

fn with_a_set() -> Sandbox {
    let sandbox = Sandbox::with(&[("set/a.in", "4"), ("level.txt", LEVEL), ("class/ann", "2")]);
    sandbox.run("run set --state work").exits(0);
    sandbox
}

fn command(writer: &str, path: &str) -> String {
    let program = if writer.contains("--each") { "cat {}" } else { "echo 2" };
    let ending =
        if writer.starts_with("judge") { format!("--time-limit 1m -- {program}") } else { String::new() };
    format!("{writer} {path} {ending}")
}

#[test]
fn no_flag_of_any_command_replaces_a_puzzle_that_it_does_not_read() {
    let sandbox = with_a_set();
    sandbox.write("b.toml", "n = 5");
    for writer in
        WRITERS.into_iter().chain(["run set --watch -o", "show level.txt --json", "show level.txt --links"])
    {
        sandbox
            .run(&command(writer, "b.toml --overwrite"))
            .exits(2)
            .says("cannot write b.toml")
            .says(REFUSAL);
    }
    sandbox.write("set/b.toml", "n = 5");
    sandbox.run("run set --filter a.in -o set/b.toml").exits(2).says(REFUSAL);
    assert_eq!([sandbox.read("b.toml"), sandbox.read("set/b.toml")], ["n = 5"; 2]);
}

#[test]
fn an_input_is_known_by_its_ending_or_its_text_before_the_work() {
    let inputs = [
        ("typo.toml", "n == 8"),
        ("TYPO.Toml", "n == 8"),
        ("c.IN", "eight"),
        ("c.txt", "puzzle, variant n-queens\n8"),
        ("c.param", "letting"),
        ("c.ans", "ninety-two"),
        ("01.a", ">= 92"),
        ("1.sol", ">= 92"),
        ("c.out", "92"),
        ("c.expected", "92?"),
        ("titled.toml", "## queenset: week 3\n\nn = 8"),
        ("other/QueenSet.toml", "include = ['*.dat']"),
        ("other/typo.dat", "eight"),
        ("01", "checker 8"),
        ("board.csv", "n = 4\nblocked = [[1, 1]]"),
    ];
    let sandbox = Sandbox::with(&inputs);
    sandbox.write("endless.txt", "40");
    for (path, text) in inputs {
        sandbox.run(&format!("run endless.txt --force --overwrite -o {path}")).exits(2).says(REFUSAL);
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn links_lead_to_no_input() {
    let sandbox = with_a_set();
    for file in ["typo.toml", "data"] {
        sandbox.write(file, "n == 8");
    }
    let links = "ln -s typo.toml link.csv; ln -s link.csv twice.csv; ln -s set folder; \
        ln -s ../data set/linked.toml";
    sandbox.shell(links).exits(0);
    for (output, refused) in [
        ("twice.csv", "twice.csv"),
        ("folder/../set/a.in", "folder/../set/a.in"),
        ("new/../typo.toml", "new/../typo.toml"),
        ("data", "data"),
    ] {
        let ran = sandbox.run(&format!("run set --overwrite -o {output}"));
        let said = ran.exits(2).says(REFUSAL).stderr;
        assert!(said.starts_with(&format!("error: cannot write {refused}:")), "{said}");
    }
    assert_eq!(["typo.toml", "data"].map(|file| sandbox.read(file)), ["n == 8"; 2]);
}

#[test]
fn an_output_replaces_an_empty_file_or_its_own_kind_whatever_it_is_called() {
    let sandbox = with_a_set();
    for writer in WRITERS {
        sandbox.write("out.txt", "");
        sandbox.run(&command(writer, "out.txt")).exits(0);
        sandbox.run(&command(writer, "out.txt")).exits(0);
    }
    sandbox.run("run set -o report.csv").exits(0);
    let report = sandbox.read("report.csv");
    let tabbed = utf_16(&format!("\u{feff}{}", report.replace(',', "\t")));
    let quoted = format!("sep=;\r\n\"{}", report.replace(',', "\";\"")).into_bytes();
    let conflict = format!("<<<<<<< HEAD\n{report}=======\n{report}>>>>>>> theirs\n").into_bytes();
    for resaved in [tabbed, quoted, conflict] {
        sandbox.write("report.csv", resaved);
        sandbox.run("run set -o report.csv").exits(0);
        assert_eq!(column(&sandbox.read("report.csv"), "count"), ["2"]);
    }
}

#[test]
fn anything_else_is_replaced_only_with_overwrite() {
    let sandbox = with_a_set();
    let texts = [
        ("grades.csv", "name,mark\nAnn,17\nBo,12\n"),
        ("README.md", "## queenset: our puzzles\n\nThey are in set/.\n"),
        ("index.html", "<!doctype html>\n<title>Week 3</title>\n"),
        ("pom.xml", "<?xml version='1.0'?>\n<project/>\n"),
    ];
    for writer in WRITERS {
        for (path, text) in texts {
            sandbox.write(path, text);
            sandbox.run(&command(writer, path)).exits(2).says("--overwrite replaces it");
            assert_eq!(sandbox.read(path), text);
            sandbox.run(&command(writer, &format!("{path} --overwrite"))).exits(0);
            assert_ne!(sandbox.read(path), text);
        }
    }
    sandbox.run("run set --json report --html page").exits(0);
    sandbox.run("explain level.txt --json report").exits(2).says("--overwrite");
    sandbox.run("show set --sheet page").exits(2).says("--overwrite");
    sandbox.run("show level.txt --json levels.json").exits(0);
    sandbox.run("run set --json levels.json --overwrite").exits(2).says(REFUSAL);
}

#[test]
fn two_outputs_that_differ_only_in_letter_case_are_refused() {
    let sandbox = with_a_set();
    for flags in [
        "show set --sheet s.html --answers S.HTML",
        "show level.txt --sheet s.html --json S.html",
        "run set -o s.html --html S.html",
        "judge set -o é --junit É -- echo 2",
    ] {
        sandbox.run(flags).exits(2).says("two outputs cannot both go");
    }
    assert!(!sandbox.has("s.html"));
}

#[test]
fn a_puzzle_that_is_saved_during_the_work_is_kept_and_so_is_the_report() {
    let sandbox = with_a_set();
    let script = "queenset judge set --time-limit 1m -o new.txt -- sh -c 'echo 8 > new.txt; echo 2'";
    sandbox.shell(script).exits(2).says("the report is in new.rescued.txt");
    assert_eq!(sandbox.read("new.txt"), "8\n");
    assert_eq!(column(&sandbox.read("new.rescued.txt"), "verdict"), ["accepted"]);
}
