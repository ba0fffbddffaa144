use crate::harness::{Sandbox, utf_16, wait_until};

#[track_caller]
fn blessed(name: &str, before: &str, flags: &str) -> String {
    let path = format!("puzzles/{name}");
    let sandbox = Sandbox::with(&[(&path, before)]);
    sandbox.run(&format!("bless {flags}")).exits(0);
    sandbox.run("run --require-expected").exits(0);
    sandbox.read(&path)
}

#[test]
fn toml_gains_its_values_and_keeps_every_other_byte() {
    assert_eq!(
        blessed("a.toml", "\u{feff}# mine\r\nN = 8   # big\r\n\r\n# end", ""),
        "\u{feff}# mine\r\nN = 8   # big\r\nexpected = 92\r\n\r\n# end"
    );
    assert_eq!(blessed("a.toml", "n = '4..6'", ""), "n = '4..6'\nexpected = [2, 10, 4]");
    assert_eq!(blessed("a.toml", "# 八\rn　＝　８\r", ""), "# 八\rn　＝　８\rexpected = 92\r");
    assert_eq!(
        blessed("a.toml", "n = 4\npuzzle = [{}, { k = 1 }]\n", ""),
        "n = 4\npuzzle = [{expected = 2}, { k = 1, expected = 16 }]\n"
    );
    assert_eq!(
        blessed("a.toml", "k = 2\nn = 100000\n", ""),
        "k = 2\nn = 100000\nexpected = \"49998333348333300000\"\n"
    );
    assert_eq!(
        blessed(
            "a.toml",
            "n = 1\n[[puzzle]] # bare\n\n[[puzzle]]\n  expected = 1\n[[puzzle]]\n  grid = '''\n*\n'''\n",
            ""
        ),
        "n = 1\n[[puzzle]] # bare\nexpected = 1\n\n[[puzzle]]\n  expected = 1\n[[puzzle]]\n  grid = '''\n*\n'''\nexpected = 0\n"
    );
}

#[test]
fn a_utf_16_file_stays_utf_16() {
    let sandbox = Sandbox::with(&[]);
    sandbox.write("puzzles/a.toml", utf_16("\u{feff}n = 4\r\n"));
    sandbox.run("bless").exits(0);
    assert_eq!(
        std::fs::read(sandbox.path("puzzles/a.toml")).unwrap(),
        utf_16("\u{feff}n = 4\r\nexpected = 2\r\n")
    );
}

#[test]
fn a_file_with_bytes_that_are_not_utf_8_is_never_rewritten() {
    let sandbox = Sandbox::with(&[("puzzles/b.in", "4")]);
    let files: [(&str, &[u8]); 3] =
        [("a.toml", b"# caf\xe9\nn = 4\n"), ("b.ans", b"3 # caf\xe9\n"), ("c.in", b"4 # caf\xe9\n")];
    files.iter().for_each(|(name, bytes)| sandbox.write(format!("puzzles/{name}"), bytes));
    let said = sandbox.run("bless --overwrite").exits(2).stderr;
    assert_eq!(said.matches("save the file as UTF-8").count(), 2, "{said}");
    files.iter().for_each(|(name, bytes)| {
        assert_eq!(&std::fs::read(sandbox.path("puzzles").join(name)).unwrap(), bytes)
    });
    assert_eq!(sandbox.read("puzzles/c.ans"), "2\n");
}

#[test]
#[cfg(unix)]
fn a_file_that_another_bless_holds_is_left_alone() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "n = 4"), ("puzzles/b.in", "4")]);
    let held =
        ["puzzles/a.toml", "puzzles/b.in"].map(|path| std::fs::File::open(sandbox.path(path)).unwrap());
    held.iter().for_each(|file| file.lock().unwrap());
    sandbox.run("bless").exits(2).says("a.toml was not blessed: another program is writing it");
    assert_eq!((sandbox.read("puzzles/a.toml"), sandbox.has("puzzles/b.ans")), ("n = 4".into(), false));
    held.iter().for_each(|file| file.unlock().unwrap());
    sandbox.run("bless --require-expected").exits(0);
}

#[test]
fn of_several_at_once_each_keeps_its_work_or_fails() {
    let sandbox =
        Sandbox::with(&[("puzzles/a.toml", &"[[puzzle]]\nn = 4\n".repeat(8)), ("puzzles/b.in", "5")]);
    let blessed = |flags: String| {
        let ran = sandbox.run(&format!("bless {flags}"));
        assert!(ran.code == 0 || ran.stderr.contains("was not blessed"), "{}", ran.stderr);
        ran.stdout
    };
    let flags = (1..=8).map(|case| format!("--filter a.toml#{case} --filter b.in"));
    let shown: String = std::thread::scope(|scope| {
        let threads: Vec<_> = flags.map(|flags| scope.spawn(|| blessed(flags))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    assert_eq!(shown.matches("a.toml#").count(), sandbox.read("puzzles/a.toml").matches("expected").count());
    assert!(shown.contains("b.in: none → 10 ") && sandbox.read("puzzles/b.ans") == "10\n", "{shown}");
}

#[test]
#[cfg(unix)]
fn after_a_signal_it_lists_what_it_has_changed() {
    let sandbox = Sandbox::with(&[]);
    (0..3000).for_each(|index| sandbox.write(format!("puzzles/{index}.in"), "1"));
    let running = sandbox.start("bless");
    wait_until(|| sandbox.has("puzzles/0.ans"));
    let listed = running.stop("INT").stdout.lines().count();
    assert_eq!(listed, sandbox.files_in("puzzles").len() - 3000);
}

#[test]
fn a_wrong_value_is_replaced_only_with_overwrite() {
    let wrong = "expected = 91 # guess\nn = 8\n";
    let sandbox =
        Sandbox::with(&[("puzzles/a.toml", wrong), ("puzzles/b.in", "4"), ("puzzles/b.out", "3\r\n")]);
    sandbox.run("bless").exits(1).says("--overwrite");
    assert_eq!(
        (sandbox.read("puzzles/a.toml"), sandbox.read("puzzles/b.out")),
        (wrong.into(), "3\r\n".into())
    );
    let shown = sandbox.run("bless --overwrite").exits(0).stdout;
    assert_eq!(
        crate::harness::with_slashes(&shown),
        "a.toml: 91 → 92 (in puzzles/a.toml)\nb.in: 3 → 2 (in puzzles/b.out)\n"
    );
    assert_eq!(
        (sandbox.read("puzzles/a.toml"), sandbox.read("puzzles/b.out")),
        ("expected = 92 # guess\nn = 8\n".into(), "2\r\n".into())
    );

    assert_eq!(blessed("a.txt", "Expected: 91 # guess\n8\n", "--overwrite"), "Expected: 92 # guess\n8\n");
    assert_eq!(
        blessed("a.toml", "n = 4\nfirst = [[3, 1, 4, 2]]\n", "--overwrite"),
        "n = 4\nfirst = [[2, 4, 1, 3]]\nexpected = 2\n"
    );
    let inherited = "expected = 2\n[[puzzle]]\nn = 4\n[[puzzle]]\nn = 5\n";
    assert_eq!(blessed("a.toml", inherited, "--overwrite"), format!("{inherited}expected = 10\n"));
}

#[test]
fn overwrite_fits_a_list_to_its_range_and_keeps_its_comments() {
    for (n, before, after) in [
        ("'4..7'", "[2, 10]", "[2, 10, 4, 40]"),
        ("'4..5'", "[2, 10, 4]", "[2, 10]"),
        ("'4..5'", "2", "[2, 10]"),
        ("4", "[2, 10]", "2"),
        ("'4..7'", "[\n  0x2, # four\n  11, # five\n]", "[\n  0x2, # four\n  10, # five\n  4,\n  40,\n]"),
        ("'4..6'", "[\n  2, # four\n  10 # five\n]", "[\n  2, # four\n  10, 4 # five\n]"),
        ("'4..4'", "[\n  2, # four\n  10,\n  4, # six\n]", "[\n  2, # four\n   # six\n]"),
    ] {
        let file = |expected: &str| format!("n = {n}\nexpected = {expected} # mine\n");
        assert_eq!(blessed("a.toml", &file(before), "--overwrite"), file(after));
    }
    assert_eq!(
        blessed("a.txt", "expected: 2 # mine\n4\n5\n0", "--overwrite"),
        "expected: 2 10 # mine\n4\n5\n0"
    );
    assert_eq!(
        blessed("a.toml", "n = 5\nfirst = [[2, 4, 1, 3]]\nexpected = 2", "--overwrite"),
        "n = 5\nfirst = [[1, 3, 5, 2, 4]]\nexpected = 10"
    );
}

#[test]
fn overwrite_corrects_an_answer_file_and_keeps_its_comments() {
    for (puzzle, before, after) in [
        ("8", "# by hand\nOutput:\n91 // sure?\n", "# by hand\nOutput:\n92 // sure?\n"),
        ("8", "", "92\n"),
        ("8", "# to do", "# to do\n92\n"),
        ("4\n5\n6\n0", "2 # four\r\n", "2 # four\r\n10\r\n4\r\n"),
        ("4\n5\n0", "Case #1: 2\n", "Case #1: 2\nCase 2: 10\n"),
        ("4\n0", "Case 1: 2\nCase 2: 10\n# end\n", "Case 1: 2\n# end\n"),
        ("expected: 92\n8", "91\n", "92\n"),
        ("checker 4", "# mine\n2\n", "# mine\n2 4 1 3\n3 1 4 2\n2\n"),
        ("checker 4", "2 4 1 3 2", "2 4 1 3 3 1 4 2 2"),
        ("checker 1", "1\n", "1\n1\n"),
        ("4", "1 3 5 2 4 # first\n1 4 2 5 3\n2 4 1 3 5\n10\n", "2 4 1 3 # first\n3 1 4 2\n2\n"),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/1.in", puzzle), ("puzzles/1.out", before)]);
        sandbox.run("bless");
        assert_eq!(sandbox.read("puzzles/1.out"), before);
        sandbox.run("bless --overwrite").exits(0).says("blessed");
        assert_eq!(sandbox.read("puzzles/1.out"), after);
        sandbox.run("run --require-expected").exits(0);
        assert_eq!(sandbox.run("bless --overwrite").exits(0).stdout, "");
    }
}

#[test]
fn overwrite_leaves_words_in_an_answer_file_alone() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "8"), ("puzzles/1.out", "ask the class")]);
    sandbox.run("bless --overwrite").exits(2).says("not a count");
    assert_eq!(sandbox.read("puzzles/1.out"), "ask the class");
}

#[test]
fn text_puzzles_get_the_answer_files_that_a_judge_would_have() {
    let sandbox = Sandbox::with(&[
        ("puzzles/input3.txt", "8"),
        ("puzzles/c.in", "checker 4"),
        ("puzzles/u.in", "1\n.\n1\n*\n0\n"),
    ]);
    sandbox.run("bless --verify").exits(0);
    assert_eq!(sandbox.read("puzzles/output3.txt"), "92\n");
    assert_eq!(sandbox.read("puzzles/c.ans"), "2 4 1 3\n3 1 4 2\n2\n");
    assert_eq!(sandbox.read("puzzles/u.ans"), "Case 1: 1\nCase 2: 0\n");
    sandbox.run("run --require-expected").exits(0);
    assert_eq!(sandbox.run("bless").exits(0).stdout, "");
}

#[test]
fn what_timed_out_or_was_filtered_out_is_never_written() {
    let toml = "[[puzzle]]\nn = 22\n[[puzzle]]\nn = 4\n";
    let sandbox = Sandbox::with(&[
        ("puzzles/a.toml", toml),
        ("puzzles/b.in", "4\n22\n0\n"),
        ("range/a.toml", "n = '4..5'"),
    ]);
    sandbox.run("bless --timeout 100ms").exits(3).says("b.in#1 was not blessed");
    assert_eq!(sandbox.read("puzzles/a.toml"), format!("{toml}expected = 2\n"));
    assert!(!sandbox.has("puzzles/b.ans"));
    sandbox.run("bless range --filter *n=4 --require-expected").exits(1).says("was not blessed");
    assert_eq!(sandbox.read("range/a.toml"), "n = '4..5'");
}

#[test]
fn a_count_that_verify_could_not_confirm_in_time_is_not_written() {
    let toml = "variant = '2n-queens'\nn = 13";
    let sandbox = Sandbox::with(&[("puzzles/a.toml", toml)]);
    // The second method is many times slower. So on any machine, a timeout that keeps doubling comes to
    // end the second count before it lets both finish.
    let mut refused =
        (2..20).map(|power| sandbox.run(&format!("bless --verify --timeout {}ms", 1 << power)).exits(3));
    assert!(refused.any(|ran| ran.stderr.contains("while verifying")));
    assert_eq!(sandbox.read("puzzles/a.toml"), toml);
}

#[test]
fn two_puzzles_are_not_given_one_answer_file() {
    let sandbox = Sandbox::with(&[("puzzles/a.in", "4"), ("puzzles/a.txt", "5")]);
    sandbox.run("bless").exits(2).says("would also answer another puzzle");
    assert!(!sandbox.has("puzzles/a.ans"));
}

#[test]
fn a_value_is_never_replaced_where_only_the_symbols_gave_the_variant() {
    // 10 is right for n-queens, and the grid is read as 2n-queens.
    let grid = format!("5\n{}", "1 1 1 1 1\n".repeat(5));
    let sandbox = Sandbox::with(&[("puzzles/a.in", &grid), ("puzzles/a.ans", "10\n")]);
    sandbox.run("bless --overwrite").exits(1).says("only assumed");
    assert_eq!(sandbox.read("puzzles/a.ans"), "10\n");
    sandbox.write("puzzles/a.in", format!("2n-queens\n{grid}"));
    sandbox.run("bless --overwrite").exits(0);
    assert_eq!(sandbox.read("puzzles/a.ans"), "40\n");
}

#[test]
fn what_bless_writes_passes_a_plain_run() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "n = 7\n"), ("puzzles/b.txt", "7\n")]);
    sandbox.run("bless --variant torus").exits(2).says("queenset.toml");
    assert_eq!(sandbox.run("run -o -").exits(0).column("expected"), ["", ""]);
    sandbox.write("puzzles/queenset.toml", "variant = 'torus'");
    sandbox.run("bless --variant torus").exits(0);
    assert_eq!(sandbox.run("run -o -").exits(0).column("expected"), ["28", "28"]);
}
