//! The files of `tests/inputs`, answer files, and the limits.

use crate::harness::{Ran, Sandbox, project, rows, utf_16};

const GOOD: &[(&str, &str, &str)] = &[
    ("a-closed-row", "0", "unchecked"),
    ("a-column-for-each-row", "6", "unchecked"),
    ("answers-that-disagree", "352", "pass"),
    ("cases", "19 25", "pass"),
    ("checker-answer", "4", "pass"),
    ("crlf-bom", "198", "unchecked"),
    ("empty-fields", "2", "unchecked"),
    ("empty-fields-and-tabs", "8", "unchecked"),
    ("euro-in-a-comment", "2", "unchecked"),
    ("excluded-diagonals", "2", "unchecked"),
    ("first-diagonals-only", "4", "unchecked"),
    ("gb18030-comment", "4", "unchecked"),
    ("gb18030-title", "198", "unchecked"),
    ("hash-cells", "18", "unchecked"),
    ("header-lines", "25", "pass"),
    ("holes", "10 18", "unchecked"),
    ("in-words", "2184", "unchecked"),
    ("input-and-output-folders", "352 10", "pass fail"),
    ("input-and-output-suffixes", "352 10", "pass fail"),
    ("json-capital", "1", "unchecked"),
    ("json-expected", "1", "fail"),
    ("json-plain", "1", "unchecked"),
    ("key-below", "92", "pass"),
    ("lanqiao-pair", "198", "pass"),
    ("letter-regions", "10", "unchecked"),
    ("no-file-ending", "10", "unchecked"),
    ("no-size", "19", "pass"),
    ("number-first", "92", "unchecked"),
    ("number-of-regions", "22", "unchecked"),
    ("numbered-in-sibling-folders", "352", "pass"),
    ("numbered-regions", "27671", "unchecked"),
    ("one-board-of-holes", "24", "unchecked"),
    ("one-is-a-queen", "6", "unchecked"),
    ("one-line", "198", "unchecked"),
    ("one-table", "2", "unchecked"),
    ("param", "19", "unchecked"),
    ("param-completion", "6", "unchecked"),
    ("polygon", "4 40", "pass fail"),
    ("semicolons", "198", "unchecked"),
    ("short-tag", "2", "unchecked"),
    ("size-that-agrees", "4", "unchecked"),
    ("sizes", "1 4 352 0", "pass"),
    ("sizes-after-a-count", "352 10", "unchecked"),
    ("sizes-to-the-end", "352 10 4", "unchecked"),
    ("solution-and-result", "2 10 4 40 92", "pass fail"),
    ("square", "352", "unchecked"),
    ("star-is-free", "19", "unchecked"),
    ("synonyms", "28", "unchecked"),
    ("tag-line", "2184", "unchecked"),
    ("title-above-a-level", "22", "unchecked"),
    ("title-above-size", "92", "unchecked"),
    ("toml-bom-crlf", "25", "unchecked"),
    ("toml-lists", "198", "unchecked"),
    ("touching-digits", "198", "unchecked"),
    ("true-title", "4", "unchecked"),
    ("type-as-variant", "28", "unchecked"),
    ("utf-16", "198", "unchecked"),
    ("web-spaces", "198", "unchecked"),
];

const BAD: &[(&str, &str)] = &[
    ("another-size", "line 1, column 7: the data has n = 8, but this line gives another n"),
    ("answer-is-not-a-count", "in 1.out, the answer `ninety-two` is not a count"),
    ("archive", "not plain text"),
    ("b-file", "line 3, column 1: this file is in no form that queenset reads"),
    ("blocked-in-words", "line 1, column 1: `blocked corner` speaks of blocked"),
    ("cell-from-zero", "rows and columns count from 1"),
    ("cell-is-2", "line 7, column 11: `2` is not a grid symbol"),
    ("centuries-of-work", "years of processor time"),
    ("cut-to-look-like-sizes", "the grid is too short"),
    ("digits-as-regions", "column 1: this looks like a region level"),
    ("digits-as-regions-or-sizes", "column 1: this looks like a region level"),
    ("empty", "the file is empty"),
    ("fen", "in no form that queenset reads"),
    ("fixed-on-blocked", "is on a blocked cell"),
    ("gb18030-title-above-a-size", "save the file as UTF-8"),
    ("holes-unnamed", "`--format holes`"),
    ("json", "this is JSON"),
    ("json-blocked", "`blocked_cells` speaks of blocked cells"),
    ("json-k", "`k` may give the stars"),
    ("json-nested", "`stars` may give the stars"),
    ("json-other-word", "`starsPerUnit` may give the stars"),
    ("k-in-the-wrong-variant", "k = 5 does not suit n-queens"),
    ("k-missing", "k-queens needs `k`"),
    ("key-without-its-colon", "in no form that queenset reads"),
    ("list-of-queens", "line 2, column 1: this file is in no form that queenset reads"),
    ("long-grid", "the grid is too long"),
    ("mistyped-key", "line 2, column 1: unknown key `blockd`; did you mean `blocked`?"),
    ("mistyped-tag", "did you mean `2n-queens`?"),
    ("n-against-grid", "n is 7, but the grid is 6×6"),
    ("n-too-large", "n = 4000000000 is too large"),
    ("name-in-windows-1252", "line 3, column 9: this is not UTF-8; save the file as UTF-8"),
    ("negative-n", "n cannot be negative"),
    ("one-is-a-queen", "with `queen`"),
    ("queens-for-fixed", "did you mean `fixed`?"),
    ("range-too-long", "is too long: a file may hold 1,000,000 puzzles"),
    ("sheet-with-labels", "look like labels"),
    ("short-grid", "row 6 has 4 cells; the others have 6"),
    ("sizes-unnamed", "`--format counted-sizes`"),
    ("star-is-a-queen", "as many `*` as rows"),
    ("star-is-free-unsaid", "three quarters of the grid"),
    ("star-is-queen", "each row and column has one `*`"),
    ("title-against-the-folder", "superqueens"),
    ("title-is-an-address", "set `stars`"),
    ("title-may-name-the-rules", "speaks of a torus"),
    ("title-of-a-wrong-answer", "`Answer: 91` gives an answer"),
    ("title-of-cells", "speaks of places"),
    ("title-of-other-rules", "`Toroidal board` speaks of a torus"),
    ("title-of-star-battle", "set `stars`"),
    ("title-of-symmetry", "n-queens-up-to-symmetry"),
    ("two-grids", "the grid is too long"),
    ("unknown-data-line", "`holes"),
    ("unknown-word-above-size", "pieces that no variant has"),
    ("xml", "line 1, column 1: this file is in no form that queenset reads"),
    ("zero-is-free", "with `free`"),
];

fn run_case(folder: &str) -> Ran {
    Sandbox::with_puzzles_of(&format!("tests/inputs/{folder}")).run("run -o -")
}

#[test]
fn every_good_case_gives_its_counts() {
    assert_eq!(project("tests/inputs/good").read_dir().unwrap().count(), GOOD.len());
    for &(folder, counts, statuses) in GOOD {
        let ran = run_case(&format!("good/{folder}")).exits(statuses.contains("fail").into());
        assert_eq!(ran.column("count").join(" "), counts, "{folder}");
        let mut found = ran.column("status");
        found.dedup();
        assert_eq!(found.join(" "), statuses, "{folder}");
    }
}

#[test]
fn every_bad_case_is_an_error_row_that_names_its_cause() {
    assert_eq!(project("tests/inputs/bad").read_dir().unwrap().count(), BAD.len());
    for (folder, cause) in BAD {
        let found = rows(&run_case(&format!("bad/{folder}")).exits(2).stdout);
        assert_eq!((found.len(), &*found[0]["status"], &*found[0]["count"]), (1, "error", ""), "{folder}");
        assert!(found[0]["message"].contains(cause), "{folder}: {}", found[0]["message"]);
    }
}

#[test]
fn a_diagnostic_shows_the_line_a_caret_and_a_hint() {
    run_case("bad/mistyped-key")
        .says("2 | blockd = [[1, 1]]\n  | ^^^^^^\n")
        .says("help: did you mean `blocked`?");
}

#[test]
fn every_doubt_is_noted_and_summed_up_once_and_strict_refuses_it() {
    let sandbox = Sandbox::with_puzzles_of("tests/inputs/good/answers-that-disagree");
    assert!(sandbox.run("run -o -").exits(0).says("1.out").column("message")[0].contains("1.out"));
    sandbox.run("run -o - --strict").exits(2).says("1.out");
    for (text, summary) in [
        ("Week 3\n4\n5\n0", "a title was skipped"),
        ("**\n..", "a row has no free cell"),
        ("region-queens\nABA\nBBB\nCCC", "a region is disconnected"),
    ] {
        let sandbox =
            Sandbox::with(&[("puzzles/a.txt", text), ("puzzles/b.txt", text), ("puzzles/c.txt", "8")]);
        for command in ["run -o -", "plan"] {
            let said = sandbox.run(command).exits(0).says(&format!("note: {summary} in 2 files")).stderr;
            assert_eq!(said.matches("note:").count(), 1, "{said}");
        }
        let counts = sandbox.run("run -o - --strict").exits(2).says("--strict refuses").column("count");
        assert_eq!(counts.concat(), "92", "{text}");
    }
}

#[test]
fn following_the_advice_gives_the_right_count() {
    for (folder, flags, count) in [
        ("bad/star-is-queen", "--queen *", "1"),
        ("bad/star-is-queen", "--free .", "3"),
        ("bad/one-is-a-queen", "--queen 1 --free 0", "2"),
        ("bad/title-of-other-rules", "--variant torus", "28"),
        ("bad/title-of-star-battle", "--stars 2", "1"),
        ("bad/json-other-word", "--stars 2", "1"),
        ("bad/digits-as-regions", "--variant region-queens", "1"),
        ("bad/digits-as-regions-or-sizes", "--variant region-queens", "1"),
    ] {
        let sandbox = Sandbox::with_puzzles_of(&format!("tests/inputs/{folder}"));
        assert_eq!(sandbox.run(&format!("run -o - {flags}")).exits(0).column("count"), [count], "{folder}");
    }
}

#[test]
fn the_classic_samples_run_side_by_side_with_no_settings_and_no_advice() {
    let sandbox = Sandbox::with(&[
        ("puzzles/1.in", "4\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n"),
        ("puzzles/1.out", "2\n"),
        ("puzzles/2.in", "6\n"),
        ("puzzles/2.out", "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n"),
        ("puzzles/3.txt", "two queens on 9x9\n"),
        ("puzzles/4.txt", "AB\nAB\n"),
    ]);
    let ran = sandbox.run("run -o -").exits(0);
    assert_eq!(ran.column("variant"), ["2n-queens", "checker", "two-queens", "region-queens"]);
    assert_eq!(ran.column("count"), ["2", "4", "2184", "0"]);
    assert!(
        ran.stderr.lines().count() == 1 && !ran.column("message").concat().contains("variant"),
        "{ran:?}"
    );
    let strict = sandbox.run("run -o - --strict").exits(2).says("add the line `variant = \"2n-queens\"`");
    assert_eq!(strict.column("count"), ["", "4", "2184", ""]);
}

#[test]
fn a_file_that_speaks_against_its_reading_is_counted_only_if_its_expected_value_matches() {
    let diagonal = "*...\n.*..\n..*.\n...*\n";
    for (puzzle, right, wrong) in [("Toroidal board\n7", "40", "28"), (diagonal, "2", "0")] {
        assert_eq!(with_answer(puzzle, right).0, "pass");
        assert_eq!(with_answer(&format!("{puzzle}\nexpected: {right}"), right).0, "pass");
        let sandbox =
            Sandbox::with(&[("puzzles/1.in", puzzle), ("puzzles/1.out", wrong), ("puzzles/2.in", puzzle)]);
        assert_eq!(sandbox.run("run -o -").exits(2).column("count"), ["", ""]);
        assert_eq!(sandbox.run("solve puzzles/1.in").exits(2).stdout, "");
        sandbox.run("bless --overwrite").exits(2);
        assert_eq!((sandbox.read("puzzles/1.out"), sandbox.has("puzzles/2.ans")), (wrong.into(), false));
    }
    // A bound would let the count of another puzzle through.
    assert_eq!(with_answer("Toroidal board\nstop-at: 99\n7", ">= 1").0, "error");
    assert_eq!(with_answer("Toroidal board\n7", ">= 1").0, "error");
    assert_eq!(with_answer("Toroidal board\nany: true\n4", "2 4 1 3").0, "error");
    assert_eq!(Sandbox::with(&[]).pipe("Answer: 92\n8", "solve").exits(0).stdout, "92\n");
}

#[test]
fn a_list_of_cases_may_hold_levels() {
    let list = "4\nAABB\nCABB\nCCDB\nCDDD\n4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n0\n";
    let solve =
        |above: &str| Sandbox::with(&[]).pipe(&format!("variant: region-queens\n{above}{list}"), "solve");
    assert_eq!(solve("").exits(0).stdout, "Case 1: 1\nCase 2: 2\n");
    solve("// 2 stars\n").exits(2).says("`// 2 stars`");
}

#[test]
fn a_ruler_above_a_level_is_a_row_only_if_it_is_as_long_as_one() {
    let solve = |text: &str| Sandbox::with(&[]).pipe(text, "solve --variant region-queens").exits(0).stdout;
    assert_eq!(solve("########\nAABB\nCABB\nCCDB\nCDDD\n"), "1\n");
    assert_eq!(solve("####\nAAAA\nBBBB\nCCCC\n"), "2\n");
}

#[test]
fn a_level_s_address_is_never_skipped_as_the_title_of_a_size() {
    for level in ["https://puzz.link/p?starbattle/5/5/1/8har070c", "882W4154A54YH8eKwD4YH94"] {
        let ran = Sandbox::with(&[("a.txt", &format!("n: 5\n{level}\n"))]).run("run a.txt").exits(2);
        assert_eq!(ran.column("count"), ["", "1"]);
        assert_eq!(
            Sandbox::with(&[]).pipe(&format!("source: {level}\n5\n"), "solve").exits(0).stdout,
            "10\n"
        );
    }
}

#[test]
fn addresses_above_a_short_list_of_cases_are_its_titles() {
    let titles = "https://puzz.link/p?starbattle/5/5/1/8har070c\n".repeat(2);
    let solved = Sandbox::with(&[]).pipe(&(titles + "4 .... .... .... ....\n0\n"), "solve");
    assert_eq!(solved.exits(0).stdout, "Case 1: 2\n");
}

#[test]
fn the_empty_fields_of_a_sheet_do_not_make_it_2n_queens() {
    let variant =
        |sheet: &str| Sandbox::with(&[("a.txt", sheet)]).run("run a.txt --free 1").exits(0).column("variant");
    assert_eq!(variant(",,,\n,x,,\n,,,\n,,,\n"), ["n-queens"]);
    assert_eq!(variant(",,,\n,0,,\n,,,\n,,,\n"), ["2n-queens"]);
}

#[test]
fn a_weak_word_marks_an_answer_only_beside_its_puzzle() {
    let sandbox = Sandbox::with(&[
        ("puzzles/solutions/8.txt", "4"),
        ("puzzles/results/a.txt", "5"),
        ("puzzles/results/a_expected.txt", "10"),
        ("puzzles/1.txt", "6"),
        ("puzzles/1_result.txt", "5"),
    ]);
    assert_eq!(sandbox.run("run -o -").exits(1).column("status"), ["fail", "pass", "unchecked"]);
    sandbox.run("solve puzzles/1.txt").exits(1).says("expected 5");
}

#[test]
fn the_invalid_tests_of_a_kattis_package_are_no_puzzles() {
    let sandbox = Sandbox::with(&[
        ("data/secret/1.in", "4"),
        ("data/invalid_input/1.in", "-4"),
        ("data/invalid_output/1.in", "4"),
    ]);
    assert_eq!(sandbox.run("run data -o -").exits(0).column("puzzle"), ["secret/1.in"]);
}

#[test]
fn the_ending_a_marks_an_answer_only_beside_its_test() {
    let sandbox = Sandbox::with(&[("01", "4"), ("01.a", "3"), ("02.a", "5")]);
    let ran = sandbox.run("run 01 01.a 02.a -o -").exits(1);
    assert_eq!([ran.column("puzzle"), ran.column("status")], [["01", "02.a"], ["fail", "unchecked"]]);
}

#[test]
fn a_k_that_no_puzzle_uses_is_not_ignored_in_silence() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "n-queens 4"), ("puzzles/b.txt", "k-queens 4 2")]);
    sandbox.run("solve -n 8 -k 3 --variant n-queens").exits(2).says("-k 3 does not suit n-queens");
    for command in ["run -o -", "plan", "show puzzles", "solve puzzles/b.txt"] {
        sandbox.run(&format!("{command} -k 3 --strict")).exits(0).says("warning: no puzzle used -k 3");
        assert!(!sandbox.run(&format!("{command} -k 2")).exits(0).stderr.contains("warning"));
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_harmless_only_in_a_comment_or_a_title_above_a_grid_or_a_tag() {
    let sandbox = Sandbox::with(&[]);
    for (name, bytes, is_read) in [
        ("a.txt", &b"4 // caf\xe9"[..], true),
        ("a.txt", b"Caf\xe9 no 5\nn-queens 4", true),
        ("a.txt", b"Caf\xe9 no 5\n4", false),
        ("a.txt", b"name: caf\xe9\nn-queens 4", false),
        ("a.txt", b"2\n1\xa01\n1\xa01", false),
        ("a.txt", b"region-queens\n\xe9\xe8\nAA", false),
        ("a.txt", b"4\0\n\0", false),
        ("a.toml", "n = 4\nsource = '\u{fffd}'".as_bytes(), true),
        ("a.json", b"{\"regions\": [[\"\xe9\", \"\xe8\"], [1, 1]]}", false),
    ] {
        sandbox.write(name, bytes);
        let ran = sandbox.run(&format!("solve {name}")).exits(if is_read { 0 } else { 2 });
        assert_eq!(ran.stderr.contains("save the file as UTF-8"), !is_read, "{}", ran.stderr);
    }
}

#[test]
fn the_queen_symbol_is_a_flag_too() {
    let board = "0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n";
    assert_eq!(
        Sandbox::with(&[]).pipe(board, "solve --queen 1 --free 0 --list 2").exits(0).stdout,
        "2 4 1 3\n1\n"
    );
}

fn with_answer(puzzle: &str, answer: impl AsRef<[u8]>) -> (String, String) {
    let sandbox = Sandbox::with(&[("puzzles/1.in", puzzle)]);
    sandbox.write("puzzles/1.OUT", answer);
    let ran = sandbox.run("run -o -");
    (ran.column("status").join(" "), ran.column("message").join(" "))
}

#[test]
fn answer_files_are_read_as_people_save_them() {
    assert_eq!(with_answer("8", utf_16("\u{feff}９２\r\n")).0, "pass");
    for answer in ["92", "\u{feff}\r\r92\u{a0}\r", "92;;;\n;;;\n", "CASE #1: 92", "Output:\n92 # by hand\n"] {
        assert_eq!(with_answer("8", answer).0, "pass", "{answer:?}");
    }
    assert_eq!(with_answer("4\n5\n0", "2 11").0, "pass fail");
    assert_eq!(with_answer("1", "1\n1\n").0, "pass");
    assert_eq!(with_answer("4", "2 4 1 3 3 1 4 2 2").0, "pass");
    assert_eq!(with_answer("2n-queens 4", "2 4 1 3 / 3 1 4 2\n2").0, "pass");
    assert_eq!(
        with_answer("4", "3 1 4 2\n2"),
        ("fail".into(), "expected 3 1 4 2 as solution 1, but found 2 4 1 3".into())
    );
}

#[test]
fn a_damaged_answer_file_is_an_error() {
    for (puzzle, answer, cause) in [
        ("8", "", "wrong number of answers: 0 for 1 puzzle"),
        ("8", "92\n92\n", "wrong number of answers: 2 for 1 puzzle"),
        ("4\n5\n6\n0", "2\n10\n", "wrong number of answers: 2 for 3 puzzles"),
        ("4\n5\n0", "Case 2: 10\nCase 1: 2", "stands where case 1 should"),
        ("8", "9.2E+01", "not a count"),
        ("expected: 92\n8", "91", "disagree"),
        ("4", "2 4 1\n2", "not solutions of this board"),
    ] {
        let (status, message) = with_answer(puzzle, answer);
        assert!(status == "error" && message.contains(cause), "{answer:?}: {status}, {message}");
    }
}

#[test]
fn commands_that_need_no_count_use_a_doubtful_reading_only_if_its_count_confirms_it() {
    let board = |count| format!("Toroidal board\n7\nexpected: {count}\n");
    let level = |count| format!("2 stars\nAABB\nAABB\nCCDD\nCCDD\nexpected: {count}\n");
    let sandbox = Sandbox::with(&[
        ("board-wrong.txt", &board(28)),
        ("board-right.txt", &board(40)),
        ("level-wrong.txt", &level(0)),
        ("level-right.txt", &level(2)),
    ]);
    for (command, file, cause) in [
        ("show", "board", "speaks of a torus"),
        ("show --heat", "board", "speaks of a torus"),
        ("show --answers -", "board", "speaks of a torus"),
        ("solve --placement 1,3,5,7,2,4,6", "board", "speaks of a torus"),
        ("solve --list all", "board", "speaks of a torus"),
        ("solve --sample 2", "board", "speaks of a torus"),
        ("show --json -", "level", "`2 stars`"),
        ("explain", "level", "`2 stars`"),
        ("repair -o -", "level", "`2 stars`"),
    ] {
        let refused = sandbox.run(&format!("{command} {file}-wrong.txt")).exits(2).says(cause);
        assert_eq!(refused.stdout, "", "{command}");
        assert_ne!(sandbox.run(&format!("{command} {file}-right.txt")).exits(0).stdout, "", "{command}");
    }
    assert!(sandbox.run("plan board-wrong.txt").stdout.contains("an error unless the count is 28: line 1"));
}

#[test]
fn files_beyond_the_limits_are_refused() {
    let sandbox = Sandbox::with(&[
        ("puzzles/1.txt", &("4\n".repeat(1_000_001) + "0\n")),
        ("puzzles/2.toml", &"[[puzzle]]\n".repeat(1_000_001)),
        ("puzzles/3.toml", "k = 2\nn = '1..600000'\n[[puzzle]]\n[[puzzle]]\n"),
        ("puzzles/4.txt", &format!("{}\n", ".".repeat(65)).repeat(65)),
        ("puzzles/5.txt", "two-queens 1000000000000000001"),
        ("puzzles/6.txt", "k-queens 65 7"),
        ("puzzles/8.txt", &"4".repeat((64 << 20) + 1)),
    ]);
    std::fs::File::create(sandbox.path("puzzles/7.txt")).unwrap().set_len((192 << 20) + 1).unwrap();
    let limits = ["1,000,000", "1,000,000", "1,000,000", "64", "10^18", "64", "64 MiB", "64 MiB"];
    let messages = sandbox.run("run -o -").exits(2).column("message");
    assert_eq!(messages.len(), limits.len());
    for (message, limit) in messages.iter().zip(limits) {
        assert!(message.contains(&format!("the limit is {limit}")), "{message}");
    }
}

#[test]
fn hopeless_work_is_refused_unless_the_user_says_otherwise() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "30")]);
    sandbox.run("plan").exits(2).says("over the limit of 30 days");
    for flag in ["--force", "--timeout 1s", "--state work"] {
        sandbox.run(&format!("plan {flag}")).exits(0);
    }
}
