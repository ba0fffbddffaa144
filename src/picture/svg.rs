//! A small board for the report, as SVG with one unit to a cell. It holds none of the user's text.

use super::{Content, Scene, region_colour};
use crate::board::{Cell, Cells};
use crate::puzzle::{Placement, Puzzle};

const CROWN: &str = "l-.08-.48.22.2.16-.3.16.3.22-.2-.08.48z";
/// Like the crown, it starts near the bottom left of its cell.
const STAR: &str = "m.08.04.06-.27-.2-.18.26-.02.1-.25.1.25.26.02-.2.18.06.27-.22-.15z";

/// `None` if the board is too wide to draw.
pub fn draw(puzzle: &Puzzle, solution: Option<&Placement>) -> Option<String> {
    let scene = Scene::new(puzzle, solution)?;
    let side = scene.side;
    let mut drawing = Drawing(format!(
        r##"<svg viewBox="0 0 {side} {side}" role="img" aria-label="{side} by {side} board">"##
    ));
    drawing.path(r##"fill="#f3ead8""##, &format!("M0 0h{side}v{side}H0z"));
    if puzzle.regions.is_empty() {
        let dashes: String = (0..side).map(|row| format!("M{} {row}.5H{side}", 1 - row % 2)).collect();
        drawing.path(r##"stroke="#dcc9a5" stroke-dasharray="1""##, &dashes);
    }
    drawing.regions(&scene, "");
    drawing.path(
        r##"fill="#6b7280" shape-rendering="crispEdges""##,
        &runs(side, |cell| scene.at(cell) == Content::Blocked),
    );
    drawing.queens(&scene);
    Some(drawing.0 + "</svg>")
}

/// An SVG element that is not closed yet.
pub(super) struct Drawing(pub String);

impl Drawing {
    pub fn path(&mut self, style: &str, outline: &str) {
        if !outline.is_empty() {
            self.0.push_str(&format!(r#"<path {style} d="{outline}"/>"#));
        }
    }

    pub fn regions(&mut self, scene: &Scene<'_>, more_style: &str) {
        for region in 0..scene.puzzle.region_names.len() {
            let [red, green, blue] = region_colour(region).map(|level| 55 + 40 * level);
            let style = format!(
                r##"fill="#{red:02x}{green:02x}{blue:02x}" shape-rendering="crispEdges"{more_style}"##
            );
            self.path(&style, &runs(scene.side, |cell| scene.region(cell) == Some(region)));
        }
    }

    pub fn queens(&mut self, scene: &Scene<'_>) {
        let shape = if scene.puzzle.stars() > 1 { STAR } else { CROWN };
        for (content, colour) in
            [(Content::Queen, "#111"), (Content::WhiteQueen, "#fff"), (Content::Fixed, "#d22")]
        {
            let cells = Cells::all(scene.side).filter(|cell| scene.at(cell) == content);
            let pieces: String =
                cells.iter().map(|(row, column)| format!("M{column}.2 {row}.8{shape}")).collect();
            self.path(
                &format!(r##"fill="{colour}" stroke="#111" stroke-width=".05" stroke-linejoin="round""##),
                &pieces,
            );
        }
    }
}

/// A rectangle for each run of chosen cells along a row.
pub(super) fn runs(side: usize, is_chosen: impl Fn(Cell) -> bool) -> String {
    let mut outline = String::new();
    for row in 0..side {
        let (chosen, mut column): (Vec<bool>, usize) =
            ((0..side).map(|column| is_chosen((row, column))).collect(), 0);
        for run in chosen.chunk_by(|first, second| first == second) {
            if run[0] {
                outline.push_str(&format!("M{column} {row}h{0}v1h-{0}z", run.len()));
            }
            column += run.len();
        }
    }
    outline
}
