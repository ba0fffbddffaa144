//! Tells which form the data has. It never guesses between two that fit.

use super::forms::{self, Lines};
use super::header::Header;
use super::lines::content;
use super::{Item, param, regions};
use crate::input::fault::Flaw;
use crate::input::grid::{Legend, Piece, checked_side};
use crate::input::settings::{Form, is_digits};
use crate::puzzle::Variant;

/// No items means that the header's `n` is the whole puzzle.
pub fn read(header: &mut Header, data: Piece<'_>) -> Result<(Form, Vec<Item>), Flaw> {
    let lines = content(data, header.legend());
    let (named, said) = (header.draft.settings().form, header.draft.sizes);
    if lines.clone().next().is_none() {
        return said.map(|_| (Form::Size, Vec::new())).ok_or_else(|| header.no_data());
    }
    let (form, items) = match named {
        Some(form) => (form, read_as(form, header, lines)?),
        None => recognise(header, lines)?,
    };
    if let Some(item) =
        items.iter().find(|item| said.is_some_and(|said| (said.first, said.last) != (item.n, item.n)))
    {
        return Err(Flaw::new(
            item.span.clone(),
            format!("the data has n = {}, but the line above it gives another n", item.n),
        ));
    }
    if items.iter().any(|item| item.k.zip(header.draft.own.k).is_some_and(|(data, key)| data != key)) {
        return Err(Flaw::new(header.draft.spans.k.clone(), "`k` is set twice, to different values"));
    }
    Ok((form, items))
}

fn read_as<'a>(form: Form, header: &mut Header, lines: impl Lines<'a>) -> Result<Vec<Item>, Flaw> {
    match form {
        Form::Size => forms::size(lines, takes_k(header)),
        Form::Grid => grid(header, lines),
        Form::Cases => forms::cases(lines, header.legend()),
        Form::Sizes => forms::sizes(lines),
        Form::Holes => forms::holes(lines),
        Form::Param => param::read(lines),
    }
}

fn takes_k(header: &Header) -> bool {
    header.draft.settings().variant == Some(Variant::KQueens)
}

fn starts_as_number(token: &str) -> bool {
    token.trim_start_matches(['-', '+']).starts_with(|letter: char| letter.is_ascii_digit())
}

fn could_be_cells(text: &str) -> bool {
    text.bytes().all(|digit| digit == b'0' || digit == b'1')
}

fn grid<'a>(header: &mut Header, lines: impl Lines<'a>) -> Result<Vec<Item>, Flaw> {
    let side = header.draft.sizes.map(|sizes| checked_side(sizes.first)).transpose();
    let (legend, side) = (header.legend(), side.map_err(|flaw| flaw.or_at(header.draft.spans.n.clone()))?);
    if let Legend::Regions = legend {
        return regions::read(header, lines, side);
    }
    let first = lines.clone().next().map_or("", |line| line.first_and_rest().0.text);
    if !starts_as_number(first) {
        return forms::bare_grid(lines, legend, side);
    }
    // No number of cells fits both ways: n² and the digits of n never make a square.
    forms::sized_grid(lines.clone(), legend).or_else(|as_sized| {
        let is_cells = first.chars().all(|symbol| legend.knows(symbol));
        let is_wide = lines.clone().take(12).map(Piece::cells).sum::<usize>() > 12;
        let is_size = !is_cells && first.len() <= 2
            || is_digits(first)
                && !is_cells
                && lines.clone().nth(1).is_none_or(|row| row.cells() != first.len());
        let meant_as_size = is_size || first.starts_with('-') || ["10", "11"].contains(&first) && is_wide;
        forms::bare_grid(lines, legend, side)
            .map_err(|as_bare| if meant_as_size { as_sized } else { as_bare })
    })
}

fn recognise<'a>(header: &mut Header, lines: impl Lines<'a>) -> Result<(Form, Vec<Item>), Flaw> {
    let tokens: Vec<&str> = lines.clone().flat_map(Piece::tokens).take(3).map(|token| token.text).collect();

    let has_k = header.draft.settings().k.is_some();
    let is_size = match tokens[..] {
        [only] => {
            starts_as_number(only)
                && header
                    .draft
                    .sizes
                    .is_none_or(|said| only.parse() == Ok(said.first) || !could_be_cells(only))
        }
        [n, k] => {
            // With a k from elsewhere, the two may be a grid or a list of one size.
            let on_one_line = lines.clone().nth(1).is_none();
            takes_k(header)
                && starts_as_number(n)
                && is_digits(k)
                && (!has_k || on_one_line && !(n == "1" && could_be_cells(k)))
        }
        _ => false,
    };
    let certain = match header.legend() {
        _ if lines.clone().next().is_some_and(param::starts) => Some(Form::Param),
        _ if is_size => Some(Form::Size),
        Legend::Regions => Some(Form::Grid),
        // `1` and one cell is a 1×1 grid, though `1` and `0` would also be a list of sizes.
        Legend::Cells(_)
            if tokens.len() == 2
                && tokens[0] == "1"
                && !tokens[1].contains(|digit| ('2'..='9').contains(&digit)) =>
        {
            Some(Form::Grid)
        }
        Legend::Cells(_) => None,
    };
    if let Some(form) = certain {
        return Ok((form, read_as(form, header, lines)?));
    }

    let (mut fits, mut flaws) = (Vec::new(), Vec::new());
    let could_be_sizes = could_be_sizes(header, lines.clone());
    for form in [Form::Grid, Form::Cases, Form::Sizes]
        .into_iter()
        .filter(|&form| form != Form::Sizes || could_be_sizes)
    {
        match read_as(form, header, lines.clone()) {
            Ok(items) => fits.push((form, items)),
            Err(flaw) => flaws.push(flaw),
        }
    }
    if let [(first, _), (second, _), ..] = fits[..] {
        let (first, second) = (first.name(), second.name());
        let flaw = Flaw::new(
            lines.clone().next().map(Piece::span),
            format!("the data fits both the `{first}` and the `{second}` form"),
        );
        return Err(flaw
            .hint(format!("choose with `format: {first}` above it, `format` in queenset.toml or --format")));
    }
    fits.pop().ok_or_else(|| {
        // The flaw of the form that the file most looks like.
        let later = || lines.clone().skip(1).take(5000);
        let has_later_size =
            later().any(|line| line.text.len() <= 2 && is_digits(line.text) && !could_be_cells(line.text));
        let is_list =
            has_later_size || later().any(|line| line.text == "0") && later().any(|line| line.cells() > 1);
        let is_long = later().count() == 5000 && is_digits(tokens[0]);
        let likeliest =
            if could_be_sizes && (is_list || is_long) { 2 } else { usize::from(is_list || is_long) };
        flaws.swap_remove(likeliest)
    })
}

/// Whether the lines start as one number each, and are not rows or cells of a grid of 0 and 1.
fn could_be_sizes<'a>(header: &Header, lines: impl Lines<'a>) -> bool {
    let later = || lines.clone().skip(1).take(5000).map(|line| line.text);
    if !lines.clone().take(5000).all(|line| is_digits(line.text)) {
        return false;
    }
    if !later().all(could_be_cells) {
        return true;
    }
    let settings = header.draft.settings();
    let takes_any_n = settings.k.is_some() || settings.variant == Some(Variant::TwoQueens);
    let side = lines.clone().next().and_then(|first| first.text.parse::<usize>().ok()).unwrap_or(0);
    let is_row = |text: &str| {
        text.len() > 1 && text.starts_with('0') || text.len() > 2 && (!takes_any_n || text.len() == side)
    };
    // A cell to a line is a grid that was cut short, unless it is whole and so fits both forms.
    let cells = later().count();
    let is_cut_grid = later().all(|text| text.len() == 1)
        && cells > 2
        && cells < 5000
        && cells != side.saturating_mul(side);
    !later().any(is_row) && !is_cut_grid
}
