//! The table of results that `run` and `check` show on a terminal.

use super::console::Console;
use super::summary::style;
use crate::batch::Outcome;
use crate::cli::exit::Abort;
use crate::words::{counted, printable, rough_time};
use anstyle::Style;
use textwrap::core::display_width;

const HEADS: [&str; 7] = ["puzzle", "variant", "n", "count", "expected", "status", "time"];
/// The columns before this one hold text, and those from it up to `STATUS` hold numbers.
const FIRST_NUMBER: usize = 2;
const STATUS: usize = 5;
const GAP: &str = "  ";
/// No column is made narrower than this, which leaves room for `123 digits`.
const NARROWEST: usize = 10;
/// Without `-v`, a longer set shows this many of its failures and a sample of this many other rows.
const MOST_ROWS: usize = 30;

/// Prints the table within `width` columns.
pub fn print(outcomes: &[Outcome], width: usize, console: &Console) -> Result<(), Abort> {
    let shown = if console.verbose { outcomes.iter().collect() } else { failures_and_sample(outcomes) };
    let rows: Vec<[String; 7]> = shown.iter().map(|outcome| cells(outcome)).collect();
    let widths = fitted_widths(&rows, width);
    let mut text = line(&HEADS.map(String::from), widths, [Style::new().bold(); 2]);
    for (outcome, row) in shown.iter().zip(&rows) {
        text += &line(row, widths, [Style::new(), style(outcome.status)]);
        // A count is never cut. One that is too long for its column gets lines of its own.
        if let Some(count) = outcome.result().filter(|_| display_width(&row[3]) > widths[3]) {
            text += &(textwrap::fill(
                &format!("{GAP}= {count}"),
                textwrap::Options::new(width).subsequent_indent("    "),
            ) + "\n");
        }
    }
    if shown.len() < outcomes.len() {
        text += &format!("and {}; -v shows all\n", counted(outcomes.len() - shown.len(), "more puzzle"));
    }
    console.picture(&text)
}

/// The rows stay in the order of the report. The sample is spread evenly over the set.
fn failures_and_sample(outcomes: &[Outcome]) -> Vec<&Outcome> {
    let (step, mut failures) = (outcomes.len().div_ceil(MOST_ROWS), 0);
    let is_shown = |&(index, outcome): &(usize, &Outcome)| {
        failures += usize::from(outcome.status.is_trouble());
        index % step == 0 || outcome.status.is_trouble() && failures <= MOST_ROWS
    };
    outcomes.iter().enumerate().filter(is_shown).map(|(_, outcome)| outcome).collect()
}

fn cells(outcome: &Outcome) -> [String; 7] {
    let (spec, time) = (outcome.spec(), outcome.nanoseconds.map(|time| rough_time(time as f64)));
    let cells = [
        Some(printable(&outcome.entry.id.text()).into_owned()),
        spec.map(|spec| spec.puzzle.variant.to_string()),
        spec.map(|spec| spec.puzzle.n.to_string()),
        outcome.result(),
        spec.and_then(|spec| spec.expected.as_ref()).map(ToString::to_string),
        Some(outcome.status.to_string()),
        time.map(|time| time.replace("under ", "<")),
    ];
    cells.map(|cell| cell.unwrap_or_else(|| "-".into()))
}

/// Narrows the widest column until the table fits. Long numbers give way before the puzzle's name, and the variant last.
fn fitted_widths(rows: &[[String; 7]], width: usize) -> [usize; 7] {
    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
    let mut widths: [usize; 7] =
        std::array::from_fn(|column| widest(column).max(HEADS[column].len()).min(width));
    while widths.iter().sum::<usize>() + GAP.len() * (HEADS.len() - 1) > width {
        let columns = (0..STATUS).filter(|&column| widths[column] > NARROWEST);
        let Some(column) = columns.max_by_key(|&column| widths[column] * [1, 0, 2, 2, 2][column]) else {
            break;
        };
        widths[column] -= 1;
    }
    widths
}

/// `styles` has that of the whole line, and that of its status.
fn line(cells: &[String; 7], widths: [usize; 7], [all, of_status]: [Style; 2]) -> String {
    let cell = |(column, (text, width)): (usize, (&String, usize))| {
        let text = match column {
            _ if display_width(text) <= width => text.clone(),
            ..FIRST_NUMBER => shortened(text, width),
            _ if text.starts_with("about") => "estimate".into(),
            _ => format!("{} digits", text.matches(char::is_numeric).count()),
        };
        let padding = " ".repeat(width.saturating_sub(display_width(&text)));
        match column {
            ..FIRST_NUMBER => format!("{all}{text}{all:#}{padding}"),
            STATUS => format!("{of_status}{text}{of_status:#}{padding}"),
            _ => format!("{padding}{all}{text}{all:#}"),
        }
    };
    cells.iter().zip(widths).enumerate().map(cell).collect::<Vec<_>>().join(GAP) + "\n"
}

/// Keeps the end of the text, which is what tells one id from the next.
fn shortened(text: &str, width: usize) -> String {
    let starts = text.char_indices().rev().map(|(at, _)| at);
    let start = starts.take_while(|&at| display_width(&text[at..]) < width).last();
    format!("…{}", &text[start.unwrap_or(text.len())..])
}
