//! Speed as ratios within one run, with the counts compared. `docs/internals/performance.md` says how to run it.

mod any;
mod approx;
mod baseline;
mod core;
mod earlier;
mod finding;
mod large;
mod levels;
mod measure;
mod reading;
mod small;
mod stars;

use measure::{Bench, Series, setting};

type Section = fn(&Bench);

const SECTIONS: [(&str, Section); 20] = [
    ("open", open),
    ("large", large::section),
    ("verify", large::verifying),
    ("blocked", blocked),
    ("others", others),
    ("core", core::section),
    ("calibration", approx::calibration),
    ("approx", approx::speed),
    ("finding", finding::section),
    ("any", any::section),
    ("completions", any::completions),
    ("planner", planner),
    ("threads", threads),
    ("small", small::section),
    ("alone", small::alone),
    ("batch", reading::section),
    ("levels", levels::section),
    ("stars", stars::section),
    ("state", state),
    ("earlier", earlier::section),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == "baseline") {
        return baseline::main(&arguments[1..]);
    }
    // `cargo test --all-targets` starts this too, without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let chosen: Vec<&String> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    assert!(
        chosen.iter().all(|name| SECTIONS.iter().any(|section| section.0 == *name)),
        "the sections are {:?}",
        SECTIONS.map(|section| section.0)
    );
    for (name, section) in SECTIONS
        .into_iter()
        .filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|chosen| chosen == name))
    {
        println!("\n## {name}");
        section(&Bench::new());
    }
}

fn on_one_thread() -> String {
    format!("-j 1 --simd {}", setting("SIMD").unwrap_or("auto".into()))
}

fn solve(arguments: &str) -> String {
    format!("queenset solve -q {} {arguments}", on_one_thread())
}

/// Times queenset beside other programs, each of which must print the same count.
fn race(bench: &Bench, work: &str, ours: &str, rivals: &[(String, String)]) {
    let scripts: Vec<&str> = [ours].into_iter().chain(rivals.iter().map(|rival| rival.1.as_str())).collect();
    let times = bench.in_turns(7, &scripts);
    print!("{work}: {} in {:.3} s", times[0].output, times[0].seconds());
    for ((name, _), rival) in rivals.iter().zip(&times[1..]) {
        let output = &rival.output;
        assert!(output.split_whitespace().any(|word| word == times[0].output), "{name} printed {output}");
        print!("; {name} {:.3} s, {:.1}x", rival.seconds(), rival.over(&times[0]));
    }
    println!();
}

fn open(bench: &Bench) {
    let peers = setting("PEERS").unwrap_or_default();
    for n in 16..=19 {
        let baseline = (n <= 17).then(|| ("baseline".into(), format!("echo {n} | baseline")));
        let peers = peers
            .split_whitespace()
            .map(|path| (path.rsplit('/').next().unwrap_or(path).into(), format!("{path} {n}")));
        race(
            bench,
            &format!("open n={n}"),
            &solve(&format!("-n {n}")),
            &baseline.into_iter().chain(peers).collect::<Vec<_>>(),
        );
    }
}

/// Writes a random board as n and its cells of 1 and 0, and returns its path.
fn board(bench: &Bench, n: usize, percent: usize, seed: usize) -> &'static str {
    bench.run(&format!("queenset generate -n {n} --blocked {percent}% --seed {seed} --variant 2n-queens --format grid -o drawn --overwrite"));
    // The copy is read without the settings that `generate` puts beside it.
    std::fs::copy(bench.folder().join("drawn/1.in"), bench.folder().join("1.in")).expect("a copy");
    "1.in"
}

fn blocked(bench: &Bench) {
    for (n, percent) in [(16, 10), (18, 30), (21, 50)] {
        for seed in 1..=2 {
            let path = board(bench, n, percent, seed);
            let rival = ("baseline".into(), format!("baseline < {path}"));
            race(
                bench,
                &format!("n={n}, {percent}% blocked, seed {seed}"),
                &solve(&format!("--variant n-queens {path}")),
                &[rival],
            );
        }
    }
    let path = board(bench, 16, 10, 1);
    race(
        bench,
        "6 queens, n=16, 10% blocked",
        &solve(&format!("-k 6 {path}")),
        &[("baseline".into(), format!("baseline k 6 < {path}"))],
    );
}

/// Work that the baseline cannot do in reasonable time, against what it takes for an open board.
fn others(bench: &Bench) {
    let against = |work: &str, ours: &str, yardstick: &str, theirs: &str| {
        let times = bench.in_turns(9, &[ours, theirs]);
        let (seconds, output) = (times[0].seconds(), &times[0].output);
        println!(
            "{work}: {output} in {seconds:.3} s, {:.3} of {yardstick} ({:.3} s)",
            times[0].over(&times[1]),
            times[1].seconds()
        );
    };
    against(
        "2n-queens n=14",
        &solve("-n 14 --variant 2n-queens"),
        "the baseline's n=15",
        "echo 15 | baseline",
    );
    against(
        "2n-queens n=15",
        &solve("-n 15 --variant 2n-queens"),
        "the baseline's n=16",
        "echo 16 | baseline",
    );
    for n in [16, 17] {
        against(
            &format!("classes n={n}"),
            &solve(&format!("-n {n} --variant n-queens-up-to-symmetry")),
            "the full count",
            &solve(&format!("-n {n}")),
        );
    }
    for folder in setting("SETS").unwrap_or_default().split_whitespace() {
        let ours = format!(
            "queenset run {folder} {} -o /dev/null --require-expected && echo all pass",
            on_one_thread()
        );
        against(
            folder.rsplit('/').next().unwrap_or(folder),
            &ours,
            "the baseline's n=16",
            "echo 16 | baseline",
        );
    }
}

/// `auto` against each method, by the report's own `seconds`, wherever the best takes 10 ms to 3 s.
fn planner(bench: &Bench) {
    let (mut boards, mut worst) = (0, (0.0, String::new()));
    for (n, percent) in (8..=30).flat_map(|n| (0..=70).step_by(10).map(move |percent| (n, percent))) {
        let path = board(bench, n, percent, 1);
        let time = |method: &str, limit: f64| {
            let report = bench
                .try_run(&format!(
                    "queenset run {path} --variant n-queens -j 1 --method {method} --timeout {limit:.3}s"
                ))?
                .output;
            let cells: Vec<&str> = report.lines().last()?.split(',').collect();
            Some((cells[9].parse::<f64>().ok()?, cells[6].to_owned(), cells[10].to_owned()))
        };
        let plan = bench.run(&format!("queenset plan {path} --variant n-queens --force")).output;
        let is_quick =
            plan.lines().last().is_some_and(|total| total.contains(" ms ") || total.contains(" s "));
        let Some((auto, count, chosen)) = is_quick.then(|| time("auto", 3.0)).flatten() else { continue };
        // Only a method that could beat `auto` need finish; it then runs in turns with it.
        let rivals = ["plain", "join", "colours", "lines"]
            .into_iter()
            .filter(|&method| method != chosen && time(method, auto * 1.2 + 0.001).is_some());
        let ratio = |method: &str| {
            let mut both = [Series::default(), Series::default()];
            for _ in 0..5 {
                for (series, method) in both.iter_mut().zip(["auto", method]) {
                    let (seconds, again, _) = time(method, 60.0).expect("a count");
                    assert_eq!(again, count, "{method} at n={n}, {percent}% blocked");
                    series.times.push(seconds);
                }
            }
            both[0].over(&both[1])
        };
        let ratio = rivals.map(ratio).fold(1.0, f64::max);
        if auto / ratio > 0.01 {
            boards += 1;
            if ratio > worst.0 {
                worst = (ratio, format!("n={n}, {percent}% blocked, by {chosen}"));
            }
        }
    }
    println!("on {boards} boards, auto takes at most {:.2} of the best method's time ({})", worst.0, worst.1);
}

/// Beside each count of threads, what as many separate processes get: the most that the machine gives.
fn threads(bench: &Bench) {
    let most = std::thread::available_parallelism().map_or(1, usize::from);
    let alone = "queenset solve -n 19 -j 1";
    println!("n=19, -j 1: {:.0} MB", bench.peak_megabytes("solve -n 19 -j 1"));
    for count in (1..).map(|power| 1 << power).take_while(|&count| count <= most) {
        let (threaded, separate) =
            (format!("solve -n 19 -j {count}"), format!("{alone} & ").repeat(count) + "wait");
        let times = bench.in_turns(31, &[alone, &format!("queenset {threaded}"), &separate]);
        assert_eq!(times[0].output, times[1].output);
        let (gain, ceiling) = (times[0].over(&times[1]), count as f64 * times[0].over(&times[2]));
        let megabytes = bench.peak_megabytes(&threaded);
        println!(
            "n=19, -j {count}: {:.3} s, {gain:.2}x, {megabytes:.0} MB; separate processes {ceiling:.2}x",
            times[1].seconds()
        );
    }
}

fn state(bench: &Bench) {
    let times =
        bench.in_turns(41, &["queenset solve -n 19", "rm -rf work; queenset solve -n 19 --state work"]);
    assert_eq!(times[0].output, times[1].output);
    println!(
        "n=19 with --state: {:.3} s, {:.3} of the time without",
        times[1].seconds(),
        times[1].over(&times[0])
    );

    let shards = [1, 2, 3, 4, 5].map(|shard| {
        format!(
            "echo 19 > 19.txt; rm -rf s/{shard}; queenset run 19.txt -j 1 --shard {shard}/5 --state s/{shard}"
        )
    });
    let shards = bench.in_turns(15, &shards.each_ref().map(String::as_str));
    assert!(bench.run("queenset merge 19.txt --state s").output.contains(&times[0].output));
    let widest =
        shards.iter().flat_map(|first| shards.iter().map(|second| first.over(second))).fold(1.0, f64::max);
    println!("n=19 in 5 shards: the busiest takes {widest:.2} of the lightest");
}
