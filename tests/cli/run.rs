use crate::harness::{Sandbox, column, wait_until};

const PASS: (&str, &str) = ("puzzles/pass.toml", "n = 8\nexpected = 92");
const FAIL: (&str, &str) = ("puzzles/fail.toml", "n = 8\nexpected = 91");
const UNCHECKED: (&str, &str) = ("puzzles/unchecked.txt", "8");
const ERROR: (&str, &str) = ("puzzles/error.txt", "8 8 8");
const TIMEOUT: (&str, &str) = ("puzzles/timeout.toml", "n = 22\ntimeout = '100ms'\nlist = 1");

#[test]
fn each_status_has_its_exit_code_and_the_worst_wins() {
    for (files, code) in [
        (&[PASS, UNCHECKED][..], 0),
        (&[PASS, FAIL], 1),
        (&[PASS, ERROR], 2),
        (&[PASS, TIMEOUT], 3),
        (&[FAIL, TIMEOUT], 1),
        (&[ERROR, FAIL, PASS, TIMEOUT, UNCHECKED], 2),
    ] {
        let sandbox = Sandbox::with(files);
        assert_eq!(sandbox.run("run").exits(code).stdout, "");
        let report = sandbox.read("results/puzzles.csv");
        for ((id, status), count) in
            column(&report, "puzzle").iter().zip(column(&report, "status")).zip(column(&report, "count"))
        {
            assert!(id.starts_with(&status), "{id} is {status}");
            assert_eq!(count, if ["error", "timeout"].contains(&&*status) { "" } else { "92" });
        }
        assert_eq!(report.lines().count(), files.len() + 1);
    }
    Sandbox::with(&[PASS, UNCHECKED])
        .run("run --require-expected")
        .exits(1)
        .says("unchecked.txt: 92, with no expected value");
}

#[test]
fn the_report_has_exactly_these_bytes() {
    let sandbox = Sandbox::with(&[
        ("puzzles/=a,b.toml", "n = 4\nlist = 5\nexpected = '2'\nblocked = [[1, 1]]"),
        ("puzzles/b.txt", "checker 8"),
    ]);
    // The digests were made with the reference XXH3 from `queens;4;4;0;;` and `queens;8;8;;;`.
    let expected = "puzzle,variant,n,k,blocked,fixed,count,expected,status,seconds,method,digest,first,message,at_least,difficulty,approx,approx_error\n\
        \"'=a,b.toml\",n-queens,4,4,1,0,2,2,pass,,,6ae06894154b1162,2 4 1 3; 3 1 4 2,,,,,\n\
        b.txt,checker,8,8,0,0,92,,unchecked,,,753eb54e44df5634,1 5 8 6 3 7 2 4; 1 6 8 3 7 4 2 5; 1 7 4 6 8 2 5 3,,,,,\n";
    assert_eq!(sandbox.run("run --no-timings -o -").exits(0).stdout, expected);
    let timed = sandbox.run("run -o -");
    assert!(timed.column("seconds").iter().all(|seconds| seconds.parse::<f64>().is_ok()));
    assert_eq!(timed.column("method"), ["plain", "plain"]);
}

#[test]
fn the_report_is_named_after_the_folder() {
    let (sandbox, elsewhere) =
        (Sandbox::with(&[("puzzles/week.3/a.txt", "4")]), Sandbox::with(&[("set/a.txt", "4")]));
    sandbox.run("run ./puzzles/week.3/").exits(0).says("wrote results/puzzles/week.3.csv");
    sandbox
        .run(&format!("run {}", sandbox.path("puzzles").display()))
        .exits(0)
        .says("wrote results/puzzles.csv");
    sandbox.run(&format!("run {}", elsewhere.path("set").display())).exits(0).says("wrote results/set.csv");
    sandbox.run_in("puzzles/week.3", &["run", "."]).exits(0);
    assert!(sandbox.has("puzzles/week.3/results/week.3.csv"));
}

#[test]
fn an_empty_run_writes_nothing() {
    let sandbox = Sandbox::with(&[("puzzles/notes.md", ""), ("full/a.txt", "4")]);
    for arguments in ["run", "run missing", "run full --filter none -o out.csv"] {
        sandbox.run(arguments).exits(2).says("no puzzle found");
    }
    assert!(!sandbox.has("results") && !sandbox.has("out.csv"));
}

#[test]
fn a_timeout_holds_inside_a_large_board_and_spares_the_others() {
    let sandbox = Sandbox::with(&[
        ("puzzles/1.txt", "22"),
        ("puzzles/2.toml", "n = '8..10'\nexpected = [92, 352, 724]"),
    ]);
    let ran = sandbox.run("run --timeout 1s -o -").exits(3);
    assert_eq!(ran.column("status"), ["timeout", "pass", "pass", "pass"]);
    assert_eq!(ran.column("count")[0], "");
    // Any one unit of these would run for hours or more.
    for flags in [
        "-n 64",
        "-n 40 --method plain",
        "-n 30 --variant 2n-queens",
        "-n 64 -k 30",
        "-n 64 --variant superqueens --list 1",
    ] {
        sandbox.run(&format!("solve {flags} --timeout 50ms")).exits(3);
    }
}

#[test]
fn outputs_are_tried_before_work_that_would_never_end() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "40"), ("file", "")]);
    for (flags, cause) in [
        ("-o file/report.csv", "cannot write file/report.csv"),
        ("--json puzzles", "cannot write puzzles"),
        ("-o puzzles/a.txt", "name another file"),
        ("--json same --junit ./same", "two outputs cannot both go"),
        ("-o - --json -", "only one report"),
        ("--state file/state", "cannot save work"),
    ] {
        sandbox.run(&format!("run --force {flags}")).exits(2).says(cause);
    }
    assert_eq!(sandbox.read("puzzles/a.txt"), "40");
}

#[test]
fn verify_names_both_methods_or_refuses_the_count() {
    let sandbox = Sandbox::with(&[
        ("puzzles/1.txt", "12"),
        ("puzzles/2.txt", "two-queens 9"),
        ("puzzles/3.txt", "k-queens 1000000 6"),
        ("puzzles/4.txt", "2n-queens 8"),
        ("puzzles/5.txt", "2n-queens 12"),
        ("puzzles/6.toml", "variant = '2n-queens'\nn = 16"),
    ]);
    let ran = sandbox.run("run --verify -o -").exits(2);
    assert_eq!(
        ran.column("method"),
        ["lanes+join", "formula+plain", "formula+series", "pairs+plain", "pairs+sieve", ""]
    );
    assert_eq!(ran.column("message")[0], "verified: two methods agree");
    assert!(
        ran.column("message")[5].ends_with("so it cannot be verified") && ran.column("count")[5].is_empty()
    );
}

#[test]
fn plan_solves_nothing_and_says_what_it_understood() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "23"), ("puzzles/b.txt", "2\n1 0\n1 1")]);
    let plan = sandbox.run("plan").exits(0).stdout;
    let words: Vec<String> =
        plan.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(words[1].starts_with("a.txt size n-queens 23 23 0 0 - colours "), "{plan}");
    assert!(
        words[2].starts_with("b.txt grid 2n-queens 2 2 1 0 - pairs under 1 ms read as 2n-queens"),
        "{plan}"
    );
    assert!(words[3].starts_with("total: 2 puzzles, estimated at "), "{plan}");
    assert!(!sandbox.has("results"));
}

#[test]
fn the_summary_leads_with_failures_and_is_coloured_only_when_asked() {
    let sandbox = Sandbox::with(&[PASS, FAIL]);
    let plain = sandbox.run("run").exits(1).stderr;
    assert!(
        plain.starts_with("fail fail.toml: expected 91, but counted 92\n2 puzzles: 1 fail, 1 pass"),
        "{plain}"
    );
    assert!(!plain.contains(['\u{1b}', '\r']));
    sandbox.run("run --color always").says("\u{1b}[31mfail");
    assert_eq!(Sandbox::with(&[PASS]).run("run -q").exits(0).stderr, "");
}

#[test]
fn a_command_refuses_the_flags_that_it_has_no_use_for() {
    let sandbox = Sandbox::with(&[PASS]);
    for (command, flags) in [
        ("check", &["--state=work"][..]),
        ("merge --state work", &["--force", "--simd=scalar", "--timeout=1s", "--verify"]),
        ("explain", &["--stars=2", "--free=.", "--list=1", "--any", "--include=a"]),
        ("repair -o a.txt", &["--queen=1", "--stop-at=1"]),
        ("judge --each class", &["--stop-at=1"]),
    ] {
        let help = sandbox.run(&format!("{command} --help")).exits(0).stdout;
        for flag in flags {
            let name = flag.split('=').next().unwrap();
            assert!(!help.contains(name), "{help}");
            sandbox.run(&format!("{command} {flag}")).exits(2).says(name);
        }
    }
    let help = sandbox.run("run --help").stdout;
    assert!(
        ["--filter", "--output", "--jobs", "--simd", "--shard"]
            .map(|flag| help.find(flag).unwrap())
            .is_sorted(),
        "{help}"
    );
}

/// util-linux's `script` runs a command in a pseudo-terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_progress_bar_that_moves_and_is_cleared() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "24")]);
    let in_terminal = |command: &str| {
        format!(
            "TERM=xterm exec script -qefc 'stty cols 80 rows 24; exec queenset {command}' screen > /dev/null"
        )
    };
    let screen =
        || String::from_utf8_lossy(&std::fs::read(sandbox.path("screen")).unwrap_or_default()).into_owned();
    sandbox.shell(&in_terminal("run --timeout 1s -j 1")).exits(3);
    let shown = screen();
    let (bar, after) = shown.rsplit_once(" left").expect(&shown);
    assert!(bar.contains("s so far, about "), "{shown:?}");
    // The last bar is erased before the summary is printed.
    assert!(
        after.split_once("1 puzzle").is_some_and(|(between, _)| between.contains("\u{1b}[2K")),
        "{shown:?}"
    );

    sandbox.shell(&in_terminal("run --timeout 300ms -q")).exits(3);
    assert!(screen().contains("timed out") && !screen().contains("so far"), "{:?}", screen());

    // This count is long enough to be seen under way.
    sandbox.write("puzzles/a.txt", "17");
    let running = sandbox.start_script(&in_terminal("run --method plain -j 1"));
    wait_until(|| screen().split("%  ").any(|before| before.ends_with(|digit| ('1'..='9').contains(&digit))));
    running.stop("TERM");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let sandbox = Sandbox::with(&[]);
    for command in ["", "run", "check", "solve", "plan", "bless", "show", "generate", "merge"] {
        assert!(sandbox.run(&format!("{command} --help")).exits(0).stdout.contains("Example"), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.run(&format!("completions {shell}")).exits(0).stdout.contains("require-expected"));
    }
}

#[test]
fn a_count_that_cannot_be_verified_is_an_error() {
    let lone = "variant = '2n-queens'\nn = 16\n";
    let sandbox = Sandbox::with(&[PASS, ("puzzles/lone.toml", lone)]);
    for command in ["run", "check", "bless", "solve puzzles/lone.toml"] {
        sandbox.run(&format!("{command} --verify")).exits(2).says("lone.toml: no second method");
    }
    assert_eq!(column(&sandbox.read("results/puzzles.csv"), "status"), ["error", "pass"]);
    assert_eq!(sandbox.read("puzzles/lone.toml"), lone);
}

#[test]
fn advice_names_only_flags_that_the_command_has() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "40"), ("puzzles/b.toml", "n = 100\nfixed = [[1, 1]]")]);
    sandbox.run("run").exits(2);
    for line in
        ["check", "plan", "show puzzles/b.toml", "merge --state .", "generate -n 40 --answers out -o set"]
    {
        let (said, mut flags) = (sandbox.run(line).stderr, 0);
        for message in said.lines() {
            // Advice may name another command, and the flags after that are then its own.
            let mut command = line.split(' ').next().unwrap();
            for word in message.split([' ', '`', ',', ';', '.']) {
                if ["run", "solve"].contains(&word) {
                    command = word;
                } else if word == "Nothing" {
                    command = "generate";
                } else if word.starts_with("--") && word != "-->" {
                    assert!(
                        sandbox.run(&format!("{command} --help")).stdout.contains(word),
                        "{line}: {message}"
                    );
                    flags += 1;
                }
            }
        }
        assert!(flags > 0, "{line}: {said}");
    }
}
