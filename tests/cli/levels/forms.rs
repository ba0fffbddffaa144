//! JSON levels and puzz.link's addresses, read and written.

use super::{EASY, GUESS, HARD, text, toml};
use crate::harness::Sandbox;

const GRID: &str = "33111 33111 33220 33220 34420";
const LINK: &str = "https://puzz.link/p?starbattle/5/5/1/8har070c";

fn digest(level: &str) -> String {
    Sandbox::with(&[("a.toml", &toml(level, ""))]).run("run a.toml").column("digest").remove(0)
}

#[test]
fn every_layout_of_json_gives_the_same_level() {
    let rows: Vec<&str> = GRID.split(' ').collect();
    let numbers: Vec<Vec<u8>> =
        rows.iter().map(|row| row.bytes().map(|digit| digit - b'0').collect()).collect();
    let words: Vec<Vec<String>> =
        numbers.iter().map(|row| row.iter().map(|cell| format!("tint {cell}")).collect()).collect();
    let tens: Vec<String> = numbers.concat().iter().map(|cell| (cell + 8).to_string()).collect();
    let grids = [
        format!("{numbers:?}"),
        format!("{:?}", numbers.concat()),
        format!("{words:?}"),
        format!("{:?}", words.concat()),
        format!("{rows:?}"),
        format!("{:?}", rows.concat()),
        format!("{GRID:?}"),
        format!("{:?}", text(GRID)),
        format!("{:?}", tens.join(",")),
    ];
    let levels = grids.map(|grid| format!(r#"{{"size": 5, "regions": {grid}}}"#)).join(",\n");
    let sandbox = Sandbox::with(&[
        ("list.json", &format!("[{levels}]")),
        ("inside.JSON", &format!(r#"{{"tags": [1], "a": [{levels}], "b": [{{"colorRegions": {rows:?}}}]}}"#)),
        ("one.json", &format!("\u{feff}{{\"regions\": {rows:?}}}")),
        ("other.json", &format!(r#"{{"regions": 5, "cells": {rows:?}}}"#)),
    ]);
    let ran = sandbox.run("run list.json inside.JSON one.json --strict").exits(0);
    assert_eq!(ran.column("digest"), vec![digest(GRID); 20]);
    assert_eq!(ran.column("puzzle")[18..], ["list.json#9", "one.json"]);
    assert_eq!(sandbox.run("solve other.json --regions-key cells").exits(0).stdout, "1\n");
    assert_eq!(sandbox.pipe(&sandbox.read("one.json"), "solve").exits(0).stdout, "1\n");
}

#[test]
fn json_is_read_only_when_it_is_named_or_included() {
    let level = format!(r#"{{"regions": "{GRID}"}}"#);
    let sandbox = Sandbox::with(&[
        ("puzzles/a.txt", "4"),
        ("puzzles/b.json", &level),
        ("puzzles/package.json", "{}"),
        ("c.in", &level),
    ]);
    assert_eq!(sandbox.run("run -o -").exits(0).column("puzzle"), ["a.txt"]);
    assert_eq!(sandbox.run("run -o - --include b.json").exits(0).column("count"), ["2", "1"]);
    sandbox.run("run puzzles/package.json").exits(2).says("--regions-key");
    sandbox.run("run c.in").exits(2).says("JSON").says("rename");
    sandbox.run("run --json puzzles/b.json").exits(2);
    assert_eq!(sandbox.read("puzzles/b.json"), level);
}

#[test]
fn a_bad_level_costs_only_its_row_which_says_where() {
    let good = format!(r#"{{"regions": "{GRID}"}}"#);
    let in_json = |bad: &str| ("a.json", format!("[{good},\n{bad}]"));
    let in_links = |from: &str, to: &str| ("a.txt", format!("{LINK}\n{}", LINK.replace(from, to)));
    for ((name, file), message) in [
        (in_json(r#"{"regions": [[0, 1], [0]]}"#), "column 22: the grid has 2 rows, but this one has 1 cell"),
        (in_json(r#"{"regions": [[0, 1], [0, null]]}"#), "column 26: a region is a number or a name"),
        (in_json(r#"{"regions": ["AABB", "AABB", "CCDD", "CDD"]}"#), "column 38: the grid has 4 rows"),
        (in_json(r#"{"regions": "AAB"}"#), "column 13: the grid's 3 cells make no square"),
        (in_json(r#"{"regions": "AAAA"}"#), "column 13: a 2×2 grid needs 2 regions"),
        (in_json(r#"{"regions": []}"#), "column 13: "),
        (in_json(r#"{"region": "A"}"#), "column 1: this level has no `regions`"),
        (in_json(r#"{"stars": 0, "regions": "A"}"#), "column 11: `stars` must be 1 or more"),
        (in_json(r#"{"size": 2, "regions": "A"}"#), "column 10: `size` gives another size"),
        (in_json(r#"{"fixed": [[0, 0]], "regions": "A"}"#), "column 11: `fixed` speaks of fixed queens"),
        (in_links("/1/", "/x/"), "column 36: `stars` must be a whole number"),
        (in_links("5/5", "5/6"), "column 34: the board is 6 high"),
        (in_links("70c", "7"), "column 38: the borders of a 5×5 level take 8 digits"),
        (in_links("70c", "7zc"), "column 44: `z` is no digit"),
        (in_links("070c", "0000"), "column 1: a 5×5 grid needs 5 regions"),
        (in_links("starbattle", "sudoku"), "column 21: only `starbattle`"),
    ] {
        let ran = Sandbox::with(&[(name, &file)]).run(&format!("run {name}")).exits(2);
        assert_eq!(ran.column("count"), ["1", ""], "{file}");
        assert!(ran.column("message")[1].starts_with(&format!("line 2, {message}")), "{}", ran.stdout);
    }
    let ran = Sandbox::with(&[("a.json", "[\n{\"é\": }]")]).run("run a.json").exits(2);
    assert_eq!(ran.column("message"), ["line 2, column 7: bad JSON: expected value"]);
}

#[test]
fn a_key_of_json_is_read_or_is_harmless_or_is_an_error() {
    let status = |json: &str| {
        let json = json.replace("GRID", &format!("{GRID:?}"));
        Sandbox::with(&[("a.json", &json)]).run("run a.json -o -").column("status").join(" ")
    };
    for (json, statuses) in [
        (r#"{"Color_Regions": GRID, "EXPECTED": 1, "Variant": "region queens"}"#, "pass"),
        (
            r#"{"expected": 1, "levels": [{"regions": GRID}, {"regions": GRID, "expected": "2"}]}"#,
            "pass fail",
        ),
        (r#"{"regions": GRID, "variant": "superqueens"}"#, "error"),
        (
            r#"{"regions": GRID, "name": "2 stars", "solution": {"stars": [1]}, "starRating": 3, "start": 9}"#,
            "unchecked",
        ),
        (
            r#"{"regions": GRID, "starsPerRow": 1, "queens": [1, 2, 3, 4, 5], "blocked": [], "stars": null}"#,
            "unchecked",
        ),
        (r#"{"regions": GRID, "queens": [[0, 1]]}"#, "error"),
        (r#"{"regions": GRID, "a": [{"b": {"givens": [[0, 1]]}}]}"#, "error"),
        (r#"{"regions": GRID, "type": "2-star"}"#, "error"),
        (r#"{"regions": GRID, "strs": 2}"#, "error"),
        (r#"{"regions": GRID, "stars": 4}"#, "error"),
        (r#"{"regions": GRID, "stars": 1, "stars": 2}"#, "error"),
        (r#"{"regions": GRID, "starsPerUnit": 2, "expected": 1}"#, "pass"),
        (r#"{"meta": {"stars": 2}, "levels": [{"regions": GRID}]}"#, "error"),
        (r#"{"oneStar": [{"regions": GRID}], "twoStar": [{"regions": GRID}]}"#, "unchecked error"),
        (
            r#"{"a": {"regions": GRID}, "a": {"regions": GRID}, "b": {"regoins": GRID}}"#,
            "unchecked unchecked error",
        ),
        (r#"{"regions": GRID, "regions": GRID}"#, "error"),
        (r#"[[[[[[[{"regions": GRID}]]]]]], {"regions": GRID}]"#, "unchecked unchecked"),
    ] {
        assert_eq!(status(json), statuses, "{json}");
    }
    let wrong = format!(r#"{{"regions": {GRID:?}, "expected": 2}}"#);
    let sandbox = Sandbox::with(&[("a.json", &wrong)]);
    sandbox.run("bless a.json --overwrite").exits(2).says("by hand");
    assert!(sandbox.read("a.json") == wrong && !sandbox.has("a.ans"));
}

#[test]
fn json_past_a_limit_is_refused_before_it_is_built() {
    let (numbers, row) = ("1,".repeat(1_000_001), format!("{:?},", "A".repeat(1100)));
    for (json, message) in [
        (format!("[{numbers}1]"), "has no `regions`"),
        (format!(r#"[{numbers}{{"regions": "A"}}]"#), "the limit is 1,000,000"),
        (format!(r#"{{"regions": [{}"A"]}}"#, row.repeat(1099)), "the limit is 64×64"),
        (format!(r#"{}{{"regions": "A"}}{}"#, "[".repeat(9999), "]".repeat(9999)), "nested too deeply"),
    ] {
        Sandbox::with(&[("a.json", &json)]).run("solve a.json").exits(2).says(message);
    }
}

#[test]
fn an_address_may_have_other_parameters() {
    let links = [LINK.replace('?', "?type=editor&"), format!("{LINK}&lang=en"), format!("{LINK}#top")];
    let sandbox = Sandbox::with(&[("a.txt", &links.join("\n"))]);
    assert_eq!(sandbox.run("run a.txt -o -").exits(0).column("digest"), vec![digest(GRID); 3]);
}

#[test]
fn an_address_is_a_level_unless_it_is_the_title_of_one() {
    let sandbox = Sandbox::with(&[
        ("a.txt", &format!("# mine\r\n{LINK}\r\n\r\n")),
        ("b.txt", &format!("From {LINK}\n{}", text(HARD))),
    ]);
    assert_eq!(sandbox.run("run a.txt b.txt").exits(0).column("digest"), [digest(GRID), digest(HARD)]);
    assert_eq!(sandbox.run("show a.txt --links -").exits(0).stdout, format!("{LINK}\n"));
}

#[test]
fn what_is_written_reads_back_and_what_cannot_be_is_named() {
    let sandbox = Sandbox::with(&[
        ("set/x.txt", &text(GUESS)),
        ("set/y.toml", &toml(EASY, "blocked = [[1, 1]]")),
        ("set/z.txt", "4"),
    ]);
    sandbox.run("generate --variant region-queens -n 4..8 -o set").exits(0);
    // It has more regions than there are letters.
    let columns: String = ('0'..).filter(char::is_ascii_alphanumeric).take(30).collect();
    sandbox.write("set/6.toml", toml(vec![columns; 30].join(" ").as_str(), ""));
    sandbox.write("set/7.toml", toml("A", ""));
    let digests = |path: &str| sandbox.run(&format!("run {path} -o - --stop-at 1")).column("digest");
    let ran = sandbox.run("show set --json a.json --links a.txt").exits(2);
    ran.says("x.txt is left out of --links")
        .says("y.toml is left out of --json")
        .says("z.txt is left out of --links");
    assert_eq!(digests("a.json"), digests("set")[..8]);
    assert_eq!(digests("a.txt"), digests("set")[..7]);
}

#[test]
fn an_export_replaces_another_file_only_when_told_to_and_never_its_input() {
    let sandbox = Sandbox::with(&[("a.txt", &text(EASY)), ("b.txt", &text(HARD))]);
    for _ in 0..2 {
        sandbox.run("show a.txt --json out.json").exits(0);
    }
    sandbox.run("show b.txt --json out.json").exits(2).says("--overwrite");
    sandbox.run("show b.txt --json out.json --overwrite").exits(0);
    assert_eq!(sandbox.run("run out.json").column("digest"), [digest(HARD)]);
    sandbox.run("show a.txt --links a.txt --overwrite").exits(2).says("this command reads it");
    sandbox.write("queenset.toml", "list = 1");
    for command in ["show a.txt --links", "repair a.txt -o"] {
        sandbox.run(&format!("{command} queenset.toml --overwrite")).exits(2).says("a settings file");
    }
    assert_eq!(sandbox.read("queenset.toml"), "list = 1");
}

#[test]
fn both_forms_are_blessed_and_repaired() {
    let sandbox = Sandbox::with(&[("set/1.txt", &text(EASY)), ("set/2.txt", &text(super::repair::DRAFT))]);
    sandbox.run("show set --json a.json --links b.txt").exits(0);
    for name in ["a.json", "b.txt"] {
        sandbox.run(&format!("repair {name} --filter *#2 -o {name} --overwrite")).exits(0);
        sandbox.run(&format!("bless {name}")).exits(0);
        assert_eq!(sandbox.run(&format!("run {name}")).exits(0).column("expected"), ["1", "1"]);
    }
    sandbox.run("repair set/2.txt -o c.json").exits(0);
    assert_eq!(sandbox.run("solve c.json").exits(0).stdout, "1\n");
}
