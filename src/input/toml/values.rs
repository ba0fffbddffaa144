//! Typed TOML values to the parts of a draft.

use super::document::Places;
use super::keys::{CellValue, Expected, GridValue, Number, PuzzleKeys, SolutionValue, Time};
use crate::input::decode::plain;
use crate::input::draft::{Draft, Sizes, Spans};
use crate::input::fault::{Flaw, quoted};
use crate::input::grid::{Grid, GridReader, Legend, Piece};
use crate::input::settings::{Settings, parse_free, parse_list, parse_number, parse_timeout, parse_variant};
use crate::puzzle::{Count, Solution};
use std::ops::Range;

/// Parses a key's value if it has one, and puts any flaw at that value.
fn parsed<T, U>(
    places: &Places,
    key: &str,
    value: Option<T>,
    parse: impl FnOnce(T) -> Result<U, Flaw>,
) -> Result<Option<U>, Flaw> {
    value.map(parse).transpose().map_err(|flaw| flaw.or_at(places.of(key)))
}

/// One table of a file.
#[derive(Default)]
pub struct Table {
    pub keys: PuzzleKeys,
    pub places: Places,
}

impl Table {
    pub fn settings(&self) -> Result<Settings, Flaw> {
        let Self { keys, places } = self;
        let time = |time: &Time| match time {
            Time::Seconds(seconds) => parse_timeout(&seconds.to_string()),
            Time::Text(text) => parse_timeout(&plain(text)),
        };
        Ok(Settings {
            variant: parsed(places, "variant", keys.variant.as_deref(), |tag| parse_variant(&plain(tag)))?,
            k: parsed(places, "k", keys.k.as_ref(), |k| parse_number("k", &k.text()))?,
            form: None,
            free: parsed(places, "free", keys.free.as_ref(), |free| parse_free(&free.text()))?,
            list: parsed(places, "list", keys.list.as_ref(), |list| parse_list(&list.text()))?,
            timeout: parsed(places, "timeout", keys.timeout.as_ref(), time)?,
        })
    }

    /// `inherited` already has the settings of `defaults`.
    pub fn draft(
        &self,
        defaults: &Self,
        inherited: Settings,
        text: &str,
        whole: Option<Range<usize>>,
    ) -> Result<Draft, Flaw> {
        let own = self.settings()?;
        let legend = own.or(inherited).legend();
        let giver = |key: &str| if self.places.of(key).is_some() { self } else { defaults };
        let span = |key: &str| giver(key).places.of(key);
        let cells = |cells: &Option<Vec<CellValue>>| {
            cells.iter().flatten().map(|&CellValue::Pair([row, column])| (row, column)).collect()
        };
        let [n, grid, expected, first] = ["n", "grid", "expected", "first"].map(giver);
        let sizes = parsed(&n.places, "n", n.keys.n.as_ref(), |n| Sizes::parse(&n.text()))?;
        let side = sizes.filter(|sizes| sizes.first <= 64).map(|sizes| sizes.first as usize);
        Ok(Draft {
            own,
            inherited,
            sizes,
            grid: parsed(&grid.places, "grid", grid.keys.grid.as_ref(), |grid| {
                read_grid(grid, legend, side, text, span("grid"))
            })?,
            blocked: cells(&giver("blocked").keys.blocked),
            fixed: cells(&giver("fixed").keys.fixed),
            expected: parsed(&expected.places, "expected", expected.keys.expected.as_ref(), read_expected)?,
            first: parsed(&first.places, "first", first.keys.first.as_ref(), |first| {
                first.iter().map(read_solution).collect()
            })?,
            note: None,
            spans: Spans {
                whole,
                n: span("n"),
                k: span("k"),
                grid: span("grid"),
                blocked: span("blocked"),
                fixed: span("fixed"),
                expected: span("expected"),
                first: span("first"),
            },
        })
    }
}

fn read_grid(
    grid: &GridValue,
    legend: Legend,
    side: Option<usize>,
    text: &str,
    span: Option<Range<usize>>,
) -> Result<Grid, Flaw> {
    let rows = match grid {
        GridValue::Text(rows) => rows.clone(),
        GridValue::Rows(rows) => rows.join("\n"),
        GridValue::Cells(rows) => {
            let rows: Vec<Vec<String>> =
                rows.iter().map(|row| row.iter().map(Number::text).collect()).collect();
            if let Some(odd) = rows.iter().flatten().find(|cell| cell.chars().count() != 1) {
                return Err(Flaw::new(None, format!("{} is not a grid symbol", quoted(odd))));
            }
            rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("\n")
        }
    };
    let rows = plain(&rows);
    // Where the value stands in the file letter for letter, a flaw can point at the very cell.
    let at = span.and_then(|span| Some(span.start + text.get(span)?.find(&*rows)?));
    let mut reader = GridReader::new(legend);
    let whole = Piece { text: &rows, at: at.unwrap_or(0) };
    let grid = whole.lines().try_for_each(|row| reader.push(row)).and_then(|()| {
        let side = side.filter(|&side| side * side == reader.cells());
        reader.finish(side)
    });
    grid.map_err(|flaw| if at.is_some() { flaw } else { flaw.moved_to(None) })
}

fn read_expected(expected: &Expected) -> Result<Vec<Count>, Flaw> {
    let count = |number: &Number| {
        let text = number.text();
        text.trim()
            .parse()
            .map_err(|_| Flaw::new(None, format!("the expected value {} is not a count", quoted(&text))))
    };
    match expected {
        Expected::One(number) => Ok(vec![count(number)?]),
        Expected::Several(numbers) => numbers.iter().map(count).collect(),
    }
}

fn read_solution(solution: &SolutionValue) -> Result<Solution, Flaw> {
    match solution {
        SolutionValue::Columns(columns) => Ok(Solution::of_one_colour(columns)),
        SolutionValue::Colours([black, white]) => Ok(Solution { black: black.clone(), white: white.clone() }),
        SolutionValue::Text(text) => Solution::parse(&plain(text))
            .ok_or_else(|| Flaw::new(None, format!("{} is not a solution", quoted(text)))),
    }
}
