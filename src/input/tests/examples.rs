//! Chosen texts, with what each means or why it is refused.

use super::{read, understood};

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
        ("- __variant__: checker\n  - n: 8", "checker 8 8 0 0"),
        ("8 queens", "n-queens 8 8 0 0"),
        ("2-Queens\n11\n10", "n-queens 2 2 1 0"),
        ("Type: 6-queens\nside = 6", "n-queens 6 6 0 0"),
        ("Torus 5", "toroidal-queens 5 5 0 0"),
        ("type: homework\nside: A\nsize: 8\n8", "n-queens 8 8 0 0"),
        ("size: 4..5\n4\n5\n0", "n-queens 4 4 0 0, n-queens 5 5 0 0"),
        (
            "Size: 8x8\nDifficulty: hard\nSide A\nFixed in v2\nFile size 12\nNo blocked cells\n8",
            "n-queens 8 8 0 0",
        ),
        ("checker\nThe 8 queens puzzle\nOn 8 × 8, for n <= 13\n8", "checker 8 8 0 0"),
        ("two-queens\n2 queens problem\n8", "two-queens 8 2 0 0"),
        ("From 4x4 to 6x6\n4\n5\n0", "n-queens 4 4 0 0, n-queens 5 5 0 0"),
        ("A 1x1 hole\n*.\n..", "n-queens 2 2 1 0"),
        ("queen: 2\n012\n111\n111", "n-queens 3 3 1 1"),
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
        ("AABB\nCABB\nCCDB\nCDDD", "region-queens 4 4 0 0"),
        ("Level 3\n4\na a b b\nc a b b\nc c d b\nc d d d", "region-queens 4 4 0 0"),
        ("region-queens\nred,red\n10,10", "region-queens 2 2 0 0"),
        ("abc\n2\n..\n..", "n-queens 2 2 0 0"),
        ("queen: 1\nfree: 0\n0 1\n0 0", "n-queens 2 2 0 1"),
        ("format: sizes\n4\n5", "n-queens 4 4 0 0, n-queens 5 5 0 0"),
        ("format: counted-sizes\n1\n5", "n-queens 5 5 0 0"),
        ("format: holes\n4 1\n0 3", "n-queens 4 4 1 0"),
        ("format: columns\n4\n2 0 0 3\n2\n0 0", "n-queens 4 4 0 2, n-queens 2 2 0 0"),
        ("n = 4\nnumdiags = 1\ndiags = [[0, 1], [3, 0]]", "n-queens 4 4 1 0"),
        ("letting n = 4\nletting init = [[0, 1]]", "n-queens 4 4 0 1"),
        ("Week 3: warm-up\nauthor = me\ndate: 2026-01-05\n8", "n-queens 8 8 0 0"),
    ] {
        assert_eq!(understood("a.txt", text), meaning, "{text:?}");
    }
}

#[test]
fn a_grid_of_any_side_has_the_cells_that_a_list_gives() {
    for n in 3..=64_usize {
        let is_blocked = |cell: &usize| (cell * cell + cell / n) % 7 < 2;
        let symbol = |cell: usize| if is_blocked(&cell) { "#" } else { "□" };
        let rows: String =
            (0..n * n).flat_map(|cell| [symbol(cell), ["\n", " ", ""][((cell + 1) % n).min(2)]]).collect();
        let listed: Vec<[usize; 2]> =
            (0..n * n).filter(is_blocked).map(|cell| [cell / n + 1, cell % n + 1]).collect();
        let puzzle = |name: &str, text: String| read(name, text).remove(0).unwrap().puzzle;
        let from_list = puzzle("a.toml", format!("n = {n}\nblocked = {listed:?}"));
        assert_eq!(puzzle("a.txt", format!("free: □\n{n}\n{rows}")), from_list);
    }
}

#[test]
fn doubtful_texts_are_refused_with_their_cause() {
    for (text, cause) in [
        ("0", "n must be 1 or more"),
        ("8.5", "must be a whole number"),
        ("99999999999999999999", "too large"),
        ("2\n1\n1\n1\n0\n", "fits both the `grid` and the `sizes` form; choose with `format"),
        ("2\n11\n10\n0\n", "fits both the `sizes` and the `cases` form"),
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
        ("expected_ = 5\n8", "unknown key `expected_`"),
        ("size: 8\n6", "another n"),
        ("8 queens\n6", "another n"),
        ("type: torus\nchecker 5", "set twice"),
        ("blocked corner\n8", "speaks of blocked or fixed cells"),
        ("With two holes\nn: 8", "speaks of blocked or fixed cells"),
        ("First row is fixed\n4\n5\n0", "speaks of blocked or fixed cells"),
        ("n-queens\nQueen at a1\n8", "speaks of blocked or fixed cells"),
        ("Size: 8x8\n6", "gives another size"),
        ("Board size 3\n..\n..", "gives another size"),
        ("Level 3 (2 by 3)\n..\n..", "gives another size"),
        ("Test 2 (n=8)\n6", "gives another size"),
        ("checker\n8 queens puzzle\n6", "gives another size"),
        ("8\n1Q6/8/8/8/8/8/8/8 w - - 0 1", "FEN is not read"),
        ("fen: 1Q6/8/8/8/8/8/8/8\n8", "FEN is not read"),
        ("Q9/10/10/10/10/10/10/10/10/10", "FEN is not read"),
        ("3\n1 1 2\n1 2 2\n3 3 3", "looks like a region level"),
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
        ("format: holes\n4 2\n1 1", "lacks some of its holes"),
        ("format: counted-sizes\n3\n4\n5", "promises 3 sizes, but has 2"),
        ("format: counted-sizes\n1\n4\n5", "`5` stands after"),
        ("format: columns\n4\n2 0 0\n4\n0 0 0 0", "too few columns"),
        ("format: columns\n2\n0 0 0\n2\n0 0", "too many"),
        ("ABBA\n....\n....\n....\n....", "`ABBA` may be a row of a grid"),
        ("format: columns\n4\n5 0 0 0", "off the board"),
        ("n = 4\nnumdiags = 2\ndiags = [[0, 1]]", "has only 1"),
        ("n = 4\nnumdiags = 1\ndiags = [[7, 1]]", "not a diagonal"),
        ("letting n = 4\nletting init = [[4, 1]]", "count from 0 to 3"),
        ("n = 8\nholes = [[1, 1]]", "may describe the board"),
        ("board: ... .*. ...\n3", "may describe the board"),
        ("n: 8\nwall_cells: 1,1;2,2", "may describe the board"),
        ("n = 8\nk 3", "did you mean `k: 3`"),
        ("walls: 1 5, 2 8\nn = 8", "may describe the board"),
        ("n: 8\nblocked 1 1", "nearly a key"),
        ("{\"n\": 8}", "JSON"),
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
        ("[[puzzle]]\nn = 0x\n[[puzzle]]\nn = 1", "number or a string, n-queens 1 1 0 0"),
        ("[[puzzle]]\nn = 4-5\n[[puzzle]]\nn = 1", "string in quotes, n-queens 1 1 0 0"),
        ("puzzle = [{ n = 4, timeout = 1:30 }, { n = 1 }]", "string in quotes, n-queens 1 1 0 0"),
        ("Side = 5\ntype = 'torus'", "toroidal-queens 5 5 0 0"),
        ("n = 4\npuzzle = [{ size = 5 }, { variant = '6 queens' }]", "n-queens 5 5 0 0, n-queens 6 6 0 0"),
        ("size = 4\nn = 4", "n-queens 4 4 0 0"),
        ("variant = '8-Queens'\nn = 6", "`n` is set twice, to different values"),
        ("n = 4\ntype = 'homework'", "unknown key `type`; it means `variant` only when"),
        ("grid = '1Q2/4/4/4'", "FEN is not read"),
        ("grid = [[0, 0, 1], [0, 1, 1], [2, 2, 2]]", "looks like a region level"),
        ("n = = 4", "line 1, column"),
    ] {
        assert!(understood("a.toml", text).contains(said), "{text:?} gave: {}", understood("a.toml", text));
    }
}
