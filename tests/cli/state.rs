//! Saved work, shards and merging.

use crate::harness::{Sandbox, project, wait_until};
use chacha20::rand_core::{Rng, SeedableRng};

/// Open, sparse, two colours, a formula, a listing, few queens and classes.
fn mixed() -> Sandbox {
    Sandbox::with_puzzles_of("tests/state-v1/puzzles")
}

fn whole_run(sandbox: &Sandbox) -> String {
    sandbox.run("run --no-timings -o -").exits(0).stdout
}

/// Changes the fields of the first line that starts with `kind`, and gives it a good checksum.
fn forged(text: &str, kind: &str, change: impl Fn(&mut Vec<String>)) -> String {
    let mut fields: Vec<String> =
        text.lines().find(|line| line.starts_with(kind)).unwrap().split(' ').map(String::from).collect();
    fields.pop();
    change(&mut fields);
    let line = fields.join(" ");
    format!("{line} {:016x}\n", xxhash_rust::xxh3::xxh3_64(line.as_bytes()))
}

fn all_state(sandbox: &Sandbox, folder: &str) -> String {
    let files = sandbox
        .files_in(folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "state"));
    files.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn without_totals(state: &str) -> String {
    state.split_inclusive('\n').filter(|line| !line.starts_with("total")).collect()
}

#[test]
fn five_shards_merge_to_the_bytes_of_one_run() {
    let sandbox = mixed();
    // Shard 2 runs twice in folders of its own, which are later copied together.
    for flags in [
        "1/5 --state work",
        "2/5 --state work/a",
        "2/5 --state work/b -j 3",
        "3/5 --state work --simd scalar",
    ] {
        assert_eq!(sandbox.run(&format!("run --shard {flags}")).exits(0).stdout, "");
    }
    sandbox.run("merge --state work").exits(3).says("missing shards: 4/5, 5/5");
    assert!(!sandbox.has("results"));
    for shard in ["4/5", "5/5"] {
        sandbox.run(&format!("run --shard {shard} --state work")).exits(0);
    }
    sandbox.run("merge --state work --no-timings").exits(0);
    assert_eq!(sandbox.read("results/puzzles.csv"), whole_run(&sandbox));
}

#[test]
fn many_small_puzzles_are_shared_out() {
    let sandbox = Sandbox::with(&[("puzzles/a.toml", "k = 2\nn = '1..400'")]);
    sandbox.run("run --shard 1/4 --state work").exits(0);
    assert!((70..130).contains(&all_state(&sandbox, "work").matches("\ntotal ").count()));
}

#[cfg(unix)]
#[test]
fn a_killed_count_goes_on_from_its_saved_work() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "18")]);
    let mut blocks = 0;
    for flags in ["-j 1 --simd scalar", "-j 1"] {
        let running = sandbox.start(&format!("run --state work {flags}"));
        wait_until(|| all_state(&sandbox, "work").matches("\nblock ").count() > blocks);
        running.stop("KILL");
        blocks = all_state(&sandbox, "work").matches("\nblock ").count();
    }
    assert!(!sandbox.run("plan --state work").exits(0).stdout.contains(" 0% "));
    assert_eq!(sandbox.run("run --state work -o -").exits(0).column("count"), ["666090624"]);
    let state = all_state(&sandbox, "work");
    let planned: usize = state
        .lines()
        .find(|line| line.starts_with("plan"))
        .unwrap()
        .split(' ')
        .nth(3)
        .unwrap()
        .parse()
        .unwrap();
    // A slow block is saved several times, each time with more of its units.
    let records = state.lines().filter(|line| line.starts_with("block ") && line.split(' ').count() == 8);
    let mut saved: Vec<Vec<&str>> = records.map(|line| line.split(' ').skip(3).take(2).collect()).collect();
    let all = saved.len();
    saved.sort();
    saved.dedup();
    assert!(saved.len() >= planned && all <= saved.len() + 2, "saved blocks were counted again");
}

#[test]
fn a_run_that_times_out_goes_on_from_inside_its_blocks() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "15")]);
    let runs = (1..500).find(|_| sandbox.run("run --state work --timeout 5ms").code == 0);
    assert!(runs.is_some_and(|runs| runs > 1));
    assert_eq!(sandbox.run("merge --state work -o -").exits(0).column("count"), ["2279184"]);
}

#[test]
fn a_cut_or_flipped_state_file_never_gives_a_wrong_count() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "checker 13"), ("puzzles/b.txt", "2n-queens 11")]);
    let right = whole_run(&sandbox);
    sandbox.run("run --state work").exits(0);
    let (whole, mut random) = (all_state(&sandbox, "work"), chacha20::ChaCha8Rng::seed_from_u64(1));
    let mut reported = 0;
    for trial in 0..300 {
        let mut bytes = if trial % 4 < 3 { without_totals(&whole) } else { whole.clone() }.into_bytes();
        let place = random.next_u32() as usize % bytes.len();
        if trial % 3 == 0 {
            bytes.truncate(place);
        } else {
            bytes[place] ^= 1 << (random.next_u32() % 8);
        }
        sandbox.write(format!("{trial}/a.state"), bytes);
        let merged = sandbox.run(&format!("merge --state {trial} --no-timings -o -"));
        assert!(
            merged.code == 3 && merged.stdout.is_empty() || merged.code == 0 && merged.stdout == right,
            "{merged:?}"
        );
        let ran = sandbox.run(&format!("run --state {trial} --no-timings -o -")).exits(0);
        assert_eq!(ran.stdout, right);
        assert!(trial % 3 == 0 || ran.stderr.contains("torn or damaged"), "{ran:?}");
        reported += usize::from(ran.stderr.contains("torn or damaged"));
    }
    assert!(reported > 280);
}

#[test]
fn work_follows_the_digest_and_check_and_verify_never_use_it() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    sandbox.run("run --state work").exits(0);
    // A false total shows where saved work is believed.
    sandbox.write(
        "false/a.state",
        forged(&all_state(&sandbox, "work"), "total", |fields| fields[2] = "93".into()),
    );
    sandbox.write("other/renamed.toml", "n = 8");
    sandbox.write("other/z-edited.toml", "n = 8\nblocked = [[1, 1]]");
    assert_eq!(sandbox.run("run other --state false -o -").exits(0).column("count"), ["93", "88"]);
    assert_eq!(sandbox.run("run --state false --verify -o -").exits(0).column("count"), ["92"]);
    sandbox.run("check --state false").exits(2).says("--state");
}

#[test]
fn two_results_for_one_block_are_an_error() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "13")]);
    sandbox.run("run --state work -o -").exits(0);
    sandbox.write(
        "work/other.state",
        forged(&all_state(&sandbox, "work"), "block", |fields| fields[5] = "1".into()),
    );
    for command in ["merge", "run"] {
        assert_eq!(
            sandbox
                .run(&format!("{command} --state work -o -"))
                .exits(2)
                .says("has two results")
                .column("count"),
            [""]
        );
    }
}

#[test]
fn work_of_another_plan_is_reported_and_never_mixed_in() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "13")]);
    sandbox.run("run --state work --method plain --shard 1/2").exits(0);
    sandbox.run("run --state work --method lines --shard 2/2").exits(0).says("saved under another plan");
    sandbox.run("merge --state work").exits(3);
    assert_eq!(sandbox.run("run --state work -o -").exits(0).column("count"), ["73712"]);

    sandbox.run("run --state named --method lines --shard 1/2").exits(0);
    sandbox.run("run --state named --method lines --shard 2/2").exits(0);
    assert_eq!(sandbox.run("merge --state named -o -").exits(0).column("method"), ["lines"]);
}

#[test]
fn a_later_format_is_refused() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "8")]);
    sandbox.write("work/a.state", forged("queenset-state 1 0", "queenset", |fields| fields[1] = "2".into()));
    sandbox.run("run --state work").exits(2).says("needs a later queenset");
}

/// The folders of `tests/state-v1` were written by the first release, and are never regenerated.
#[test]
fn state_of_format_version_1_opens() {
    let sandbox = mixed();
    let report = std::fs::read_to_string(project("tests/state-v1/report.csv")).unwrap();
    sandbox.write("results/puzzles.csv", &report);
    sandbox.run("check").exits(0);
    for (command, folder) in [("merge", "finished"), ("run", "unfinished")] {
        sandbox.copy_in(&project(&format!("tests/state-v1/{folder}")), folder);
        let ran = sandbox.run(&format!("{command} --state {folder} --no-timings -o -")).exits(0);
        assert_eq!(ran.column("count"), crate::harness::column(&report, "count"));
        assert_eq!(ran.column("first"), crate::harness::column(&report, "first"));
        assert!(!ran.stderr.contains("damaged"), "{}", ran.stderr);
    }
}

/// Right counts would come from counting afresh too. So each puzzle gets one false block, which must show.
#[test]
fn the_unfinished_blocks_of_format_version_1_are_used() {
    let report =
        crate::harness::rows(&std::fs::read_to_string(project("tests/state-v1/report.csv")).unwrap());
    for commands in
        [&["run -o -"][..], &["run --shard 2/3", "run --shard 1/3", "run --shard 3/3", "merge -o -"]]
    {
        let sandbox = mixed();
        sandbox.copy_in(&project("tests/state-v1/unfinished"), "old");
        let (mut state, mut expected, mut falsified) =
            (without_totals(&all_state(&sandbox, "old")), Vec::new(), 0);
        for row in &report {
            let start = format!("block {}", row["digest"]);
            // A formula has a block, but takes no sum from it.
            // The plan for k-queens did not use the board's mirror, and is gone. Its count starts again.
            let goes_on = !["two-queens", "k-queens"].contains(&row["variant"].as_str());
            let line = state.lines().find(|line| line.starts_with(&start) && goes_on);
            let Some(line) = line else {
                expected.push(row["count"].clone());
                continue;
            };
            let raised = forged(line, "block", |fields| {
                fields[5] = (fields[5].parse::<i128>().unwrap() + 8).to_string()
            });
            state = state.replace(line, raised.trim_end());
            // The sum for classes is divided by the 8 symmetries.
            let added = if row["variant"] == "n-queens-up-to-symmetry" { 1 } else { 8 };
            expected.push((row["count"].parse::<u64>().unwrap() + added).to_string());
            falsified += 1;
        }
        assert!(falsified >= 6);
        sandbox.write("work/a.state", state);
        let ran: Vec<_> =
            commands.iter().map(|command| sandbox.run(&format!("{command} --state work"))).collect();
        assert_eq!(ran[ran.len() - 1].column("count"), expected);
        assert_eq!(ran[0].stderr.matches("saved under another plan").count(), 1, "{ran:?}");
    }
}

#[test]
fn the_finished_blocks_of_a_plan_that_is_gone_still_merge() {
    let sandbox = mixed();
    sandbox.copy_in(&project("tests/state-v1/finished"), "old");
    let blocks = without_totals(&all_state(&sandbox, "old"));
    assert!(blocks.contains("few+1xfew.1:143/1"));
    sandbox.write("work/a.state", blocks);
    let ran = sandbox.run("merge --state work -o -").exits(0);
    let report = std::fs::read_to_string(project("tests/state-v1/report.csv")).unwrap();
    assert_eq!(ran.column("count"), crate::harness::column(&report, "count"));
}

#[test]
fn a_saved_plan_goes_on_without_flags_and_a_note_says_if_that_is_slower() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "14")]);
    for folder in ["work", "named"] {
        sandbox.run(&format!("run --state {folder} --method plain --shard 1/50")).exits(0);
    }
    assert!(sandbox.run("plan --state work").exits(0).says("would be quicker").stdout.contains(" plain "));
    let ran = sandbox.run("run --state work -o -").exits(0).says("going on with the saved `plain` plan");
    assert_eq!((ran.column("method"), ran.column("count")), (vec!["plain".into()], vec!["365596".into()]));
    let ran = sandbox.run("run --state named --method join -o -").exits(0).says("saved under another plan");
    assert_eq!(ran.column("method"), ["join"]);
}

#[test]
fn plan_counts_units_within_blocks_and_does_not_scale_up_the_first_blocks() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "20")]);
    sandbox.run("run --state begun --method join --timeout 1ms").exits(3);
    let plan = forged(&all_state(&sandbox, "begun"), "plan", |_| {});
    let fields: Vec<&str> = plan.split(' ').collect();
    let blocks: u64 = fields[3].parse().unwrap();
    let units: u64 = fields[4].trim_end_matches("/1").rsplit(':').next().unwrap().parse().unwrap();
    let units_in = |block: u64| (units - block).div_ceil(blocks);
    let block = |block: u64, units: u64| {
        forged(&format!("block {} {} {block} {units} 0 1 0", fields[1], fields[2]), "block", |_| {})
    };
    let shown = |state: String| {
        sandbox.write("work/a.state", format!("{plan}{state}"));
        let printed = sandbox.run("plan --state work --method join").exits(0).stdout;
        let words: Vec<&str> = printed.lines().nth(1).unwrap().split_whitespace().skip(9).collect();
        let unit =
            [("ms", 1e-3), ("s", 1.0), ("min", 60.0)].into_iter().find(|unit| unit.0 == words[2]).unwrap();
        (words[0].trim_end_matches('%').parse::<f64>().unwrap(), words[1].parse::<f64>().unwrap() * unit.1)
    };
    let (_, fresh) = shown(String::new());
    // One block in a hundred is done, in a nanosecond each.
    let (done, left) = shown((0..blocks / 100).map(|number| block(number, units_in(number))).collect());
    assert!((0.9..1.5).contains(&done) && left > 0.85 * fresh, "{done}% done, {left} s of {fresh} s left");
    // No block is done, but each has only one unit left.
    let (done, _) = shown((0..blocks).map(|number| block(number, units_in(number) - 1)).collect());
    assert!(done > 30.0, "{done}% done");
}

#[test]
fn only_a_run_that_saves_its_work_may_start_a_hopeless_count() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "40")]);
    sandbox.run("run").exits(2);
    for command in ["solve -n 40 --verify", "run --verify", "bless --verify", "plan --verify"] {
        sandbox.run(&format!("{command} --state work")).exits(2).says("over the limit of 30 days");
    }
    assert!(!sandbox.has("work"));
    sandbox.run("plan --state work").exits(0);
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_gnu_parallel_recipe_gives_the_report_of_one_run() {
    let sandbox = mixed();
    sandbox
        .shell(&format!(
            "PARALLEL_HOME=. sh '{}' 4 'saved work' puzzles --no-timings",
            project("recipes/parallel.sh").display()
        ))
        .exits(0);
    assert_eq!(sandbox.read("results/puzzles.csv"), whole_run(&sandbox));
    assert!(all_state(&sandbox, "saved work").contains("shard 4/4"));
}
