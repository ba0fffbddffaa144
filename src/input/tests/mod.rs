//! The readers, on chosen texts and on seeded random puzzles in every form.

mod examples;
mod properties;
mod titles;
mod toml_validity;

use super::{Reader, Spec};

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<Result<Spec, String>> {
    let entries = Reader::default().parse(name, &bytes.into()[..]);
    entries
        .into_iter()
        .map(|entry| entry.content.map(|spec| *spec).map_err(|fault| fault.to_string()))
        .collect()
}

/// "variant n k blocked fixed" for each puzzle.
fn understood(name: &str, text: &str) -> String {
    let describe = |Spec { puzzle, .. }| {
        format!(
            "{} {} {} {} {}",
            puzzle.variant,
            puzzle.n,
            puzzle.k,
            puzzle.blocked.iter().count(),
            puzzle.fixed.iter().count()
        )
    };
    read(name, text)
        .into_iter()
        .map(|spec| spec.map_or_else(|why| why, describe))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn threads_that_share_a_file_read_what_one_does() {
    let boards = (0..5000).map(|case| format!("2\n{:02b}\n{}\n", case % 4, ["11", "..", "Q1"][case % 3]));
    let text = boards.collect::<String>() + "0";
    let load = || format!("{:?}", Reader::default().parse("a.txt", text.as_bytes()));
    assert_eq!(rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(load), load());
}

/// A comment after each line keeps the reader from learning a layout. Sizes repeat, so that layouts are used.
#[test]
fn a_list_of_grids_reads_the_same_the_quick_way_and_line_by_line() {
    let mut random = crate::random::Random::new(1, 0);
    let digests = |text: &str| -> Vec<_> {
        let specs = read("a.txt", format!("format: cases\n{text}")).into_iter();
        specs
            .map(|spec| spec.map(|spec| spec.puzzle).map_err(|why| why.contains("read as blocked")))
            .collect()
    };
    let mut sound = 0;
    for case in 0..3000 {
        let (gap, end) = (["", " ", ", "][case % 3], ["\n", "\r\n"][case % 2]);
        let mut text = String::new();
        let own = 1 + random.below(if case % 50 == 0 { 64 } else { 12 });
        let symbols = [[".", ".", "*", "x", "Q", "."], ["1", "1", "0", "#", "1", "X"]][case / 12 % 2];
        for side in [3, own, own, 3, own] {
            let mut row = || (0..side).map(|_| symbols[random.below(6)]).collect::<Vec<_>>().join(gap);
            text += &format!("{side}{end}{}", (0..side).map(|_| row() + end).collect::<String>());
        }
        if case % 4 > 1 {
            let at = random.below(text.len());
            text.replace_range(
                at..at + random.below(2),
                ["", ".", "\n", "0", " ", "?", "/", "é"][random.below(8)],
            );
        }
        text += "0\n";
        let quick = digests(&text);
        assert_eq!(
            quick,
            digests(&text.lines().map(|line| format!("{line} // x\n")).collect::<String>()),
            "{text}"
        );
        sound += usize::from(quick.len() == 5);
    }
    assert!((1500..3000).contains(&sound), "{sound}");
}

#[test]
fn a_file_may_not_have_the_id_of_another_files_board() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "4\n5\n0").unwrap();
    let other = folder.path().join("a.txt#2");
    std::fs::write(&other, "6").unwrap();
    let entries = Reader::default().load(&[folder.path().join("a.txt"), other]).entries;
    assert_eq!(entries.iter().map(|entry| entry.content.is_ok()).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_file_whose_reading_is_cancelled_gives_no_part_of_its_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "4\n5\n0").unwrap();
    let load = |cancelled: bool| {
        Reader { cancelled: std::sync::Arc::new(cancelled.into()), ..Reader::default() }
            .load(&[folder.path().into()])
            .entries
    };
    assert_eq!(load(false).iter().filter(|entry| entry.content.is_ok()).count(), 2);
    assert!(matches!(&load(true)[..], [entry] if entry.content.as_ref().is_err_and(|fault| fault.cancelled)));
}
