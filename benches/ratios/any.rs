//! Completing large boards, and boards of middle size at every share of fixed queens.

use crate::measure::{Bench, setting};
use crate::on_one_thread;
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use queenset::{Puzzle, Solver, Variant};

const SEEDS: u64 = 10;

/// A solution with no pattern. It is turned over, so that it has nothing to do with the search's own order.
fn random_solution(n: usize, random: &mut ChaCha8Rng) -> Vec<u64> {
    let [row, column] = [(); 2].map(|()| 1 + random.next_u64() % n as u64);
    let puzzle = Puzzle::builder(Variant::NQueens, n as u64).fixed(row, column).build().expect("a puzzle");
    let solution = Solver::new().any_solution(&puzzle).expect("an answer").expect("a solution");
    let mut rows = vec![0; n];
    (1..).zip(solution.columns()).for_each(|(row, &column)| rows[n - column as usize] = row);
    rows
}

/// The even columns and then the odd ones, with the usual changes where that alone would fail.
fn textbook_solution(n: usize) -> Vec<u64> {
    let [mut even, mut odd] = [2, 1].map(|first| (first..=n as u64).step_by(2).collect::<Vec<u64>>());
    if n % 6 == 2 {
        odd.swap(0, 1);
        odd[2..].rotate_left(1);
    } else if n % 6 == 3 {
        even.rotate_left(1);
        odd.rotate_left(2);
    }
    [even, odd].concat()
}

/// Writes the `columns` form, with that share of the rows fixed: random ones, or else the first.
fn write_board(bench: &Bench, path: &str, solution: &[u64], percent: usize, random: Option<&mut ChaCha8Rng>) {
    let (n, mut columns) = (solution.len(), solution.to_vec());
    let mut rows: Vec<usize> = (0..n).collect();
    if let Some(random) = random {
        (1..n).for_each(|last| rows.swap(last, random.next_u64() as usize % (last + 1)));
    }
    rows[n * percent / 100..].iter().for_each(|&row| columns[row] = 0);
    let columns: Vec<String> = columns.iter().map(u64::to_string).collect();
    std::fs::write(bench.folder().join(path), format!("{n}\n{}\n", columns.join(" "))).expect("a file");
}

/// `QUEENSET_COMPLETER` names a program that reads the `columns` form and prints a completion.
pub fn section(bench: &Bench) {
    let (rival, random) = (setting("COMPLETER"), &mut ChaCha8Rng::seed_from_u64(1));
    let arguments = format!("solve -q {} --any --format columns board.in", on_one_thread());
    let mut scripts = vec![format!("{} {arguments} > 0.found", env!("CARGO_BIN_EXE_queenset"))];
    scripts.extend(rival.iter().map(|rival| format!("{rival} < board.in > 1.found")));
    let scripts: Vec<&str> = scripts.iter().map(String::as_str).collect();
    for (n, rounds, shares) in [(1_000_000, 7, &[0, 50, 99][..]), (10_000_000, 1, &[50, 99])] {
        let solution = random_solution(n, random);
        for &percent in shares {
            write_board(bench, "board.in", &solution, percent, Some(random));
            let times = bench.in_turns_by_processor(rounds, &scripts);
            for found in 0..scripts.len() {
                bench.run(&format!("queenset solve --format columns board.in --placement {found}.found"));
            }
            let megabytes = bench.peak_megabytes(&arguments);
            print!("n={n}, {percent}% fixed: {:.3} s, {megabytes:.0} MB", times[0].seconds());
            if let [ours, theirs] = &times[..] {
                print!("; the other program {:.3} s, {:.1}x", theirs.seconds(), theirs.over(ours));
            }
            println!();
        }
    }
}

/// The worst time at each size, by the report's own `seconds`, with every share from 5% to 90% fixed.
pub fn completions(bench: &Bench) {
    for (n, is_textbook) in [64, 100, 300, 5000].into_iter().flat_map(|n| [(n, false), (n, true)]) {
        bench.run("rm -rf boards; mkdir boards");
        for seed in 0..SEEDS {
            let random = &mut ChaCha8Rng::seed_from_u64(seed);
            let solution = if is_textbook { textbook_solution(n) } else { random_solution(n, random) };
            for percent in 5..=90 {
                let (rows, random) = if seed == 0 { ("first", None) } else { ("random", Some(&mut *random)) };
                let path = format!("boards/{percent}% fixed in {rows} rows; seed {seed}.in");
                write_board(bench, &path, &solution, percent, random);
            }
        }
        let run =
            format!("queenset run boards {} --any --format columns --timeout 10s -q -o -", on_one_thread());
        let report = bench.run(&format!("{run} || true")).output;
        let rows = report.lines().skip(1).map(|row| row.split(',').collect::<Vec<&str>>());
        let mut times: Vec<(f64, &str, bool)> = rows
            .map(|cells| (cells[9].parse().expect("a time"), cells[0], cells.contains(&"at least 1")))
            .collect();
        times.sort_by(|first, second| first.0.total_cmp(&second.0));
        let (worst, name, _) = times[times.len() - 1];
        println!(
            "n={n}, {} solution: {} of {} completed; the median {:.4} s, the worst {worst:.3} s ({name})",
            if is_textbook { "the textbook's" } else { "a random" },
            times.iter().filter(|time| time.2).count(),
            times.len(),
            times[times.len() / 2].0,
        );
    }
}
