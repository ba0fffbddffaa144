use crate::harness::Sandbox;

fn solve(input: &str, flags: &str) -> String {
    Sandbox::with(&[]).pipe(input, &format!("solve {flags}")).exits(0).stdout
}

#[test]
fn the_classic_samples_come_out_byte_for_byte() {
    for method in ["--method auto", "--method plain"] {
        assert_eq!(solve(&format!("4{}", " 1".repeat(16)), method), "2\n");
        assert_eq!(solve(&format!("4 1 0{}", " 1".repeat(14)), method), "0\n");
        assert_eq!(
            solve("6\n", &format!("--variant checker {method}")),
            "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n"
        );
        assert_eq!(solve("3", &format!("--variant two-queens {method}")), "8\n");
        assert_eq!(solve("two-queens 9", method), "2184\n");
    }
}

#[test]
fn values_that_programs_have_got_wrong_are_right() {
    assert_eq!(solve("", "-n 1"), "1\n");
    assert_eq!(solve("", "-n 8"), "92\n");
    assert_eq!(solve("", "-n 2 -k 1"), "4\n");
    assert_eq!(solve("two-queens 4", ""), "44\n");
    assert_eq!(solve("two-queens 9747", ""), "4511337665412600\n");
    assert_eq!(solve("two-queens 65537", ""), "9223465859699507200\n");
    let huge = "499999999999999998333333333333333334833333333333333333000000000000000000\n";
    assert_eq!(solve("two-queens 1000000000000000000", "--verify"), huge);
}

#[test]
fn no_queens_fit_one_way_and_too_many_fit_none() {
    assert_eq!(solve("k-queens 5 0", ""), "1\n");
    assert_eq!(solve("k-queens 5 6", ""), "0\n");
    assert_eq!(solve("k-queens 1000 2000", ""), "0\n");
    assert_eq!(solve("n = 8\nfixed = [[1, 1], [2, 2]]", ""), "0\n");
    assert_eq!(solve("n = 8\nk = 1\nfixed = [[1, 1], [2, 3]]", ""), "0\n");
}

#[test]
fn cases_are_numbered_and_sizes_are_not() {
    assert_eq!(solve("1\n.\n4\n.*..\n....\n....\n....\n0\n", ""), "Case 1: 1\nCase 2: 1\n");
    assert_eq!(solve("8\n5\n0\n", ""), "92\n10\n");
}

#[test]
fn a_puzzle_with_no_count_keeps_its_line() {
    let ran = Sandbox::with(&[]).pipe("4\n22\n5\n0\n", "solve --timeout 100ms").exits(3);
    assert_eq!(ran.stdout, "2\ntimeout\n10\n");
    assert_eq!(Sandbox::with(&[]).run("solve -n 22 --timeout 100ms").exits(3).stdout, "");
}

#[test]
fn list_all_gives_every_solution_in_order() {
    assert_eq!(solve("", "-n 4 --variant 2n-queens --list all"), "2 4 1 3 / 3 1 4 2\n3 1 4 2 / 2 4 1 3\n2\n");
    assert_eq!(solve("", "-n 2 -k 1 --list all"), "0 1\n0 2\n1 0\n2 0\n4\n");
    // More solutions than a listing by lines holds at once.
    let listed = solve("", "-n 12 --list all");
    assert_eq!(listed.lines().count(), 14_201);
    assert_eq!(listed, solve("", "-n 12 --list all --method plain"));
}

#[cfg(unix)]
#[test]
fn solving_into_the_answer_file_works_and_a_wrong_one_fails() {
    let sandbox = Sandbox::with(&[("1.in", "8\n")]);
    sandbox.shell("queenset solve 1.in > 1.out").exits(0);
    assert_eq!(sandbox.read("1.out"), "92\n");
    sandbox.write("1.out", "91\n");
    assert_eq!(sandbox.run("solve 1.in").exits(1).says("expected 91, but counted 92").stdout, "92\n");
}

#[test]
fn bad_usage_exits_2_and_names_the_cause() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    let lacking =
        if cfg!(target_arch = "aarch64") { "solve -n 8 --simd avx2" } else { "solve -n 8 --simd neon" };
    for (arguments, cause) in [
        (lacking, "this processor has only"),
        ("solve -n 0", "n must be 1 or more"),
        ("solve -n 65", "too large"),
        ("solve -n 30", "over the limit of 30 days"),
        ("solve -n 8 --variant n-qeens", "did you mean `n-queens`"),
        ("solve -n 8 --list 1001", "the limit is 1,000"),
        ("solve -n 8 --timeout soon", "not a timeout"),
        ("solve -n 8 --max-memory 5", "1MB or more"),
        ("solve -n 100 -k 2 --list all", "only up to n = 64"),
        ("solve missing.txt", "cannot be read"),
        ("run --list all", "only `solve`"),
        ("run --shard 1/2", "--state"),
        ("run --shard 3/2 --state s", "M from 1 to N"),
        ("merge", "--state"),
    ] {
        assert_eq!(sandbox.run(arguments).exits(2).says(cause).stdout, "", "{arguments}");
    }
}

#[test]
fn a_claimed_solution_is_valid_or_gets_its_reason() {
    let level = "region-queens\nAABB\nCABB\nCCDB\nCDDD\n";
    for (puzzle, placement, reason) in [
        ("4", "2 4 1 3", ""),
        ("4", "[3, 1, 4, 2]", ""),
        ("n-queens-up-to-symmetry 4", "3 1 4 2", ""),
        ("2n-queens 4", "2 4 1 3 / 3 1 4 2", ""),
        ("two-queens 3", "1 0 2", ""),
        ("k-queens 300 1", &format!("300{}", " 0".repeat(299)), ""),
        (level, "2 4 1 3", ""),
        ("4", "2 4 2 3", "the queens at [1, 2] and [3, 2] share column 2"),
        ("checker 4", "1 3 2 4", "the queens at [2, 3] and [3, 2] share a diagonal"),
        ("4", "2 4 1", "the queens are given for 3 rows, but the board has 4"),
        ("4", "2 4 1 300", "the queen at [4, 300] is off the board: columns count from 1 to 4"),
        ("4", "1 3 0 2", "row 3 has no queen; columns count from 1"),
        ("two-queens 4", "2 4 1 3", "it has 4 queens, but the puzzle has 2"),
        ("n = 4\nblocked = [[2, 4]]", "2 4 1 3", "the queen at [2, 4] is on a blocked cell"),
        (
            "n = 4\nfixed = [[1, 3]]",
            "2 4 1 3",
            "the queen at [1, 2] shares row 1 with the fixed queen at [1, 3]",
        ),
        ("n = 4\nk = 1\nfixed = [[2, 3]]", "1 0 0 0", "the fixed queen at [2, 3] is left out"),
        (
            "toroidal-queens 4",
            "2 4 1 3",
            "the queens at [2, 4] and [3, 1] share a diagonal that wraps round the board",
        ),
        ("superqueens 4", "2 4 1 3", "the queens at [1, 2] and [2, 4] are a knight's move apart"),
        (level, "3 1 4 2", "the queens at [1, 3] and [3, 4] share region B"),
        (level, "2 3 1 4", "the queens at [1, 2] and [2, 3] touch at a corner"),
        ("2n-queens 4", "2 4 1 3 / 2 4 1 3", "a black and a white queen are both on [1, 2]"),
        ("2n-queens 4", "2 4 1 3 / 3 1 4 1", "the white queens at [2, 1] and [4, 1] share column 1"),
        ("2n-queens 4", "2 4 1 3", "2n-queens needs black's columns, then `/`, then white's"),
        ("4", "2 4 1 3 / 3 1 4 2", "n-queens has one colour, so its placement has no `/`"),
    ] {
        let ran = Sandbox::with(&[("a", puzzle)]).run_in(".", &["solve", "a", "--placement", placement]);
        let wanted =
            if reason.is_empty() { (0, "valid\n".into()) } else { (1, format!("invalid: {reason}\n")) };
        assert_eq!((ran.code, ran.stdout), wanted, "{puzzle}");
    }
}

#[test]
fn a_placement_needs_numbers_and_one_good_puzzle() {
    let sandbox = Sandbox::with(&[("several.toml", "n = '1..2'"), ("bad.toml", "n = 0")]);
    sandbox.run("solve -n 4 --placement b1,d2").exits(2).says("`b1` is not a column");
    sandbox.run("solve several.toml --placement 1").exits(2).says("one puzzle");
    sandbox.run("solve bad.toml --placement 1").exits(2).says("1 or more");
}

#[test]
fn the_size_may_be_a_range() {
    let printed = Sandbox::with(&[]).run("solve -n 4..8").exits(0).stdout;
    let counts: Vec<&str> = printed.lines().filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(counts, ["2", "10", "4", "40", "92"]);
}
