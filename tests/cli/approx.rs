//! Approximate counts, random solutions and heat maps, and the files for experiments.

use crate::harness::{Sandbox, column, rows};

/// OEIS A000170 for n = 24.
const COUNT: f64 = 227_514_171_973_736.0;

fn with_puzzle(toml: &str) -> Sandbox {
    Sandbox::with(&[("puzzles/a.toml", &format!("n = 24\napprox = '5%'\n{toml}"))])
}

#[test]
fn an_estimate_has_its_own_columns_and_is_never_a_count() {
    let sandbox = with_puzzle("");
    let report =
        sandbox.run("run -o - --json r.json --markdown r.md --junit r.xml --html r.html").exits(0).stdout;
    assert!(report.lines().next().unwrap().ends_with(",difficulty,approx,approx_error"));
    let row = &rows(&report)[0];
    assert_eq!([&row["count"], &row["status"], &row["method"]], ["", "unchecked", "sampling"]);
    let [approx, error] = ["approx", "approx_error"].map(|name| row[name].parse::<f64>().unwrap());
    assert!(error > 0.0 && error <= 0.05 && (approx / COUNT - 1.0).abs() < 4.0 * error, "{row:?}");

    let json: serde_json::Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert!(json["rows"][0]["count"].is_null() && json["rows"][0]["approx"] == approx);
    let printed = sandbox.run("solve puzzles/a.toml").exits(0).stdout;
    assert_eq!(printed, format!("about {approx:.2e} ± {:.1}%\n", 100.0 * error));
    assert!(["r.md", "r.xml", "r.html"].iter().all(|path| sandbox.read(path).contains(printed.trim())));
    assert_eq!(sandbox.run("solve puzzles/a.toml -j 1").stdout, printed);
}

#[test]
fn a_board_is_counted_where_that_is_quicker() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(sandbox.run("solve -n 10 --approx").exits(0).stdout, "724\n");
    assert_eq!(sandbox.run("solve -n 1000 -k 2 --approx").exits(0).stdout, "498334833000\n");
    assert_eq!(sandbox.run("solve -n 30 --variant torus --approx").exits(0).stdout, "0\n");
    assert_eq!(
        sandbox.pipe("n = 10\napprox = false", "solve --approx --method sampling").exits(0).stdout,
        "724\n"
    );
}

#[test]
fn what_cannot_be_estimated_is_refused_by_name() {
    let sandbox = Sandbox::with(&[]);
    for variant in ["2n-queens", "n-queens-up-to-symmetry"] {
        sandbox
            .run(&format!("solve -n 30 --approx --variant {variant}"))
            .exits(2)
            .says(&format!("no approximate count for {variant}"));
        assert!(
            !sandbox.run(&format!("solve -n 30 --variant {variant}")).exits(2).stderr.contains("--approx")
        );
    }
    sandbox.pipe("n = 70\nfixed = [[1, 1]]", "solve --approx").exits(2).says("wider than 64");
    sandbox.run("solve -n 40").exits(2).says("--approx");
    sandbox.run("solve -n 40 --heat").exits(2).says("--approx");
    sandbox.run("solve -n 24 --approx=5% --verify").exits(2).says("cannot be verified");
    for bad in ["0", "1", "50%", "-1%", "nan", "soon"] {
        sandbox.run(&format!("solve -n 8 --approx={bad}")).exits(2).says("from 0.01% to 10%");
    }
    sandbox.run("judge --approx -- true").exits(2).says("exact counts");
}

#[test]
fn an_expected_count_fails_only_if_the_estimate_rules_it_out() {
    for (expected, status, code) in [
        ("227514171973736", "unchecked", 0),
        ("127514171973736", "fail", 1),
        ("'>= 5000000000'", "unchecked", 0),
        ("'>= 927514171973736'", "fail", 1),
    ] {
        let sandbox = with_puzzle(&format!("expected = {expected}"));
        assert_eq!(sandbox.run("run -o -").exits(code).column("status"), [status]);
        sandbox.run("run --require-expected").exits(1);
        let before = sandbox.read("puzzles/a.toml");
        sandbox.run("bless --overwrite").exits(code).says("never written");
        assert_eq!(sandbox.read("puzzles/a.toml"), before);
    }
    assert_eq!(with_puzzle("expected = '>= 5'").run("run -o -").exits(0).column("status"), ["pass"]);
    let sandbox = with_puzzle("");
    sandbox.run("bless").exits(0).says("blessed 0 of 1");
    // An estimate cannot show that a file which speaks against its reading was read rightly.
    sandbox.write(
        "puzzles/a.toml",
        "n = 24\napprox = '5%'\nexpected = 227514171973736\ndescription = 'on a torus'",
    );
    sandbox.run("run").exits(2);
}

#[test]
fn check_compares_estimates_within_their_errors() {
    let sandbox = with_puzzle("");
    sandbox.run("run").exits(0);
    let stored = sandbox.read("results/puzzles.csv");
    let approx = &column(&stored, "approx")[0];
    for (factor, code) in [(1.0, 0), (1.03, 0), (1.5, 1)] {
        let other = format!("{:E}", approx.parse::<f64>().unwrap() * factor);
        sandbox.write("results/puzzles.csv", stored.replace(approx, &other));
        sandbox.run("check").exits(code).says(if code == 0 { "matches" } else { "changed a.toml" });
    }
    sandbox.write("results/puzzles.csv", stored.replace(approx, "many"));
    sandbox.run("check").exits(2).says("damaged");
    sandbox.write("results/puzzles.csv", &stored);
    sandbox.write("puzzles/b.txt", "4");
    sandbox.run("check --approx=2%").exits(1).says("--approx=2%");
}

#[test]
fn samples_that_cannot_be_trusted_are_a_timeout_with_the_reason() {
    let ran = Sandbox::with(&[("a.txt", "torus 37")]).run("run a.txt --approx --timeout 30s").exits(3);
    let row = &rows(&ran.stdout)[0];
    assert_eq!(
        [&row["status"], &row["count"], &row["approx"], &row["approx_error"]],
        ["timeout", "", "", ""]
    );
    assert!(row["message"].contains("no sample") || row["message"].contains("too uneven"), "{row:?}");
}

#[test]
fn shards_leave_the_samples_to_merge() {
    let sandbox = with_puzzle("");
    let alone = sandbox.run("run -o -").exits(0).column("approx");
    (1..=2).for_each(|shard| drop(sandbox.run(&format!("run --state work --shard {shard}/2")).exits(0)));
    assert_eq!(sandbox.run("merge --state work -o -").exits(0).column("approx"), alone);
}

#[test]
fn random_solutions_are_valid_and_follow_their_seed() {
    let sandbox = Sandbox::with(&[]);
    for (board, is_resampled) in
        [("-n 13", false), ("-n 28", true), ("-n 24 -k 15", true), ("-n 24 --variant 2n-queens", true)]
    {
        let draw = |flags: &str| sandbox.run(&format!("solve {board} --sample 3 {flags}")).exits(0);
        let ran = draw("--seed 7");
        assert_eq!(
            (ran.stdout.lines().count(), ran.stderr.contains("resampled")),
            (3, is_resampled),
            "{board}"
        );
        for solution in ran.stdout.lines() {
            sandbox.pipe(solution, &format!("solve {board} --placement -")).exits(0);
        }
        assert!(draw("--seed 7 -j 1").stdout == ran.stdout && draw("--seed 8").stdout != ran.stdout);
    }
    assert_eq!(sandbox.run("solve -n 3 --sample 2").exits(0).says("no solution").stdout, "");
    sandbox.run("solve -n 4..5 --sample 2").exits(2).says("for one puzzle");
    sandbox.run("solve -n 8 --sample 2 --variant n-queens-up-to-symmetry").exits(2).says("use n-queens");
    assert_eq!(sandbox.pipe("n = 8\nexpected = 91", "solve --sample 1").exits(1).stdout, "");
}

#[test]
fn a_heat_map_has_counts_or_shares_and_can_be_drawn() {
    let sandbox = Sandbox::with(&[]);
    assert_eq!(sandbox.run("solve -n 4 --heat").exits(0).stdout, "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n");
    assert!(
        sandbox
            .run("solve -n 4 --heat --approx")
            .exits(0)
            .stdout
            .starts_with("0.0000 0.5000 0.5000 0.0000\n")
    );
    let shares = sandbox.run("solve -n 26 --heat --approx=5%").exits(0).stdout;
    let sums: Vec<f64> =
        shares.lines().map(|row| row.split(' ').map(|share| share.parse::<f64>().unwrap()).sum()).collect();
    assert!(sums.len() == 26 && sums.iter().all(|sum| (sum - 1.0).abs() < 0.002), "{sums:?}");

    let drawn = sandbox.pipe("n = 5\nblocked = [[1, 1]]", "show --heat").exits(0).stdout;
    assert!(
        drawn.contains("9 is used by 25.0%") && drawn.contains("\n 1  # 9 9 9 9\n 2  9 9 5 5 9\n"),
        "{drawn}"
    );
    for _ in 0..2 {
        sandbox.run("show -n 4 --heat --svg heat.svg").exits(0);
    }
    let svg = sandbox.read("heat.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let titles: Vec<_> =
        document.descendants().filter(|node| node.has_tag_name("title")).map(|node| node.text()).collect();
    assert_eq!((titles.len(), titles[0], titles[1]), (16, Some("0.00%"), Some("50.00%")));
}

#[test]
fn generated_fixed_queens_never_attack_each_other() {
    for (variant, promise) in
        [("n-queens", ""), ("superqueens", ""), ("toroidal-queens", ""), ("n-queens", "--solvable")]
    {
        let sandbox = Sandbox::with(&[]);
        sandbox
            .run(&format!(
                "generate -n 11 --variant {variant} --blocked 10% --fixed 2..5 --count 30 {promise} -o set"
            ))
            .exits(0);
        let ran = sandbox.run("run set --strict -o -").exits(0);
        let mut fixed = ran.column("fixed");
        fixed.dedup();
        assert!(fixed == ["2", "3", "4", "5"] && ran.column("blocked").iter().all(|blocked| blocked == "12"));
        assert_eq!(ran.column("count").contains(&"0".into()), promise.is_empty());
        for number in 1..=30 {
            let text = sandbox.read(&format!("set/{number}.toml"));
            let grid = text.split("\"\"\"\n").nth(1).unwrap().lines().enumerate();
            let queens: Vec<_> = grid.filter_map(|(row, line)| Some((row, line.find('Q')?))).collect();
            for (&first, &second) in
                queens.iter().flat_map(|first| queens.iter().map(move |second| (first, second)))
            {
                let (down, across) = (first.0.abs_diff(second.0), first.1.abs_diff(second.1));
                let is_special = variant == "superqueens" && down * across == 2
                    || variant == "toroidal-queens" && down + across == 11;
                assert!(down == 0 || across != 0 && down != across && !is_special, "{text}");
            }
        }
    }
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 5 --fixed 6 -o set").exits(2).says("up to 5 queens");
    sandbox.run("generate -n 5 --fixed 1 --variant 2n-queens -o set").exits(2).says("no colour");
    sandbox.run("generate -n 3 --fixed 3 -o set").exits(2).says("nothing was written");
}

#[test]
fn a_b_file_gives_sizes_with_their_expected_counts() {
    let sandbox =
        Sandbox::with(&[("b.txt", "# A000170\r\n0 1\r\n1 1\r\n2 0\r\n\r\n4\t2\r\n8 92 # known\r\n")]);
    sandbox.run("run b.txt").exits(2).says("--format b-file");
    let ran = sandbox.run("run b.txt --format b-file --require-expected").exits(0);
    assert_eq!([ran.column("n"), ran.column("count")], [["1", "2", "4", "8"], ["1", "0", "2", "92"]]);
    sandbox.write("b.txt", "format = b-file\n1 1\n8 93\n");
    sandbox.run("run b.txt").exits(1);
    sandbox.run("bless b.txt --overwrite").exits(2).says("by hand");
    for damaged in ["8", "8 92 1", "8 9x"] {
        sandbox.pipe(&format!("1 1\n{damaged}\n"), "solve --format b-file").exits(2).says("is not a count");
    }
}
