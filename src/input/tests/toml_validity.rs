//! The reader gives `toml` one table at a time. What `toml` makes of the whole file says what it should find.

use super::read;
use crate::random_puzzles::cases::seeded;
use proptest::prelude::*;

const TABLES: &str = r#""n" = 0x5 # five
blocked = [
  [1, +2], # one
  [3, 4],
]
source = '''
[[puzzle]]
'''
[[puzzle]]
name = "a\u0062"
expected = 1_0
[[ 'puzzle' ]]
fixed = [[2, 2]]
"#;
const INLINE: &str = "n = 5\npuzzle = [{ name = 'ab', blocked = [[1, 2]] }, { expected = \"10\" }]\n";

/// Each puzzle's n and expected value.
type Values = Option<Vec<(Option<u128>, Option<u128>)>>;

fn by_the_library(text: &str) -> Values {
    let top: toml::Table = text.parse().ok()?;
    let tables = top.get("puzzle").and_then(|tables| tables.as_array().cloned());
    let tables = tables.filter(|tables| !tables.is_empty()).unwrap_or(vec![top.clone().into()]);
    let number = |table: &toml::Value, key: &str| {
        let mut pairs = table.as_table()?.iter().chain(&top);
        let (_, value) = pairs.find(|(name, _)| name.trim() == key)?;
        value.as_integer().map(|number| number as u128).or_else(|| value.as_str()?.trim().parse().ok())
    };
    Some(tables.iter().map(|table| (number(table, "n"), number(table, "expected"))).collect())
}

fn by_the_reader(text: &str) -> Values {
    let specs = read("a.toml", text).into_iter().map(Result::ok);
    specs
        .map(|spec| {
            spec.map(|spec| {
                (Some(spec.puzzle.n.into()), spec.expected.and_then(|count| count.count()?.to_u128()))
            })
        })
        .collect()
}

#[test]
fn the_samples_are_read() {
    for text in [TABLES, INLINE] {
        assert_eq!(by_the_reader(text).map(|puzzles| puzzles.len()), Some(2), "{text}");
        assert_eq!(by_the_reader(text), by_the_library(text));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_slip_is_read_or_refused_as_the_library_finds_it(
        text in prop::sample::select(vec![TABLES, INLINE]),
        (place, removed, added) in (any::<prop::sample::Index>(), 0..3_usize, r#"[\[\]{}=,.'"\\#\n 0-9_]{0,2}"#),
    ) {
        let (mut text, start) = (text.to_string(), place.index(text.len() - 2));
        text.replace_range(start..start + removed, &added);
        // Valid TOML may hold a bad puzzle, which is then as bad in the library's own spelling.
        let respelt = text.parse::<toml::Table>().ok().map(|table| table.to_string());
        let is_good = respelt.is_some_and(|respelt| by_the_reader(&respelt).is_some());
        prop_assert_eq!(by_the_reader(&text), by_the_library(&text).filter(|_| is_good), "{}", text);
    }
}
