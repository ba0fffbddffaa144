//! Tries the parsers on a file's data. It never chooses between two readings.

use super::data::{Data, Parsed, Reading};
use super::form::Form;
use super::{columns, grids, holes, labels, level, param, sheet, sizes};
use crate::board::MAX_SIDE;
use crate::input::basics::{Fault, Fragment, Sizes, quoted, unknown};
use crate::input::boards::Board;
use crate::input::grid::{Legend, regions};
use crate::input::keys::Settings;
use crate::puzzle::normalised;

type Parser = fn(Data<'_>) -> Parsed;

/// If several fail at the same place, the message is that of the first.
const PARSERS: [(Form, Parser); 11] = [
    (Form::PARAM, param::parse),
    (Form::REGIONS, level::parse),
    (Form::GRID, grids::bare),
    (Form::GRID, grids::sized),
    (Form::SIZES, sizes::ended_by_zero),
    (Form::CASES, grids::cases),
    (Form::SIZE, sizes::one),
    (Form::COUNTED_SIZES, sizes::counted),
    (Form::HOLES, holes::parse),
    (Form::COLUMNS, columns::parse),
    (Form::B_FILE, sizes::with_counts),
];
const THE_FORMS: &str = "the forms are: a size, such as `8`; a grid, with or without n above it; a region level; \
    sizes or grids that end with `0`; and CSPLib's `letting n = 8`. To list cells, use `blocked` and `fixed` in a .toml file";
/// So many symbols are enough to show whether the data is a grid at all.
const SYMBOLS_SAMPLED: usize = 10_000;

pub fn parse_form(name: &str) -> Result<Form, Fault> {
    let form = PARSERS.into_iter().map(|(form, _)| form).find(|form| form.name == normalised(name));
    form.ok_or_else(|| unknown("format", name, &form_names()))
}

pub fn form_names() -> Vec<&'static str> {
    let mut names = PARSERS.map(|(form, _)| form.name).to_vec();
    names.dedup();
    names
}

/// The fault of a file in which `line` is the first that no form can place.
pub fn no_form(line: Fragment<'_>) -> Fault {
    let cause = "this file is in no form that queenset reads";
    line.fault(format!("{cause}: {} is the first line that it cannot place", quoted(line.text)))
        .hint(THE_FORMS)
}

/// Reads the data in the form that `format` names, or in the one form that fits it.
pub fn read(data: Data<'_>) -> Reading {
    let (form, puzzles) = labels::check(data, sheet::reconsider(data, by_the_parsers(data)))?;
    agreeing_with_header(puzzles, data).map(|puzzles| (form, puzzles))
}

fn by_the_parsers(data: Data<'_>) -> Reading {
    if data.lines().next().is_none() {
        let empty = Fault::new("the file is empty, or has no size and no grid");
        return data.n.map(|_| (Form::SIZE, Vec::new())).ok_or(empty);
    }
    let is_tried =
        |(form, _): &(Form, Parser)| data.settings.form.map_or(!form.must_be_named, |named| named == *form);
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
        |(_, puzzles): &(Form, Vec<Board>)| puzzles.iter().any(|puzzle| puzzle.n > MAX_SIDE as u64);
    if !data.is_named() && fits.iter().all(is_hopeless) {
        regions::refuse_unnamed_level(level::grid(data), data.settings)
            .map_err(|fault| fault.or_at(data.first_line().span()))?;
    }
    let mut fits = fits.into_iter();
    // A form that fits all but the header's n has got further than any other.
    let Some((form, boards)) = fits.next() else {
        return Err(against_header.unwrap_or_else(|| why_none_fits(faults, data)));
    };
    let agree = |(own, other): (&Board, &Board)| (own.n, &own.grid) == (other.n, &other.grid);
    let is_same = |other: &[Board]| boards.len() == other.len() && boards.iter().zip(other).all(agree);
    let Some((other, _)) = fits.find(|(_, other)| !is_same(other)) else { return Ok((form, boards)) };
    let cause = format!("the data fits both the `{}` and the `{}` form", form.name, other.name);
    let hint = format!("choose with `format: {}` above it, `format` in queenset.toml or --format", form.name);
    Err(data.first_line().fault(cause).hint(hint))
}

fn agreeing_with_header(puzzles: Vec<Board>, data: Data<'_>) -> Parsed {
    let is_the_range = |said: &Sizes| puzzles.iter().map(|puzzle| puzzle.n).eq(said.first..=said.last);
    let said = data.n.filter(|said| !is_the_range(said));
    match said.and_then(|said| puzzles.iter().find(|puzzle| !said.is_only(puzzle.n))) {
        Some(odd) => {
            let cause = format!("the data has n = {}, but this line gives another n", odd.n);
            Err(Fault::new(cause).or_at(data.n_at.map(|at| at..at + 1)))
        }
        None => Ok(puzzles),
    }
}

/// A damaged grid or list of sizes keeps the fault of the parser that got furthest. For data that is nothing
/// like those, that fault would only mislead.
fn why_none_fits(faults: Vec<Fault>, data: Data<'_>) -> Fault {
    let start = |fault: &Fault| fault.span.as_ref().map(|span| span.start);
    let furthest = faults.into_iter().rev().max_by_key(start).unwrap_or_default();
    let symbols = || data.lines().flat_map(Fragment::symbols).take(SYMBOLS_SAMPLED);
    let is_foreign = |symbol: char| {
        !data.legend.knows(symbol) && (symbol.is_ascii_digit() || "()[]{}<>/".contains(symbol))
    };
    let is_damaged = 4 * symbols().filter(|symbol| symbol.text.starts_with(is_foreign)).count()
        <= symbols().count()
        || data.lines().take(SYMBOLS_SAMPLED).all(|line| line.text.parse::<f64>().is_ok())
        || data.is_named()
        || param::opens(data.first_line());
    let unplaced = data.lines().find(|line| Some(line.span().end) > start(&furthest));
    let fault = if is_damaged { furthest } else { no_form(unplaced.unwrap_or(data.first_line())) };
    let fits = |&(form, parse): &(Form, Parser)| {
        let named = Data { settings: Settings { form: Some(form), ..data.settings }, ..data };
        data.legend != Legend::Regions
            && parse(named).and_then(|puzzles| agreeing_with_header(puzzles, data)).is_ok()
    };
    let ways: Vec<String> =
        PARSERS.into_iter().filter(fits).map(|(form, _)| format!("`--format {}`", form.name)).collect();
    let hint =
        format!("the file would be read with {}, or with that key in queenset.toml", ways.join(" or "));
    if ways.is_empty() { fault } else { fault.hint(hint) }
}
