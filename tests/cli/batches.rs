//! Long batches, whose quick puzzles are solved as they are planned.

use crate::harness::Sandbox;

/// 5×5 boards, of which the one at `place` has its first `place % 5` cells blocked. Each first cell has 2 solutions.
fn cases(count: usize) -> String {
    let board = |place: usize| format!("5\n{:1<5}\n{}", "0".repeat(place % 5), "1 1 1 1 1\n".repeat(4));
    (0..count).map(board).collect()
}

#[test]
fn the_rows_of_a_long_file_keep_their_order_on_any_threads() {
    let sandbox = Sandbox::with(&[
        ("set/b.txt", &(cases(50_000) + "0\n")),
        ("set/a.txt", "15"),
        ("set/c.txt", "40"),
        ("set/d.txt", "?"),
    ]);
    let run = |jobs: usize| {
        sandbox.run(&format!("run set --variant n-queens --no-timings -o - -j {jobs}")).exits(2)
    };
    let (ran, counts) = (run(1), ["10", "8", "6", "4", "2"].into_iter().cycle().take(50_000));
    assert!(ran.column("count") == ["2279184"].into_iter().chain(counts).chain(["", ""]).collect::<Vec<_>>());
    assert_eq!(ran.column("puzzle")[50_000], "b.txt#50000");
    assert_eq!(ran.column("status")[50_001], "error");
    assert!(run(2).stdout == ran.stdout);
}

#[test]
fn a_long_batch_that_keeps_only_its_rows_reports_as_one_that_keeps_everything() {
    let answer =
        |place: usize| if place == 7000 { "1\n".into() } else { format!("{}\n", 10 - 2 * (place % 5)) };
    let answers: String = (0..9000).map(answer).collect();
    let sandbox = Sandbox::with(&[("set/a.txt", &(cases(9000) + "0\n")), ("set/a.ans", &answers)]);
    let run =
        |flags: &str| sandbox.run(&format!("run set --variant n-queens --no-timings -o - {flags}")).exits(1);
    let (rows_only, everything) = (run(""), run("--json a.json"));
    assert!(rows_only.stdout == everything.stdout);
    assert_eq!(rows_only.column("status")[7000], "fail");
    for said in ["a.txt#7001: expected 1, but counted 10", "9000 puzzles: 1 fail, 8999 pass"] {
        assert!(rows_only.stderr.contains(said), "{}", rows_only.stderr);
    }
}

#[test]
fn a_fault_in_the_middle_of_a_long_file_is_found_at_its_line() {
    for (middle, cause) in [("5\n11111\n1111\n", "line 180003"), ("0\n", "after the `0`")] {
        let sandbox = Sandbox::with(&[("a.txt", &format!("{0}{middle}{0}0\n", cases(30_000)))]);
        let ran = sandbox.run("run a.txt --format cases -j 2").exits(2);
        assert!(ran.column("message").len() == 1 && ran.stdout.contains(cause), "{}", ran.stdout);
    }
}

/// With `--json` every entry is made before any is counted. Without it, each thread makes its own.
#[test]
fn a_long_list_of_any_kind_gives_the_same_rows_when_its_puzzles_are_made_late() {
    let untidy = [
        "4\r\n....\r\n.*..\r\n....\r\n....\r\n",
        "4 .... .... ..Q. ....\n",
        "\n  6 // six\n# note\n......\n#.....\n...\n...\n......\n......\n......\n",
        "4\n*...\n.*..\n..*.\n...*\n",
        "1\n.\n",
    ];
    let sandbox = Sandbox::with(&[
        ("set/cases.txt", &(untidy.concat().repeat(1000) + "0\n")),
        ("set/levels.txt", &"https://puzz.link/p?starbattle/5/5/1/8har070c\n".repeat(4200)),
        ("set/one.txt", "8"),
        ("set/range.txt", "k: 2\nn: 1..5000"),
        ("set/sizes.txt", &("4\n5\n6\n".repeat(1500) + "0\n")),
        ("set/titled.txt", &format!("Boards up to 8x8\n{}8\n0\n", "5\n".repeat(5000))),
    ]);
    let run = |flags: &str| sandbox.run(&format!("run set -q --no-timings -o - {flags}")).exits(2);
    let late = run("");
    assert!(late.stdout == run("--json a.json").stdout && late.stdout == run("-j 1").stdout);
    let (counts, messages) = (late.column("count"), late.column("message"));
    assert_eq!(counts[4995..5000], ["2", "0", "3", "", "1"]);
    assert!(
        messages[4998].starts_with("line 22994, column 1: each row and column has one `*`"),
        "{}",
        messages[4998]
    );
    assert_eq!((counts.len(), &*counts[counts.len() - 1]), (23_702, "92"));
    assert_eq!(sandbox.run("run set -q --filter sizes.txt#4500").exits(0).column("count"), ["4"]);
}

#[test]
fn a_few_large_boards_in_a_long_list_of_small_ones_get_their_index() {
    let large = format!("12\n011111111111\n{}", "111111111111\n".repeat(11));
    let sandbox = Sandbox::with(&[("a.txt", &(cases(5001) + &large.repeat(40) + &cases(5000) + "0\n"))]);
    let ran = sandbox.run("run a.txt --variant n-queens -q -o -").exits(0);
    // 500 of the 14,200 solutions have a queen in that corner.
    assert_eq!([&ran.column("method")[5020], &ran.column("count")[5020]], ["index", "13700"]);
}
