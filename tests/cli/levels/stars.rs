//! Star Battle, from its files to its outputs.

use super::{EASY, text};
use crate::harness::Sandbox;

/// It has one solution with two stars, and 943 with one.
const LEVEL: &str = "EEAAAAAA EEEAAAAB EEFFFFBB HHHHFFBB HHHHFFBB GGGCCCDD GGGCCCDD GGGCCCDD";
const SOLUTION: &str = "2 4 6 8 2 4 6 8 1 3 5 7 1 3 5 7";
const LINK: &str = "https://puzz.link/p?starbattle/8/8/2/812h18a4h49044vf007v0000";
const SBN: &str = "882W4154A54YH8eKwD4YH94";

fn in_digits() -> String {
    let digit = |name: char| if name == '\n' { "\n".into() } else { format!("{} ", name as u8 - b'A' + 5) };
    text(LEVEL).chars().map(digit).collect()
}

fn loose(n: usize) -> String {
    format!("{n}\n2\n{}", ('A'..).take(n).chain(['\n']).collect::<String>().repeat(n))
}

#[test]
fn every_form_gives_the_same_level_without_a_doubt() {
    let (grid, digits, rows) = (text(LEVEL), in_digits(), LEVEL.split(' ').collect::<Vec<_>>());
    let sandbox = Sandbox::with(&[]);
    let mut texts =
        vec![LINK.into(), SBN.into(), format!("{}G0G~h:0001:1 # begun", SBN.replace("882W", "882e"))];
    for above in
        ["stars: 2", "Stars = 2", "8\n2", "8 8 2", "star-battle 8 2", "stars:2\nvariant: Star Battle"]
    {
        texts.extend([format!("{above}\n{grid}"), format!("{above}\n{digits}")]);
    }
    texts.iter().enumerate().for_each(|(number, text)| sandbox.write(format!("puzzles/{number}.txt"), text));
    sandbox.write("puzzles/a.toml", format!("stars = 2\ngrid = '''\n{digits}'''"));
    sandbox.write("puzzles/a.json", format!(r#"{{"stars": 2, "levels": [{{"regions": {rows:?}}}]}}"#));
    sandbox.write("puzzles/set/queenset.toml", "stars = 2");
    sandbox.write("puzzles/set/a.txt", format!("# 2 stars\n{digits}"));
    sandbox.write("puzzles/set/a.json", format!(r#"{{"regions": {rows:?}}}"#));
    let ran = sandbox.run("run -o - --strict --verify --include *.json").exits(0);
    let digest = Sandbox::with(&[("a.txt", &grid)])
        .run("run a.txt --stars 2 -o -")
        .exits(0)
        .column("digest")
        .remove(0);
    for (name, value) in
        [("digest", &*digest), ("variant", "star-battle"), ("count", "1"), ("k", "16"), ("difficulty", "")]
    {
        assert_eq!(ran.column(name), vec![value; texts.len() + 4], "{}", ran.stdout);
    }
}

#[test]
fn stars_in_a_title_or_a_comment_are_never_lost_in_silence() {
    let (sandbox, grid) = (Sandbox::with(&[]), text(LEVEL));
    for above in [
        "Star Battle, 2 stars",
        "# 8x8 2★",
        "// A two-star level",
        "Two stars in each row of the grid",
        "Stars per row: 2",
        "Difficulty: 2 stars",
        "Level 2: Star Battle",
        "name: 2stars",
        &format!("# {LINK}"),
    ] {
        sandbox.pipe(&format!("{above}\n{grid}"), "solve").exits(2).says("set `stars`");
        assert_eq!(
            sandbox.pipe(&format!("{above}\nstars: 2\n{grid}"), "solve").exits(0).stdout,
            "1\n",
            "{above}"
        );
        assert_eq!(
            sandbox.pipe(&format!("{above}\n{grid}"), "solve --stars 2").exits(0).stdout,
            "1\n",
            "{above}"
        );
    }
    for (level, flags) in [
        (format!("{grid}# 2 stars"), ""),
        (format!("region-queens\nstars: 2\n{grid}"), ""),
        (format!("# 3 stars\n{grid}"), "--stars 2"),
        (grid.clone(), "--stars 2 --variant region-queens"),
        ("Stars: 2\n8".into(), ""),
    ] {
        sandbox.pipe(&level, &format!("solve {flags}")).exits(2).says("stars");
    }
    for above in ["# 1 star", "# level 2 starts here", "stars: 1"] {
        assert_eq!(sandbox.pipe(&format!("{above}\n{grid}"), "solve").exits(0).stdout, "943\n");
    }
    sandbox.pipe(&format!("# 3 stars\nstars: 1\n{grid}"), "solve").exits(0).says("`# 3 stars` were not used");
    let table = format!("[[puzzle]]\nvariant = 'region-queens'\ngrid = '''\n{grid}'''\n");
    sandbox.write("a.toml", format!("{table}# 2 stars\n{table}{table}{table}name = '2★'"));
    assert_eq!(sandbox.run("run a.toml -o -").exits(2).column("count"), ["943", "", "943", ""]);
}

#[test]
fn stars_that_cannot_fit_give_0_and_bad_ones_an_error() {
    let (sandbox, grid) = (Sandbox::with(&[]), text(LEVEL));
    for (above, flags) in [
        ("", "--stars 3"),
        ("", "--stars 1000 --stop-at 2"),
        ("star-battle 8 3", ""),
        ("star-battle\nstars: 9", ""),
    ] {
        assert_eq!(
            sandbox
                .pipe(&format!("{above}\n{grid}"), &format!("solve --verify --strict {flags}"))
                .exits(0)
                .stdout,
            "0\n"
        );
    }
    for (level, message) in [
        (format!("stars: 0\n{grid}"), "`stars` must be 1 or more"),
        (format!("stars: 2\nstars: 3\n{grid}"), "`stars` is set twice"),
        (format!("stars: two\n{grid}"), "set `stars`"),
        (format!("8\n3\n{grid}"), "`3` is more stars than a row has room for"),
        (format!("Stars: 5\n{grid}"), "if the number is a rating"),
        (format!("8\n-2\n{grid}"), "`stars` cannot be negative"),
        (format!("star-battle\n{grid}"), "star-battle needs `stars`"),
        (format!("stars: 1\n8\n2\n{grid}"), "`stars` is set twice"),
        (format!("region-queens\n8 8 2\n{grid}"), "stars = 2 does not suit region-queens"),
        (format!("8\n2\n{}", &grid[1..]), "row 1 has 7 cells"),
        (SBN[..SBN.len() - 1].into(), "take 19 digits, but there are 18"),
        (format!("{SBN}0"), "take 19 digits, but there are 20"),
        (format!("{SBN}é"), "`é` is no digit"),
    ] {
        sandbox.pipe(&level, "solve").exits(2).says(message);
    }
}

#[test]
fn a_placement_is_told_what_is_wrong_with_it() {
    let sandbox = Sandbox::with(&[("a.txt", SBN), ("loose.txt", &loose(8))]);
    let verdict = |file: &str, columns: &str| {
        sandbox.run(&format!("solve {file} --placement {}", columns.replace(' ', ","))).stdout
    };
    assert_eq!(sandbox.run("solve a.txt --list all").exits(0).stdout, format!("{SOLUTION}\n1\n"));
    assert_eq!(verdict("a.txt", SOLUTION), "valid\n");
    for (columns, reason) in [
        ("2 4 6 8 1 3 5 7", "it has 8 columns, but needs 16"),
        ("1 2 5 7 1 3 5 7 1 3 5 7 1 3 5 7", "the stars at [1, 1] and [1, 2] touch"),
        ("1 1 5 7 1 3 5 7 1 3 5 7 1 3 5 7", "the star at [1, 1] is given twice"),
        ("1 9 5 7 1 3 5 7 1 3 5 7 1 3 5 7", "the star at [1, 9] is off the board"),
        ("1 3 5 7 1 3 5 7 1 3 5 7 1 3 5 7", "column 1 has 4 stars"),
        ("5 7 1 3 5 7 1 3 6 8 2 4 6 8 2 4", "region "),
    ] {
        assert!(
            verdict("a.txt", columns).starts_with(&format!("invalid: {reason}")),
            "{}",
            verdict("a.txt", columns)
        );
    }
}

#[test]
fn a_level_is_drawn_exported_and_blessed_but_not_explained() {
    let sandbox = Sandbox::with(&[("a.txt", SBN), ("loose.txt", &loose(8))]);
    let shown = sandbox.run("show loose.txt").exits(0).stdout;
    assert!(
        shown.contains("star-battle, 8×8, 2 stars") && shown.contains("rows 1, 2, 3, 4, 5, 6, 7, 8,"),
        "{shown}"
    );
    assert_eq!(shown.matches(']').count(), 1 + 2 * 16);
    sandbox.run("show a.txt --sheet sheet.html --answers key.html").exits(0);
    assert!(sandbox.read("sheet.html").contains("Place 2 stars in each row"));
    sandbox.run("run a.txt -o a.csv --html report.html").exits(0);
    for page in ["key.html", "report.html"] {
        assert_eq!(sandbox.read(page).matches("m.08.04").count(), 16, "{page}");
    }
    sandbox.run("show a.txt --json b.json --links b.txt").exits(0);
    assert_eq!(sandbox.read("b.txt").trim(), LINK);
    assert_eq!(
        sandbox.run("run b.json -o -").column("digest"),
        sandbox.run("run a.txt -o -").column("digest")
    );

    sandbox.write("c.toml", format!("stars = 2\nlist = 1\ngrid = '''\n{}'''\n", text(LEVEL)));
    sandbox.run("bless a.txt loose.txt c.toml --list 2").exits(0);
    assert_eq!(sandbox.run("run a.txt loose.txt c.toml -o -").exits(0).column("status"), ["pass"; 3]);
    for command in ["explain a.txt", "repair a.txt -o d.txt"] {
        sandbox.run(command).exits(2).says("several stars have no difficulty");
    }
    assert_eq!(
        Sandbox::with(&[("a.txt", &text(EASY))]).run("run a.txt --stars 1 -o -").column("difficulty"),
        ["easy"]
    );
}

#[test]
fn shards_of_either_method_merge_to_the_count() {
    for method in ["plain", "learning"] {
        let sandbox = Sandbox::with(&[("a.txt", &loose(10))]);
        for shard in 1..=2 {
            sandbox.run(&format!("run a.txt --method {method} --shard {shard}/2 --state work")).exits(0);
        }
        let merged = sandbox.run("merge a.txt --state work -o -").exits(0);
        assert_eq!([merged.column("count"), merged.column("method")], [["146510"], [method]]);
    }
    Sandbox::with(&[]).pipe(&loose(18), "solve").exits(2).says("over the limit of 30 days");
}

#[test]
fn generated_levels_are_unique_and_connected() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 9 --variant star-battle --stars 2 --unique --count 3 -o puzzles").exits(0);
    sandbox
        .run("generate -n 6..10 --stars 2 --unique --min-region 5 --answers out -o puzzles/sizes")
        .exits(0)
        .says("n = 6, 7");
    // A disconnected region is a doubt.
    let ran = sandbox.run("run -o - --strict --verify --require-expected").exits(0);
    assert_eq!(ran.column("count"), ["1"; 8]);
    sandbox.run("generate -n 7 --stars 2 -o none").exits(2).says("need a side of 8");
}
