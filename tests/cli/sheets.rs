//! The files that `show` writes.

use crate::harness::Sandbox;

const LEVEL: &str = "region-queens\nAABB\nCABB\nCCDB\nCDDD\n";

/// The outlines of the paths that have this attribute.
fn outlines(svg: &str, name: &str, value: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    assert_eq!(document.root_element().tag_name().namespace(), Some("http://www.w3.org/2000/svg"));
    let paths = document.descendants().filter(|node| node.attribute(name) == Some(value));
    paths.filter_map(|node| node.attribute("d")).collect()
}

fn svg(puzzle: &str, flags: &str) -> String {
    Sandbox::with(&[]).pipe(puzzle, &format!("show --svg - {flags}")).exits(0).stdout
}

fn queens(page: &str) -> usize {
    page.matches("l-.08-.48").count()
}

#[test]
fn the_sheet_hides_the_solutions_and_the_key_has_them() {
    let sandbox = Sandbox::with(&[
        ("w/1.txt", LEVEL),
        ("w/2.toml", "[[puzzle]]\nname = '<script>'\nn = 5\nfixed = [[1, 1]]\nblocked = [[2, 1]]"),
        ("more.txt", "3"),
    ]);
    assert_eq!(sandbox.run("show w more.txt --sheet s.html --answers k.html").exits(0).stdout, "");
    let (sheet, key) = (sandbox.read("s.html"), sandbox.read("k.html"));
    assert_eq!([&sheet, &key].map(|page| (page.matches("<svg").count(), queens(page))), [(3, 1), (3, 9)]);
    assert!(sheet.contains("each row, column and region") && sheet.contains("The ringed queens count"));
    assert!(!sheet.contains("2 4 1 3") && !sheet.contains("<script>") && sheet.contains("script"));
    for caption in
        ["The only solution: 2 4 1 3", "One of several solutions: 1 3 5 2 4", "There is no solution."]
    {
        assert!(key.contains(caption), "{caption}");
    }
}

#[test]
fn a_pack_has_names_grades_and_the_rules_once_a_page_and_its_json_has_solutions() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 6 --difficulty easy..medium --count 8 -o pack").exits(0);
    sandbox.write("pack/8.toml", format!("name = 'Fish & <chips>'\n{}", sandbox.read("pack/8.toml")));
    let ran = sandbox.run("show pack --sheet s.html --json l.json --title <Week>").exits(0);
    assert!(!ran.stderr.contains("warning"), "{ran:?}");
    let sheet = sandbox.read("s.html");
    assert!(
        sheet.contains("<b>Level 1 (easy)</b>")
            && sheet.contains("; (medium)</b>")
            && !sheet.contains(".toml")
    );
    assert!(sheet.contains("Week") && !sheet.contains("<Week>") && !sheet.contains("<chips>"));
    assert_eq!(["<section", "No two may touch"].map(|text| sheet.matches(text).count()), [2, 2]);

    let json: serde_json::Value = serde_json::from_str(&sandbox.read("l.json")).unwrap();
    let (first, last) = (&json["levels"][0], &json["levels"][7]);
    assert!(first["name"] == "Level 1" && first["difficulty"] == "easy", "{first}");
    assert!(last["name"] == "Fish & <chips>" && last["difficulty"] == "medium", "{last}");
    sandbox.run(&format!("solve pack/8.toml --placement {}", last["solution"])).exits(0);
    assert_eq!(sandbox.run("run l.json --strict -o -").exits(0).column("count"), ["1"; 8]);
    sandbox.run("show pack --sheet same --json same").exits(2).says("both");
}

#[test]
fn a_sheet_of_levels_that_are_not_unique_gets_a_warning() {
    let sandbox = Sandbox::with(&[]);
    sandbox.run("generate -n 8 --variant region-queens --solvable --count 2 -o pack").exits(0);
    sandbox.run("show pack --sheet s.html").exits(0).says("2 levels may have several solutions");
}

#[test]
fn heavy_borders_run_between_regions_and_nowhere_else() {
    let drawn = svg("region-queens\nAAB\nCAB\nCCB\n", "");
    let between = ["M2 0v1", "M0 1h1", "M1 1v1", "M2 1v1", "M1 2h1", "M2 2v1"];
    assert_eq!(outlines(&drawn, "stroke-width", ".11"), format!("M0 0H3V3H0z{}", between.concat()));
    assert_eq!(outlines(&drawn, "stroke-width", ".02"), "M0 1H3M1 0V3M0 2H3M2 0V3");
    // Three numbers for the rows and three for the columns; a region in two patches numbers its cells too.
    assert_eq!(drawn.matches("<text").count(), 6);
    assert_eq!(svg("region-queens\nABA\nBBB\nCCC\n", "").matches("<text").count(), 8);
}

#[test]
fn svg_is_one_board_with_a_solution_only_if_asked() {
    assert_eq!(
        (queens(&svg(LEVEL, "")), queens(&svg("checker 6", "")), queens(&svg(LEVEL, "--list 1"))),
        (0, 0, 4)
    );
    let sandbox = Sandbox::with(&[("a.toml", "n = '4..5'")]);
    sandbox.run("show a.toml --svg a.svg").exits(2).says("--filter");
    sandbox.run("show a.toml --svg a.svg --filter *n=5").exits(0);
    assert!(sandbox.read("a.svg").contains("5 by 5"));
}

#[test]
fn trouble_is_named_and_no_puzzle_is_replaced() {
    let sandbox = Sandbox::with(&[("w/1.txt", "4"), ("w/2.txt", "two-queens 65"), ("w/3.toml", "n = 0")]);
    sandbox.run("show w --sheet s.html").exits(2).says("2.txt: a board can be drawn only").says("1 or more");
    assert_eq!(sandbox.read("s.html").matches("<svg").count(), 1);
    sandbox.run("show w/1.txt --sheet w/1.txt").exits(2).says("name another file");
    sandbox.run("show w/1.txt --sheet a.html --answers a.html").exits(2).says("both");
    assert_eq!(sandbox.read("w/1.txt"), "4");
}

#[test]
fn the_key_never_takes_a_timeout_for_no_solution() {
    let ran = Sandbox::with(&[]).run("show -n 64 --variant superqueens --timeout 1ns --answers -").exits(3);
    assert!(ran.stdout.contains("but there may be one"), "{}", ran.stdout);
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium and pdftotext"]
fn no_board_is_split_across_printed_pages() {
    let sandbox = Sandbox::with(&[]);
    for flags in
        ["-n 5..10 --count 11 --variant region-queens", "-n 11..14 --blocked 10%", "-n 64", "-n 4..8"]
    {
        sandbox.run(&format!("generate -o week --append {flags}")).exits(0);
    }
    sandbox.run("show week --sheet sheet.html").exits(0);
    for paper in ["A4", "letter"] {
        sandbox.write(
            "page.html",
            sandbox.read("sheet.html").replace("@page {", &format!("@page {{ size: {paper};")),
        );
        sandbox.browse("--no-pdf-header-footer --print-to-pdf=sheet.pdf", "page.html");
        let text = sandbox.shell("pdftotext -raw sheet.pdf -").exits(0).stdout;
        let pages: Vec<&str> = text.split_terminator('\u{c}').collect();
        assert_eq!(pages.len(), sandbox.read("sheet.html").matches("<section").count(), "{text}");
        assert!(pages.len() > 4 && pages[0].matches("Level").count() == 6, "{text}");
        let mut boards = 0;
        for page in pages {
            // A whole board is its title and, on the same page, the numbers of all its rows and columns.
            for figure in page.replace("Puzzle", "Level").split("Level").skip(1) {
                boards += 1;
                let side = sandbox
                    .read(&format!("week/{boards}.toml"))
                    .split("\"\"\"")
                    .nth(1)
                    .unwrap()
                    .lines()
                    .count()
                    - 1;
                let shown = |number: usize| {
                    figure.split_whitespace().filter(|word| word.parse() == Ok(number)).count()
                };
                assert!((1..=side).all(|number| shown(number) >= 2), "board {boards} on {paper}: {figure}");
            }
        }
        assert_eq!(boards, 21);
    }
}
