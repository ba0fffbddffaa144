//! `queenset repair`.

use super::{EASY, text, toml};
use crate::harness::Sandbox;

/// `EASY` with one cell in another region.
pub const DRAFT: &str = "AAAAB CABBB CCCBE CDDEE CEEEE";

/// A region in pieces is a doubt, and so an error under `--strict`.
#[track_caller]
fn counts(sandbox: &Sandbox, file: &str) -> Vec<String> {
    sandbox.run(&format!("run {file} --strict --variant region-queens")).exits(0).column("count")
}

fn changed_characters(old: &str, new: &str) -> usize {
    assert_eq!(old.len(), new.len(), "{new}");
    old.chars().zip(new.chars()).filter(|(old, new)| old != new).count()
}

#[test]
fn only_the_moved_cell_changes_in_each_form() {
    let numbers = text(DRAFT)
        .replace('A', "10,")
        .replace('B', "11,")
        .replace('C', "12,")
        .replace('D', "13,")
        .replace('E', "14,");
    for (name, old) in [
        ("a.txt", format!("\u{feff}// Monday\r\n{}", text(DRAFT).replace('\n', "\r\n"))),
        ("a.in", format!("region-queens\n5\n{numbers}")),
        ("a.toml", format!("# was {}\n{}", DRAFT, toml(DRAFT, "name = 'Monday'"))),
    ] {
        let sandbox = Sandbox::with(&[(name, &old)]);
        let shown = sandbox.run(&format!("repair {name} -o new/{name}")).exits(0).stdout;
        assert!(shown.starts_with("Moved 1 cell, marked *:\n") && shown.matches('*').count() == 2, "{shown}");
        assert_eq!(changed_characters(&old, &sandbox.read(&format!("new/{name}"))), 1);
        assert_eq!(counts(&sandbox, &format!("new/{name}")), ["1"]);
    }
}

#[test]
fn random_levels_become_unique_and_stay_connected() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate --variant region-queens -n 5 --count 3 --blocked 2 --solvable -o old").exits(0);
    for number in 1..=3 {
        sandbox.run(&format!("repair old/{number}.toml -o new/{number}.toml")).exits(0);
        let [old, new] = ["old", "new"].map(|folder| sandbox.read(&format!("{folder}/{number}.toml")));
        assert!(changed_characters(&old, &new) <= 5);
    }
    assert_ne!(counts(&sandbox, "old -o -"), ["1"; 3]);
    assert_eq!(counts(&sandbox, "new -o -"), ["1"; 3]);
}

#[test]
fn one_level_of_a_file_is_repaired_in_place_with_its_expected_values() {
    let table = format!("[[puzzle]]\n{}", toml(DRAFT, "expected = '>= 2'"));
    let sandbox = Sandbox::with(&[("a.toml", &table.repeat(2))]);
    sandbox.run("repair a.toml --filter *#2 -o a.toml").exits(2).says("--overwrite");
    assert_eq!(sandbox.read("a.toml"), table.repeat(2));
    sandbox.run("repair a.toml --filter *#2 -o a.toml --overwrite").exits(0);
    assert!(sandbox.read("a.toml").starts_with(&table));
    assert_eq!(sandbox.run("run a.toml").exits(0).column("expected"), [">= 2", "1"]);
}

#[test]
fn a_grid_that_levels_share_is_not_changed_for_all() {
    let old = toml(DRAFT, "[[puzzle]]\n[[puzzle]]");
    let sandbox = Sandbox::with(&[("a.toml", &old)]);
    sandbox.run("repair a.toml --filter *#1 -o a.toml --overwrite").exits(2).says("write it to another");
    assert_eq!(sandbox.read("a.toml"), old);
}

#[test]
fn the_name_of_the_output_can_ask_for_another_form() {
    let sandbox = Sandbox::with(&[
        ("a.txt", &text(DRAFT).to_lowercase()),
        ("b.toml", &toml(DRAFT, "blocked = [[3, 3]]")),
    ]);
    sandbox.run("repair a.txt -o a.toml").exits(0);
    assert!(sandbox.read("a.toml").contains("\"\"\"\naa"));
    sandbox.write("piped.txt", sandbox.pipe(&text(DRAFT), "repair -o -").exits(0).says("Moved").stdout);
    assert_eq!(counts(&sandbox, "a.toml piped.txt"), ["1", "1"]);
    sandbox.run("repair b.toml -o b.txt").exits(2).says("end its name in .toml");
}

#[test]
fn it_says_if_there_is_nothing_to_repair_or_an_old_answer() {
    let sandbox = Sandbox::with(&[("a.txt", &text(EASY)), ("none.txt", "AAA\nBBB\nCCC"), ("b.ans", "7")]);
    assert!(
        sandbox.run("repair a.txt -o b.txt").exits(0).says("to have 7 solutions").stdout.contains("already")
    );
    assert_eq!(sandbox.read("b.txt"), text(EASY));
    sandbox.run("repair none.txt -o c.txt").exits(2).says("no solution");
    assert!(!sandbox.has("c.txt"));
}
