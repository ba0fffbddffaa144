//! `judge`, with the programs of `tests/programs/student.rs` and short shell scripts.

#[cfg(target_os = "linux")]
use crate::harness::wait_until;
use crate::harness::{Ran, Sandbox, project, utf_16};
use std::sync::LazyLock;

/// For programs that end by themselves: no machine is this slow.
pub const AMPLE: &str = "--time-limit 1m";

static STUDENT: LazyLock<String> = LazyLock::new(|| {
    let binary = format!("{}/student", env!("CARGO_TARGET_TMPDIR"));
    let mut rustc = std::process::Command::new("rustc");
    rustc.args(["--edition", "2024", "-o", &binary]).arg(project("tests/programs/student.rs"));
    assert!(rustc.status().unwrap().success());
    binary
});

fn judge_student(sandbox: &Sandbox, flags: &str, program: &str) -> Ran {
    sandbox.shell(&format!("queenset judge {flags} {AMPLE} -- '{}' {program}", *STUDENT))
}

fn judge_script(sandbox: &Sandbox, flags: &str, script: &str) -> Ran {
    sandbox.write("program.sh", script);
    sandbox.run(&format!("judge {flags} -- sh program.sh"))
}

/// A killed process may stay listed until its new parent collects it.
#[cfg(target_os = "linux")]
fn has_ended(sandbox: &Sandbox, pid_file: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/stat", sandbox.read(pid_file).trim()));
    status.map_or(true, |status| status.contains(") Z "))
}

#[test]
fn each_verdict_is_in_the_csv_and_in_junit() {
    let sizes = [
        ("t/1.in", "4"),
        ("t/2.in", "5"),
        ("t/3.in", "6"),
        ("t/4.in", "7"),
        ("t/5.in", "8"),
        ("t/=6.in", "9"),
    ];
    let sandbox = Sandbox::with(&sizes);
    let script = "read n; case $n in
        4) printf ' 2\\r\\n\\n'; echo chatter >&2;;
        5) echo 11;;
        6) echo 4; echo 'index <out> of range' >&2; exit 3;;
        7) kill -KILL $$;;
        8) yes 92;;
        9) ;;
    esac";
    let ran = judge_script(&sandbox, &format!("t {AMPLE} -o - --junit j.xml"), script).exits(1);
    assert_eq!(ran.column("puzzle"), ["1.in", "2.in", "3.in", "4.in", "5.in", "'=6.in"]);
    assert_eq!(
        ran.column("verdict"),
        ["accepted", "wrong-answer", "runtime-error", "runtime-error", "wrong-answer", "wrong-answer"]
    );
    assert_eq!(
        ran.column("message"),
        [
            "",
            "line 1: expected 10, but got 11",
            "exit code 3: index <out> of range",
            "signal: 9 (SIGKILL)",
            "line 2: expected no more, but got 92; the output was too long, and was cut off",
            "expected 352, but nothing was printed"
        ]
    );
    assert!(ran.column("seconds").iter().all(|seconds| seconds.parse::<f64>().unwrap() > 0.0));
    ran.says("6 tests: 3 wrong-answer, 2 runtime-error, 1 accepted");

    let xml = sandbox.read("j.xml");
    let junit = roxmltree::Document::parse(&xml).unwrap();
    let failures: Vec<_> = junit.descendants().filter(|node| node.has_tag_name("failure")).collect();
    assert_eq!(junit.descendants().filter(|node| node.has_tag_name("testcase")).count(), 6);
    assert_eq!((failures.len(), failures[1].attribute("type")), (5, Some("runtime-error")));
    assert_eq!(failures[1].text(), Some("exit code 3: index <out> of range"));
}

#[test]
fn a_program_that_never_ends_meets_the_time_limit() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    for script in ["echo 2; sleep 600", "while :; do :; done", "yes >&2", "exec >&- 2>&-; sleep 600"] {
        let ran = judge_script(&sandbox, "--time-limit 100ms -o -", script).exits(1);
        assert_eq!(ran.column("verdict"), ["time-limit"], "{script}");
        assert!(ran.column("seconds")[0].parse::<f64>().unwrap() >= 0.1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_its_test() {
    let start_child = "sleep 600 & echo $! > pid.new; mv pid.new pid";
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    judge_script(&sandbox, AMPLE, &format!("{start_child}; echo 2")).exits(0);
    wait_until(|| has_ended(&sandbox, "pid"));

    // On a slow machine the limit may pass before the child starts, so it is tried again.
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    wait_until(|| {
        judge_script(&sandbox, "--time-limit 200ms", &format!("{start_child}; wait"))
            .exits(1)
            .says("time-limit");
        sandbox.has("pid")
    });
    wait_until(|| has_ended(&sandbox, "pid"));

    for (signal, code) in [("INT", 130), ("TERM", 143), ("HUP", -1), ("KILL", -1)] {
        // The judge reads a program's output only once its start is complete, and this is more than a pipe holds.
        let script = format!("seq 50000 >&2; {start_child}; wait");
        let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("program.sh", &script)]);
        sandbox.write("old.csv", "puzzle,verdict,old");
        // If the tests were started by `nohup`, the judge would otherwise inherit an ignored SIGHUP.
        let running = sandbox.start_script(
            "exec env --default-signal=HUP queenset judge --time-limit 10m -o old.csv -- sh program.sh",
        );
        wait_until(|| sandbox.has("pid"));
        let ran = running.stop(signal).exits(code);
        assert_eq!(ran.stderr.contains("stopped by a signal"), code > 0);
        wait_until(|| has_ended(&sandbox, "pid"));
        assert_eq!(sandbox.read("old.csv"), "puzzle,verdict,old");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn processor_time_counts_children_and_not_waiting() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("spin.sh", "echo $$ > pid; while :; do :; done")]);
    let brief = "i=0; while [ $i -lt 2000 ]; do i=$((i+1)); done";
    for script in [
        "while :; do :; done",
        "sh spin.sh; echo 2",
        "(sh spin.sh &); sleep 600",
        "timeout 60 sh spin.sh & sleep 600",
        &format!("while :; do ({brief}); done"),
    ] {
        let ran = judge_script(&sandbox, &format!("--cpu-limit 100ms {AMPLE} -o -"), script).exits(1);
        assert_eq!(ran.column("message"), ["used more than 100ms of processor time"], "{script}");
        assert!(ran.column("cpu_seconds")[0].parse::<f64>().unwrap() > 0.1);
    }
    wait_until(|| has_ended(&sandbox, "pid"));
    judge_script(&sandbox, &format!("--cpu-limit 200ms {AMPLE}"), "sleep 0.4; echo 2").exits(0);
    let ran = judge_script(&sandbox, "--cpu-limit 100ms", "sleep 600").exits(1);
    ran.says("time-limit 1.in: stopped after 1s 300ms by the clock");
}

#[cfg(target_os = "linux")]
#[test]
fn by_default_a_program_may_wait_four_seconds_and_the_csv_has_no_processor_time() {
    let ran = judge_script(&Sandbox::with(&[("puzzles/1.in", "4")]), "-o -", "sleep 600").exits(1);
    assert_eq!(ran.column("message"), ["stopped after 4s by the clock"]);
    assert!(ran.stdout.starts_with("puzzle,verdict,seconds,message\n"));
}

/// The program waits until the judge has been stopped, and does its work during the pause.
#[cfg(target_os = "linux")]
#[test]
fn a_run_that_a_paused_judge_did_not_see_is_repeated() {
    let filling = format!("'{}' filling-400MB >&2", *STUDENT);
    for (flags, pause, work, verdict) in [
        ("--time-limit 1s", 2, "sleep 1.1", "time-limit"),
        ("--time-limit 5s", 5, "true", "accepted"),
        ("--time-limit 1m --memory-limit 50MiB", 1, &filling, "memory-limit"),
    ] {
        let program = format!("touch started; until [ -e paused ]; do sleep 0.01; done; {work}; echo 2");
        let ran = Sandbox::with(&[("puzzles/1.in", "4"), ("program.sh", &program)]).shell(&format!(
            "queenset judge {flags} -o - -- sh program.sh &
            while [ ! -e started ] && kill -0 $!; do sleep 0.01; done
            kill -STOP $!; sleep 0.1; touch paused; sleep {pause}; kill -CONT $!; wait"
        ));
        assert_eq!(ran.column("verdict"), [verdict], "{flags}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_counts_what_is_used_and_not_what_is_reserved() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    judge_student(&sandbox, "--memory-limit 50MB", "reserving-2GB").exits(0);
    judge_student(&sandbox, "--memory-limit 150MB", "filling-100MB").exits(0);
    let flags = format!("--memory-limit 50MB {AMPLE}");
    let ran = judge_script(&sandbox, &flags, &format!("'{}' filling-400MB; true", *STUDENT));
    ran.exits(1).says("memory-limit 1.in: used more than 50 MB").says("1 memory-limit");
    sandbox.run("judge --memory-limit 256 -- true").exits(2).says("such as 500MB");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_suits_deep_recursion_or_a_note_says_why_not() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    let judge = format!("queenset judge {AMPLE} -- '{}' recursing-through-100MB", *STUDENT);
    sandbox.shell(&format!("ulimit -S -s 8192; {judge}")).exits(0);
    sandbox.shell(&format!("ulimit -s 8192; {judge}")).exits(1).says("this system limits it to 8 MiB");
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_may_use_huge_pages_although_the_judge_does_not() {
    let program = "grep -q 'THP_enabled:.0' /proc/self/status && exit 1; echo 2";
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("program.sh", program)]);
    // A kernel without huge pages refuses them to every process.
    if sandbox.shell("sh program.sh").stdout.trim() == "2" {
        sandbox.shell(&format!("queenset judge {AMPLE} -- sh program.sh")).exits(0);
    }
}

#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("program.sh", "kill -HUP $PPID; echo 2")]);
    sandbox.shell(&format!("nohup queenset judge {AMPLE} -o v.csv -- sh program.sh")).exits(0);
    assert!(sandbox.read("v.csv").starts_with("puzzle,verdict,seconds,message\n1.in,accepted,"));
}

#[test]
fn a_judges_file_goes_in_as_it_is_and_toml_in_the_judges_form() {
    let cases = "1\r\n.\r\n4\r\n.*..\r\n....\r\n....\r\n....\r\n0";
    for (name, file, input, answer) in [
        ("a.in", cases, cases, "Case 1: 1 Case 2: 1"),
        ("a.toml", "variant = '2n-queens'\nn = 2\nblocked = [[1, 2]]", "2\n1 0\n1 1\n", "0"),
        ("a.toml", "n = 2\nfixed = [[2, 1]]", "2\n..\nQ.\n", "0"),
        ("a.toml", "variant = 'checker'\nn = 4", "4\n", "2 4 1 3 3 1 4 2 2"),
        ("a.toml", "variant = 'two-queens'\nn = 100", "100\n", "48348300"),
        ("a.toml", "variant = 'two-queens'\nn = 3\nexpected = '>= 2'", "3\n", "8"),
        ("a.toml", "k = 1\nn = 100", "k-queens 100 1\n", "10000"),
        ("a.toml", "variant = 'region-queens'\ngrid = ['12', '22']", "region-queens\n2\nAB\nBB\n", "0"),
    ] {
        let sandbox = Sandbox::with(&[(&format!("puzzles/{name}"), file)]);
        let ran =
            judge_script(&sandbox, &format!("{AMPLE} -o -"), &format!("cat > seen; echo {answer}")).exits(0);
        assert_eq!((ran.column("puzzle"), sandbox.read("seen")), (vec![name.to_owned()], input.to_owned()));
    }
}

#[test]
fn a_bad_test_or_a_program_that_cannot_start_exits_2() {
    let level = "variant = 'region-queens'\ngrid = ['A']\nblocked = [[1, 1]]";
    let sandbox = Sandbox::with(&[
        ("t/1.in", "4"),
        ("t/2.in", "4\n.\n"),
        ("t/3.in", "4"),
        ("t/3.out", "3"),
        ("t/4.toml", level),
        ("t/5.in", "4\n4\n0"),
    ]);
    let ran = judge_script(&sandbox, &format!("t {AMPLE} -o -"), "echo 2").exits(2);
    assert_eq!(ran.column("verdict"), ["accepted", "error", "error", "error", "wrong-answer"]);
    ran.says("3.in: expected 3, but counted 2").says("4.toml: it cannot be given to a program");
    judge_script(&sandbox, "t --filter 5.in#1", "echo 2").exits(2).says("judged whole");
    judge_script(&sandbox, "t -o t/3.out", "echo 2").exits(2).says("this command reads it");

    sandbox.run("judge t/1.in -o v.csv -- ./missing").exits(2).says("cannot start `./missing`");
    sandbox.run("judge t/1.in -- program.sh").exits(2).says("is written ./program.sh");
    sandbox.run("judge t/1.in -- ./program.sh").exits(2).says("Permission denied");
    sandbox.shell("queenset judge t/1.in -- 'echo 2'").exits(2).says("no shell is involved");
    sandbox.run("judge t/1.in").exits(2).says("COMMAND");
    for flag in ["--blocked 3", "--save found"] {
        sandbox.run(&format!("judge {flag} -- true")).exits(2).says("--random");
        sandbox.run(&format!("judge t/1.in {flag} -- true")).exits(2).says("cannot be used with");
    }
    assert!(!sandbox.has("v.csv"));
}

#[test]
fn arguments_reach_the_program_untouched() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4")]);
    sandbox.run(&format!("judge {AMPLE} -- echo $((1+1));*")).exits(1).says("but got $((1+1));*");
}

#[test]
fn the_formula_in_floating_point_is_caught_at_4() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate --variant two-queens -n 1..4 --format size --answers out -o data").exits(0);
    judge_student(&sandbox, "data", "two-queens").exits(0);
    let ran = judge_student(&sandbox, "data -o -", "two-queens-in-floats").exits(1);
    assert_eq!(ran.column("verdict"), ["accepted", "accepted", "accepted", "wrong-answer"]);
    assert_eq!(
        (sandbox.read("data/4.in"), &*ran.column("message")[3]),
        ("4\n".into(), "line 1: expected 44, but got 43")
    );

    let ran = judge_student(
        &sandbox,
        "--random 50 -n 1..50 --variant two-queens --save found",
        "two-queens-in-floats",
    );
    assert_eq!(ran.exits(1).says("n = 4: line 1: expected 44, but got 43").stdout, "4\n");
    assert_eq!(sandbox.run("run found -o -").exits(0).column("status"), ["pass"]);
}

#[test]
fn a_blocked_corner_that_is_ignored_is_found_and_shrunk_to_that_cell() {
    let sandbox = Sandbox::with(&[("data/7.in", "4"), ("data/7.ans", "2")]);
    let flags = "--random 200 --variant 2n-queens --save data";
    judge_student(&sandbox, flags, "2n-queens").exits(0).says("accepted on 200 random boards");
    assert_eq!(sandbox.files_in("data").len(), 2);

    let ran =
        judge_student(&sandbox, flags, "2n-queens-ignoring-a-corner").exits(1).says("shrank a board with");
    assert!(
        ran.stdout.ends_with(" 5  .  .  .  .  # \n") && ran.stdout.matches('#').count() == 1,
        "{}",
        ran.stdout
    );
    assert_eq!(sandbox.read("data/8.in"), format!("5\n{}1 1 1 1 0\n", "1 1 1 1 1\n".repeat(4)));
    assert_eq!(sandbox.read("data/8.ans"), sandbox.run("solve data/8.in").exits(0).stdout);
    judge_student(&sandbox, "data/8.in", "2n-queens-ignoring-a-corner").exits(1);
    judge_student(&sandbox, "data/8.in", "2n-queens").exits(0);

    judge_student(&sandbox, flags, "2n-queens-ignoring-a-corner").exits(1).says("has this board already");
    assert_eq!(sandbox.files_in("data").len(), 4);
}

#[test]
fn random_boards_of_every_variant_get_the_answer_that_solve_prints() {
    let sandbox = Sandbox::with(&[]);
    for flags in [
        "--variant n-queens",
        "--variant checker",
        "--variant 2n-queens",
        "--variant two-queens",
        "-k 3",
        "--variant n-queens-up-to-symmetry",
        "--variant toroidal-queens",
        "--variant superqueens",
        "--variant region-queens",
        "--list 2",
    ] {
        sandbox.run(&format!("judge --random 6 -n 1..7 {AMPLE} {flags} -- queenset solve {flags}")).exits(0);
    }
}

#[test]
fn an_answer_file_is_accepted_as_it_stands() {
    for (input, answer, flags, wrong, mistake) in [
        ("4\n6\n0", &b"Case 1: 2\nCase 2: 4\n"[..], "", "Case 1: 2 Case 2: 5", "expected 4, but got 5"),
        ("1\n.\n0", b"1\n", "", "3", "expected 1, but got 3"),
        ("6", b"4\r\n", "--variant checker", "5", "expected 4, but got 5"),
        ("4", b"\xEF\xBB\xBFOutput:\n2 # both\n", "", "3", "expected 2, but got 3"),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/1.in", input)]);
        sandbox.write("puzzles/1.out", answer);
        let flags = format!("{flags} {AMPLE}");
        judge_script(&sandbox, &flags, "cat puzzles/1.out").exits(0);
        judge_script(&sandbox, &flags, &format!("queenset solve {}", flags.replace(AMPLE, ""))).exits(0);
        judge_script(&sandbox, &flags, &format!("echo {wrong}")).exits(1).says(mistake);
    }
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4\n0"), ("puzzles/1.out", "3")]);
    sandbox.write("puzzles/1.ans", [&[0xFF, 0xFE][..], &utf_16("Case 1: 2\r\n")].concat());
    judge_script(&sandbox, AMPLE, "echo Case 1: 2").exits(0);
    judge_script(&sandbox, AMPLE, "echo case 1: 2").exits(0);
    judge_script(&sandbox, AMPLE, "cat puzzles/1.out").exits(1);
}

#[test]
fn any_order_accepts_the_listed_solutions_and_no_others() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "6")]);
    let flags = format!("--variant checker {AMPLE} --any-order");
    let shuffled = "echo 4 1 5 2 6 3; echo 2 4 6 1 3 5; echo 3 6 2 5 1 4; echo 4";
    judge_script(&sandbox, &flags, shuffled).exits(0);
    judge_script(&sandbox, &format!("--variant checker {AMPLE}"), shuffled).exits(1);
    sandbox.write("puzzles/1.out", "3 6 2 5 1 4\n2 4 6 1 3 5\n4 1 5 2 6 3\n4\n");
    judge_script(&sandbox, &flags, shuffled).exits(0);
    let fourth = judge_script(&sandbox, &flags, &shuffled.replace("2 4 6 1 3 5", "5 3 1 6 4 2"));
    fourth.exits(1).says("line 2: expected a solution such as 2 4 6 1 3 5, but got 5 3 1 6 4 2");

    let flags = format!("--random 4 --variant 2n-queens -n 4..5 --solvable --list 1000 {AMPLE}");
    let reversed = "queenset solve --list 1000 | awk 'NF > 1 { all = $0 RS all } END { print all $0 }'";
    judge_script(&sandbox, &format!("{flags} --any-order"), reversed).exits(0);
    judge_script(&sandbox, &flags, reversed).exits(1);
}

#[test]
fn any_accepts_each_valid_placement_and_says_what_is_wrong_with_others() {
    for (input, output, mistake) in [
        ("4", "2 4 1 3", ""),
        ("4", "3\n1\n4\n2\n", ""),
        ("4", "[3, 1, 4, 2]", ""),
        ("3", "No solution", ""),
        ("4", "1 3 4 2", "the queens at [2, 3] and [3, 4] share a diagonal"),
        ("4", "2", "the queens are given for 1 row, but the board has 4"),
        ("4", "2 4 1 3 2", "the queens are given for 5 rows, but the board has 4"),
        ("4", "no solution", "got `no solution`, but there is one"),
        ("4", "", "expected a placement, but nothing was printed for it"),
        ("2", "1 1", "expected `no solution`; the queens at [1, 1] and [2, 1] share column 1"),
        ("4\n.*..\n....\n....\n....", "2 4 1 3", "the queen at [1, 2] is on a blocked cell"),
        ("4\n3\n1\n0", "3 1 4 2\nno solution\n1", ""),
        ("4\n3\n1\n0", "case 1:\n3 1\n4 2 CASE #2: no solution 1", ""),
        (
            "4\n3\n1\n0",
            "3 1 4\nno solution\n1",
            "case 1: the queens are given for 3 rows, but the board has 4",
        ),
        (
            "4\n3\n1\n0",
            "3 1 4 2\nno solution",
            "case 3: expected a placement, but nothing was printed for it",
        ),
        ("variant: 2n-queens\n4\n4\n0", "3 1 4 2 / 2 4 1 3 2 4 1 3 / 3 1 4 2", ""),
    ] {
        let sandbox = Sandbox::with(&[("puzzles/1.in", input), ("output", output)]);
        let ran = sandbox.run(&format!("judge --any {AMPLE} -o - -- cat output"));
        assert_eq!(ran.exits((!mistake.is_empty()).into()).column("message"), [mistake], "{input}");
    }
}

#[test]
fn any_reaches_large_boards_from_a_file_or_its_settings() {
    let sandbox = Sandbox::with(&[
        ("t/queenset.toml", "any = true"),
        ("t/1.in", "300000\n"),
        ("t/2.toml", "n = 70\nfixed = [[2, 70]]"),
        ("t/3.toml", "n = 70\nblocked = [[1, 1]]"),
        ("t/4.toml", "n = 4\nany = false"),
    ]);
    let evens = "read n; cat > seen$n; seq 2 2 $n; seq 1 2 $n";
    let ran = judge_script(&sandbox, &format!("t {AMPLE} -o -"), evens).exits(2);
    assert_eq!(ran.column("verdict"), ["accepted", "wrong-answer", "error", "wrong-answer"]);
    ran.says("shares row 2 with the fixed queen at [2, 70]").says("3.toml: it cannot be given to a program");
    assert_eq!(sandbox.read("seen70"), format!("0 70{}\n", " 0".repeat(68)));
    judge_script(&sandbox, &format!("t/2.toml {AMPLE}"), "queenset solve --any --format columns").exits(0);
}

#[test]
fn without_a_proof_a_placement_is_accepted_and_no_solution_is_not() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "300000\n")]);
    let flags = format!("--any --timeout 1ns {AMPLE}");
    judge_script(&sandbox, &flags, "read n; seq 2 2 $n; seq 1 2 $n").exits(0);
    judge_script(&sandbox, &flags, "echo no solution").exits(2).says("which could not be confirmed");
}

#[test]
fn random_boards_are_judged_on_any_solution() {
    let sandbox = Sandbox::with(&[]);
    for flags in [
        "-n 30..31",
        "-n 2..5 --variant 2n-queens",
        "-n 5 --variant region-queens",
        "-n 99..102 --format size",
    ] {
        judge_script(&sandbox, &format!("--random 4 --any {flags} {AMPLE}"), "queenset solve --any").exits(0);
    }
    let flags = format!("--random 4 --any -n 6 --solvable --save found {AMPLE}");
    judge_script(&sandbox, &flags, "echo no solution").exits(1).says("but there is one");
    judge_script(&sandbox, &format!("found --any {AMPLE}"), "cat found/1.out").exits(0);

    sandbox.run("generate -n 99..102 --format size -o large").exits(0);
    judge_script(&sandbox, &format!("large {AMPLE}"), "queenset solve --any").exits(0).says("4 accepted");
}

#[test]
fn any_judges_star_battle_by_its_rules() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate --variant star-battle --stars 2 -n 9 --count 2 -o levels").exits(0);
    let flags = format!("--any {AMPLE}");
    judge_script(&sandbox, &format!("levels {flags}"), "queenset solve --any").exits(0);
    judge_script(&sandbox, &format!("levels {flags}"), "yes 1 2 | head -n 9").exits(1).says("touch");

    sandbox.shell("queenset show levels --links both.txt").exits(0);
    judge_script(&sandbox, &format!("both.txt {flags}"), "queenset solve --any | xargs -n 2").exits(0);
}

#[test]
fn under_any_an_answer_file_is_one_placement_among_others() {
    let sandbox = Sandbox::with(&[("puzzles/1.in", "4"), ("puzzles/1.out", "2")]);
    let flags = format!("--any {AMPLE}");
    judge_script(&sandbox, &flags, "cat puzzles/1.out").exits(1);
    sandbox.write("puzzles/1.out", "Output:\n2 4 1 3 # or its mirror\n");
    for script in ["cat puzzles/1.out", "echo 2 4 1 3", "echo 3 1 4 2"] {
        judge_script(&sandbox, &flags, script).exits(0);
    }
}
