//! A page of boards to print: the sheet to solve, or its key.

use super::paper;
use crate::puzzle::{Puzzle, Solution};
use crate::words::{counted, printable};
use askama::Template;
use std::io::{self, Write};

/// Up to this side, two boards stand in a row and their cells can still be written in.
const WIDEST_IN_A_PAIR: u64 = 10;

pub struct SheetBoard<'a> {
    pub id: &'a str,
    pub puzzle: &'a Puzzle,
    pub solution: Option<&'a Solution>,
    /// The task, or what the key says.
    pub caption: String,
}

#[derive(Template)]
#[template(path = "sheet.html")]
struct SheetPage<'a> {
    title: &'a str,
    figures: Vec<Figure<'a>>,
}

struct Figure<'a> {
    id: String,
    caption: &'a str,
    is_wide: bool,
    svg: String,
}

/// Boards that are too wide to draw are left out.
pub fn write(title: &str, boards: &[SheetBoard<'_>], out: &mut dyn Write) -> io::Result<()> {
    let figures = boards.iter().filter_map(|board| {
        Some(Figure {
            id: printable(board.id).into_owned(),
            caption: &board.caption,
            is_wide: board.puzzle.n > WIDEST_IN_A_PAIR,
            svg: paper::draw(board.puzzle, board.solution)?,
        })
    });
    SheetPage { title: &printable(title), figures: figures.collect() }.write_into(out)
}

/// The rules, for someone who has only the sheet.
pub fn task(puzzle: &Puzzle) -> String {
    let queens = counted(puzzle.k as usize, "queen");
    let mut task =
        puzzle.variant.definition().task.replace("{queens}", &queens).replace("{k}", &puzzle.k.to_string());
    if puzzle.blocked().next().is_some() {
        task += " Dark cells stay empty, and stop no attack.";
    }
    if puzzle.fixed().next().is_some() {
        task += " The ringed queens count.";
    }
    task
}
