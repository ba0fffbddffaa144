use crate::harness::Sandbox;

#[test]
fn rows_are_in_natural_order_with_the_ids_of_the_manual() {
    let several = "k = 2\n[[puzzle]]\nname = 'big'\nn = '8..9'\n[[puzzle]]\nn = 4\n";
    let sandbox = Sandbox::with(&[
        ("puzzles/10.txt", "4"),
        ("puzzles/2.IN", "4\n5\n0"),
        ("puzzles/a.toml", several),
        ("puzzles/a/b.toml", "n = '4..4'"),
        ("puzzles/README.txt", "words"),
        ("puzzles/.hidden/c.txt", "words"),
        ("puzzles/notes.md", "words"),
    ]);
    let ran = sandbox.run("run -o -").exits(0).says("skipped 1 other file");
    assert_eq!(
        ran.column("puzzle"),
        ["2.IN#1", "2.IN#2", "10.txt", "a/b.toml#n=4", "a.toml#big/n=8", "a.toml#big/n=9", "a.toml#2"]
    );
    assert_eq!(
        sandbox.run("run ./puzzles/a puzzles/10.txt").exits(0).column("puzzle"),
        ["puzzles/10.txt", "puzzles/a/b.toml#n=4"]
    );
    assert_eq!(sandbox.run("run --filter a.toml#big").exits(0).column("count"), ["1288", "2184"]);
    sandbox.write("notes.md", "8");
    assert_eq!(sandbox.run("run notes.md").exits(0).column("count"), ["92"]);
}

#[test]
fn a_puzzles_own_key_beats_the_flag_which_beats_the_nearest_folder() {
    let sandbox = Sandbox::with(&[
        ("queenset.toml", "variant = 'k-queens'\nk = 1\ntimeout = '1h'"),
        ("puzzles/inner/Queenset.TOML", "K = 2"),
        ("puzzles/inner/a.txt", "4"),
        ("puzzles/inner/b.txt", "k: 3\n4"),
        ("puzzles/inner/c.txt", "n-queens 4"),
        ("puzzles/outer.txt", "4"),
    ]);
    assert_eq!(sandbox.run("run -o -").exits(0).column("k"), ["2", "3", "4", "1"]);
    assert_eq!(sandbox.run("run -o - -k 0").exits(0).column("k"), ["0", "3", "4", "0"]);
    assert_eq!(sandbox.run_in("puzzles/inner", &["solve", "a.txt"]).exits(0).stdout, "44\n");
    sandbox.write("slow.toml", "variant = 'n-queens'\nn = 22\ntimeout = '1h'");
    sandbox.run("run slow.toml --timeout 50ms").exits(3).says("timed out after 50ms");
}

#[test]
fn excluded_files_and_their_answers_are_left_out() {
    let sandbox = Sandbox::with(&[
        ("puzzles/queenset.toml", "exclude = ['drafts/', '*.old.txt', 'a/b.in']"),
        ("puzzles/deep/drafts/1.txt", "words"),
        ("puzzles/deep/1.old.txt", "words"),
        ("puzzles/a/b.in", "words"),
        ("puzzles/a/b.out", "1"),
        ("puzzles/deep/a/b.in", "8"),
    ]);
    assert_eq!(
        sandbox.run("run -o - -v").exits(0).says("skipped puzzles/a/b.in").column("puzzle"),
        ["deep/a/b.in"]
    );
    sandbox.run("run puzzles/deep/drafts").exits(2).says("no puzzle found");
}

#[test]
fn a_bad_settings_file_fails_all_beneath_it() {
    let sandbox = Sandbox::with(&[
        ("puzzles/a/queenset.toml", "varient = 'checker'"),
        ("puzzles/a/1.txt", "8"),
        ("puzzles/a/2.txt", "8"),
        ("puzzles/a/deeper/3.txt", "8"),
        ("puzzles/b.txt", "8"),
    ]);
    let ran = sandbox.run("run -o -").exits(2).says("did you mean `variant`?");
    assert_eq!(ran.column("status"), ["error", "error", "error", "unchecked"]);
    assert!(ran.column("message")[2].contains("in a/queenset.toml"));
    for ran in [ran, sandbox.run("plan").exits(2)] {
        assert_eq!(ran.says("a/1.txt and 2 other files").stderr.matches("unknown key").count(), 1);
    }
}

#[test]
fn root_stops_the_search_for_settings_and_those_that_applied_are_named() {
    let sandbox = Sandbox::with(&[
        ("queenset.toml", "variant = 'two-queens'"),
        ("puzzles/a.txt", "4"),
        ("puzzles/own/queenset.toml", "root = true"),
        ("puzzles/own/b.txt", "4"),
    ]);
    assert_eq!(sandbox.run("run -o -").exits(0).column("count"), ["44", "2"]);
    assert_eq!(sandbox.run("run -o - --root").exits(0).column("count"), ["2", "2"]);
    let named = |arguments: &str| sandbox.run(arguments).exits(0).stderr.matches("settings from").count();
    assert_eq!(
        ["plan", "plan puzzles/own", "run -v", "run", "solve -v puzzles/a.txt"].map(named),
        [2, 1, 2, 0, 1]
    );
    sandbox.run("plan").says("own/queenset.toml");
}

#[test]
fn include_takes_files_of_any_ending() {
    let sandbox = Sandbox::with(&[
        ("puzzles/queenset.toml", "include = ['*.dat']"),
        ("puzzles/a.dat", "4"),
        ("puzzles/deep/board", "5"),
        ("puzzles/deep/board.ans", "10"),
        ("puzzles/notes.md", "words"),
    ]);
    assert_eq!(sandbox.run("run -o - --include board").exits(0).column("status"), ["unchecked", "pass"]);
    sandbox.run("run -o -").exits(2).says("`include` the puzzle");
}

#[test]
fn answers_pair_with_puzzles_in_names_and_in_sibling_folders() {
    for (puzzle, answer) in [
        ("1.in", "1.expected"),
        ("input3.txt", "output3.txt"),
        ("a-input.txt", "a-output.txt"),
        ("test_in_1.txt", "test_out_1.txt"),
        ("sampleInput.txt", "SampleAnswer.txt"),
        ("1.txt", "1_expected.txt"),
        ("1.in.txt", "1.out.txt"),
        ("in/1.txt", "out/1.txt"),
        ("in/1.in", "ans/1.ans"),
        ("week/input/input1.txt", "week/output/output1.txt"),
        ("Inputs/a/1.txt", "Expected/a/1.txt"),
        ("1.txt", "answers/1.txt"),
    ] {
        let sandbox =
            Sandbox::with(&[(&format!("puzzles/{puzzle}"), "5"), (&format!("puzzles/{answer}"), "11")]);
        let ran = sandbox.run("run -o -").exits(1);
        assert_eq!((ran.column("puzzle"), ran.column("expected")), (vec![puzzle.into()], vec!["11".into()]));
        std::fs::remove_file(sandbox.path("puzzles").join(puzzle)).unwrap();
        sandbox.run("run -o -").exits(2).says("has no puzzle");
    }
}

#[test]
fn only_counts_that_are_named_so_below_the_path_are_answers() {
    let sandbox = Sandbox::with(&[
        ("output/1.txt", "4"),
        ("output/answer.in", "4"),
        ("output/expected.toml", "n = 4"),
        ("output/grid-out.txt", "....\n....\n....\n...."),
        ("output/without.txt", "4"),
    ]);
    assert_eq!(sandbox.run("run output -o -").exits(0).column("count"), ["2"; 5]);
}

#[cfg(unix)]
#[test]
fn a_folder_is_read_once_for_each_link_to_it_up_to_a_limit() {
    let sandbox = Sandbox::with(&[("30/a.txt", "4")]);
    sandbox
        .shell("for i in $(seq 0 29); do mkdir $i; ln -s ../$((i+1)) $i/x; ln -s ../$((i+1)) $i/y; done")
        .exits(0);
    assert_eq!(
        sandbox.run("run 28 -o -").exits(0).column("puzzle"),
        ["x/x/a.txt", "x/y/a.txt", "y/x/a.txt", "y/y/a.txt"]
    );
    sandbox.run("run 0 -q -o /dev/null").exits(2).says("the limit");
}

#[test]
fn two_puzzles_with_one_id_are_errors() {
    let sandbox =
        Sandbox::with(&[("puzzles/a.toml", "n = 4\n[[puzzle]]\nname = '2'\n[[puzzle]]\n[[puzzle]]")]);
    assert_eq!(
        sandbox.run("run -o -").exits(2).says("two puzzles have this id").column("status"),
        ["error", "error", "unchecked"]
    );
}

#[test]
fn a_filter_does_not_hide_a_broken_file_that_it_names() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "n = "), ("puzzles/b.toml", "n = '4..5'")]);
    assert_eq!(sandbox.run("run --filter *#n=4").exits(2).column("puzzle"), ["a.toml", "b.toml#n=4"]);
    assert_eq!(sandbox.run("run --filter *n=4").exits(2).column("puzzle"), ["a.toml", "b.toml#n=4"]);
    assert_eq!(sandbox.run("run --filter b.toml#n=4").exits(0).column("puzzle"), ["b.toml#n=4"]);
}

#[cfg(target_os = "linux")]
#[test]
fn odd_files_neither_hang_the_run_nor_pass_in_silence() {
    let sandbox = Sandbox::with(&[
        ("puzzles/good.txt", "8"),
        ("puzzles/orphan.ans", "92"),
        ("puzzles/output7.txt", "1"),
        ("puzzles/piped.in", "8"),
    ]);
    // Even root cannot read the start of its own memory.
    let script = r#"cd puzzles && ln -s . loop && ln -s nowhere dangling.txt && ln -s /proc/self/mem unreadable.txt
        mkfifo pipe.txt piped.out && echo 4 > "$(printf 'z\377.txt')""#;
    sandbox.shell(script).exits(0);
    let ran = sandbox.run("run -o -").exits(2);
    let expected = [
        ("dangling.txt", "cannot be read"),
        ("good.txt", ""),
        ("loop", "makes a loop"),
        ("orphan.ans", "has no puzzle"),
        ("output7.txt", "has no puzzle"),
        ("pipe.txt", "not a regular file"),
        ("piped.in", "in piped.out, this is not a regular file"),
        ("unreadable.txt", "cannot be read"),
        ("z\\xFF.txt", "name is not UTF-8"),
    ];
    assert_eq!(ran.column("puzzle"), expected.map(|row| row.0));
    for (message, (_, cause)) in ran.column("message").iter().zip(expected) {
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(ran.column("count").concat(), "922");
}

#[cfg(unix)]
#[test]
fn settings_follow_a_file_through_links() {
    let sandbox = Sandbox::with(&[
        ("set/queenset.toml", "variant = 'two-queens'"),
        ("set/inner/a.txt", "3"),
        ("puzzles/b.txt", "4"),
    ]);
    sandbox.shell("ln -s ../set/inner puzzles/folder && ln -s ../set/inner/a.txt puzzles/file.txt").exits(0);
    assert_eq!(sandbox.run("run -o -").exits(0).column("count"), ["2", "8", "8"]);
}

#[test]
fn a_folder_from_elsewhere_never_takes_the_report_of_one_here() {
    let sandbox = Sandbox::with(&[("mine/puzzles/a.txt", "8"), ("theirs/puzzles/b.txt", "6")]);
    sandbox.run_in("mine", &["run"]).exits(0);
    sandbox.run_in("mine", &["run", "../theirs/puzzles"]).exits(0);
    let counts = |report: &str| crate::harness::column(&sandbox.read(report), "count");
    assert_eq!(counts("mine/results/puzzles.csv"), ["92"]);
    assert_eq!(counts("mine/results/puzzles@theirs.csv"), ["4"]);
    sandbox.run_in("mine", &["check", "../theirs/puzzles"]).exits(0);
}

#[test]
fn a_wildcard_may_name_the_settings_file_too() {
    let sandbox = Sandbox::with(&[("a.toml", "n = 7"), ("queenset.toml", "variant = 'torus'")]);
    assert_eq!(sandbox.run("run a.toml queenset.toml").exits(0).column("count"), ["28"]);
}
