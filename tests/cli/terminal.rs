//! What a terminal shows. util-linux's `script` runs a command in a pseudo-terminal.

use crate::harness::Sandbox;
use textwrap::core::display_width;

fn on_screen(sandbox: &Sandbox, columns: usize, arguments: &str) -> String {
    let script =
        format!("script -qec 'stty cols {columns} rows 24; queenset {arguments} --color never' /dev/null");
    sandbox.shell(&format!("TERM=xterm {script}")).stdout.replace("\r\n", "\n")
}

#[test]
fn a_page_keeps_its_last_line_and_no_path_gets_control_characters_through() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "[[puzzle]]\nname = \"\\u001b[2J\"\nn = 4")]);
    assert!(on_screen(&sandbox, 80, "run -q --html -").ends_with("</html>\n"));
    let shown = on_screen(&sandbox, 80, "run -q -o /dev/stdout");
    assert!(shown.contains("[2J") && !shown.contains('\u{1b}'), "{shown:?}");
}

#[test]
fn plan_aligns_wide_names_and_fits_a_narrow_terminal() {
    let sandbox = Sandbox::with(&[
        ("puzzles/八皇后问题.txt", "8"),
        ("puzzles/a.txt", "2\n1 0\n1 1"),
        ("puzzles/long.toml", &format!("k = 6\nn = 1000000\nexpected = '{}'", "9".repeat(90))),
    ]);
    let wide = on_screen(&sandbox, 400, "plan -q");
    let start = |line: &str, cell: &str| display_width(line.split(cell).next().unwrap());
    let line = |text: &str| wide.lines().find(|line| line.contains(text)).unwrap();
    assert_eq!(start(line("八皇后"), "n-queens"), start(line("puzzle "), "variant"), "{wide}");

    let narrow = on_screen(&sandbox, 80, "plan -q");
    assert!(narrow.lines().all(|line| display_width(line) <= 80), "{narrow}");
    assert!(narrow.contains("八皇后问题.txt\n  form size, variant n-queens, n 8, k 8,"), "{narrow}");
    assert!(narrow.contains("\n  read as 2n-queens"), "{narrow}");
}

#[test]
fn a_command_that_waits_for_typing_says_so() {
    let sandbox = Sandbox::with(&[]);
    for command in ["solve", "show"] {
        let shown =
            sandbox.shell(&format!("echo 8 | script -qec 'queenset {command}' /dev/null")).exits(0).stdout;
        assert!(shown.contains("Ctrl-D") && shown.contains("-n 8"), "{shown}");
    }
    assert_eq!(sandbox.pipe("8", "solve").exits(0).stderr, "");
}

#[test]
fn run_and_check_show_a_table_that_fits_the_terminal() {
    let long_name = format!("puzzles/{}end.txt", "a-long-name-".repeat(9));
    let sandbox = Sandbox::with(&[
        ("puzzles/八皇后.toml", "n = 8\nexpected = 92"),
        ("puzzles/wrong.toml", "n = 6\nexpected = 5"),
        ("puzzles/huge.toml", "k = 6\nn = 1000000"),
        (&long_name, "two-queens 100"),
    ]);
    let huge = sandbox.run("solve puzzles/huge.toml").exits(0).stdout;
    for (columns, command) in
        [(80, "run"), (120, "run"), (80, "check"), (120, "run puzzles/huge.toml puzzles")]
    {
        let shown = on_screen(&sandbox, columns, command);
        let start = shown.find("puzzle  ").unwrap();
        let table: Vec<&str> = shown[start..].lines().take_while(|line| !line.contains(':')).collect();
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(words(table[0]), "puzzle variant n count expected status time");
        assert!(table.iter().all(|line| display_width(line) <= columns), "{shown}");
        for row in
            ["八皇后.toml n-queens 8 92 92 pass", "wrong.toml n-queens 6 4 5 fail", "end.txt two-queens 100"]
        {
            let line = table.iter().find(|line| words(line).contains(row)).expect(&shown);
            assert_eq!(display_width(line), display_width(table[0]), "{shown}");
        }
        assert!(table.concat().replace(' ', "").contains(huge.trim()), "a count was cut: {shown}");
        assert!(!shown.contains("puzzle,variant"), "{shown}");
    }
    assert_eq!(sandbox.run("run puzzles/wrong.toml").exits(1).column("count"), ["4"]);
}

#[test]
fn a_long_set_shows_its_failures_and_a_sample_in_colour() {
    let sandbox = Sandbox::with(&[
        ("puzzles/a.toml", "k = 2\nn = '1..500'"),
        ("puzzles/b.toml", "n = 6\nexpected = 5"),
        ("puzzles/c.toml", "k = 2\nn = '1..500'"),
    ]);
    let rows = |shown: &str| shown.lines().filter(|line| line.contains("-queens  ")).count();
    let shown = on_screen(&sandbox, 80, "run");
    assert!(shown.contains("\nb.toml  ") && shown.contains("and 970 more puzzles; -v shows all"), "{shown}");
    assert_eq!([rows(&shown), rows(&on_screen(&sandbox, 80, "run -v"))], [31, 1001]);
    let coloured =
        sandbox.shell("TERM=xterm script -qec 'stty cols 80; queenset run --color always' /dev/null").stdout;
    let row = coloured.lines().find(|line| line.starts_with("b.toml  ")).unwrap();
    assert!(row.contains("31mfail"), "{row:?}");
}

#[test]
fn a_repair_shows_that_it_is_working() {
    let sandbox = Sandbox::with(&[("draft.txt", "AAAAB\nCABBB\nCCCBE\nCDDEE\nCEEEE\n")]);
    let shown = on_screen(&sandbox, 80, "repair draft.txt -o level.txt");
    assert!(shown.contains("looking for a repair") && shown.contains("Moved 1 cell"), "{shown}");
}

#[test]
fn the_summary_has_the_processor_time_of_work_that_puzzles_share() {
    let puzzle =
        |cell: usize| format!("[[puzzle]]\nn = 14\nfixed = [[{}, {}]]\n", cell / 14 + 1, cell % 14 + 1);
    let sandbox = Sandbox::with(&[("puzzles/a.toml", &(0..196).map(puzzle).collect::<String>())]);
    let ran = sandbox.shell("queenset run; times").exits(0);
    let summary: Vec<&str> = ran.stderr.split_once("unchecked (").unwrap().1.split(' ').collect();
    let reported = summary[0].parse::<f64>().unwrap() * if summary[1] == "ms" { 0.001 } else { 1.0 };
    // The last line of `times` has the user and system time of the shell's children, to the nearest tick.
    let seconds = |time: &str| time.split(['m', 's']).nth(1).unwrap().parse::<f64>().unwrap();
    let used: f64 = ran.stdout.lines().last().unwrap().split(' ').map(seconds).sum();
    assert!(reported > used / 3.0 - 0.01, "{reported} of {used}");
}
