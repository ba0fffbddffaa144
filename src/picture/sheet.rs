//! Pages of boards to print: the sheet to solve, or its key.

use super::paper;
use crate::puzzle::{Placement, Puzzle};
use crate::words::{counted, printable};
use askama::Template;
use std::io::{self, Write};

/// Up to this side, two boards stand in a row and their cells can still be written in.
const WIDEST_IN_A_PAIR: u64 = 10;
/// Up to this side, one board fits above another.
const WIDEST_ON_HALF_A_PAGE: u64 = 13;

#[derive(Template)]
#[template(path = "sheet.html")]
struct Sheet<'a> {
    title: &'a str,
    pages: Vec<Page>,
}

struct Page {
    /// What holds for all its boards. A key has none.
    rules: String,
    /// How many boards of their size fit on it.
    room: usize,
    /// Each board's heading, caption and SVG.
    figures: Vec<(String, String, String)>,
}

/// A board of at most 64×64.
pub struct Figure<'a> {
    pub heading: String,
    pub puzzle: &'a Puzzle,
    /// On a key: the solution to draw, and what to say about it.
    pub answer: Option<(Option<&'a Placement>, String)>,
}

pub fn write(title: &str, figures: &[Figure<'_>], out: &mut dyn Write) -> io::Result<()> {
    let room = |figure: &Figure<'_>| match figure.puzzle.n {
        ..=WIDEST_IN_A_PAIR => 6,
        side if side <= WIDEST_ON_HALF_A_PAGE => 2,
        _ => 1,
    };
    let runs = figures.chunk_by(|first, second| room(first) == room(second));
    let pages =
        runs.flat_map(|run| run.chunks(room(&run[0]))).map(|figures| page(figures, room(&figures[0])));
    Sheet { title: &printable(title), pages: pages.collect() }.write_into(out)
}

/// The rules stand once at the top. Only if the boards have different tasks does each get its own.
fn page(figures: &[Figure<'_>], room: usize) -> Page {
    let puzzles = || figures.iter().filter(|figure| figure.answer.is_none()).map(|figure| figure.puzzle);
    let shared_task = puzzles().next().map(task).filter(|first| puzzles().all(|other| task(other) == *first));
    let mut rules = Vec::from_iter(shared_task.clone());
    if puzzles().any(|puzzle| puzzle.blocked.len() > 0) {
        rules.push("Dark cells stay empty, and stop no attack.".into());
    }
    if let Some(puzzle) = puzzles().find(|puzzle| puzzle.fixed.len() > 0) {
        rules.push(format!("The ringed {}s count.", puzzle.variant.definition().piece));
    }
    let drawn = |Figure { heading, puzzle, answer }: &Figure<'_>| {
        let own_task = || if shared_task.is_some() { String::new() } else { task(puzzle) };
        let (solution, caption) = answer.clone().unwrap_or_else(|| (None, own_task()));
        (printable(heading).into_owned(), caption, paper::draw(puzzle, solution, &[]).unwrap_or_default())
    };
    Page { rules: rules.join(" "), room, figures: figures.iter().map(drawn).collect() }
}

/// What to do, for someone who has only the sheet.
fn task(puzzle: &Puzzle) -> String {
    let (queens, k, stars) =
        (counted(puzzle.k as usize, "queen"), puzzle.k.to_string(), puzzle.stars().to_string());
    puzzle
        .variant
        .definition()
        .task
        .replace("{queens}", &queens)
        .replace("{k}", &k)
        .replace("{stars}", &stars)
}
