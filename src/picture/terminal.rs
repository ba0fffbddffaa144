//! A board as lines of text. It uses colour, but the characters alone say everything.

use super::{Content, Scene, region_colour};
use crate::board::Cell;
use crate::puzzle::{Goal, Placement, Puzzle, short_name};
use crate::words::is_control;
use anstyle::{Ansi256Color, AnsiColor, Style};

/// How `explain` and `repair` highlight a cell of a region level.
#[derive(Clone, Copy)]
pub enum Mark {
    RuledOut,
    RuledOutBefore,
    Moved,
}

/// Draws the board with a solution, if one is given, and marks the queens that `rival` does not have.
/// `None` if the board is too wide to draw.
pub fn draw(puzzle: &Puzzle, solution: Option<&Placement>, rival: Option<&Placement>) -> Option<String> {
    draw_marked(puzzle, solution, rival, &|_| None)
}

pub fn draw_marked(
    puzzle: &Puzzle,
    solution: Option<&Placement>,
    rival: Option<&Placement>,
    mark_of: &dyn Fn(Cell) -> Option<Mark>,
) -> Option<String> {
    let (scene, other) = (Scene::new(puzzle, solution)?, Scene::new(puzzle, rival.or(solution))?);
    let has_regions = !puzzle.regions.is_empty();
    let names: Vec<String> =
        puzzle.region_names.iter().map(|name| short_name(name).replace(is_control, "?")).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(1);
    let numbers: String = (1..=scene.side)
        .map(
            |column| if has_regions { format!("{column:>0$}  ", width + 1) } else { format!("{column:>2} ") },
        )
        .collect();
    let mut text = format!("   {}\n", numbers.trim_end());
    for row in 0..scene.side {
        let mut line = format!("{:>2} ", row + 1);
        for cell in (0..scene.side).map(|column| (row, column)) {
            let content = scene.at(cell);
            let (symbol, mut style) = match content {
                Content::Free => ('.', Style::new().dimmed()),
                Content::Blocked => ('#', AnsiColor::BrightBlack.on_default()),
                Content::Fixed => ('F', AnsiColor::Yellow.on_default().bold()),
                Content::Queen if puzzle.variant.goal() == Goal::TwoColours => {
                    ('B', AnsiColor::Blue.on_default().bold())
                }
                Content::Queen => ('Q', AnsiColor::Green.on_default().bold()),
                Content::WhiteQueen => ('W', Style::new().bold()),
            };
            let differs = content != Content::Free && content != other.at(cell);
            let mark = if differs { '*' } else { ' ' };
            let drawn = match scene.region(cell) {
                Some(region) => {
                    let [red, green, blue] = region_colour(region);
                    style = Ansi256Color(16).on(Ansi256Color(16 + 36 * red + 6 * green + blue));
                    let name = format!("{:>width$}", names[region]);
                    // A region may itself be called Q, so a queen is shown by what stands around its name.
                    match (mark_of(cell), content) {
                        (Some(Mark::RuledOut), _) => format!(" {:>width$}  ", '×'),
                        (Some(Mark::RuledOutBefore), _) => format!(" {:>width$}  ", '·'),
                        (Some(Mark::Moved), Content::Blocked) => format!("#{name}#*"),
                        (Some(Mark::Moved), _) => format!(" {name}* "),
                        (_, Content::Free) => format!(" {name}  "),
                        (_, Content::Blocked) => format!("#{name}# "),
                        (_, Content::Fixed) => format!("{{{name}}} "),
                        _ => format!("[{name}]{mark}"),
                    }
                }
                None => format!(" {symbol}{mark}"),
            };
            let style = if content == Content::Free { style } else { style.bold() };
            line.push_str(&format!("{style}{drawn}{style:#}"));
        }
        text.push_str(&line);
        text.push('\n');
    }
    Some(text)
}

/// Explains the symbols that this puzzle's pictures use.
pub fn legend(puzzle: &Puzzle) -> String {
    let symbols = match puzzle.variant.goal() {
        _ if puzzle.variant.has_regions() => ["[A] queen in region A", "#A# blocked", "{A} fixed queen"],
        Goal::TwoColours => ["B black queen   W white queen", "# blocked", ""],
        _ => ["Q queen", "# blocked", "F fixed queen"],
    };
    let used = [true, puzzle.blocked.len() > 0, puzzle.fixed.len() > 0];
    symbols
        .into_iter()
        .zip(used)
        .filter_map(|(symbol, used)| used.then_some(symbol))
        .collect::<Vec<_>>()
        .join("   ")
        .replace("queen", puzzle.variant.definition().piece)
}
