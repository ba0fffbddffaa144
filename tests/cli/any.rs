//! `any`: one solution of every variant, and n-queens on large boards.

use crate::harness::{Sandbox, utf_16};

const LEVEL: &str = "AABB\nAABB\nCCDD\nCCDD\n";

/// The `columns` form of a solution, with every row open but those that are kept.
fn board_of(solution: &str, is_kept: impl Fn(usize) -> bool) -> String {
    let columns = solution.split_whitespace().enumerate();
    let columns: Vec<&str> = columns.map(|(row, column)| if is_kept(row) { column } else { "0" }).collect();
    format!("format: columns\n{}\n{}\n", columns.len(), columns.join(" "))
}

#[test]
fn every_variant_gives_one_true_solution_and_always_the_same() {
    let sandbox = Sandbox::with(&[
        ("level.txt", LEVEL),
        ("stars.txt", &"ABCDEFGHI\n".repeat(9)),
        ("few.toml", "n = 9\nk = 4\nfixed = [[5, 5]]"),
    ]);
    for puzzle in [
        "-n 1",
        "-n 40",
        "-n 300",
        "-n 8 --variant checker",
        "-n 12 --variant 2n-queens",
        "-n 100 --variant two-queens",
        "-n 12 --variant n-queens-up-to-symmetry",
        "-n 35 --variant toroidal-queens",
        "-n 20 --variant superqueens",
        "level.txt",
        "few.toml",
        "stars.txt --variant star-battle --stars 2",
    ] {
        let solution = sandbox.run(&format!("solve {puzzle} --any")).exits(0).stdout;
        assert_eq!(solution.lines().count(), 1, "{puzzle}");
        assert_eq!(
            sandbox.pipe(&solution, &format!("solve {puzzle} --placement -")).stdout,
            "valid\n",
            "{puzzle}"
        );
        for flags in ["-j 1 --simd scalar --max-memory 1MB", "--verify", "--state work", "--state work"] {
            assert_eq!(
                sandbox.run(&format!("solve {puzzle} --any {flags}")).stdout,
                solution,
                "{puzzle} {flags}"
            );
        }
    }
}

/// Stored reports hold these, so `check` would call another one a change.
#[test]
fn the_solutions_stay_the_same_between_releases() {
    let sandbox = Sandbox::with(&[]);
    for (n, start) in [(8, "7 5 3 1 "), (64, "42 29 37 21 36 22 45 15 "), (1000, "305 410 793 429 739 ")] {
        let solution = sandbox.run(&format!("solve -n {n} --any")).stdout;
        assert!(solution.starts_with(start), "{solution}");
    }
}

#[test]
fn no_solution_is_said_of_each_puzzle_that_has_none() {
    let sandbox = Sandbox::with(&[
        ("sizes.txt", "any: true\n3\n1\n2\n0\n"),
        ("clash.toml", "any = true\nn = 1000\nfixed = [[1, 1], [900, 900]]"),
    ]);
    assert_eq!(sandbox.run("solve sizes.txt").exits(0).stdout, "no solution\n1\nno solution\n");
    for puzzle in ["clash.toml", "-n 8 --any --variant torus", "-n 100 -k 101 --any"] {
        assert_eq!(sandbox.run(&format!("solve {puzzle}")).exits(0).stdout, "no solution\n");
    }
}

#[test]
fn a_report_has_the_bound_and_a_solution_that_fits_a_cell() {
    let sandbox = Sandbox::with(&[
        ("puzzles/queenset.toml", "any = true"),
        ("puzzles/a.toml", "n = '6775..6776'\nexpected = ['>= 1', '>= 3']"),
        ("puzzles/b.toml", "n = 3"),
        ("puzzles/c.toml", "n = 6\nany = false"),
        ("puzzles/d.txt", "two-queens 1000000000000"),
    ]);
    let report = sandbox.run("run -o -").exits(0);
    assert_eq!(report.column("at_least"), ["1", "3", "", "", "1"]);
    assert_eq!(report.column("count"), ["", "", "0", "4", ""]);
    assert_eq!(report.column("status")[..2], ["pass", "pass"]);
    assert_eq!(report.column("first").iter().map(String::len).collect::<Vec<_>>(), [32_767, 0, 0, 0, 0]);
    let is_left_out = |message: &String| message.contains("too long for a spreadsheet's cell");
    assert_eq!(
        report.column("message").iter().map(is_left_out).collect::<Vec<_>>(),
        [false, true, false, false, true]
    );
    sandbox.run("solve puzzles/d.txt").exits(2).says("only up to n = 10,000,000");
}

#[test]
fn an_answer_file_may_hold_any_true_solution() {
    for (puzzle, answer, statuses, message) in [
        ("4", "2 4 1 3", "pass", ""),
        ("4", "3\r\n1\r\n4\r\n2\r\n", "pass", ""),
        ("2n-queens 4", "2 4 1 3 / 3 1 4 2", "pass", ""),
        ("3", "No solution\n", "pass", ""),
        ("4", "no solution", "fail", "expected 0, but found more"),
        ("4", "1 3 4 2", "error", "in 1.out, the solution is wrong: the queens at [2, 3] and [3, 4]"),
        ("4", "2 4 1", "error", "given for 3 rows, but the board has 4"),
        ("4", "2", "unchecked", "the expected 2 is not checked"),
        ("4", "2 4 1 3\n3 1 4 2\n2", "unchecked", "the expected 2 is not checked"),
        ("4\n3\n1\n5\n0", "3 1 4 2\nno solution\n1\n1 2 3 4 5", "pass pass pass error", ""),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/1.in", puzzle), ("puzzles/1.out", answer)]);
        let report = sandbox.run("run --any -o -");
        assert_eq!(report.column("status").join(" "), statuses, "{answer}");
        assert!(report.column("message")[0].contains(message), "{}", report.stdout);
    }
}

#[test]
fn every_form_of_a_large_board_is_one_puzzle() {
    let row = |column: &str| format!("{column} {}", "0 ".repeat(199));
    let sandbox = Sandbox::with(&[
        ("puzzles/1.txt", &format!("format: columns\n200\n{}", row("150"))),
        ("puzzles/2.toml", "n = 200\nfixed = [[1, 150]]"),
        ("puzzles/3.param", "letting n = 200\nletting init = [[0, 149]]"),
        ("puzzles/4.txt", "format: holes\n200 3\n0 0\n199 70\n0 0\n"),
        ("puzzles/5.toml", "n = 200\nblocked = [[200, 71], [1, 1]]"),
    ]);
    let report = sandbox.run("run --any -o -").exits(0);
    assert_eq!(report.column("blocked"), ["0", "0", "0", "2", "2"]);
    for mut cells in ["digest", "first"].map(|name| report.column(name)) {
        cells.dedup();
        assert_eq!(cells.len(), 2);
    }
}

#[test]
fn bad_cells_of_a_large_board_are_named() {
    for (keys, cause) in [
        ("fixed = [[1, 101]]", "fixed queen [1, 101] is off the board"),
        ("blocked = [[70, 70], [0, 1]]", "blocked cell [0, 1] is off the board"),
        ("blocked = [[4294967297, 1]]", "blocked cell [4294967297, 1] is off the board"),
        ("fixed = [[70, 2], [1, 1], [70, 2]]", "fixed queen [70, 2] is listed twice"),
        ("fixed = [[2, 2], [2, 2]]", "fixed queen [2, 2] is listed twice"),
        ("fixed = [[2, 2]]\nblocked = [[99, 1], [2, 2]]", "fixed queen [2, 2] is on a blocked cell"),
        ("variant = 'superqueens'", "the limit is 64"),
    ] {
        Sandbox::with(&[("a.toml", &format!("n = 100\n{keys}"))])
            .run("solve a.toml --any")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn few_open_rows_are_counted_and_many_are_refused_with_what_would_work() {
    let sandbox = Sandbox::with(&[]);
    let solution = sandbox.run("solve -n 5000 --any").stdout;
    sandbox.write("few.txt", board_of(&solution, |row| row % 500 > 0));
    sandbox.write("many.txt", board_of(&solution, |row| row % 2 > 0));
    assert_eq!(sandbox.run("solve few.txt --verify").exits(0).says("two methods agree").stdout, "1\n");
    for command in ["solve many.txt", "solve many.txt --force --state work", "plan many.txt"] {
        sandbox.run(command).exits(2).says("2500 rows are open").says("--any");
    }
    for command in ["solve -n 5000", "show -n 5000", "show few.txt", "solve few.txt --list all"] {
        sandbox.run(command).exits(2).says("--any");
    }
    assert_eq!(sandbox.run("solve many.txt --stop-at 50").exits(0).stdout, ">= 50\n");
}

/// Forty rows have only 39 columns between them, which no search here can see.
#[test]
fn a_search_that_ends_without_a_proof_is_a_timeout() {
    let blocked: Vec<[u32; 2]> =
        (1..=40).flat_map(|row| (40..=100).map(move |column| [row, column])).collect();
    let sandbox = Sandbox::with(&[("a.toml", &format!("n = 100\nblocked = {blocked:?}"))]);
    assert_eq!(sandbox.run("solve a.toml --any --timeout 200ms").exits(3).stdout, "");
}

#[test]
fn a_large_claim_is_checked_from_a_file() {
    let sandbox = Sandbox::with(&[("words.txt", "2 4 x")]);
    let columns: Vec<usize> = (2..=100_000).step_by(2).chain((1..100_000).step_by(2)).collect();
    sandbox.write("good.txt", utf_16(&format!("\u{feff}{columns:?}\r\n")));
    assert_eq!(sandbox.run("solve -n 100000 --placement good.txt").exits(0).stdout, "valid\n");
    let mut wrong = columns.clone();
    wrong.swap(0, 99_999);
    sandbox.write("bad.txt", format!("{wrong:?}"));
    let verdict = sandbox.run("solve -n 100000 --placement bad.txt").exits(1).stdout;
    assert_eq!(verdict, "invalid: the queens at [1, 99999] and [66667, 33333] share a diagonal\n");
    sandbox.run("solve -n 4 --placement words.txt").exits(2).says("`x` is not a column");
    sandbox.pipe("4", "solve --placement -").exits(2).says("cannot both");
    sandbox.run("solve -n 4 --placement lost.txt").exits(2).says("neither a file nor columns");
}

#[test]
fn show_draws_the_solution_that_solve_prints() {
    let sandbox = Sandbox::with(&[]);
    let solution = sandbox.run("solve -n 50 --any").stdout;
    assert!(sandbox.run("show -n 50 --any").exits(0).stdout.contains(&format!("Solution 1: {solution}")));
    let key = sandbox.run("show -n 50 --any --answers -").exits(0).stdout;
    assert!(key.contains(&format!("perhaps not the only one: {}", solution.trim())));
}
