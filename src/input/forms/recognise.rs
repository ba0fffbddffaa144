//! Tries the parsers on a file's data. It never chooses between two readings.

use super::data::{Data, TextPuzzle};
use super::form::Form;
use super::{bare_grid, cases, columns, counted_sizes, holes, param, regions, size, sized_grid, sizes};
use crate::board::MAX_SIDE;
use crate::input::fault::Fault;
use crate::input::grid::regions::level_of_digits;
use crate::input::numbers::Sizes;
use crate::input::suggest::unknown;
use crate::puzzle::normalised;

type Parser = fn(Data<'_>) -> Result<Vec<TextPuzzle>, Fault>;

/// Where several fail at the same place, the message is that of the first.
const PARSERS: [(Form, Parser); 10] = [
    (Form::PARAM, param::parse),
    (Form::REGIONS, regions::parse),
    (Form::GRID, bare_grid::parse),
    (Form::GRID, sized_grid::parse),
    (Form::SIZES, sizes::parse),
    (Form::CASES, cases::parse),
    (Form::SIZE, size::parse),
    (Form::COUNTED_SIZES, counted_sizes::parse),
    (Form::HOLES, holes::parse),
    (Form::COLUMNS, columns::parse),
];

pub fn parse_form(name: &str) -> Result<Form, Fault> {
    let form = PARSERS.into_iter().map(|(form, _)| form).find(|form| form.name == normalised(name));
    form.ok_or_else(|| unknown("format", name, &form_names()))
}

pub fn form_names() -> Vec<&'static str> {
    let mut names = PARSERS.map(|(form, _)| form.name).to_vec();
    names.dedup();
    names
}

/// Reads the data in the `named` form, or in the one form that fits it.
pub fn read(data: Data<'_>, named: Option<Form>) -> Result<(Form, Vec<TextPuzzle>), Fault> {
    let data = Data { is_named: named.is_some(), ..data };
    let is_tried = |(form, _): &(Form, Parser)| named.map_or(!form.must_be_named, |named| named == *form);
    let (mut fits, mut faults, mut against_header) = (Vec::new(), Vec::new(), None);
    for (form, parse) in PARSERS.into_iter().filter(is_tried) {
        match parse(data).map(|puzzles| agreeing_with_header(puzzles, data)) {
            // `1` is a size, and not a grid of one free cell.
            Ok(Ok(puzzles)) if form == Form::SIZE => return Ok((form, puzzles)),
            Ok(Ok(puzzles)) => fits.push((form, puzzles)),
            Ok(Err(fault)) => against_header = against_header.or(Some(fault)),
            Err(fault) => faults.push(fault),
        }
    }
    // `1122` `1132` `1333` `0000` is also a list of sizes, but of sizes that cannot be counted.
    let is_hopeless =
        |(_, puzzles): &(Form, Vec<TextPuzzle>)| puzzles.iter().any(|puzzle| puzzle.n > MAX_SIDE as u64);
    if (named, data.variant, data.k) == (None, None, None)
        && fits.iter().all(is_hopeless)
        && let Some(fault) = level_of_digits(data.lines(), data.legend)
    {
        return Err(fault);
    }
    let mut fits = fits.into_iter();
    let Some(first) = fits.next() else {
        // A form that fits all but the header's n has got further than any other.
        return Err(with_forms_that_would_fit(
            against_header.unwrap_or_else(|| Fault::furthest(faults)),
            data,
        ));
    };
    match fits.find(|other| !is_same_reading(&first.1, &other.1)) {
        Some(other) => Err(ambiguous(first.0.name, other.0.name, data)),
        None => Ok(first),
    }
}

fn agreeing_with_header(puzzles: Vec<TextPuzzle>, data: Data<'_>) -> Result<Vec<TextPuzzle>, Fault> {
    let is_the_range = |said: Sizes| puzzles.iter().map(|puzzle| puzzle.n).eq(said.first..=said.last);
    if data.n.is_none_or(is_the_range) {
        return Ok(puzzles);
    }
    match puzzles.iter().find(|puzzle| data.n.is_some_and(|said| !said.is_only(puzzle.n))) {
        Some(odd) => {
            let cause = format!("the data has n = {}, but this line gives another n", odd.n);
            Err(Fault::new(cause).or_at(data.n_at.map(|at| at..at + 1)))
        }
        None => Ok(puzzles),
    }
}

fn is_same_reading(first: &[TextPuzzle], second: &[TextPuzzle]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(first, second)| first.is_same_board(second))
}

fn ambiguous(first: &str, second: &str, data: Data<'_>) -> Fault {
    data.first_line()
        .fault(format!("the data fits both the `{first}` and the `{second}` form"))
        .hint(format!("choose with `format: {first}` above it, `format` in queenset.toml or --format"))
}

fn with_forms_that_would_fit(fault: Fault, data: Data<'_>) -> Fault {
    let data = Data { is_named: true, ..data };
    let fits =
        |(_, parse): &(Form, Parser)| parse(data).and_then(|read| agreeing_with_header(read, data)).is_ok();
    let way_to_ask = |(form, _): (Form, Parser)| match form.variant() {
        Some(variant) => format!("`--variant {variant}`"),
        None => format!("`--format {}`", form.name),
    };
    let ways: Vec<String> = PARSERS.into_iter().filter(fits).map(way_to_ask).collect();
    if ways.is_empty() {
        return fault;
    }
    fault
        .hint(format!("the file would be read with {}, or with that key in queenset.toml", ways.join(" or ")))
}
