//! Star Battle: proving levels unique, counting loose ones, and making levels.

use crate::measure::{Bench, setting};
use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenset");

/// The levels are those of each folder in `QUEENSET_STAR_LEVELS`, or else generated ones.
pub fn section(bench: &Bench) {
    generate(bench, 9, 2, 3);
    match setting("STAR_LEVELS") {
        Some(folders) => folders.split_whitespace().for_each(|folder| proving(bench, folder)),
        None => {
            for (n, stars, count) in [(10, 2, 1000), (14, 3, 20), (17, 4, 2)] {
                proving(bench, &generate(bench, n, stars, count));
            }
        }
    }
    for n in 9..=11 {
        let columns: String = ('A'..).take(n).chain(['\n']).collect();
        std::fs::write(bench.folder().join("loose.txt"), format!("{n}\n2\n{}", columns.repeat(n)))
            .expect("a level");
        let times = bench.in_turns_by_processor(3, &[&format!("{PROGRAM} solve loose.txt -j 1")]);
        println!(
            "{n}×{n}, 2 stars, the columns as regions: {} in {:.3} s",
            times[0].output,
            times[0].seconds()
        );
    }
}

/// Returns a file with the levels' addresses.
fn generate(bench: &Bench, n: usize, stars: usize, count: usize) -> String {
    let script =
        format!("{PROGRAM} generate -n {n} --stars {stars} --unique --count {count} -j 1 -q -o made{n}");
    let seconds = bench.in_turns_by_processor(1, &[&script])[0].seconds();
    println!("making {count} unique levels, {n}×{n}, {stars} stars: {seconds:.3} s");
    bench.run(&format!("queenset show made{n} --links made{n}.txt"));
    format!("made{n}.txt")
}

/// Against `QUEENSET_STARS`, a program that reads for each level n, the stars and n rows of letters from A, and
/// prints 0, 1, or 2 for more.
fn proving(bench: &Bench, levels: &str) {
    let json: Value =
        serde_json::from_str(&bench.run(&format!("queenset show {levels} --json -")).output).expect("JSON");
    let list = |value: &Value| value.as_array().expect("a list").clone();
    let letter = |region: &Value| char::from(b'A' + region.as_u64().expect("a region") as u8);
    let text = |level: &Value| {
        let rows: Vec<String> =
            list(&level["regions"]).iter().map(|row| list(row).iter().map(letter).collect()).collect();
        format!("{} {} {}\n", level["size"], level["stars"].as_u64().unwrap_or(1), rows.join(" "))
    };
    let all = list(&json["levels"]);
    std::fs::write(bench.folder().join("levels.in"), all.iter().map(text).collect::<String>())
        .expect("the levels");

    let ours = format!("{PROGRAM} run {levels} --stop-at 2 -j 1 -q -o -");
    let peer = setting("STARS").map(|path| format!("{path} < levels.in"));
    let scripts: Vec<&str> = [ours.as_str()].into_iter().chain(peer.as_deref()).collect();
    let times = bench.in_turns_by_processor(3, &scripts);
    let is_unique = |row: &str| row.split(',').nth(6) == Some("1");
    assert_eq!(
        times[0].output.lines().filter(|row| is_unique(row)).count(),
        all.len(),
        "a level is not unique"
    );
    let (n, each) = (&all[0]["size"], |seconds: f64| seconds * 1e3 / all.len() as f64);
    print!(
        "{} levels, {n}×{n}, {} stars: {:.3} ms each",
        all.len(),
        all[0]["stars"],
        each(times[0].seconds())
    );
    if let Some(peer) = times.get(1) {
        assert!(peer.output.lines().eq(vec!["1"; all.len()]), "the peer disagrees");
        print!("; the peer {:.3} ms, {:.1}x", each(peer.seconds()), peer.over(&times[0]));
    }
    println!();
}
