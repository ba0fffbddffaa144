//! The table of words, on titles of each sort. The two lists are model-labelled.

use super::understood;

const PLAIN: &str = include_str!("../../../tests/inputs/plain-titles.txt");
const SPEAKING: &str = include_str!("../../../tests/inputs/speaking-titles.txt");
const LEVEL: &str = "EEAAAAAA\nEEEAAAAB\nEEFFFFBB\nHHHHFFBB\nHHHHFFBB\nGGGCCCDD\nGGGCCCDD\nGGGCCCDD";

#[test]
fn a_plain_title_is_skipped_above_every_kind_of_data() {
    assert!(PLAIN.lines().count() >= 100);
    for title in PLAIN.lines() {
        for (data, meaning) in [
            ("8", "n-queens 8 8 0 0"),
            ("4\n5\n0", "n-queens 4 4 0 0, n-queens 5 5 0 0"),
            ("3\n1 1 1\n1 0 1\n1 1 1", "2n-queens 3 3 1 0"),
            ("....\n.*..\n....\nQ...", "n-queens 4 4 1 1"),
            ("torus 7", "toroidal-queens 7 7 0 0"),
            (LEVEL, "region-queens 8 8 0 0"),
            (&format!("stars: 2\n{LEVEL}"), "star-battle 8 16 0 0"),
        ] {
            assert_eq!(understood("a.txt", &format!("{title}\n{data}")), meaning, "{title}");
        }
    }
}

#[test]
fn a_title_that_speaks_against_the_puzzle_is_an_error() {
    assert!(SPEAKING.lines().count() >= 100);
    for title in SPEAKING.lines() {
        for data in ["8", "n: 8", &"........\n".repeat(8)] {
            let read = super::read("a.txt", format!("{title}\n{data}")).remove(0);
            // An answer in a title can be refused only once the puzzle is counted.
            let is_refused =
                read.map_or(true, |spec| spec.objection.is_some_and(|it| it.unless.to_string() != "92"));
            assert!(is_refused, "{title}");
        }
    }
}

#[test]
fn a_title_that_agrees_with_the_puzzle_is_skipped() {
    let two_stars = format!("stars: 2\n{LEVEL}");
    for (title, data) in [
        ("Toroidal board", "torus 7"),
        ("N-Queens on a torus", "variant: torus\n7"),
        ("Superqueens problem", "superqueens 10"),
        ("Unique solutions, up to symmetry", "n-queens-up-to-symmetry 8"),
        ("2n皇后问题", "2\n1 1\n1 1"),
        ("The eight queens puzzle", "8"),
        ("八皇后 问题", "8"),
        ("N-Queens problem", "8"),
        ("Place 8 queens so that no two share a row, column or diagonal", "8"),
        ("One queen per row", "8"),
        ("Week 3 queens", "n-queens 8"),
        ("Place 5 queens", "k-queens 8 5"),
        ("Level 8 x 8", "8"),
        ("No blocked cells", "8"),
        ("Without holes", "8"),
        ("Rating: 4 stars", "8"),
        ("Blocked corner", "*.\n.."),
        ("Boards with holes", "2\n..\n..\n2\n*.\n..\n0"),
        ("Queen at a1", "..\nQ."),
        ("LinkedIn Queens 412", LEVEL),
        ("One queen in each row, column and colour region", LEVEL),
        ("A unique level", LEVEL),
        ("Star Battle, 1 star", LEVEL),
        ("Star Battle", &two_stars),
        ("Two stars in each row, column and region", &two_stars),
        ("Difficulty: 3 stars", &two_stars),
        ("https://puzz.link/p?starbattle/8/8/2/812h18a4h49044vf007v0000", &two_stars),
    ] {
        let read = super::read("a.txt", format!("{title}\n{data}"));
        assert!(
            read.iter().all(|spec| spec.as_ref().is_ok_and(|spec| spec.objection.is_none())),
            "{title}: {read:?}"
        );
    }
}
