//! No output replaces a puzzle, an answer or a settings file.

use crate::harness::{Sandbox, column, utf_16};

const REFUSAL: &str = "a report would replace it";

/// Each ends with the flag of an output.
const WRITERS: [&str; 12] = [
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
    "judge set -o",
    "judge set --junit",
];

fn with_a_set() -> Sandbox {
    let sandbox = Sandbox::with(&[("set/a.in", "4")]);
    sandbox.run("run set --state work").exits(0);
    sandbox
}

fn command(writer: &str, path: &str) -> String {
    format!("{writer} {path}{}", if writer.starts_with("judge") { " --time-limit 1m -- echo 2" } else { "" })
}

#[test]
fn no_flag_of_any_command_replaces_a_puzzle_that_it_does_not_read() {
    let sandbox = with_a_set();
    sandbox.write("b.toml", "n = 5");
    for writer in WRITERS.into_iter().chain(["run set --watch -o"]) {
        sandbox.run(&command(writer, "b.toml")).exits(2).says("cannot write b.toml").says(REFUSAL);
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
        ("c.out", "92"),
        ("c.expected", "92?"),
        ("titled.toml", "## queenset: week 3\n\nn = 8"),
        ("other/QueenSet.toml", "include = ['*.dat']"),
        ("other/typo.dat", "eight"),
        ("01", "checker 8"),
        ("01.a", ">= 92"),
        ("board.csv", "n = 4\nblocked = [[1, 1]]"),
        ("shared.conf", "timeout = '1m'"),
    ];
    let sandbox = Sandbox::with(&inputs);
    sandbox.write("endless.txt", "40");
    for (path, text) in inputs {
        sandbox.run(&format!("run endless.txt --force -o {path}")).exits(2).says(REFUSAL);
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn links_and_derived_names_lead_to_no_input() {
    let sandbox = with_a_set();
    for file in ["typo.toml", "data", "b.rescued.txt"] {
        sandbox.write(file, "n == 8");
    }
    let links = "ln -s typo.toml link.csv; ln -s link.csv twice.csv; ln -s set folder; \
        ln -s typo.toml a.partial.csv; ln -s ../data set/linked.toml";
    sandbox.shell(links).exits(0);
    for (output, refused) in [
        ("twice.csv", "twice.csv"),
        ("folder/../set/a.in", "folder/../set/a.in"),
        ("new/../typo.toml", "new/../typo.toml"),
        ("data", "data"),
        ("a.csv", "a.partial.csv"),
        ("b.txt", "b.rescued.txt"),
    ] {
        let ran = sandbox.run(&format!("run set -o {output}"));
        let said = ran.exits(2).says(REFUSAL).stderr;
        assert!(said.starts_with(&format!("error: cannot write {refused}:")), "{said}");
    }
    assert_eq!(["typo.toml", "data", "b.rescued.txt"].map(|file| sandbox.read(file)), ["n == 8"; 3]);
}

#[test]
fn an_earlier_output_or_an_empty_file_is_replaced_whatever_it_is_called() {
    let sandbox = with_a_set();
    for writer in WRITERS {
        sandbox.write("out.txt", "");
        sandbox.run(&command(writer, "out.txt")).exits(0);
        sandbox.run("run set -o out.txt").exits(0);
        assert_eq!(column(&sandbox.read("out.txt"), "count"), ["2"], "{writer}");
    }
    let report = sandbox.read("out.txt");
    let tabbed = utf_16(&format!("\u{feff}{}", report.replace(',', "\t")));
    let quoted = format!("sep=;\r\n\"{}", report.replace(',', "\";\"")).into_bytes();
    for resaved in [tabbed, quoted] {
        sandbox.write("out.txt", resaved);
        sandbox.run("run set -o out.txt").exits(0);
    }
    sandbox.write("summary", "### An earlier step\n");
    sandbox.run("run set --markdown summary").exits(0);
    assert!(sandbox.read("summary").starts_with("## queenset: set"));
}

#[test]
fn a_puzzle_that_is_saved_during_the_work_is_kept_and_so_is_the_report() {
    let sandbox = with_a_set();
    let script = "queenset judge set --time-limit 1m -o new.txt -- sh -c 'echo 8 > new.txt; echo 2'";
    sandbox.shell(script).exits(2).says("the report is in new.rescued.txt");
    assert_eq!(sandbox.read("new.txt"), "8\n");
    assert_eq!(column(&sandbox.read("new.rescued.txt"), "verdict"), ["accepted"]);
}
