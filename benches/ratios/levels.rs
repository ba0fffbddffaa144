//! Making region levels to order, and what rating them adds to a run.

use crate::measure::{Bench, setting};

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenset");

/// Against `QUEENSET_BORDERS`, a program that is given a count and prints so many easy levels. `{n}` in its
/// path stands for their side.
pub fn section(bench: &Bench) {
    for (n, grade, count) in
        [(10, "easy", 300), (18, "easy", 20), (10, "medium", 300), (10, "hard", 100), (10, "expert", 100)]
    {
        let ours = format!(
            "{PROGRAM} generate -n {n} --difficulty {grade} --count {count} -j 1 -q --overwrite -o {grade}{n}"
        );
        let peer = setting("BORDERS").map(|path| format!("{} {count}", path.replace("{n}", &n.to_string())));
        let scripts: Vec<&str> = [ours.as_str()].into_iter().chain(peer.as_deref()).collect();
        let times = bench.in_turns_by_processor(3, &scripts);
        // Each file expects one solution and its grade.
        bench.run(&format!("queenset run {grade}{n} --stop-at 2 --require-expected -q -o -"));
        print!("{count} {grade} levels, n={n}: {:.2} ms each", times[0].seconds() * 1e3 / f64::from(count));
        if let Some(peer) = times.get(1) {
            let each = peer.seconds() * 1e3 / f64::from(count);
            print!("; the peer's easy ones {each:.2} ms; {:.2} of its time", times[0].over(peer));
        }
        println!();
    }
    rating(bench);
}

/// Against `QUEENSET_EARLIER`, for a release that rates nothing.
fn rating(bench: &Bench) {
    let Some(earlier) = setting("EARLIER") else { return };
    for grade in ["easy", "medium", "hard", "expert"] {
        bench.run(&format!(
            "queenset generate -n 10 --difficulty {grade} --count 250 --format grid --append -o set"
        ));
    }
    let [ours, theirs] = [PROGRAM, &earlier].map(|program| format!("{program} run set -j 1 -q -o -"));
    let times = bench.in_turns_by_processor(15, &[&ours, &theirs]);
    println!("run, 1,000 levels: {:.3} s; earlier {:.3} s", times[0].seconds(), times[1].seconds());
}
