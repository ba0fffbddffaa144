//! Small boards: in batches, where an index serves them, and each alone.

use crate::measure::{Bench, setting};
use crate::on_one_thread;
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenset");

/// Each is n and its cells of 1 and 0.
fn boards(n: usize, count: usize, percent_blocked: u32) -> Vec<String> {
    let mut random = ChaCha8Rng::seed_from_u64(n as u64);
    let mut cell = |place: usize| {
        let symbol = if random.next_u32() % 100 < percent_blocked { '0' } else { '1' };
        [symbol, if place % n == n - 1 { '\n' } else { ' ' }]
    };
    (0..count).map(|_| format!("{n}\n{}", (0..n * n).flat_map(&mut cell).collect::<String>())).collect()
}

fn write(bench: &Bench, path: &str, text: &str) {
    std::fs::write(bench.folder().join(path), text).expect("a puzzle file");
}

/// The column `count` of a report.
fn counts(report: &str) -> Vec<&str> {
    report.lines().skip(1).filter_map(|row| row.split(',').nth(6)).collect()
}

/// Against `QUEENSET_BATCH`, which is given `search`, the number of colours and the boards. Without it,
/// against our own search of each board.
pub fn section(bench: &Bench) {
    for (colours, n, count) in [
        (1, 8, 200_000),
        (1, 10, 20_000),
        (1, 12, 5000),
        (1, 14, 500),
        (2, 8, 50_000),
        (2, 10, 10_000),
        (2, 12, 500),
    ] {
        let (variant, search) = if colours == 1 { ("n-queens", "lines") } else { ("2n-queens", "pairs") };
        write(bench, "cases.txt", &(boards(n, count, 10).concat() + "0\n"));
        let run = format!("{PROGRAM} run cases.txt -q --variant {variant}");
        let ours = format!("{run} {}", on_one_thread());
        let peer = setting("BATCH").map(|program| format!("{program} search {colours} < cases.txt"));
        let rival = peer.clone().unwrap_or_else(|| format!("{ours} --method {search}"));
        let times = bench.in_turns_by_processor(7, &[&ours, &rival]);
        let theirs =
            if peer.is_some() { times[1].output.lines().collect() } else { counts(&times[1].output) };
        assert!(counts(&times[0].output) == theirs, "the counts differ");
        let [one, two] = [1, 2].map(|jobs| format!("{run} -j {jobs} > /dev/null"));
        let by_clock = bench.in_turns(15, &[&one, &two, &format!("{one} & {one}; wait")]);
        println!(
            "{count} {variant}, n={n}: {:.2} µs a board, {:.1}x the search's speed; a second thread gives {:.2}x, \
             and a second process {:.2}x",
            times[0].seconds() * 1e6 / count as f64,
            times[1].over(&times[0]),
            by_clock[0].over(&by_clock[1]),
            2.0 * by_clock[0].over(&by_clock[2])
        );
    }
    for (number, board) in boards(17, 200, 10).iter().enumerate() {
        write(bench, &format!("{number}.in"), board);
    }
    against_earlier(bench, "200 toroidal boards, n=17", "run *.in --variant toroidal-queens");
}

fn against_earlier(bench: &Bench, work: &str, arguments: &str) {
    let Some(earlier) = setting("EARLIER") else { return println!("{work}: QUEENSET_EARLIER is not set") };
    let scripts = [PROGRAM, &earlier].map(|program| format!("{program} {arguments} -q {}", on_one_thread()));
    let times = bench.in_turns_by_processor(5, &scripts.each_ref().map(String::as_str));
    assert!(counts(&times[0].output) == counts(&times[1].output), "the counts differ");
    println!(
        "{work}: {:.3} s, {:.2}x the earlier release's speed",
        times[0].seconds(),
        times[1].over(&times[0])
    );
}

/// What planning costs where no index helps: each board is counted on a new solver.
pub fn alone(_: &Bench) {
    use queenset::{Puzzle, Solver, Variant};
    for variant in [Variant::NQueens, Variant::TwoNQueens, Variant::Superqueens] {
        for (n, percent) in [8, 10, 12, 14].into_iter().flat_map(|n| [(n, 0), (n, 10), (n, 30)]) {
            let puzzle = |board: &String| {
                let cells = (0..).zip(board.split_whitespace().skip(1)).filter(|(_, cell)| *cell == "0");
                let block =
                    |builder: queenset::PuzzleBuilder, (cell, _)| builder.blocked(cell / n + 1, cell % n + 1);
                cells.fold(Puzzle::builder(variant, n), block).build().expect("a puzzle")
            };
            let puzzles: Vec<Puzzle> =
                boards(n as usize, 4 << (14 - n), percent).iter().map(puzzle).collect();
            let microseconds = |work: &dyn Fn(&Solver, &Puzzle)| {
                let solvers: Vec<Solver> = puzzles.iter().map(|_| Solver::new().with_threads(1)).collect();
                let start = cpu_time::ThreadTime::now();
                solvers.iter().zip(&puzzles).for_each(|(solver, puzzle)| work(solver, puzzle));
                start.elapsed().as_secs_f64() * 1e6 / puzzles.len() as f64
            };
            let planning = microseconds(&|solver, puzzle| drop(solver.estimate(puzzle)));
            let all = microseconds(&|solver, puzzle| drop(solver.count(puzzle).expect("a count")));
            println!(
                "{variant} n={n}, {percent}% blocked: {all:.0} µs, planning {:.1}% of the count",
                100.0 * planning / (all - planning)
            );
        }
    }
}
