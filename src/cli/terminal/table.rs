//! Rows of cells as lines of text. The first row holds the heads, and the first column the names.

use crate::words::printable;
use std::io::IsTerminal;
use textwrap::{Options, WordSplitter::NoHyphenation, core::display_width};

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
    // Cells are held together by no-break spaces, so that a line is broken between them where it can be.
    const GLUE: &str = "\u{a0}";
    let [name, cells @ .., note] = row else { return Vec::new() };
    let filled = heads[1..].iter().zip(cells).filter(|(_, cell)| !cell.is_empty());
    let cells: Vec<String> = filled.map(|(head, cell)| format!("{head} {cell}").replace(' ', GLUE)).collect();
    let wrap = |(text, indent): (&String, &str)| -> Vec<String> {
        let options =
            Options::new(width).word_splitter(NoHyphenation).initial_indent(indent).subsequent_indent(indent);
        textwrap::wrap(&printable(text), options).iter().map(|line| line.replace(GLUE, " ")).collect()
    };
    [(name, ""), (&cells.join(", "), "  "), (note, "  ")]
        .into_iter()
        .filter(|part| !part.0.is_empty())
        .flat_map(wrap)
        .collect()
}
