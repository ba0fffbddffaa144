//! What a run takes of the machine, as Linux reports it while `--watch` is idle.

use crate::harness::{Sandbox, wait_until};

/// A figure from `/proc/PID/status`, after the first report has been written.
fn after_run(sandbox: &Sandbox, flags: &str, field: &str) -> usize {
    let _running = sandbox.start_script(&format!("echo $$ > pid; exec queenset run --watch -q {flags}"));
    wait_until(|| sandbox.has("results/puzzles.csv"));
    let status = std::fs::read_to_string(format!("/proc/{}/status", sandbox.read("pid").trim())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn planning_large_boards_takes_little_memory() {
    let peak_kilobytes = |table: &str| {
        let sandbox = Sandbox::with(&[("puzzles/a.toml", &format!("[[puzzle]]\n{table}\n").repeat(4))]);
        after_run(&sandbox, "-j 2 --max-memory 1MB --timeout 1ms", "VmHWM")
    };
    let small = peak_kilobytes("n = 4");
    for table in ["n = 64\nk = 20", "n = 64\nvariant = 'superqueens'"] {
        let large = peak_kilobytes(table);
        assert!(large < small + 10_000, "{large} kB against {small} kB for {table}");
    }
}

#[test]
fn threads_start_only_as_the_work_needs_them() {
    let threads = after_run(&Sandbox::with(&[("puzzles/a.txt", "8")]), "-j 4000", "Threads");
    assert!(threads < std::thread::available_parallelism().unwrap().get() + 10, "{threads}");
}

#[test]
fn a_long_name_on_a_long_range_is_written_row_by_row_or_refused() {
    // Just past the limit.
    let table = format!("[[puzzle]]\nname = '{}'\nk = 2\nn = '1..1700'", "x".repeat(20_000));
    let sandbox = Sandbox::with(&[("puzzles/a.toml", &table)]);
    let in_a_gigabyte = |command: &str| sandbox.shell(&format!("ulimit -v 1000000; queenset {command}"));
    for command in [
        "run -j 2 --html r.html",
        "run -j 2 --junit r.xml",
        "run -j 2 --timings steady",
        "check -j 2",
        "plan -j 2",
        "bless -j 2",
        "judge -j 2 -- true",
        "show puzzles/a.toml --sheet s.html",
    ] {
        in_a_gigabyte(command).exits(2).says("the names in puzzles/a.toml are too long");
    }
    assert_eq!(in_a_gigabyte("run -j 2 -o - | wc -l").stdout.trim(), "1701");
}
