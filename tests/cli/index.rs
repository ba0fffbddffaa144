//! Batches of one size, which share an index.

use crate::harness::{Sandbox, column};
use crate::timings::with_timing;

/// Tables with a few blocked cells each; every third has a fixed queen if it may.
fn batch(keys: &str, n: usize, boards: usize) -> String {
    let table = |board: usize| {
        let blocked: Vec<[usize; 2]> =
            (1..=board % 9).map(|cell| [2 + (board + cell) % (n - 1), 1 + board * cell * cell % n]).collect();
        let fixed =
            if board.is_multiple_of(3) && !keys.contains("2n") { vec![[1, 1 + board % n]] } else { vec![] };
        format!("[[puzzle]]\nblocked = {blocked:?}\nfixed = {fixed:?}\n")
    };
    format!("n = {n}\n{keys}\n{}", (0..boards).map(table).collect::<String>())
}

#[test]
fn a_board_gives_the_same_row_alone_and_in_a_batch() {
    for (keys, n, flags) in [
        ("variant = 'checker'", 10, ""),
        ("variant = 'n-queens'\nstop-at = 300\nlist = 2", 10, "--verify"),
        ("variant = '2n-queens'\nlist = 4", 9, ""),
        ("variant = '2n-queens'", 8, "--verify --strict"),
        ("variant = 'toroidal-queens'\nlist = 1", 11, "--verify"),
        ("variant = 'superqueens'", 12, "--verify"),
        ("variant = 'n-queens-up-to-symmetry'\nlist = 1", 10, ""),
    ] {
        let sandbox = Sandbox::with(&[("a.toml", &batch(keys, n, 200))]);
        let methods = sandbox.run(&format!("run a.toml {flags}")).exits(0).column("method");
        let looked_up: Vec<&String> = methods.iter().filter(|method| method.starts_with("index")).collect();
        assert!(looked_up.len() > 150, "{keys}: {methods:?}");
        let too_alike = if keys.contains("toroidal") { ["+lines", "+affine"] } else { ["+lanes", "+pairs"] };
        assert!(!looked_up.iter().any(|method| too_alike.iter().any(|second| method.ends_with(second))));
        let together = sandbox.run(&format!("run a.toml --no-timings {flags}")).stdout;
        for table in (1..200).step_by(23) {
            let alone =
                sandbox.run(&format!("run a.toml --no-timings --filter a.toml#{table} {flags}")).stdout;
            assert_eq!(alone.lines().nth(1), together.lines().nth(table), "{keys}");
        }
    }
}

#[test]
fn a_few_boards_are_counted_alone() {
    let sandbox = Sandbox::with(&[("a.toml", &batch("", 12, 3))]);
    assert!(!sandbox.run("run a.toml").exits(0).column("method").contains(&"index".into()));
    assert_eq!(sandbox.run("run a.toml --method index").column("method"), ["index"; 3]);
}

#[test]
fn an_index_that_would_pass_the_memory_limit_is_not_made() {
    let sandbox = Sandbox::with(&[("a.toml", &batch("", 13, 60))]);
    sandbox.write("b.toml", batch("variant = 'toroidal-queens'", 17, 2));
    for arguments in ["run a.toml", "run b.toml --method index"] {
        let [roomy, tight] =
            ["2GiB", "1MB"].map(|size| sandbox.run(&format!("{arguments} --max-memory {size}")).exits(0));
        assert!(roomy.column("method").iter().all(|method| method == "index"));
        assert!(tight.column("method").iter().all(|method| method != "index"));
        assert_eq!(roomy.column("count"), tight.column("count"));
    }
}

#[test]
fn the_listing_counts_against_no_boards_timeout() {
    // Listing n = 15 takes some hundreds of milliseconds, and a look-up well under one.
    let sandbox = Sandbox::with(&[("a.toml", &batch("timeout = '50ms'", 15, 100))]);
    assert_eq!(sandbox.run("run a.toml").exits(0).column("method"), ["index"; 100]);
}

#[test]
fn boards_whose_listing_would_take_hours_keep_to_their_timeouts() {
    let sandbox =
        Sandbox::with(&[("a.toml", &batch("variant = 'toroidal-queens'\ntimeout = '10ms'", 25, 20))]);
    for flags in ["", "--method index"] {
        assert_eq!(sandbox.run(&format!("run a.toml {flags}")).exits(3).column("status"), ["timeout"; 20]);
    }
}

#[test]
fn a_steady_report_keeps_its_rows_when_a_batch_gains_an_index() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "10"), ("puzzles/queenset.toml", "timings = 'steady'")]);
    sandbox.run("run").exits(0);
    let slow = with_timing(&sandbox.read("results/puzzles.csv"), "9.000000", "lines");
    sandbox.write("results/puzzles.csv", &slow);
    sandbox.write("puzzles/b.toml", batch("", 10, 100));
    sandbox.run("run --json rows.json").exits(0);
    let report = sandbox.read("results/puzzles.csv");
    assert!(report.starts_with(&slow) && column(&report, "method").contains(&"index".into()), "{report}");
}

#[test]
fn look_ups_are_saved_and_shards_do_without_them() {
    let sandbox = Sandbox::with(&[("a.toml", &batch("list = 1", 10, 100))]);
    let report = sandbox.run("run a.toml --no-timings --state whole").exits(0).stdout;
    assert_eq!(sandbox.run("merge a.toml --state whole").exits(0).column("method"), ["index"; 100]);
    for shard in 1..=3 {
        sandbox.run(&format!("run a.toml --state parts --shard {shard}/3")).exits(0);
    }
    for folder in ["whole", "parts"] {
        assert_eq!(
            sandbox.run(&format!("merge a.toml --no-timings --state {folder}")).exits(0).stdout,
            report
        );
    }
}
