//! `generate` with ranges and answers, and what it does to a folder that is in use.

use crate::harness::{Sandbox, wait_until};
use std::collections::HashSet;

const CLASS: &str = "--variant 2n-queens -n 4..8 --blocked 0..30% --count 20 --format grid --answers out";

fn generated(flags: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[]);
    sandbox.run(&format!("generate -o data {flags}")).exits(0);
    sandbox
}

fn column(sandbox: &Sandbox, name: &str) -> Vec<String> {
    sandbox.run("run data -o -").exits(0).column(name)
}

fn numbers(sandbox: &Sandbox, name: &str) -> Vec<u64> {
    column(sandbox, name).iter().map(|number| number.parse().unwrap()).collect()
}

fn different_puzzles(sandbox: &Sandbox) -> usize {
    column(sandbox, "digest").into_iter().collect::<HashSet<_>>().len()
}

/// Every file's name and text, hidden ones too.
fn contents(sandbox: &Sandbox) -> String {
    let named = |path: std::path::PathBuf| {
        format!(
            "{}:{}",
            path.file_name().unwrap().display(),
            std::fs::read_to_string(&path).unwrap_or_default()
        )
    };
    sandbox.files_in("data").into_iter().map(named).collect()
}

#[test]
fn a_set_covers_its_sizes_in_order_with_no_duplicate_and_few_zeros() {
    let mut all_zeros = 0;
    for seed in 1..=8 {
        let sandbox = generated(&format!("{CLASS} --seed {seed}"));
        let (sizes, blocked) = (numbers(&sandbox, "n"), numbers(&sandbox, "blocked"));
        assert_eq!(sizes, [4, 5, 6, 7, 8].map(|n| [n; 4]).concat());
        assert!(sizes.iter().zip(&blocked).all(|(n, blocked)| 100 * blocked <= 30 * n * n + 50));
        assert_eq!(blocked[16], 0, "the largest board is also there open");
        assert_eq!((different_puzzles(&sandbox), sandbox.files_in("data").len()), (20, 41));
        assert_eq!(column(&sandbox, "status"), ["pass"; 20]);
        let zeros = numbers(&sandbox, "count").into_iter().filter(|&count| count == 0).count();
        assert!(zeros <= 5);
        all_zeros += zeros;
    }
    assert!(all_zeros > 0, "0 is an answer that programs must give too");
}

#[test]
fn sizes_with_few_boards_or_no_solution_give_their_share_to_the_others() {
    let sandbox = generated("-n 1..5 --blocked 0..90% --count 23 --answers out");
    assert_eq!(numbers(&sandbox, "n"), [&[1, 2, 3][..], &[4; 10], &[5; 10]].concat());
    assert!(numbers(&sandbox, "count").into_iter().filter(|&count| count == 0).count() <= 5);
    assert_eq!(numbers(&generated("-n 1..5 --solvable"), "n"), [1, 4, 5]);
    assert_eq!(numbers(&generated("-n 5..8 --unique --count 8"), "count"), [1; 8]);
    sandbox.run("generate -n 2..4 -o few").exits(0).says("2 of the 3 answers are 0");
}

#[test]
fn a_set_is_a_fair_sample_unless_it_is_for_judging() {
    let flags = "-n 12 --blocked 70..80% --count 100";
    let solvable =
        |sandbox: &Sandbox| numbers(sandbox, "count").into_iter().filter(|&count| count > 0).count();
    assert!(solvable(&generated(flags)) <= 6);
    let judged = Sandbox::with(&[]);
    judged.run(&format!("generate -o data {flags} --answers out")).exits(0).says("no fair sample");
    assert!((75..100).contains(&solvable(&judged)));
    // Sizes without a solution get their share too, and so do boards with too few cells left.
    let small = generated("-n 3..4 --blocked 1..100% --count 100");
    assert_eq!(numbers(&small, "n"), [[3; 50], [4; 50]].concat());
    assert!(numbers(&small, "blocked").iter().any(|&blocked| blocked > 12));
}

#[test]
fn a_set_for_judging_has_small_sizes_and_says_when_answers_are_long() {
    let sandbox = Sandbox::with(&[]);
    let ran =
        sandbox.run("generate -o data --variant two-queens -n 1..1000000 --count 7 --answers out --seed 5");
    ran.exits(0).says("(seed 5)").says("2 answers will not fit a signed integer of 64 bits").says("puzzle 6");
    assert_eq!(numbers(&sandbox, "n"), [1, 10, 100, 1000, 10_000, 100_000, 1_000_000]);
    let crowded = generated("--variant two-queens -n 2..40 --count 35 --answers out");
    assert_eq!((different_puzzles(&crowded), numbers(&crowded, "n")[34]), (35, 40));
    assert_eq!(numbers(&generated("-k 2 -n 1..101 --count 3 --format size"), "n"), [1, 51, 101]);
}

#[test]
fn a_seed_gives_the_same_set_on_any_threads() {
    for flags in [
        CLASS,
        "-n 1..6 --blocked 1..9 --count 30",
        "-n 5..7 --variant region-queens --unique --min-region 3",
    ] {
        let [one, two] = [1, 2].map(|threads| contents(&generated(&format!("{flags} -j {threads}"))));
        assert_eq!(one, two);
    }
}

#[test]
fn a_bare_size_keeps_its_variant() {
    let sandbox = generated("--variant checker -n 6..8 --format size --answers ans");
    assert_eq!(sandbox.read("data/1.in"), "6\n");
    assert_eq!(sandbox.read("data/1.ans"), "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n");

    let sandbox = generated("--variant two-queens -n 1..100001 --count 3 --answers out");
    assert_eq!(numbers(&sandbox, "n"), [1, 316, 100_001]);
    assert_eq!(
        (column(&sandbox, "variant"), column(&sandbox, "status")),
        (vec!["two-queens".into(); 3], vec!["pass".into(); 3])
    );
    let before = contents(&sandbox);
    sandbox
        .run("generate -n 8 --format size --append -o data")
        .exits(2)
        .says("would not be read as n-queens");
    assert_eq!(contents(&sandbox), before);
    sandbox.run("generate -n 8 --format grid --append -o data").exits(0).says("from being read as n-queens");

    assert_eq!(numbers(&generated("-k 3 -n 4..5 --format size"), "count"), [24, 204]);

    // A settings file would turn this puzzle into another.
    let sandbox = Sandbox::with(&[("data/mine.in", "8")]);
    sandbox
        .run("generate --variant two-queens -n 9 --format size -o data")
        .exits(2)
        .says("a folder of its own");
    assert_eq!(contents(&sandbox), "mine.in:8");
}

#[test]
fn whatever_is_written_passes_a_strict_run() {
    for variant in ["n-queens", "2n-queens", "superqueens", "k-queens -k 2"] {
        for format in ["--format toml", "--format grid", "--answers out"] {
            // Some of the first boards have one blocked cell in each line, and most of the second a blocked row.
            for boards in [
                "-n 4 --blocked 4 --count 300",
                "-n 1..10 --blocked 60..100%",
                "-n 4 --blocked 100%",
                "-n 6 --blocked 2",
            ] {
                let sandbox = generated(&format!("--variant {variant} {format} {boards}"));
                let read = sandbox.run("run data --strict -o -").exits(0).column("variant");
                assert!(read.iter().all(|read| variant.starts_with(read)), "{variant} {format} {boards}");
            }
        }
    }
}

#[test]
fn settings_are_added_or_replaced_only_where_they_change_no_other_puzzle() {
    let sandbox = generated("-n 6 --blocked 2 --format grid");
    assert!(!sandbox.has("data/queenset.toml"));
    sandbox.run("generate -o data -n 6 --blocked 80% --format grid --append").exits(0).says("queenset.toml");
    sandbox.run("run data --strict -o -").exits(0);
    let other = "generate -o data -n 6 --variant 2n-queens --format grid --overwrite";
    sandbox.run(&format!("{other} --count 2")).exits(0);
    assert_eq!(column(&sandbox, "variant"), ["2n-queens"; 2]);

    let mine = sandbox.read("data/queenset.toml") + "timeout = '1m'\n";
    sandbox.write("data/queenset.toml", &mine);
    sandbox
        .run("generate -o data -n 6 --count 2 --format grid --overwrite")
        .exits(0)
        .says("a folder of its own");
    assert_eq!(sandbox.read("data/queenset.toml"), mine);
}

#[test]
fn append_numbers_on_and_repeats_no_puzzle() {
    let sandbox = generated(CLASS);
    let last = sandbox.read("data/20.in");
    sandbox.run(&format!("generate -o data {CLASS} --append")).exits(0).says("from number 21");
    assert_eq!((different_puzzles(&sandbox), sandbox.read("data/20.in")), (40, last));
    assert!(sandbox.has("data/40.out"));

    let in_two_steps = generated("-n 8 --blocked 9 --count 2");
    in_two_steps.run("generate -o data -n 8 --blocked 9 --count 3 --append").exits(0);
    assert_eq!(contents(&in_two_steps), contents(&generated("-n 8 --blocked 9 --count 5")));

    let sizes = generated("-n 4..5 --format size");
    sizes.run("generate -o data -n 4..6 --format size --append").exits(0).says("n = 4, 5");
    assert_eq!(numbers(&sizes, "n"), [4, 5, 6]);
}

#[test]
fn duplicates_without_a_range_get_a_warning() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 8 --count 3 -o a").exits(0).says("2 duplicates among the 3 puzzles");
    sandbox.run("generate -n 8 --append -o a").exits(0).says("1 duplicate");
    assert!(!sandbox.run("generate -n 8 --blocked 20 --count 3 -o b").exits(0).stderr.contains("duplicate"));
}

#[test]
fn min_region_keeps_small_regions_out() {
    let smallest_region = |flags: &str| {
        let sandbox =
            generated(&format!("-n 9 --variant region-queens --unique --count 10 --format grid {flags}"));
        assert_eq!(numbers(&sandbox, "count"), [1; 10]);
        let levels = (1..=10).map(|number| sandbox.read(&format!("data/{number}.in")));
        levels.flat_map(|level| ('A'..='I').map(move |name| level.matches(name).count())).min().unwrap()
    };
    assert_eq!(["", "--min-region 3", "--min-region 4"].map(smallest_region), [2, 3, 4]);
}

#[test]
fn a_set_that_cannot_be_made_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with(&[]);
    for (flags, cause) in [
        ("-n 4..8 --count 20", "only 5 puzzles"),
        ("-n 4 --blocked 0..1 --count 18", "only 17 puzzles"),
        ("-n 2..3 --solvable", "no solution"),
        ("-n 8..4", "backwards"),
        ("-n 8 --blocked 30..10%", "backwards"),
        ("-n 8 --blocked 10%..30", "from 0% to 100%"),
        ("-n 4..8 --blocked 17", "up to 16 cells"),
        ("-n 0..4", "1 or more"),
        ("-n 60..70 -k 2", "the limit is 64"),
        ("-n 60..70 --format size --variant 2n-queens", "the limit is 64"),
        ("-n 8 --format size --blocked 1", "open boards"),
        ("-n 8 --format toml --answers out", "bless"),
        ("-n 30 --answers out", "30 days"),
        ("-n 8 --append --overwrite", "cannot be used with"),
        ("-n 8 --min-region 2", "n-queens has no regions"),
        ("-n 8 --variant region-queens --min-region 9", "no room"),
        ("-n 8 --variant region-queens -k 3", "does not suit region-queens"),
        ("-n 4..8 --variant region-queens -k 4", "does not suit region-queens"),
        ("-n 8 --variant region-queens --blocked 0..3 --format grid", "only as TOML"),
    ] {
        sandbox.run(&format!("generate -o new/set {flags}")).exits(2).says(cause);
    }
    assert!(!sandbox.has("new"));
}

#[test]
fn overwriting_a_puzzle_removes_its_answers_and_no_others() {
    let flags = "-n 6 --blocked 3 --format grid";
    let sandbox = generated(&format!("{flags} --count 4 --answers out"));
    let before = contents(&sandbox);
    sandbox.run(&format!("generate -o data {flags} --count 4 --overwrite")).exits(0);
    assert_eq!(contents(&sandbox), before, "the same puzzles keep their answers");

    ["data/1.ANS", "data/2.expected", "data/expected/3.txt"].iter().for_each(|path| sandbox.write(path, "9"));
    sandbox
        .run(&format!("generate -o data {flags} --count 3 --seed 2 --overwrite"))
        .exits(0)
        .says("removed 6 answer files");
    assert_eq!(column(&sandbox, "status"), ["unchecked", "unchecked", "unchecked", "pass"]);

    sandbox.write("data/1.out", "9");
    sandbox.run(&format!("generate -o data {flags} --seed 3 --answers ans --overwrite")).exits(0);
    assert!(sandbox.has("data/1.ans") && !sandbox.has("data/1.out"));
}

#[test]
fn an_answer_that_is_not_ours_to_remove_gets_a_warning() {
    let sandbox = Sandbox::with(&[("a/1.out", "9"), ("b/1.in", "8"), ("b/1.txt", "8"), ("b/1.out", "92")]);
    sandbox.run("generate -n 4 --answers out -o a").exits(2).says("1.out is already there");
    sandbox.run("generate -n 4 --format grid -o a").exits(0).says("will be read as its answer");
    sandbox.run("generate -n 4 --format grid -o b --overwrite").exits(0).says("will be read as its answer");
    assert!(sandbox.has("a/1.out") && sandbox.has("b/1.out"));
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_folder_as_it_was() {
    // The first files of this set are under the limit on size, and the last are over it.
    let flags = "-n 4..40 --blocked 0..10% --format grid";
    let on_full_disk =
        |folder: &str| format!("ulimit -f 2; queenset generate {flags} -j 1 --overwrite -o {folder}");
    let sandbox = generated("-n 6 --blocked 3 --count 3 --answers out");
    let before = contents(&sandbox);
    sandbox.shell(&on_full_disk("data")).exits(2).says("nothing was written");
    assert_eq!(contents(&sandbox), before);
    sandbox.shell(&on_full_disk("new/set")).exits(2).says("nothing was written");
    assert!(!sandbox.has("new"));

    // One file of the set cannot be replaced.
    sandbox.write("data/5.in/folder", "");
    sandbox.run("generate -n 7 --count 9 --format grid --overwrite -o data").exits(2).says("5.in");
    assert_eq!(contents(&sandbox), before + "5.in:");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_part_of_a_set() {
    for (signal, code) in [("INT", 130), ("TERM", 143)] {
        let sandbox = Sandbox::with(&[("data/1.toml", "old")]);
        let running = sandbox.start("generate -n 4 --count 100000 --overwrite -o data");
        wait_until(|| sandbox.files_in("data").len() > 10);
        running.stop(signal).exits(code).says("nothing was written");
        assert_eq!(contents(&sandbox), "1.toml:old");
    }
}

#[cfg(unix)]
#[test]
fn a_kill_leaves_no_puzzle_beside_another_answer_and_the_next_run_clears_up() {
    let flags = "-n 7 --blocked 2..9 --count 400 --answers out --overwrite";
    let sandbox = generated(flags);
    sandbox.write("data/.queenset-mine", "");
    let (first_answer, first_puzzle) = (sandbox.path("data/1.out"), sandbox.path("data/1.in"));
    // The kills come as the first answer goes, and as the first puzzle is replaced. A late one passes too.
    for seed in 2..6 {
        let stamp = |path: &std::path::Path| path.metadata().and_then(|file| file.modified()).ok();
        let watched = if seed % 2 == 0 { &first_answer } else { &first_puzzle };
        let before = stamp(watched);
        let running = sandbox.start(&format!("generate -o data {flags} --seed {seed}"));
        wait_until(|| (0..10_000).any(|_| stamp(watched) != before));
        drop(running);
        let statuses = column(&sandbox, "status");
        assert!(
            statuses.len() == 400 && statuses.iter().all(|status| status == "pass" || status == "unchecked")
        );
        sandbox.write("data/.queenset-tmp-a1b2c3", "");
        sandbox.run(&format!("generate -o data {flags}")).exits(0);
        assert_eq!((sandbox.files_in("data").len(), sandbox.has("data/.queenset-mine")), (801, true));
    }
}
