//! Seeded random puzzles in every form, whole and damaged.

use super::read;
use crate::puzzle::Digest;
use crate::random_puzzles::cases::{cases, seeded};
use crate::random_puzzles::oracle::Case;
use crate::random_puzzles::puzzle;
use proptest::prelude::*;
use proptest::sample::Index;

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
    let pieces = if case.variant == "star-battle" { "stars = 2".into() } else { format!("k = {}", case.k) };
    // A random board may be nearly all blocked, so `queen` says that the symbols are the usual ones.
    let keys = format!("variant = \"{}\"\n{pieces}\nqueen = \"Q\"\n", case.variant);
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
        if case.blocked.is_empty() {
            let from_zero: Vec<[usize; 2]> = case.fixed.iter().map(|&cell| cell.into()).collect();
            text(format!("letting n = {n}\nletting init = {from_zero:?}"));
            let mut columns = vec![0; n];
            case.fixed.iter().for_each(|&(row, column)| columns[row] = column + 1);
            if columns.iter().filter(|&&column| column > 0).count() == case.fixed.len() {
                text(format!(
                    "format: columns\n{n}\n{}",
                    columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
                ));
            }
        }
        if is_open {
            text(n.to_string());
            text(format!("format: sizes\n{n}\n0"));
            text(format!("format: counted-sizes\n1\n{n}"));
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
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        4 => text.replace(' ', "\u{3000}").chars().map(wide).collect::<String>().into(),
        5 => [b"# caf\xe9\n", text.as_bytes()].concat(),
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

fn digests(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<Result<Digest, String>> {
    read(name, bytes).into_iter().map(|spec| spec.map(|spec| Digest::of(&spec.puzzle))).collect()
}

/// A line as it might stand in some puzzle file, of a known form or not.
fn any_line_of_data() -> impl Strategy<Value = String> {
    prop_oneof![
        "[1-9][0-9]?",
        "[0-9]([ ,][0-9]){1,6}",
        r"(holes|walls|init|pieces)( = |: | )\[(\[[1-9], [1-9]\], ){0,3}\[[1-9], [1-9]\]\]",
        r"(holes|walls|hole at)( = |: | )\(?[1-9],? [1-9]\)?",
        r"\[[1-9](, [1-9]){1,5}\]",
        "(blocked|fixed) [1-9] [1-9]",
        "(k|expected|list) [1-9]",
        "[01]{3,9}",
        r"\.[.*Q]{2,9}",
        "[A-F]( [A-F]){2,6}",
        "-{1,4}Q-{2,4}",
    ]
}

/// The two lines that say nothing of their own: a grid has its size, and a file its end, without them.
fn is_implied(line: &str, case: &Case) -> bool {
    line == case.n.to_string() || ["0", "0 0", "0,0"].contains(&line)
}

/// Pieces of real files, which get further into the parsers than random bytes do.
fn any_jumble() -> impl Strategy<Value = Vec<u8>> {
    let pieces = "n|k|=|:| |\n|\n|\r|\t|0|1|1|2|4|64|65|99999999999999999999|-|.|..|*|#|//|Q|A|B|é|皇|１|[|]|{|}|,|\"|'|\"\"\"|\\|$|\
                  [[puzzle]]|grid|blocked|first|expected|free|queen|name|format|holes|columns|regions|region-queens|k-queens|\
                  letting |init|numdiags|diags|1.0|1e+00|```";
    let piece = prop::sample::select(pieces.split('|').collect::<Vec<_>>());
    prop_oneof![
        4 => prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat().into_bytes()),
        1 => prop::collection::vec(any::<u8>(), 0..60),
    ]
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_spelling_of_a_puzzle_has_one_digest(case in any_case(), (symbols, gap) in any_style(), way in 0..7_usize) {
        let digest = Digest::of(&puzzle(&case));
        for (name, text) in spellings(&case, symbols, gap) {
            prop_assert_eq!(digests(name, as_saved(&text, way)), [Ok(digest)], "{}", text);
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

    #[test]
    fn a_line_of_data_that_is_added_or_removed_is_never_ignored(
        case in any_case().prop_filter("too small", |case| case.n >= 3),
        (symbols, gap) in any_style(),
        (foreign, place, other) in (any_line_of_data(), any::<Index>(), any::<Index>()),
    ) {
        let unchanged = [Ok(Digest::of(&puzzle(&case)))];
        for (name, text) in spellings(&case, symbols, gap).into_iter().filter(|(name, _)| *name == "a.txt") {
            let lines: Vec<&str> = text.lines().collect();
            let keys = 3 + usize::from(lines[3].starts_with("format"));
            let own = keys + other.index(lines.len() - keys);
            // Among the keys, a line of nothing but `#` is a rule across the page.
            let is_rule = |line: &str| place.index(lines.len() + 1) < keys && line.bytes().all(|byte| byte == b'#');
            for added in [&foreign, lines[own]].into_iter().filter(|line| !is_implied(line, &case) && !is_rule(line)) {
                let mut longer = lines.clone();
                longer.insert(place.index(lines.len() + 1), added);
                prop_assert_ne!(&digests(name, longer.join("\n")), &unchanged, "{}", longer.join("\n"));
            }
            let mut shorter = lines.clone();
            if !is_implied(shorter.remove(own), &case) {
                prop_assert_ne!(&digests(name, shorter.join("\n")), &unchanged, "{}", shorter.join("\n"));
            }
        }
    }

    #[test]
    fn any_bytes_give_a_row_and_no_panic(bytes in any_jumble()) {
        for name in ["a.txt", "a.toml", "a"] {
            let rows = read(name, bytes.clone());
            prop_assert!(!rows.is_empty() && !rows.iter().any(|row| row.as_ref().is_err_and(String::is_empty)));
        }
    }

    /// Against the cells of each diagonal, walked one by one.
    #[test]
    fn excluded_diagonals_block_their_cells(
        (n, diagonals) in (1..9_u64).prop_flat_map(|n| (Just(n), prop::collection::vec((0..2 * n - 1, 0..2_u64), 0..6))),
        used in any::<Index>(),
    ) {
        let used = used.index(diagonals.len() + 1);
        let mut walked = std::collections::BTreeSet::new();
        for &(d, kind) in &diagonals[..used] {
            for row in d.saturating_sub(n - 1)..=d.min(n - 1) {
                walked.insert([row + 1, if kind == 1 { d - row + 1 } else { n - (d - row) }]);
            }
        }
        let listed: Vec<[u64; 2]> = diagonals.into_iter().map(Into::into).collect();
        let expected = digests("a.toml", format!("n = {n}\nblocked = {:?}", Vec::from_iter(walked)));
        prop_assert!(expected[0].is_ok());
        prop_assert_eq!(digests("a.param", format!("n = {n}\nnumdiags = {used}\ndiags = {listed:?}")), expected);
    }
}
