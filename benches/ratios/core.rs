//! The rule sets that the core and the affine method count, against short programs and an earlier release.

use crate::measure::{Bench, setting};
use crate::{board, on_one_thread};

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenset");

pub fn section(bench: &Bench) {
    // `rival` names the variable that has the other program's path. An earlier release gets our own arguments.
    let compare = |work: &str, arguments: &str, rival: &str, theirs: Option<&str>| {
        let Some(program) = setting(rival) else { return println!("{work}: QUEENSET_{rival} is not set") };
        let command = format!("solve -q {} {arguments}", on_one_thread());
        let scripts = [format!("{PROGRAM} {command}"), format!("{program} {}", theirs.unwrap_or(&command))];
        let times = bench.in_turns_by_processor(7, &scripts.each_ref().map(String::as_str));
        assert_eq!(times[0].output, times[1].output, "{work}");
        println!(
            "{work}: {:.3} s, {:.2}x the speed of {program}",
            times[0].seconds(),
            times[1].over(&times[0])
        );
    };
    let path = board(bench, 18, 10, 1);
    compare(
        "superqueens 18, 10% blocked",
        &format!("--variant superqueens {path}"),
        "LANES",
        Some(&format!("lanes super < {path}")),
    );
    compare("open superqueens 18", "-n 18 --variant superqueens", "EARLIER", None);
    compare("open torus 23", "-n 23 --variant toroidal-queens", "TORUS", Some("23"));
    compare("8 queens on 14×14, 10% blocked", &format!("-k 8 {}", board(bench, 14, 10, 1)), "EARLIER", None);
    compare("8 queens on open 14×14", "-n 14 -k 8", "EARLIER", None);
    compare("4 queens on 40×40, 10% blocked", &format!("-k 4 {}", board(bench, 40, 10, 1)), "EARLIER", None);
    for (variant, n, percent) in [("n-queens", 18, 30), ("2n-queens", 14, 10), ("toroidal-queens", 19, 10)] {
        let arguments = format!("--variant {variant} {}", board(bench, n, percent, 1));
        compare(&format!("{variant} {n}, {percent}% blocked"), &arguments, "EARLIER", None);
    }
    for n in 19..=21 {
        compare(&format!("open n-queens {n}"), &format!("-n {n}"), "EARLIER", None);
    }
}
