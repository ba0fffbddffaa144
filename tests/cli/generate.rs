use crate::harness::{Ran, Sandbox, wait_until};

fn generated(flags: &str) -> (Sandbox, Ran) {
    let sandbox = Sandbox::with(&[]);
    sandbox.run(&format!("generate -o puzzles --count 8 {flags}")).exits(0);
    let ran = sandbox.run("run -o - --verify").exits(0);
    assert_eq!(ran.column("count").len(), 8);
    (sandbox, ran)
}

fn texts(sandbox: &Sandbox) -> Vec<String> {
    sandbox.files_in("puzzles").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn a_seed_gives_the_same_files_on_any_threads_and_another_seed_gives_others() {
    for flags in [
        "-n 8 --blocked 20%",
        "-n 8 --blocked 20% --variant 2n-queens --format grid --solvable",
        "-n 9 --unique",
        "-n 7 -k 3 --unique --blocked 90%",
        "-n 8 --variant region-queens --unique",
        "-n 20 --variant superqueens --solvable --blocked 80%",
        "-n 19 --variant toroidal-queens --solvable --blocked 80%",
    ] {
        let [one, two, other] =
            ["-j 1", "-j 2", "--seed 2"].map(|more| texts(&generated(&format!("{flags} {more}")).0));
        assert!(one == two && one != other, "{flags}");
    }
}

#[test]
fn every_solution_of_a_small_board_can_be_planted() {
    // With all other cells blocked, a board shows the solution that it was built around.
    for (flags, solutions) in [("-n 7 --blocked 42", 40), ("-n 4 -k 2 --blocked 14", 44)] {
        let sandbox = Sandbox::with(&[]);
        sandbox.run(&format!("generate -o puzzles --solvable --count 1000 {flags}")).exits(0);
        assert_eq!(texts(&sandbox).into_iter().collect::<std::collections::HashSet<_>>().len(), solutions);
    }
}

#[test]
fn unique_levels_reach_18_by_18() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -o puzzles -n 18 --variant region-queens --unique").exits(0);
    assert_eq!(sandbox.run("run -o -").exits(0).column("count"), ["1"]);
}

#[test]
fn every_variant_keeps_its_promises_in_both_kinds_of_file() {
    for (variant, n) in [
        ("n-queens", 8),
        ("checker", 8),
        ("two-queens", 4),
        ("n-queens-up-to-symmetry", 8),
        ("toroidal-queens", 7),
        ("superqueens", 11),
        ("region-queens", 7),
    ] {
        for format in ["toml", "grid"] {
            let ran = generated(&format!("-n {n} --variant {variant} --unique --format {format}")).1;
            assert_eq!(
                (ran.column("count"), ran.column("variant")),
                (vec!["1".to_owned(); 8], vec![variant.to_owned(); 8])
            );
        }
    }
    for (flags, blocked) in [
        ("-n 10 --blocked 75%", "75"),
        ("-n 8 --variant 2n-queens --blocked 45", "45"),
        ("-n 64 --blocked 97%", "3973"),
        ("-n 35 --variant toroidal-queens --blocked 1170", "1170"),
        ("-n 6 --variant region-queens --blocked 9", "9"),
    ] {
        let ran = generated(&format!("{flags} --solvable")).1;
        assert!(!ran.column("count").contains(&"0".into()), "{flags}");
        assert_eq!(ran.column("blocked"), [blocked; 8]);
    }
}

#[test]
fn regions_are_connected() {
    let sandbox = generated("-n 9 --variant region-queens --unique --format grid").0;
    for path in sandbox.files_in("puzzles") {
        let cells: Vec<u8> =
            std::fs::read_to_string(path).unwrap().lines().skip(2).flat_map(str::bytes).collect();
        let mut part: Vec<usize> = (0..81).collect();
        for (a, b) in (0..81 * 81).map(|step| step % 81).flat_map(|a| [(a, a + 1), (a, a + 9)]) {
            if b < 81 && (b == a + 9 || b % 9 > 0) && cells[a] == cells[b] {
                (part[a], part[b]) = (part[a].min(part[b]), part[a].min(part[b]));
            }
        }
        assert_eq!(part.into_iter().collect::<std::collections::HashSet<_>>().len(), 9);
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let sandbox = Sandbox::with(&[("set/2.toml", "mine")]);
    sandbox.run("generate -n 4 --count 2 -o set").exits(2).says("--overwrite");
    assert_eq!((sandbox.files_in("set").len(), sandbox.read("set/2.toml")), (1, "mine".into()));
    sandbox.run("generate -n 4 --count 2 -o set --overwrite").exits(0);
    assert!(sandbox.read("set/2.toml").starts_with("variant"));
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with(&[]);
    for (flags, cause) in [
        ("-n 3 --solvable", "no solution"),
        ("-n 20 --variant toroidal-queens --solvable", "no solution"),
        ("-n 8 --solvable --blocked 95%", "too few cells"),
        ("-n 8 --unique --blocked 1", "block more cells"),
        ("-n 8 --unique --variant 2n-queens", "colours can be swapped"),
        ("-n 3 --variant region-queens", "always touch"),
        ("-n 8 --blocked 120%", "from 0% to 100%"),
        ("-n 8 --variant k-queens", "needs `k`"),
    ] {
        sandbox.run(&format!("generate -o set {flags}")).exits(2).says(cause);
    }
    assert!(!sandbox.has("set"));
}

#[cfg(unix)]
#[test]
fn commands_that_add_to_one_folder_at_once_all_keep_their_files() {
    let sandbox = Sandbox::with(&[("set/queenset.toml", "")]);
    // All three are held back, and then let go together.
    let lock = std::fs::File::open(sandbox.path("set")).unwrap();
    lock.lock().unwrap();
    let script =
        "for n in 6 7; do queenset generate -n $n --blocked 5..9 --count 20 --append -o set 2> $n.log & done
        queenset judge --random 1 -n 5 --time-limit 1m --save set -- echo wrong 2> 5.log; wait; touch done";
    let _running = sandbox.start_script(script);
    let waits =
        |log: &&str| std::fs::read_to_string(sandbox.path(log)).is_ok_and(|said| said.contains("waiting"));
    wait_until(|| ["5.log", "6.log", "7.log"].iter().all(waits));
    drop(lock);
    wait_until(|| sandbox.has("done"));
    let sizes = sandbox.run("run set -o -").exits(0).column("n");
    assert_eq!(["5", "6", "7"].map(|n| sizes.iter().filter(|size| *size == n).count()), [1, 20, 20]);
    assert!(sandbox.has("set/41.toml") || sandbox.has("set/41.in"));
}

#[test]
fn a_count_of_more_boards_than_there_are_is_refused_without_drawing_any() {
    let sandbox = Sandbox::with(&[]);
    for (flags, boards) in [
        ("-n 4 --blocked 0..100%", 1 << 16),
        ("-n 3..4 --unique", (1 << 9) + (1 << 16)),
        ("-n 30 --blocked 0..2", 1 + 900 + 900 * 899 / 2),
        ("-n 64 --blocked 4095..4096", 4097),
        ("-n 1..1000 -k 2 --format size", 1000),
    ] {
        let ran = sandbox.run(&format!("generate {flags} --count 1000000 -o set"));
        ran.exits(2).says(&format!("only {boards} puzzles"));
    }
    assert!(!sandbox.has("set"));
    sandbox.run("generate -n 4 --blocked 0..1 --count 17 -o set").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_progress() {
    let script = "TERM=xterm script -qec 'stty cols 80; queenset generate -n 8 --difficulty easy --count 5 -o set' /dev/null";
    let shown = Sandbox::with(&[]).shell(script).exits(0).stdout;
    assert!(shown.contains("so far") && shown.contains("wrote 5 puzzles"), "{shown}");
}
