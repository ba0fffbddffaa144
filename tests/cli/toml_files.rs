//! TOML files: what is valid is read, and what is not is refused at its place.

use crate::harness::{Sandbox, rows};

/// Each row's id, and its count or its message.
fn read(text: &str) -> Vec<(String, String)> {
    let report = Sandbox::with(&[("puzzles/a.toml", text)]).run("run -o -").stdout;
    let said = |status: &str| if status == "error" { "message" } else { "count" };
    rows(&report).iter().map(|row| (row["puzzle"].clone(), row[said(&row["status"])].clone())).collect()
}

#[track_caller]
fn assert_rows(text: &str, expected: &[(&str, &str)]) {
    let found = read(text);
    let is_same = |(id, said): &(String, String), (right_id, start): &(&str, &str)| {
        id == right_id && if start.starts_with("line") { said.starts_with(start) } else { said == start }
    };
    let all_are_same = found.iter().zip(expected).all(|(found, expected)| is_same(found, expected));
    assert!(found.len() == expected.len() && all_are_same, "{text:.200} gave {found:?}");
}

#[test]
fn a_list_of_puzzles_is_given_once() {
    for (text, message) in [
        ("puzzle = [{ n = 4 }]\n[[puzzle]]\nn = 5", "line 2, column 1: `puzzle` is set twice"),
        ("puzzle = []\n[[puzzle]]\nn = 5", "line 2, column 1: `puzzle` is set twice"),
        ("puzzle = 4\n[[puzzle]]\nn = 5", "line 2, column 1: `puzzle` is set twice"),
        ("puzzle = [{ n = 4 }]\npuzzle = [{ n = 5 }]", "line 2, column 1: `puzzle` is set twice"),
        ("puzzle = [{ n = 4 }]\n'Puzzle' = [{ n = 5 }]", "line 2, column 1: `puzzle` is set twice"),
        ("[[puzzle]]\nn = 4\n[puzzle]\nn = 5", "line 3, column 1: `puzzle` is set twice"),
        ("puzzle = [{ n = 4 }, 5]", "line 1, column 22: `puzzle` must be a list of tables"),
        ("n = 4\npuzzle = []", "line 2, column 10: `puzzle` must be a list of tables"),
    ] {
        assert_rows(text, &[("a.toml", message)]);
    }
}

#[test]
fn a_fault_of_syntax_is_the_whole_files_and_names_its_line() {
    for (text, line) in [
        ("puzzle = [\n{ n = 4 }\n{ n = 5 }\n]", "line 3"),
        ("puzzle = [\n{ n = 4 },\n,{ n = 5 }\n]", "line 3"),
        ("puzzle = [\n{ n = 4 }, # \u{1}\n{ n = 5 }\n]", "line 2"),
        ("puzzle = [\n{ n = 4 },\n{ n = 5 }\n] 6", "line 4"),
        ("puzzle = [{\nblocked = [1, 2], [3, 4]],\nn = 4\n}]", "line 2"),
        ("n = 1\u{2028}grid = '''\u{2028}.\u{2028}''' x", "line 4"),
        ("[[puzzle]]\nn = 4\n[[puzzle]]\nn = 1_x\n", "line 4"),
        ("n = 4\nsource = \"Bell, “A survey”\"\nblocked = [[1, 1] x", "line 3"),
        ("n\u{a0}= 4\nsource = 'Bell’s' # a\u{2028}b\nblocked = [[1, 1] x", "line 3"),
    ] {
        assert_rows(text, &[("a.toml", line)]);
    }
}

#[test]
fn a_bad_table_costs_only_its_own_row() {
    let large = format!("source = '{}'", "x".repeat(8 << 20));
    for (pairs, id, message) in [
        ("name = 'b', n = 4, n = 4", "a.toml#b", "`n` is set twice"),
        ("n = 4, N = 4", "a.toml#2", "`n` is set twice"),
        ("n = 4, colour = 1", "a.toml#2", "unknown key `colour`"),
        ("n = 2024-01-05", "a.toml#2", "expected a whole number or a string"),
        (&large, "a.toml#2", "the table is too large: the limit is 8 MiB"),
    ] {
        let inline = format!("puzzle = [{{ n = 4 }}, {{ {pairs} }}, {{ n = 5 }}]");
        let headed =
            format!("[[puzzle]]\nn = 4\n[[puzzle]]\n{}\n[[puzzle]]\nn = 5", pairs.replace(", ", "\n"));
        for found in [read(&inline), read(&headed)] {
            assert_eq!((found.len(), &*found[0].1, &*found[1].0, &*found[2].1), (3, "2", id, "10"));
            assert!(found[1].1.contains(message), "{}", found[1].1);
        }
    }
}

#[test]
fn the_limit_on_a_table_is_not_one_on_the_list_of_them() {
    let item = format!("{{ source = '{}' }},\n", "x".repeat(3 << 20));
    let counts = [("a.toml#1", "2"), ("a.toml#2", "2"), ("a.toml#3", "2")];
    assert_rows(&format!("puzzle = [\n{}]\nn = 4", item.repeat(3)), &counts);
}

#[test]
fn a_fault_in_a_list_points_at_its_item() {
    for (list, message) in [
        ("blocked = [\n[1, 1],\n[1, 2, 3]]", "line 4, column 1: expected a cell as [row, column]"),
        ("expected = [\n2,\n10.0]", "line 4, column 1: expected a count"),
        ("expected = [\n2,\n'ten']", "line 4, column 1: the expected value `ten` is not a count"),
    ] {
        assert_rows(&format!("n = '4..5'\n{list}"), &[("a.toml", message)]);
    }
}

#[test]
fn a_timeout_is_rounded_to_nanoseconds() {
    for (time, shown) in [
        ("0.030000000000000004", "30ms"),
        ("'0.030000000000000004 s'", "30ms"),
        ("'0.00033333333333333m'", "20ms"),
        ("1e-2", "10ms"),
        ("1e-12", "1ns"),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/a.toml", &format!("n = 22\ntimeout = {time}"))]);
        assert_eq!(
            sandbox.run("run -o -").exits(3).column("message"),
            [format!("timed out after {shown} of processor time")]
        );
    }
    let sandbox = Sandbox::with(&[("a.txt", "timeout: 30.000000000000004\n4")]);
    assert_eq!(sandbox.run("solve a.txt --timeout 30.000000000000004").exits(0).stdout, "2\n");
}

#[test]
fn an_integer_may_be_of_any_length_in_any_spelling() {
    let (ten_to_69, two_to_160) =
        (format!("1{}", "0".repeat(69)), "1461501637330902918203684832716283019655932542976");
    for (written, meant) in [
        (format!("+{ten_to_69}"), &*ten_to_69),
        (format!("1_0{}", "0".repeat(68)), &ten_to_69),
        (format!("0x1{}", "0".repeat(40)), two_to_160),
        (format!("0b1{}", "0".repeat(160)), two_to_160),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/a.toml", &format!("n = 4\nexpected = {written}"))]);
        assert_eq!(sandbox.run("run -o -").exits(1).column("expected"), [meant]);
    }
}

#[test]
fn look_alikes_are_replaced_only_outside_strings_and_comments() {
    for (text, id, count) in [
        ("n\u{a0}= 4 # was\u{2028}k = 1\n", "a.toml", "2"),
        ("n\u{a0}= 4 ＃ was\u{85}k = 1", "a.toml", "2"),
        ("n = 4\u{2028}# one queen\u{2028}k = 1", "a.toml", "16"),
        ("n\u{a0}= ４\nsource = \"Bell, “A survey”\"", "a.toml", "2"),
        ("［［puzzle］］\nname = \"“Ａ”\u{a0}– it’s\"\nn\u{3000}＝ 4", "a.toml#“Ａ”\u{a0}– it’s", "2"),
        ("[[puzzle]]\nname = “it’s – #1”\nn = 4", "a.toml#it’s – #1", "2"),
        ("k = 1\ngrid = [\"..”，\"*.”] # end\u{1a}", "a.toml", "3"),
    ] {
        assert_rows(text, &[(id, count)]);
    }
}

#[test]
fn every_kind_of_file_compares_keys_by_one_rule() {
    for (key, is_read) in
        [("STOP_AT", true), ("Stop At", true), ("stop-at_", false), ("_stop-at", false), ("stopat", false)]
    {
        let (toml, text) = (format!("'{key}' = 3\n"), format!("{key}: 3\n8"));
        for files in [
            [("puzzles/a.toml", &*format!("{toml}n = 8")), ("other", "")],
            [("puzzles/a.txt", &text), ("other", "")],
            [("puzzles/a.txt", "8"), ("puzzles/queenset.toml", &toml)],
        ] {
            let message =
                Sandbox::with(&files).run("run -o -").exits(if is_read { 0 } else { 2 }).column("message");
            assert!(
                message[0].contains(if is_read { "at least 3" } else { "did you mean `stop-at" }),
                "{message:?}"
            );
        }
    }
}

#[test]
fn bless_finds_a_key_as_the_reader_does() {
    for (key, code, after) in
        [("expected_", 2, 5), ("-expected", 2, 5), ("' Expected'", 0, 2), ("\"expecte\\u0064\"", 0, 2)]
    {
        let sandbox = Sandbox::with(&[("puzzles/a.toml", &format!("n = 4\n{key} = 5\n"))]);
        sandbox.run("bless --overwrite").exits(code);
        assert_eq!(sandbox.read("puzzles/a.toml"), format!("n = 4\n{key} = {after}\n"));
    }
}
