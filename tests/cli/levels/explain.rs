//! `queenset explain`.

use super::{EASY, EXPERT, GUESS, LOOSE, MEDIUM, text, toml};
use crate::harness::Sandbox;
use serde_json::{Value, json};

fn explained(file: &str, flags: &str, code: i32) -> Value {
    let ran = Sandbox::with(&[("a.toml", file)]).run(&format!("explain a.toml --json - {flags}")).exits(code);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn it_says_how_the_level_ends() {
    for (level, result, text) in [
        (EXPERT, "solved", "The difficulty is expert."),
        (GUESS, "needs-guess", "The rules run out"),
        (LOOSE, "several-solutions", "several solutions"),
        ("AAA BBB CCC", "no-solution", "no solution"),
    ] {
        let ending = explained(&toml(level, ""), "", 0);
        assert_eq!(ending["result"], result);
        assert!(ending["text"].as_str().unwrap().contains(text), "{ending}");
    }
}

#[test]
fn following_the_hints_solves_the_level() {
    let (mut fixed, mut blocked): (Vec<Value>, Vec<Value>) = Default::default();
    loop {
        let keys = format!("fixed = {}\nblocked = {}", json!(fixed), json!(blocked));
        let hint = explained(&toml(MEDIUM, &keys), "--next", 0);
        let [step] = &hint["steps"].as_array().unwrap()[..] else {
            assert_eq!(hint["result"], "solved");
            break;
        };
        fixed.extend(step["place"].as_array().unwrap().clone());
        blocked.extend(step["remove"].as_array().unwrap().clone());
    }
    fixed.sort_by_key(Value::to_string);
    assert_eq!(json!(fixed), json!([[1, 2], [2, 4], [3, 1], [4, 3], [5, 5]]));
}

#[test]
fn a_hint_names_just_the_marks_that_are_wrong() {
    let hint = explained(&toml(MEDIUM, "fixed = [[1, 2], [5, 3]]\nblocked = [[2, 2], [3, 1]]"), "--next", 1);
    assert_eq!((&hint["result"], &hint["wrong"]), (&json!("mistake"), &json!([[5, 3], [3, 1]])));
    let hint = explained(&toml(LOOSE, "fixed = [[1, 1], [2, 2]]"), "--next", 1);
    assert!(hint["text"].as_str().unwrap().contains("not all together"), "{hint}");
}

#[test]
fn it_takes_one_level_and_never_replaces_it() {
    let two = format!("[[puzzle]]\n{}[[puzzle]]\n{}[[puzzle]]\nn = 4", toml(EASY, ""), toml(MEDIUM, ""));
    let sandbox = Sandbox::with(&[("a.toml", &two)]);
    sandbox.run("explain a.toml").exits(2).says("choose one, as with --filter 'a.toml#1'");
    assert!(sandbox.run("explain a.toml --filter *#2").exits(0).stdout.ends_with("is medium.\n"));
    sandbox.run("explain a.toml --filter *#3").exits(2).says("is n-queens");
    sandbox.run("explain a.toml --filter *#2 --json a.toml").exits(2);
    assert_eq!(sandbox.read("a.toml"), two);
    for _ in 0..2 {
        sandbox.pipe(&text(EASY), "explain --json steps.json").exits(0).says("Solved");
    }
    sandbox.pipe("AAB\nAB", "explain").exits(2).says("error");
}

#[test]
fn a_control_character_in_a_name_does_not_reach_the_terminal() {
    let sandbox =
        Sandbox::with(&[("a.txt", &format!("region-queens\n{}", text(EASY).replace('A', "\u{202e}")))]);
    assert!(!sandbox.run("explain a.txt").exits(0).stdout.contains('\u{202e}'));
}
