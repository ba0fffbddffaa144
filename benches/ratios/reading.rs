//! The memory and time that reading takes, for inputs near the limits.

use crate::measure::{Bench, setting};

/// Just within the limit of one table.
const TABLE_BYTES: usize = 8_000_000;

pub fn section(bench: &Bench) {
    for (what, text) in [
        ("4,032 blocked cells above 100,000 tables", inherited_board()),
        ("500,000 puzzles", many_puzzles()),
        ("one `blocked` list", long_list()),
        ("a name of 100,000 letters for 20,000 sizes", long_name()),
    ] {
        let folder = bench.folder().join("large");
        std::fs::create_dir_all(&folder).expect("a folder");
        std::fs::write(folder.join("a.toml"), &text).expect("a puzzle file");
        std::fs::write(folder.join("good.txt"), "8").expect("a puzzle file");
        let run = bench.run("queenset run large -q -o - | tail -n 1");
        assert!(run.output.starts_with("good.txt,n-queens,8,8,0,0,92,"), "the last row is {}", run.output);
        let megabytes = bench.peak_megabytes("run large -q -o -");
        println!("{what}, {:.1} MB: {megabytes:.0} MB, {:.1} s", text.len() as f64 / 1e6, run.seconds);
    }
    std::fs::write(bench.folder().join("stars.txt"), "882W4154A54YH8eKwD4YH94\n".repeat(300_000))
        .expect("a file");
    println!("300,000 Star Battle levels: {:.0} MB", bench.peak_megabytes("run stars.txt -q"));
    many_files(bench);
}

/// All but one cell of each row is blocked, so that counting takes no time.
fn inherited_board() -> String {
    let cells = (1..=64).flat_map(|row| (2..=64).map(move |column| [row, column]));
    format!("n = 64\nblocked = {:?}\n{}", cells.collect::<Vec<_>>(), "[[puzzle]]\n".repeat(100_000))
}

fn many_puzzles() -> String {
    let table = |number: usize| {
        let (row, column) = (1 + number % 6, 1 + number / 6 % 6);
        format!(
            "[[puzzle]]\nname = \"puzzle-{number:06}\"\nvariant = \"n-queens\"\nn = 6\n\
             blocked = [[1, 1], [6, 6], [{row}, {column}]]\nsource = \"benchmark\"\n\n"
        )
    };
    (0..500_000).map(table).collect()
}

fn long_list() -> String {
    format!("n = 8\nblocked = [{}]\n", "[1,2],".repeat(TABLE_BYTES / 6))
}

fn long_name() -> String {
    format!("[[puzzle]]\nname = '{}'\nk = 2\nn = '1..20000'\n", "a".repeat(100_000))
}

fn many_files(bench: &Bench) {
    bench.run("queenset generate -n 8 --blocked 10% --variant 2n-queens --format grid --count 1000 -o seeds");
    for (folder, files) in [("some", 10_000), ("many", 100_000)] {
        std::fs::create_dir(bench.folder().join(folder)).expect("a folder");
        for file in 0..files {
            let (from, to) = (format!("seeds/{}.in", file % 1000 + 1), format!("{folder}/{file}.txt"));
            std::fs::copy(bench.folder().join(from), bench.folder().join(to)).expect("a copy");
        }
    }
    let other = setting("EARLIER").map(|program| format!("{program} run many"));
    let cat = "find many -type f -exec cat {} + > /dev/null";
    let mut scripts = vec!["queenset run many", "queenset run some", "queenset run some/*.txt", cat];
    scripts.extend(other.as_deref());
    let times = bench.in_turns(9, &scripts);
    print!("100,000 files: {:.3} s, {:.0} MB", times[0].seconds(), bench.peak_megabytes("run many -q"));
    for (name, rival) in
        ["10,000 files", "those named one by one", "cat", "the earlier release"].iter().zip(&times[1..])
    {
        print!("; {:.2} of {name} ({:.3} s)", times[0].over(rival), rival.seconds());
    }
    println!();
}
