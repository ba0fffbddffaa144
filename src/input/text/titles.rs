//! The lines above the data that are skipped. One that may describe the board or its rules is refused.

use super::board_like;
use super::claims::Claims;
use crate::input::fault::{Fault, quoted};
use crate::input::fen::has_fen;
use crate::input::forms::{self, Data, Form, TextPuzzle};
use crate::input::fragment::{Fragment, is_separator};
use crate::input::grid::Legend;
use crate::input::keys::{Keys, STARS_KEY, TEXT_KEYS, TITLE_KEY, TOML_KEYS, WrittenValue};
use crate::input::notes::{Doubt, Notes};
use crate::input::numbers::{Sizes, is_digits};
use crate::input::suggest::{near_miss, unknown};
use crate::puzzle::Variant;
use std::collections::HashSet;

/// More lines of prose than this are not a title.
const MOST_TITLES: usize = 1000;
pub const IF_A_TITLE: &str = "if it is a title, put `//` before it";

#[derive(Clone, Default)]
pub struct Titles<'a>(Vec<Fragment<'a>>);

impl<'a> Titles<'a> {
    pub fn add(&mut self, line: Fragment<'a>, legend: Legend) -> Result<(), Fault> {
        check_is_no_tag(line, legend)?;
        if board_like::has_list_of_numbers(line) || board_like::has_grid_after_label(line) {
            let fault = line.fault(format!(
                "{} may describe the board, but is in no form that is known",
                quoted(line.text)
            ));
            return Err(fault
                .hint("draw a grid, or use `blocked` or `fixed` in a .toml file")
                .hint(IF_A_TITLE));
        }
        if self.0.len() == MOST_TITLES {
            return Err(line.fault("the file has words where a puzzle should be"));
        }
        self.0.push(line);
        Ok(())
    }

    pub fn last(&self) -> Option<Fragment<'a>> {
        self.0.last().copied()
    }

    /// Refuses the titles that are suspect beside this data, and notes the rest.
    pub fn check(
        &self,
        form: Form,
        puzzles: &[TextPuzzle],
        said: Option<Sizes>,
        variant: Option<Variant>,
    ) -> Result<Notes, Fault> {
        if self.0.is_empty() {
            return Ok(Notes::default());
        }
        let sides: HashSet<u64> = puzzles.iter().map(|puzzle| puzzle.n).collect();
        let is_side =
            |n: u64| sides.contains(&n) || said.is_some_and(|said| (said.first..=said.last).contains(&n));
        let is_bare = [Form::SIZE, Form::SIZES, Form::COUNTED_SIZES].contains(&form);
        let regions = puzzles.first().and_then(|puzzle| puzzle.grid()?.regions());
        for title in &self.0 {
            let refuse = |cause: &str, hint: &str| {
                Err(title.fault(format!("{} {cause}", quoted(title.text))).hint(hint))
            };
            let lowered = title.text.to_lowercase();
            if variant.is_none() && (lowered.contains("queen") || lowered.contains("皇后")) {
                let cause = "is a title that may name the rules, and nothing sets a variant";
                return refuse(cause, "add a line such as `variant: n-queens`");
            }
            let is_one_word = !title.text.contains(is_separator) && title.text.contains(char::is_alphabetic);
            if is_one_word && is_bare {
                return refuse(
                    "is an unknown word above a bare size",
                    &format!("{IF_A_TITLE}; if not, use a tag such as `n-queens`"),
                );
            }
            let Claims { sizes, queens, has_special_cells } = Claims::of(title.text);
            if is_bare && (has_special_cells || has_fen(title.text)) {
                let hint = format!("draw a grid, or use `blocked` or `fixed` in a .toml file; {IF_A_TITLE}");
                return refuse("speaks of blocked or fixed cells, but the board below it is open", &hint);
            }
            let agrees =
                sizes.is_empty() || sizes.iter().any(|&[height, width]| height == width && is_side(width));
            let fills_rows = variant.is_some_and(Variant::places_n_queens);
            if !agrees || queens.is_some_and(|queens| fills_rows && !is_side(queens)) {
                return refuse("gives another size than the puzzle has", IF_A_TITLE);
            }
            if let Some(regions) = &regions
                && is_made_of(*title, |cell| regions.clone().any(|region| region == cell), puzzles[0].n)
            {
                return refuse("is made of the grid's regions, so it may be a row too many", IF_A_TITLE);
            }
        }
        let mut notes = Notes::default();
        match self.0[..] {
            [] => {}
            [title] => notes.doubt(Doubt::SkippedTitle, &format!("skipped the title {}", quoted(title.text))),
            [first, ..] => {
                let text = format!("skipped {} title lines, from {}", self.0.len(), quoted(first.text));
                notes.doubt(Doubt::SkippedTitle, &text);
            }
        }
        Ok(notes)
    }
}

/// Whether a line is all cells: one row, or after its n a run of rows such as `3 AAB ABB CCC`.
fn is_made_of(line: Fragment<'_>, is_cell: impl Fn(&str) -> bool, n: u64) -> bool {
    let (first, rest) = line.first_and_rest();
    let rows = if is_digits(first.text) { rest } else { line };
    board_like::cells_of(line).all(&is_cell)
        || rows.symbols().count() as u64 >= n && rows.symbols().all(|symbol| is_cell(symbol.text))
}

/// Any word could be a row of regions. It is a title only above a whole grid whose rows are clearly
/// of another length, as `Level12` is above a 4×4 grid.
pub fn is_title_of_regions(data: Data<'_>) -> bool {
    let mut lines = data.lines();
    let (Some(word), Some(next)) = (lines.next(), lines.next()) else { return false };
    if word.tokens().all(|token| is_digits(token.text)) {
        return false;
    }
    let below = forms::regions::read(Data { text: data.text.starting_at(next), ..data });
    below.is_ok_and(|grids| grids.iter().all(|grid| word.symbols().count().abs_diff(grid.n as usize) > 1))
}

/// Splits `k-queens 8 5` before its first number, and drops marks round the words.
pub fn words_and_numbers(line: Fragment<'_>) -> (Fragment<'_>, Fragment<'_>) {
    let is_number = |token: &Fragment<'_>| {
        token.text.trim_start_matches('-').starts_with(|letter: char| letter.is_ascii_digit())
    };
    let numbers = line.tokens().skip(1).find(is_number).map_or(line.end(), |first| line.starting_at(first));
    let words = line.text[..numbers.at - line.at]
        .trim_matches(|letter| is_separator(letter) || "[]():=".contains(letter));
    (line.part(&words[..words.floor_char_boundary(64)]), numbers)
}

/// `2n-qeens`, or `nqueens 8`.
fn check_is_no_tag(line: Fragment<'_>, legend: Legend) -> Result<(), Fault> {
    let (words, rest) = words_and_numbers(line);
    let tags = Variant::ALL.map(Variant::tag);
    let is_mistyped = Variant::from_tag(words.text).is_none()
        && near_miss(words.text, &tags).is_some_and(|tag| tag != Variant::StarBattle.tag());
    if is_mistyped && (rest.text.is_empty() || board_like::is_cells_or_numbers(rest, legend)) {
        return Err(unknown("tag", words.text, &tags).or_at(words.span()));
    }
    Ok(())
}

/// `expected 92` and `blocked 1 1` are keys without their colon, but `Free practice` and `Grid 01` are prose.
pub fn check_is_no_key(line: Fragment<'_>) -> Result<(), Fault> {
    let (first, value) = line.first_and_rest();
    let is_meant = |key: &&&str| near_miss(first.text.trim_end_matches(':'), &[key]).is_some();
    let Some(&key) = TEXT_KEYS.iter().chain(TOML_KEYS).find(is_meant) else { return Ok(()) };
    let has_colon = first.text.ends_with(':');
    let starts_with_digit =
        value.text.trim_start_matches(['[', '(']).starts_with(|letter: char| letter.is_ascii_digit());
    let suits_the_key = match key {
        "name" | "source" | TITLE_KEY | STARS_KEY => false,
        // `blocked:` would have its cells on the lines below.
        "blocked" | "fixed" => starts_with_digit || has_colon,
        "grid" => {
            value.symbols().nth(3).is_some() && value.symbols().all(|cell| Legend::USUAL.knows_all(cell.text))
        }
        "first" => board_like::has_list_of_numbers(value),
        // `Queens 8` is prose.
        "queen" if first.text.eq_ignore_ascii_case("queens") => false,
        _ if has_colon || value.text.is_empty() => false,
        "n" | "k" | "list" | "stop-at" | "expected" | "timeout"
            if starts_with_digit && value.tokens().count() == 1 =>
        {
            true
        }
        _ => Keys::default().set(key, &WrittenValue::of_text(key, value)).is_ok(),
    };
    if !suits_the_key {
        return Ok(());
    }
    let hint = if TEXT_KEYS.contains(&key) {
        format!("did you mean {}?", quoted(&format!("{key}: {}", value.text)))
    } else {
        format!("`{key}` is not a key of text files: draw a grid, or use a .toml file")
    };
    Err(line.fault(format!("{} is nearly a key", quoted(line.text))).hint(hint))
}
