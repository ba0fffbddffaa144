//! A page of boards to print: the sheet to solve, or its key.

use super::paper;
use crate::puzzle::{Placement, Puzzle};
use crate::words::{counted, printable};
use askama::Template;
use std::io::{self, Write};

/// Up to this side, two boards stand in a row and their cells can still be written in.
const WIDEST_IN_A_PAIR: u64 = 10;

#[derive(Template)]
#[template(path = "sheet.html")]
struct SheetPage<'a> {
    title: &'a str,
    figures: Vec<Figure>,
}

pub struct Figure {
    id: String,
    /// The task, or what the key says.
    caption: String,
    is_wide: bool,
    svg: String,
}

impl Figure {
    /// `None` if the board is too wide to draw.
    pub fn new(id: &str, puzzle: &Puzzle, solution: Option<&Placement>, caption: String) -> Option<Self> {
        let svg = paper::draw(puzzle, solution)?;
        Some(Self { id: printable(id).into_owned(), caption, is_wide: puzzle.n > WIDEST_IN_A_PAIR, svg })
    }
}

pub fn write(title: &str, figures: impl Iterator<Item = Figure>, out: &mut dyn Write) -> io::Result<()> {
    SheetPage { title: &printable(title), figures: figures.collect() }.write_into(out)
}

/// The rules, for someone who has only the sheet.
pub fn task(puzzle: &Puzzle) -> String {
    let queens = counted(puzzle.k as usize, "queen");
    let (definition, k, stars) =
        (puzzle.variant.definition(), puzzle.k.to_string(), puzzle.stars().to_string());
    let mut task = definition.task.replace("{queens}", &queens).replace("{k}", &k).replace("{stars}", &stars);
    if puzzle.blocked().next().is_some() {
        task += " Dark cells stay empty, and stop no attack.";
    }
    if puzzle.fixed().next().is_some() {
        task += &format!(" The ringed {}s count.", definition.piece);
    }
    task
}
