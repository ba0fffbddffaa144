//! The column `difficulty`, and the key of that name.

use super::{EASY, EXPERT, GUESS, HARD, LOOSE, MEDIUM, text, toml};
use crate::harness::Sandbox;

fn pack() -> Sandbox {
    let sandbox = Sandbox::with(&[("puzzles/7.txt", "1")]);
    for (number, level) in (1..).zip([EASY, MEDIUM, HARD, EXPERT, GUESS, LOOSE]) {
        sandbox.write(format!("puzzles/{number}.txt"), text(level));
    }
    sandbox
}

#[test]
fn only_a_level_with_one_solution_has_a_difficulty() {
    let sandbox = pack();
    let grades =
        |flags: &str| sandbox.run(&format!("run -o - {flags}")).exits(0).column("difficulty").join(",");
    for flags in ["", "--verify", "--stop-at 2"] {
        assert_eq!(grades(flags), "easy,medium,hard,expert,guess,,", "{flags}");
    }
    assert_eq!(grades("--stop-at 1"), "easy,medium,hard,expert,,,");
}

#[test]
fn every_report_has_it() {
    let sandbox = pack();
    sandbox.run("run --json r.json --junit r.xml --markdown r.md --html r.html").exits(0);
    for (file, text) in [
        ("r.json", r#""difficulty": "hard""#),
        ("r.xml", "<system-out>1\ndifficulty: hard</system-out>"),
        ("r.md", "| expected | difficulty |"),
        ("r.md", "| 1 |  | hard |"),
        ("r.html", r#""1","","hard""#),
    ] {
        assert!(sandbox.read(file).contains(text), "{}", sandbox.read(file));
    }
    assert!(!sandbox.read("r.xml").contains("<propert"));
}

#[test]
fn in_toml_it_is_an_expected_value() {
    let sandbox = Sandbox::with(&[]);
    for (level, keys, status, message) in [
        (MEDIUM, "difficulty = 'Medium'", "pass", ""),
        (
            MEDIUM,
            "difficulty = 'easy'\nexpected = 1",
            "fail",
            "expected the difficulty easy, but it is medium",
        ),
        (MEDIUM, "difficulty = 'easy'\nfixed = [[1, 2]]", "pass", ""),
        (LOOSE, "difficulty = 'guess'", "fail", "only a level with one solution"),
        (LOOSE, "difficulty = 'hard'\nstop-at = 1", "fail", "no rules solve it"),
        // A file's limit is raised as far as it takes to check what the file expects.
        (GUESS, "difficulty = 'guess'\nstop-at = 1", "pass", ""),
        (EASY, "difficulty = 'tricky'", "error", "line 9, column 14: a difficulty is easy, medium"),
    ] {
        sandbox.write("a.toml", toml(level, keys));
        let ran = sandbox.run("run a.toml");
        assert_eq!(ran.column("status"), [status], "{keys}");
        assert!(ran.column("message")[0].contains(message), "{}", ran.stdout);
    }
    sandbox.write("a.toml", "n = 4\ndifficulty = 'easy'");
    sandbox.run("run a.toml").exits(2).says("only region-queens has a difficulty");
}

#[test]
fn in_a_text_file_it_is_a_title() {
    for title in
        ["Difficulty: hard", "difficulty = hard", "Difficulty hard", "Difficulty: 3", "Dificulty: hard"]
    {
        let ran = Sandbox::with(&[("a.txt", &format!("{title}\n{}", text(EASY)))]).run("run a.txt").exits(0);
        assert_eq!(ran.column("difficulty"), ["easy"], "{title}");
    }
}

#[test]
fn check_compares_it_only_where_the_report_has_the_column() {
    let sandbox = pack();
    sandbox.run("run").exits(0);
    let stored = sandbox.read("results/puzzles.csv");
    sandbox.write("results/puzzles.csv", stored.replace(",hard,,\n", ",easy,,\n"));
    sandbox.run("check").exits(1).says("difficulty easy → hard");
    let older: Vec<&str> = stored.lines().map(|line| line.rsplitn(4, ',').last().unwrap()).collect();
    sandbox.write("results/puzzles.csv", older.join("\n"));
    sandbox.run("check").exits(0);
}

#[test]
fn bless_replaces_a_wrong_one_only_when_told_to() {
    let sandbox = Sandbox::with(&[("a.toml", &toml(HARD, "difficulty = 'easy' # by eye\nexpected = 1"))]);
    sandbox.run("bless a.toml").exits(1);
    sandbox.run("bless a.toml --overwrite").exits(0);
    assert_eq!(sandbox.read("a.toml"), toml(HARD, "difficulty = \"hard\" # by eye\nexpected = 1"));
}
