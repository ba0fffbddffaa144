//! `judge --each`: building a class's programs, the gradebook and the feedback.

use crate::harness::{Sandbox, column};
use crate::judge::AMPLE;

fn class_of(programs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(&[("t/1.in", "4"), ("t/=2.in", "5")]);
    programs.iter().for_each(|(name, script)| sandbox.write(format!("class/{name}"), script));
    sandbox
}

#[test]
fn a_class_gets_a_gradebook_and_feedback() {
    let right = "#!/bin/sh\nqueenset solve";
    let sandbox = class_of(&[("a b", right), ("=c", "#!/bin/sh\necho 2"), ("d", right), (".hidden", right)]);
    sandbox.shell("chmod +x class/a* class/=c").exits(0);
    let judge =
        format!("judge t --each class {AMPLE} --gradebook g.csv --feedback notes -o - --junit j.xml -- {{}}");
    // The second time replaces what the first wrote.
    sandbox.run(&judge).exits(1).says("=c: 1 wrong-answer, 1 accepted").says("left out .hidden");
    let ran = sandbox.run(&judge).exits(1).says("3 programs: 1 accepted on every test");
    assert_eq!(
        sandbox.read("g.csv"),
        "program,accepted,tests,1.in,'=2.in\n'=c,1,2,accepted,wrong-answer\na b,2,2,accepted,accepted\n\
         d,0,2,cannot-start,cannot-start\n"
    );
    assert_eq!(
        sandbox.read("notes/=c.txt"),
        "Feedback for =c: 1 of 2 tests accepted\nwrong-answer =2.in: line 1: expected 10, but got 2\n  input:\n    5\n  \
         expected output:\n    10\n  your output:\n    2\n"
    );
    assert!(sandbox.read("notes/d.txt").contains("cannot start `class/d`: Permission denied"));
    assert_eq!(ran.column("program"), ["'=c", "'=c", "a b", "a b", "d", "d"]);
    assert_eq!(sandbox.read("j.xml").matches("<testsuite ").count(), 3);

    let sandbox = class_of(&[("a/main.sh", right), ("b/main.sh", right)]);
    sandbox.run(&format!("judge t --each class {AMPLE} -- sh {{}}/main.sh")).exits(0);
    sandbox.run("judge t --each class --gradebook g.csv -- no-such-python {}").exits(2).says("cannot start");
    assert!(!sandbox.has("g.csv"));
    sandbox.run("judge t --each class -- sh").exits(2).says("needs {}");
    sandbox.run("judge t --each t/1.in -- sh {}").exits(2).says("cannot read the programs");
    sandbox.run("judge t --gradebook g.csv -- true").exits(2).says("--each");
}

#[cfg(target_os = "linux")]
#[test]
fn each_odd_name_has_feedback_of_its_own() {
    let long = "é".repeat(127);
    let names = ["A.sh", "a.sh", "a.sh~2", "a\n", "a\\n", "a\u{1b}[2J", &(long.clone() + "1"), &(long + "2")];
    let sandbox = class_of(&names.map(|name| (name, "echo 2")));
    sandbox.shell(r"echo 'echo 2' > class/$(printf '\377')").exits(0);
    let ran = sandbox.run(&format!("judge t --each class {AMPLE} --gradebook - --feedback notes -- sh {{}}"));
    assert_eq!(ran.column("accepted"), ["1"; 9]);
    assert!(!ran.stderr.contains('\u{1b}') && ran.column("program").contains(&r"\xFF".into()));
    assert_eq!(sandbox.files_in("notes").len(), 9);
    assert!(sandbox.read("notes/a.sh~2.txt").starts_with("Feedback for a.sh:"));
}

#[test]
fn no_output_replaces_or_joins_a_program_or_a_test() {
    let sandbox = class_of(&[("a.sh", "echo 2")]);
    sandbox
        .shell("echo 'echo 2' > b.sh; ln -s ../b.sh class; mkdir own linked; echo 8 > own/a.sh.txt")
        .exits(0);
    sandbox.shell("ln -s ../elsewhere linked/a.sh.txt").exits(0);
    for (flags, why) in [
        ("--gradebook class/a.sh", "among the programs"),
        ("--gradebook b.sh", "among the programs"),
        ("-o new/../class/v.csv", "among the programs"),
        ("--feedback class/notes", "among the programs"),
        ("--feedback t/notes", "read as a test"),
        ("--feedback own", "name another file"),
        ("--feedback linked", "it is a link"),
        ("--feedback notes --gradebook notes/a.sh.txt", "two outputs"),
        ("--gradebook t/1.in", "name another file"),
    ] {
        sandbox.run(&format!("judge t --each class {flags} -- sh {{}}")).exits(2).says(why);
    }
    sandbox.run("judge t -o b.sh -- sh ./b.sh").exits(2).says("the program's command names it");
    assert_eq!((sandbox.files_in("class").len(), sandbox.files_in("t").len()), (2, 2));
    assert_eq!([sandbox.read("b.sh"), sandbox.read("own/a.sh.txt")], ["echo 2\n", "8\n"]);
}

#[test]
fn what_systems_leave_in_the_folder_is_no_student() {
    let clutter = ["README", "ReadMe.md", "__pycache__/a.pyc", "desktop.ini", "Thumbs.db", "__MACOSX/a"];
    let sandbox = class_of(&clutter.map(|name| (name, "")));
    sandbox.write("class/readmely.sh", "queenset solve");
    let ran = sandbox.run(&format!("judge t --each class {AMPLE} --gradebook - -- sh {{}}")).exits(0);
    assert_eq!(ran.says("note: left out desktop.ini").column("program"), ["readmely.sh"]);
}

#[test]
fn feedback_cuts_long_texts_short_and_spells_out_control_characters() {
    let sandbox = class_of(&[("long", r"printf '\033[2J%05000d\n' 7; seq 100000"), ("silent", "")]);
    sandbox.run(&format!("judge t/1.in --each class {AMPLE} --feedback notes -- sh {{}}")).exits(1);
    let long = sandbox.read("notes/long.txt");
    assert!(long.contains(&format!("\n    \\u{{1b}}[2J{}…\n    1\n", "0".repeat(196))), "{long}");
    assert!(long.ends_with("    39\n    …\n"), "{long}");
    assert!(sandbox.read("notes/silent.txt").ends_with("  your output: nothing\n"));
}

#[test]
fn a_build_runs_once_on_a_copy_and_outside_the_limits_of_the_tests() {
    let sandbox = class_of(&[
        ("a b/make", "i=0; while [ $i -lt 500000 ]; do i=$((i+1)); done; echo 'queenset solve' > main"),
        ("c/make", "echo \"$PWD/c.x:1: error: no\" >&2; seq 99999 >&2; exit 1"),
    ]);
    sandbox.write("build it.sh", "echo once >> builds; cd \"$1\"; . ./make");
    let judge = format!(
        "mkdir -p tmp; TMPDIR=$(pwd -P)/tmp queenset judge t --each class {AMPLE} --gradebook g.csv --feedback notes \
         --build 'sh \"build it.sh\" {{}}'"
    );
    let cpu_limit = if cfg!(target_os = "linux") { "--cpu-limit 300ms" } else { "" };
    let ran = sandbox.shell(&format!("{judge} {cpu_limit} --build-limit 5m -- sh {{}}/main")).exits(1);
    ran.says("c: 2 compile-error (c/c.x:1: error: no)");
    assert_eq!(column(&sandbox.read("g.csv"), "1.in"), ["accepted", "compile-error"]);
    assert!(sandbox.read("notes/c.txt").contains("  the build printed:\n    c/c.x:1: error: no\n    1\n"));
    assert_eq!(sandbox.read("builds"), "once\nonce\n");
    assert_eq!((sandbox.files_in("class/a b").len(), sandbox.files_in("tmp").len()), (1, 0));

    let sandbox = class_of(&[("a", "sleep 600")]);
    let judge = |flags: &str| sandbox.shell(&format!("queenset judge t --each class {flags}"));
    judge("--build 'sh {}' --build-limit 100ms -- {}").exits(1).says("compile-error (stopped after 100ms)");
    judge("--build {} -- {}").exits(1).says("compile-error (cannot start `a`: Permission denied");
    judge("--build 'no-such-cc {}' -- {}").exits(2).says("cannot start `no-such-cc`");
    judge("--build make -- {}").exits(2).says("needs {}");
    judge("--build 'make {}'").exits(2).says("COMMAND");
    judge("").exits(1).says("cannot-start (it has no C, C++");
}

#[test]
fn a_compiler_that_is_missing_or_a_stub_is_the_teachers_error() {
    let sandbox = class_of(&[("a.cpp", "int main() {}")]);
    let judge = "judge=$(command -v queenset); PATH=$PWD/bin $judge judge t --each class --gradebook g.csv";
    sandbox.shell(judge).exits(2).says("cannot start `g++`");
    sandbox.write("bin/g++", "#!/bin/sh\nexit 69");
    sandbox
        .shell(&format!("chmod +x bin/g++; {judge}"))
        .exits(2)
        .says("cannot start `g++ --version`: exit code 69");
    assert!(!sandbox.has("g.csv"));
}

#[test]
#[ignore = "needs C, C++, Java, Python and Node"]
fn each_language_is_built_and_run_by_its_ending() {
    let java = "public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() * 8 - 30); }";
    let right = [
        (
            "a.c",
            "#include <stdio.h>\n#include <math.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%.0f\", cbrt(512. * n * n * n) - 30); }",
        ),
        ("b/src/count.cpp", "int count(int n) { return n * 8 - 30; }"),
        (
            "b/src/run.cc",
            "#include <cstdio>\nint count(int); int main() { int n; scanf(\"%d\", &n); printf(\"%d\", count(n)); }",
        ),
        ("b/__MACOSX/run.cc", "\0"),
        ("c d.java", &format!("public class Queens {{ {java} }} class Helper {{}}")),
        ("e/app/Solver.java", &format!("package app; public class Solver {{ {java} }}")),
        ("e/app/Board.java", "package app; class Board { boolean[] main; }"),
        ("f/count.py", "def count(n): return n * 8 - 30"),
        ("f/main.py", "from count import count\nprint(count(int(input())))"),
        (
            "g h.rs",
            "fn main() { let n = std::io::stdin().lines().next().unwrap().unwrap(); println!(\"{}\", n.parse::<i32>().unwrap() * 8 - 30) }",
        ),
        ("i.js", "console.log(require('fs').readFileSync(0, 'utf8') * 8 - 30)"),
        ("j.py", "import random\nprint(int(input()) * 8 - random.choice([30]))"),
        ("random.py", "print(int(input()) * 8 - 30)"),
    ];
    let sandbox = class_of(&right);
    let judge = "judge t --each class --time-limit 5m --build-limit 5m --gradebook - --feedback notes";
    assert_eq!(sandbox.run(judge).exits(0).column("accepted"), ["2"; 9]);
    assert_eq!(sandbox.shell("find class -type f").stdout.lines().count(), right.len());

    let sandbox = class_of(&[
        ("a.cpp", "int main() { return queens; }"),
        ("b.java", "public class Main { int n = \"\"; }"),
        ("c.java", "class Main {}"),
        ("d.py", "print(2"),
        ("e.js", "console.log(2"),
        ("f/x.py", ""),
        ("f/y.py", ""),
        ("g.py", "1 / 0"),
    ]);
    let ran = sandbox.run(judge).exits(1);
    assert_eq!(ran.column("1.in"), [&["compile-error"; 6][..], &["runtime-error"]].concat());
    for (student, words) in [
        ("a.cpp", "\n    a.cpp:1:21: error: "),
        ("b.java", "\n    Main.java:1: error: incompatible types"),
        ("c.java", "no class has a method `main"),
        ("d.py", "1.in: SyntaxError"),
        ("e.js", "1.in: SyntaxError"),
        ("f", "several files"),
        ("g.py", "File \"g.py\", line 1"),
    ] {
        let feedback = sandbox.read(&format!("notes/{student}.txt"));
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
fn each_program_of_a_class_gets_its_own_random_failure() {
    let sandbox = class_of(&[
        ("a", "#!/bin/sh\nqueenset solve"),
        ("b", "#!/bin/sh\nread n; [ $n = 6 ] && echo 5 || queenset solve -n $n"),
        ("c", "not executable"),
    ]);
    sandbox.shell("chmod +x class/a class/b").exits(0);
    let flags = "--random 5 -n 4..8 --format size --each class --gradebook - --feedback notes --save found";
    let ran = sandbox.run(&format!("judge {flags} {AMPLE} -- {{}}")).exits(1);
    assert_eq!(ran.column("random"), ["accepted", "wrong-answer", "cannot-start"]);
    ran.says("a: accepted on 5 random boards").says("wrong-answer b: n-queens, n = 6");
    assert!(
        sandbox
            .read("notes/b.txt")
            .ends_with("input:\n    6\n  expected output:\n    4\n  your output:\n    5\n")
    );
    assert_eq!((sandbox.read("found/1.in"), sandbox.files_in("found").len()), ("6\n".into(), 2));
    sandbox.run("judge --random 5 --each class --save class/found -- {}").exits(2).says("among the programs");
}
