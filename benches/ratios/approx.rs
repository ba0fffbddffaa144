//! Approximate counts: whether their errors are honest, and how quickly those shrink.

use crate::measure::{Bench, setting};
use crate::{board, on_one_thread};

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenset");

/// Each variant's flags, with a side and a range of blocked cells at which a count takes up to about a second.
const BOARDS: [(&str, usize, &str); 16] = [
    ("--variant n-queens", 16, "0..20%"),
    ("--variant n-queens", 18, "20..40%"),
    ("--variant n-queens", 21, "45..55%"),
    ("--variant n-queens", 24, "58..65%"),
    ("--variant n-queens --fixed 2..4", 18, "0..30%"),
    ("--variant checker", 15, "0..40%"),
    ("--variant checker", 22, "50..65%"),
    ("--variant superqueens", 17, "0..20%"),
    ("--variant superqueens", 20, "25..45%"),
    ("--variant superqueens", 25, "55..65%"),
    ("--variant toroidal-queens", 17, "0..25%"),
    ("--variant two-queens", 30, "0..65%"),
    ("-k 5", 20, "0..65%"),
    ("-k 8", 13, "0..65%"),
    ("-k 12", 14, "20..65%"),
    ("-k 9 --fixed 1..3", 15, "0..65%"),
];
const BOARDS_OF_EACH: usize = 40;

/// OEIS A000170 from n = 22. The last two are from SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens.
const QUEENS: [f64; 8] = [
    2691008701644.0,
    24233937684440.0,
    227514171973736.0,
    2207893435808352.0,
    2.231769961636404e16,
    2.349079671541225e17,
    2.564269152506724e18,
    2.889891994382816e19,
];
/// OEIS A051223 from n = 19.
const SUPERQUEENS: [f64; 8] = [
    64492432.0,
    495864256.0,
    3977841852.0,
    34092182276.0,
    306819842212.0,
    2883202816808.0,
    28144109776812.0,
    286022102245804.0,
];

/// Each row's cell in a column of a report, as a number.
fn numbers(report: &str, name: &str) -> Vec<Option<f64>> {
    let mut reader = csv::Reader::from_reader(report.as_bytes());
    let place = reader.headers().expect("a header").iter().position(|head| head == name).expect("the column");
    reader.records().map(|row| row.expect("a row")[place].parse().ok()).collect()
}

/// How many standard errors each estimate is from its count. A board on which sampling gave up has none.
fn distances(bench: &Bench, path: &str, counts: &[Option<f64>]) -> Vec<f64> {
    let report = bench
        .run(&format!("queenset run {path} -q -o - --approx --method sampling --timeout 10s; true"))
        .output;
    let estimates = numbers(&report, "approx").into_iter().zip(numbers(&report, "approx_error"));
    counts
        .iter()
        .zip(estimates)
        .filter_map(|(count, (about, error))| Some((about? - (*count)?) / (about? * error?)))
        .collect()
}

fn describe(what: &str, boards: usize, distances: &[f64]) {
    if distances.is_empty() {
        return println!("{what}: none of {boards} estimated");
    }
    let within = |errors: f64| {
        100.0 * distances.iter().filter(|distance| distance.abs() <= errors).count() as f64
            / distances.len() as f64
    };
    let (furthest, mean) = (
        distances.iter().fold(0.0, |most: f64, one| most.max(one.abs())),
        distances.iter().sum::<f64>() / distances.len() as f64,
    );
    println!(
        "{what}: {} of {boards} estimated; {:.1}% within one error, {:.1}% within two; the furthest {furthest:.2}, the mean {mean:+.2}",
        distances.len(),
        within(1.0),
        within(2.0)
    );
}

pub fn calibration(bench: &Bench) {
    let mut all = Vec::new();
    for (seed, (flags, n, blocked)) in BOARDS.into_iter().enumerate() {
        bench.run(&format!("queenset generate {flags} -n {n} --blocked {blocked} --count {BOARDS_OF_EACH} --seed {seed} -o {seed}"));
        let counts = numbers(&bench.run(&format!("queenset run {seed} -q -o -")).output, "count");
        let own = distances(bench, &seed.to_string(), &counts);
        describe(&format!("{flags}, n={n}, {blocked} blocked"), counts.len(), &own);
        all.extend(own);
    }
    describe("all random boards", BOARDS.len() * BOARDS_OF_EACH, &all);
    for (variant, sizes, counts) in [("n-queens", "22..29", QUEENS), ("superqueens", "19..26", SUPERQUEENS)] {
        std::fs::write(bench.folder().join("open.txt"), format!("{variant}\nn: {sizes}")).expect("a file");
        describe(
            &format!("open {variant}, n={sizes}"),
            counts.len(),
            &distances(bench, "open.txt", &counts.map(Some)),
        );
    }
}

/// The figure of merit is one over the squared error times the processor time. `QUEENSET_SAMPLER` is given a number of
/// samples and the board, and prints its estimate and its error.
pub fn speed(bench: &Bench) {
    for (n, percent) in [(30, 0), (40, 0), (30, 30), (30, 50), (50, 0), (64, 0)] {
        let path = board(bench, n, percent, 1);
        let ours = format!("{PROGRAM} run {path} -q --variant n-queens --approx {}", on_one_thread());
        let peer = setting("SAMPLER").map(|program| format!("{program} 50000 < {path}"));
        let times =
            bench.in_turns_by_processor(5, &[&*ours].into_iter().chain(peer.as_deref()).collect::<Vec<_>>());
        let error = numbers(&times[0].output, "approx_error")[0].expect("an estimate");
        print!("n={n}, {percent}% blocked: {:.2}% in {:.3} s", 100.0 * error, times[0].seconds());
        for peer in &times[1..] {
            let theirs: f64 =
                peer.output.split(' ').nth(1).and_then(|error| error.parse().ok()).expect("its error");
            print!("; {:.1}x the merit of the peer", peer.over(&times[0]) * (theirs / error).powi(2));
        }
        println!();
    }
}
