//! The readers, on hand-written texts and on seeded random puzzles in every form.

use super::*;
use crate::puzzle::Digest;
use crate::random_puzzles::cases::{cases, seeded};
use crate::random_puzzles::oracle::Case;
use crate::random_puzzles::puzzle;
use proptest::prelude::*;

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<Result<Spec, String>> {
    let entries = load_text(name, Ok(bytes.into()), Settings::default());
    entries.into_iter().map(|entry| entry.content.map_err(|fault| fault.to_string())).collect()
}

/// "variant n k blocked fixed" for each puzzle.
fn understood(name: &str, text: &str) -> String {
    let describe = |Spec { puzzle, .. }| {
        format!(
            "{} {} {} {} {}",
            puzzle.variant,
            puzzle.n,
            puzzle.k,
            puzzle.blocked().count(),
            puzzle.fixed().count()
        )
    };
    read(name, text)
        .into_iter()
        .map(|spec| spec.map_or_else(|why| why, describe))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn ordinary_texts_are_understood() {
    for (text, meaning) in [
        ("1", "n-queens 1 1 0 0"),
        ("10", "n-queens 10 10 0 0"),
        (".", "n-queens 1 1 0 0"),
        ("1 1", "2n-queens 1 1 0 0"),
        ("1\n0\n", "2n-queens 1 1 1 0"),
        ("11\n10\n", "2n-queens 2 2 1 0"),
        ("8\n0\n", "n-queens 8 8 0 0"),
        ("1\n8\n1\n0\n", "n-queens 1 1 0 0, n-queens 8 8 0 0, n-queens 1 1 0 0"),
        ("two-queens\n3\n1000\n0", "two-queens 3 2 0 0, two-queens 1000 2 0 0"),
        ("K_Queens 8 5", "k-queens 8 5 0 0"),
        ("variant = \"k queens\"\n8 5", "k-queens 8 5 0 0"),
        ("K: 2\n9", "k-queens 9 2 0 0"),
        ("k-queens 2 1\n.*\n..", "k-queens 2 1 1 0"),
        ("2n-queens 2 1 1 0 1", "2n-queens 2 2 1 0"),
        ("n-queens 2 #. .# # note", "n-queens 2 2 2 0"),
        ("4\n11110111\n11\n11\n1111", "2n-queens 4 4 1 0"),
        ("4 11110\n11111\n111\n111", "2n-queens 4 4 1 0"),
        ("n = 2\n. . . x", "n-queens 2 2 1 0"),
        ("n: 4..5\nexpected: 2 10", "n-queens 4 4 0 0, n-queens 5 5 0 0"),
        ("ｎ－ｑｕｅｅｎｓ\u{3000}８\u{200b}\u{1a}", "n-queens 8 8 0 0"),
        ("free: # // walls\n#.\n##", "n-queens 2 2 1 0"),
        ("free = o\n2\no.\nQo", "n-queens 2 2 1 1"),
        ("```text\n2\n1.0,0.0\n1E+00 1.000e+00\n```", "2n-queens 2 2 1 0"),
        ("1.0\n...\n.0.", "2n-queens 3 3 2 0"),
        ("##\n#.", "n-queens 2 2 3 0"),
        ("########\n# title: n: 3\n#\n8 # the size\n", "n-queens 8 8 0 0"),
        ("# . . # first row\n. . # # second\n. q . // third", "n-queens 3 3 2 1"),
        ("checker\nThe queens of week 3\n-----\n2024-01-05\n6", "checker 6 6 0 0"),
        ("\"2\",,\n\"1\",\"0\",\n,,\n\"1\",\"1\",", "2n-queens 2 2 1 0"),
        (
            "language ESSENCE' 1.0\n$ made by hand\nLETTING blocks be [ [1, 2] ] $ one\nletting n=4",
            "n-queens 4 4 1 0",
        ),
        ("region-queens\nLevel12\n# a comment\nQ#\n#Q", "region-queens 2 2 0 0"),
        ("region-queens 2 1 1 2 2", "region-queens 2 2 0 0"),
        ("region-queens\n1\nA", "region-queens 1 1 0 0"),
    ] {
        assert_eq!(understood("a.txt", text), meaning, "{text:?}");
    }
}

#[test]
fn doubtful_texts_are_refused_with_their_cause() {
    for (text, cause) in [
        ("0", "n must be 1 or more"),
        ("8.5", "must be a whole number"),
        ("99999999999999999999", "too large"),
        ("2\n1\n1\n1\n0\n", "fits both the `grid` and the `sizes` form; choose with `format"),
        ("2\n11\n10\n0\n", "fits both the `cases` and the `sizes` form"),
        ("4\n1\n1\n1\n0\n", "too short"),
        ("4\n1111\n1111\n0\n", "too short"),
        ("4\n11111\n111\n1111\n1111", "row 1 has 5 cells"),
        ("4\n5\n6\n", "not ended by `0`"),
        ("4\n0\n5\n", "stands after"),
        ("2\n..\n..\n3\n...\n...\n...\n", "not ended by `0`"),
        ("3\n...\n..\n...\n2\n..\n..\n0", "row 2 has 2 cells"),
        ("..a.\n....\n....\n....", "`a` is not a grid symbol"),
        ("8 5", "`5` is not a grid symbol"),
        ("expcted: 92\n8", "did you mean `expected`"),
        ("expected 92\n8", "did you mean `expected: 92`"),
        ("blocked: 1 1\n8", "not a key of text files"),
        ("k: 2\nk: 3\n8", "set twice"),
        ("n: 5\n8", "another n"),
        ("nqueens\n8", "did you mean `n-queens`"),
        ("八皇后 问题\n8", "may name the rules"),
        ("rooks\nn = 8", "unknown word"),
        ("8\nexpected: 92", "not a grid symbol"),
        ("2n-queens\nQ.\n..", "cannot have fixed queens"),
        ("format: holes\n4 1\n4 0\n0 0", "count from 0 to 3"),
        ("format: holes\n4 2\n1 1\n0 0", "not ended by `0 0`"),
        ("format: grid\n8", "too short"),
        ("letting n = 4", "without `letting blocks`"),
        ("letting n = 4\nletting blocks = [[1,1],\n[2,2],", "without finishing"),
        ("region-queens\nAB\nCD", "needs 2 regions, but has 4: A B C D"),
        ("region-queens\nAB\nAB\nAB", "too long"),
        ("region-queens 8", "whose symbols name the regions"),
        ("8\0\0\0\0", "damaged"),
    ] {
        let said = understood("a.txt", text);
        assert!(said.contains(cause), "{text:?} gave: {said}");
    }
}

#[test]
fn toml_is_understood_or_refused_with_its_cause() {
    for (text, said) in [
        ("Variant = “Two Queens”\rN ＝ ９", "two-queens 9 2 0 0"),
        ("grid = ['.*', 'Q.']\nblocked = [[2, 2]]", "n-queens 2 2 2 1"),
        ("k = 3\nn = 5\n[[Puzzle]]\n[[Puzzle]]\nvariant = 'checker'", "k-queens 5 3 0 0, checker 5 5 0 0"),
        ("k = 2\nn = 100000\nexpected = 49998333348333300000", "k-queens 100000 2 0 0"),
        (
            "[[puzzle]]\nn = 0\n[[puzzle]]\nn = 1",
            "line 2, column 5: n must be 1 or more, but is 0, n-queens 1 1 0 0",
        ),
        ("grid = '''\n..\n.?\n'''", "line 3, column 2: `?` is not a grid symbol"),
        ("grid = [[1, 11], [1, 1]]", "`11` is not a grid symbol"),
        ("n = 8\nfixed = [[1, 1], [1, 1]]", "listed twice"),
        ("n = 8\nblocked = [[1, 2, 3]]", "expected a cell as [row, column]"),
        ("n = 8\nexpected = 92.0", "expected a count"),
        ("n = 8\nexpected = -1", "is not a count"),
        ("n = '4..6'\nexpected = 2", "1 for 3 puzzles"),
        ("n = '1..1000000'", "n = 1000000 is too large"),
        ("n = '6..4'", "runs backwards"),
        ("n = 4\nN = 4", "set twice"),
        ("n = 4\nfirst = [[2, 4, 1]]", "should be 4 columns"),
        ("n = 4\ntimeout = 'soon'", "not a timeout"),
        ("[puzzle]\nn = 4", "[[puzzle]]"),
        ("variant = 'checker'", "neither `n` nor a grid"),
        ("n = = 4", "line 1, column"),
    ] {
        assert!(understood("a.toml", text).contains(said), "{text:?} gave: {}", understood("a.toml", text));
    }
}

fn grid(case: &Case, [free, blocked]: [char; 2], gap: &str) -> Vec<String> {
    let symbol = |cell: (usize, usize)| match case.regions.get(cell.0 * case.n + cell.1) {
        Some(&region) => char::from(b"QX#1.abcdefg"[region]),
        None if case.fixed.contains(&cell) => 'Q',
        None if case.blocked.contains(&cell) => blocked,
        None => free,
    };
    (0..case.n)
        .map(|row| (0..case.n).map(|column| symbol((row, column)).to_string()).collect::<Vec<_>>().join(gap))
        .collect()
}

/// The puzzle in each form that can hold it, as a file's name and its text.
fn spellings(case: &Case, symbols: [char; 2], gap: &str) -> Vec<(&'static str, String)> {
    let (n, rows) = (case.n, grid(case, symbols, gap));
    let cells = |cells: &[(usize, usize)]| {
        format!("{:?}", cells.iter().map(|cell| [cell.0 + 1, cell.1 + 1]).collect::<Vec<_>>())
    };
    let (blocked, fixed) = (cells(&case.blocked), cells(&case.fixed));
    let keys = format!("variant = \"{}\"\nk = {}\n", case.variant, case.k);
    let lists = format!("blocked = {blocked}\nfixed = {fixed}\n");
    let has_regions = !case.regions.is_empty();
    let beside_grid = if has_regions { &lists } else { "" };
    let mut files = vec![
        ("a.toml", format!("{keys}{beside_grid}grid = '''\n{}\n'''\n", rows.join("\n"))),
        ("a.toml", format!("{keys}[[puzzle]]\n{beside_grid}n = {n}\ngrid = {rows:?}\n")),
    ];
    let mut text = |data: String| files.push(("a.txt", format!("{keys}{data}\n")));
    let is_open = case.blocked.is_empty() && case.fixed.is_empty();
    if !has_regions || is_open {
        text(format!("{n}\n{}", rows.join("\n")));
        text(format!("{n} {}", rows.join(" ")));
        text(format!("format: grid\n{}", rows.join("\n")));
    }
    if !has_regions {
        text(format!("{}{n}\n{}\n0", if n <= 2 { "format: cases\n" } else { "" }, rows.join("\n")));
        if n > 1 {
            text(rows.join("\n"));
        }
        if case.fixed.is_empty() {
            let holes: String =
                case.blocked.iter().map(|(row, column)| format!("{row} {column}\n")).collect();
            text(format!("format: holes\n{n} {}\n{holes}0 0", case.blocked.len()));
            text(format!("letting n = {n}\nletting blocks = {blocked}"));
        }
        if is_open {
            text(n.to_string());
            text(format!("format: sizes\n{n}\n0"));
        }
        files.push(("a.toml", format!("{keys}n = {n}\n{lists}")));
    }
    files
}

fn as_saved(text: &str, way: usize) -> Vec<u8> {
    let wide = |letter: char| {
        if letter.is_ascii_digit() { char::from_u32(letter as u32 + 0xfee0).unwrap() } else { letter }
    };
    match way {
        0 => format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        1 => text.replace('\n', " \r\r").replace(' ', "\u{a0}").into(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        3 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        4 => encoding_rs::GB18030
            .encode(&text.replace(' ', "\u{3000}").chars().map(wide).collect::<String>())
            .0
            .into(),
        5 => encoding_rs::WINDOWS_1252.encode(&text.replace(' ', "\u{a0}")).0.into(),
        _ => text.into(),
    }
}

fn any_case() -> impl Strategy<Value = Case> {
    let variants = crate::Variant::ALL.map(crate::Variant::tag);
    prop::sample::select(variants.to_vec()).prop_flat_map(|variant| cases(variant, 1..=12))
}

fn any_style() -> impl Strategy<Value = ([char; 2], &'static str)> {
    let symbols = vec![['1', '0'], ['.', '*'], ['.', '#'], ['.', 'x'], ['1', 'X']];
    (prop::sample::select(symbols), prop::sample::select(vec!["", " ", "\t", ",", "; "]))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_spelling_of_a_puzzle_has_one_digest(case in any_case(), (symbols, gap) in any_style(), way in 0..7_usize) {
        let digest = Digest::of(&puzzle(&case));
        for (name, text) in spellings(&case, symbols, gap) {
            let digests: Vec<_> = read(name, as_saved(&text, way)).into_iter().map(|spec| spec.map(|spec| Digest::of(&spec.puzzle))).collect();
            prop_assert_eq!(digests, [Ok(digest)], "{}", text);
        }
    }

    /// From 3×3 up: what is left of a smaller grid can be another whole file.
    #[test]
    fn a_grid_that_loses_or_gains_a_cell_is_an_error(
        case in any_case().prop_filter("too small", |case| case.n >= 3),
        (symbols, gap) in any_style(),
        (row, column, change) in (0..12_usize, 0..12_usize, 0..3_usize),
    ) {
        let (n, mut rows) = (case.n, grid(&case, symbols, ""));
        match change {
            2 => drop(rows[row % n].remove(column % n)),
            gained => rows[row % n].insert(column % (n + 1), symbols[gained]),
        }
        let rows: Vec<String> = rows.iter().map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(gap)).collect();
        let (keys, lines) = (format!("variant = '{}'\nk = {}\n", case.variant, case.k), rows.join("\n"));
        let texts = [format!("{n}\n{lines}"), format!("{n} {}", rows.join(" ")), lines.clone(), format!("{n}\n{lines}\n0"), format!("{n}\n{lines}\n1\n.\n0")];
        let files = texts.map(|text| ("a.txt", text)).into_iter().chain([("a.toml", format!("grid = {rows:?}"))]);
        for (name, text) in files {
            prop_assert!(read(name, format!("{keys}{text}")).iter().all(Result::is_err), "{}", text);
        }
    }
}
