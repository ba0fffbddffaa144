use crate::harness::{Sandbox, column, wait_until};

#[test]
fn the_report_follows_the_folder_and_only_changed_puzzles_are_solved() {
    let sandbox = Sandbox::with(&[("puzzles/a.txt", "12")]);
    // The report lies inside the watched folder, and must not set off another pass.
    let running = sandbox.start("run --watch -o puzzles/report.csv");
    let cells = |name: &str| {
        if sandbox.has("puzzles/report.csv") {
            column(&sandbox.read("puzzles/report.csv"), name)
        } else {
            Vec::new()
        }
    };
    wait_until(|| cells("count") == ["14200"]);
    let seconds = cells("seconds").remove(0);

    sandbox.write("puzzles/b.toml", "n = 8\nexpected = ");
    wait_until(|| cells("status") == ["unchecked", "error"]);
    sandbox.write("puzzles/b.toml", "n = 8\nexpected = 92");
    wait_until(|| cells("status") == ["unchecked", "pass"]);
    sandbox.write("puzzles/a.ans", "14201");
    wait_until(|| cells("status") == ["fail", "pass"]);
    std::fs::remove_file(sandbox.path("puzzles/b.toml")).unwrap();
    wait_until(|| cells("status") == ["fail"]);

    assert_eq!(cells("seconds"), [seconds]);
    let said = running.stop("INT").exits(130).stderr;
    let solved: Vec<&str> =
        said.lines().filter_map(|line| line.strip_prefix("solved ")?.split(' ').next()).collect();
    assert_eq!(solved, ["1", "0", "1", "0", "0"], "{said}");
}
