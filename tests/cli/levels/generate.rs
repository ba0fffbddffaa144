//! `generate` for levels.

use crate::harness::Sandbox;
use std::collections::HashSet;

fn grids(sandbox: &Sandbox, folder: &str) -> Vec<Vec<Vec<u8>>> {
    let grid =
        |text: String| text.split("\"\"\"").nth(1).unwrap().split_whitespace().map(Vec::from).collect();
    sandbox.files_in(folder).iter().map(|file| grid(std::fs::read_to_string(file).unwrap())).collect()
}

/// The same for levels that are alike under rotation, mirror and renaming.
fn shape(grid: &[Vec<u8>]) -> Vec<usize> {
    let n = grid.len();
    let image = |symmetry: usize| {
        let cell = |place: usize| {
            let (row, column) =
                if symmetry & 1 == 0 { (place / n, place % n) } else { (place % n, place / n) };
            grid[if symmetry & 2 == 0 { row } else { n - 1 - row }]
                [if symmetry & 4 == 0 { column } else { n - 1 - column }]
        };
        (0..n * n).map(|place| (0..).find(|&first| cell(first) == cell(place)).unwrap()).collect()
    };
    (0..8).map(image).min().unwrap()
}

#[test]
fn each_level_has_its_grade_one_solution_and_connected_regions_in_proportion() {
    let sandbox = Sandbox::with(&[]);
    for (grade, min_region) in [("easy", 3), ("medium", 1), ("hard", 1), ("expert", 1)] {
        sandbox
            .run(&format!(
                "generate -n 7..9 --difficulty {grade} --min-region {min_region} --count 5 -o {grade}"
            ))
            .exits(0);
        // A region in pieces is a doubt, and so an error under `--strict`.
        let report = sandbox.run(&format!("run {grade} --strict --require-expected -o -")).exits(0);
        assert_eq!(report.column("n"), ["7", "7", "8", "8", "9"]);
        assert_eq!(
            (report.column("count"), report.column("difficulty")),
            (vec!["1".into(); 5], vec![grade.into(); 5])
        );
        for grid in grids(&sandbox, grade) {
            let cells = grid.concat();
            let area = |name: &u8| cells.iter().filter(|&cell| cell == name).count();
            assert!(cells.iter().map(area).all(|area| (min_region.max(2)..=3 * grid.len()).contains(&area)));
        }
    }
}

#[test]
fn levels_are_unique_unless_they_are_solvable_or_for_judging() {
    for kind in ["-n 7 --variant region-queens", "-n 10 --stars 2"] {
        for (flags, is_unique) in [("", true), ("--solvable", false), ("--answers out", false)] {
            let sandbox = Sandbox::with(&[]);
            sandbox.run(&format!("generate {kind} {flags} --count 4 -o puzzles")).exits(0).says("(seed 1)");
            let counts = sandbox.run("run --strict -o -").exits(0).column("count");
            assert!(
                !counts.contains(&"0".into()) && (counts == ["1"; 4]) == is_unique,
                "{kind} {flags}: {counts:?}"
            );
        }
    }
    Sandbox::with(&[]).run("generate -n 27 --variant region-queens --solvable -o set").exits(0);
}

#[test]
fn a_range_of_grades_rises_evenly() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 7..8 --difficulty easy..hard --count 8 -o puzzles").exits(0);
    let report = sandbox.run("run --strict --require-expected -o -").exits(0);
    assert_eq!(report.column("difficulty"), [&["easy"; 3][..], &["medium"; 3], &["hard"; 2]].concat());
    assert_eq!(report.column("n"), ["7", "7", "8", "7", "7", "8", "7", "8"]);
    sandbox.run("generate -n 7 --difficulty medium..expert -o each").exits(0).says("wrote 3 puzzles");
}

#[test]
fn no_two_are_alike_even_after_appending() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 5 --difficulty easy --count 200 -o set").exits(0);
    sandbox.run("generate -n 5 --difficulty easy --count 100 -o set --append").exits(0);
    assert_eq!(grids(&sandbox, "set").iter().map(|grid| shape(grid)).collect::<HashSet<_>>().len(), 300);
}

#[test]
fn a_seed_gives_the_same_levels_on_any_threads() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 8 --difficulty medium --count 3 -j 1 -o one").exits(0);
    sandbox.run("generate -n 8 --difficulty medium --count 5 -j 4 -o four").exits(0);
    assert_eq!(grids(&sandbox, "one"), grids(&sandbox, "four")[..3]);
}

#[test]
fn a_request_that_cannot_be_met_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with(&[]);
    for (flags, why) in [
        ("-n 3 --difficulty easy", "always touch"),
        ("-n 4 --difficulty easy --min-region 5", "no room"),
        ("-n 5 --difficulty hard", "below 6×6"),
        ("-n 27 --difficulty easy", "up to n = 26"),
        ("-n 8 --difficulty hard..easy", "backwards"),
        ("-n 8 --difficulty easy --stars 2", "star-battle has none"),
        ("-n 27 --variant region-queens", "--solvable"),
        ("-n 30 --stars 2", "--solvable"),
        ("-n 40 --stars 9", "--solvable"),
        ("-n 8 --difficulty guess", "the hardest is `expert`"),
        ("-n 8 --difficulty easy --blocked 2", "cannot be used with"),
        ("-n 8 --difficulty easy --variant n-queens", "is for --variant region-queens"),
        ("-n 4 --difficulty easy --count 1000", "could be found"),
    ] {
        sandbox.run(&format!("generate {flags} -o set")).exits(2).says(why);
        assert!(!sandbox.has("set"));
    }
}
