//! Deciding whether boards have a solution, and the counts that known mathematics makes quick.

use crate::measure::{Bench, setting};
use crate::{on_one_thread, solve};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

/// The hardest kind of board in CSPLib problem 079.
const SIDE: usize = 21;
const EXCLUDED: usize = 19;
const FEWEST_CELLS_IN_LINE: usize = 4;
const BOARDS: u64 = 100;
const YARDSTICK: &str = "echo 16 | baseline";

/// As CSPLib numbers them: `[row + column, 1]`, or `[row - column + side - 1, 0]`.
type Diagonal = [usize; 2];

pub fn section(bench: &Bench) {
    excluded_diagonals(bench);
    region_levels(bench);
    if let Some(earlier) = setting("EARLIER") {
        let flags = format!("solve -q {} -n 15 -k 7", on_one_thread());
        let times = bench.in_turns(7, &[&format!("queenset {flags}"), &format!("{earlier} {flags}")]);
        assert_eq!(times[0].output, times[1].output);
        println!(
            "7 queens on 15×15: {:.3} s, {:.2}x the earlier release",
            times[0].seconds(),
            times[1].over(&times[0])
        );
    }
}

fn leaves_enough_cells(excluded: &[Diagonal]) -> bool {
    let is_free = |row: usize, column: usize| {
        !excluded.contains(&[row + column, 1]) && !excluded.contains(&[row + SIDE - 1 - column, 0])
    };
    (0..SIDE).all(|line| {
        let in_row = (0..SIDE).filter(|&column| is_free(line, column)).count();
        let in_column = (0..SIDE).filter(|&row| is_free(row, line)).count();
        in_row.min(in_column) >= FEWEST_CELLS_IN_LINE
    })
}

fn random_board(seed: u64) -> Vec<Diagonal> {
    let (mut random, mut excluded) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    while excluded.len() < EXCLUDED {
        let diagonal = [2 * SIDE - 1, 2].map(|choices| random.next_u32() as usize % choices);
        if !excluded.contains(&diagonal) && leaves_enough_cells(&[&excluded[..], &[diagonal]].concat()) {
            excluded.push(diagonal);
        }
    }
    excluded
}

/// The first diagonals of one of CSPLib's files.
fn published_board(folder: &str, number: u64) -> Vec<Diagonal> {
    let text =
        std::fs::read_to_string(format!("{folder}/diag-21-4-{number}.param")).expect("a file of CSPLib");
    let list = text.split_once('[').expect("a list of diagonals").1;
    let numbers: Vec<usize> =
        list.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect();
    numbers.as_chunks().0[..EXCLUDED].to_vec()
}

fn excluded_diagonals(bench: &Bench) {
    let published = setting("DIAGONALS");
    for folder in ["boards", "peer"] {
        std::fs::create_dir(bench.folder().join(folder)).expect("a folder");
    }
    for number in 1..=BOARDS {
        let board =
            published.as_ref().map_or_else(|| random_board(number), |folder| published_board(folder, number));
        let write =
            |path: String, text: String| std::fs::write(bench.folder().join(path), text).expect("a file");
        write(
            format!("boards/{number}.param"),
            format!("n = {SIDE}\nnumdiags = {EXCLUDED}\ndiags = {board:?}\n"),
        );
        let pairs: Vec<String> = board.as_flattened().iter().map(usize::to_string).collect();
        write(format!("peer/{number}"), format!("{SIDE} {EXCLUDED} {}\n", pairs.join(" ")));
    }
    // Both print a line for each board: 1 if it has a solution, and 0 if not.
    let ours = format!(
        "queenset run boards {} --stop-at 1 -q -o - | awk 'NR > 1 {{ print /at least 1/ }}'",
        on_one_thread()
    );
    let times = bench.in_turns(5, &[&ours, YARDSTICK]);
    println!(
        "{BOARDS} boards of n={SIDE} with {EXCLUDED} excluded diagonals, {} solvable: {:.3} s; {:.0} boards in the baseline's n=16 ({:.3} s)",
        times[0].output.matches('1').count(),
        times[0].seconds(),
        BOARDS as f64 * times[1].over(&times[0]),
        times[1].seconds()
    );
    if let Some(peer) = setting("DECIDER") {
        let theirs = format!(
            "for board in $(seq {BOARDS}); do {peer} < peer/$board; done | awk '/^Solutions:/ {{ print $2 }}'"
        );
        let times = bench.in_turns(3, &[&ours, &theirs]);
        assert_eq!(times[0].output, times[1].output, "the verdicts differ");
        println!("the same by {peer}: {:.3} s, {:.1}x", times[1].seconds(), times[1].over(&times[0]));
    }
}

/// Levels whose regions are their columns. The counts are OEIS A002464.
fn region_levels(bench: &Bench) {
    for (side, count) in [(16, "2806878055610"), (20, "327460573946510746")] {
        let row: String = ('A'..).take(side).chain(['\n']).collect();
        std::fs::write(bench.folder().join("level.txt"), row.repeat(side)).expect("a file");
        let times = bench.in_turns(3, &[&solve("--variant region-queens level.txt"), YARDSTICK]);
        assert_eq!(times[0].output, count);
        println!(
            "a {side}×{side} level of columns: {:.3} s, {:.3} of the baseline's n=16",
            times[0].seconds(),
            times[0].over(&times[1])
        );
    }
}
