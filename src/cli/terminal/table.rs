//! Rows of cells as lines of text. The first row holds the heads, and the first column the names.

use crate::words::printable;
use std::io::IsTerminal;
use textwrap::core::display_width;

/// A wider cell pushes the rest of its own row to the right, instead of widening every row.
const WIDEST_COLUMN: usize = 48;
/// For a terminal that does not give its size.
const USUAL_WIDTH: usize = 80;

/// The width of the terminal that standard output goes to. `None` if it goes to a file or a pipe.
pub fn terminal_width() -> Option<usize> {
    let stdout = std::io::stdout();
    stdout
        .is_terminal()
        .then(|| terminal_size::terminal_size_of(&stdout).map_or(USUAL_WIDTH, |size| size.0.0.into()))
}

/// Aligned columns; but on a terminal that is too narrow for them, a paragraph for each row.
pub fn lines(rows: &[Vec<String>]) -> Vec<String> {
    let aligned = aligned(rows);
    match terminal_width() {
        Some(width) if aligned.iter().any(|line| display_width(line) > width) => {
            rows[1..].iter().flat_map(|row| paragraph(&rows[0], row, width)).collect()
        }
        _ => aligned,
    }
}

fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        let widths = rows.iter().map(|row| display_width(&printable(&row[column])));
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let text = if cell.is_empty() && column + 1 < row.len() { "-".into() } else { printable(cell) };
            line += &text;
            line += &" ".repeat(widths[column].saturating_sub(display_width(&text)) + 2);
        }
        line.trim_end().into()
    };
    rows.iter().map(line).collect()
}

/// ```text
/// classic/checker.in
///   form size, variant checker, n 6, k 6, blocked 0, fixed 0, expected 4,
///   method formula, estimate under 1 ms
///   lists 3
/// ```
fn paragraph(heads: &[String], row: &[String], width: usize) -> Vec<String> {
    const INDENT: &str = "  ";
    let [name, cells @ .., note] = row else { return Vec::new() };
    let filled = heads[1..].iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
    // A line is broken between cells where it can be.
    let mut texts: Vec<String> = Vec::new();
    for cell in filled.map(|(head, cell)| format!("{head} {cell}")) {
        match texts.last_mut() {
            Some(last) if display_width(&format!("{INDENT}{last}, {cell},")) <= width => {
                *last += &format!(", {cell}")
            }
            Some(last) => {
                last.push(',');
                texts.push(cell);
            }
            None => texts.push(cell),
        }
    }
    texts.extend((!note.is_empty()).then(|| printable(note).into_owned()));
    let options = textwrap::Options::new(width).initial_indent(INDENT).subsequent_indent(INDENT);
    let indented = texts.iter().flat_map(|text| textwrap::wrap(text, &options)).map(String::from);
    textwrap::wrap(&printable(name), width).into_iter().map(String::from).chain(indented).collect()
}
