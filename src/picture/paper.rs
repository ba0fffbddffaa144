//! A board as SVG, to be printed and played on. It uses colour, but is just as playable in black and white.
//! It holds none of the user's text.

use super::heat::hottest;
use super::svg::{Drawing, runs};
use super::{Content, Scene};
use crate::board::{Cell, Cells};
use crate::puzzle::{Placement, Puzzle};

/// The size of a cell unless a page scales the picture: about 8 mm.
const CELL_PIXELS: f64 = 32.0;

/// A whole SVG document, which may also stand in a page. `None` if the board is too wide to draw.
/// `heat` is empty, or has the share of the solutions that use each cell.
pub fn draw(puzzle: &Puzzle, solution: Option<&Placement>, heat: &[f64]) -> Option<String> {
    let scene = Scene::new(puzzle, solution)?;
    let side = scene.side;
    // The numbers of rows and columns stand in a margin at the left and the top.
    let width = side as f64 + 0.75;
    let pixels = width * CELL_PIXELS;
    let mut drawing = Drawing(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.65 -.65 {width} {width}" width="{pixels}" height="{pixels}" role="img" aria-label="{side} by {side} board" font-family="sans-serif" text-anchor="middle">"#
    ));
    drawing.path(r##"fill="#fff""##, &format!("M-.65 -.65h{width}v{width}h-{width}z"));
    if heat.is_empty() {
        drawing.regions(&scene, r#" fill-opacity=".5""#);
    }
    let hottest = if heat.is_empty() { 0.0 } else { hottest(&scene, heat) };
    for ((row, column), share) in Cells::all(side).iter().zip(heat).filter(|_| hottest > 0.0) {
        let (opacity, percent) = ((share / hottest).min(1.0), 100.0 * share);
        drawing.0 += &format!(
            r##"<path fill="#e31a1c" fill-opacity="{opacity:.2}" d="M{column} {row}h1v1h-1z"><title>{percent:.2}%</title></path>"##
        );
    }
    drawing.path(r##"fill="#555""##, &runs(side, |cell| scene.at(cell) == Content::Blocked));
    let lines: String = (1..side).map(|line| format!("M0 {line}H{side}M{line} 0V{side}")).collect();
    drawing.path(r##"stroke="#777" stroke-width=".02""##, &lines);
    drawing
        .path(r##"fill="none" stroke="#000" stroke-width=".11" stroke-linecap="square""##, &borders(&scene));
    let ring = |(row, column): Cell| format!("M{column}.04 {row}.53a.46 .46 0 1 0 .92 0a.46 .46 0 1 0-.92 0");
    drawing.path(
        r##"fill="none" stroke="#000" stroke-width=".035""##,
        &puzzle.fixed.iter().map(ring).collect::<String>(),
    );
    drawing.queens(&scene);

    // Browsers shape text badly at sizes under one unit, so it is set a hundred times as large.
    let mut labels = String::new();
    let mut label = |x: isize, y: isize, number: usize| {
        labels.push_str(&format!(r#"<text x="{x}" y="{y}">{number}</text>"#));
    };
    for line in 0..side {
        let middle = 100 * line as isize + 50;
        label(middle, -18, line + 1);
        label(-32, middle + 11, line + 1);
    }
    // Borders cannot show that two patches are one region, so such cells are numbered.
    let split = puzzle.disconnected_regions();
    for ((row, column), &region) in
        Cells::all(side).iter().zip(&*puzzle.regions).filter(|cell| split.contains(cell.1))
    {
        label(100 * column as isize + 24, 100 * row as isize + 33, usize::from(region) + 1);
    }
    Some(format!(r##"{}<g transform="scale(.01)" font-size="30" fill="#444">{labels}</g></svg>"##, drawing.0))
}

/// The board's edge, and every edge between two regions.
fn borders(scene: &Scene<'_>) -> String {
    let side = scene.side;
    let mut outline = format!("M0 0H{side}V{side}H0z");
    for cell @ (row, column) in Cells::all(side).iter() {
        if row > 0 && scene.region(cell) != scene.region((row - 1, column)) {
            outline.push_str(&format!("M{column} {row}h1"));
        }
        if column > 0 && scene.region(cell) != scene.region((row, column - 1)) {
            outline.push_str(&format!("M{column} {row}v1"));
        }
    }
    outline
}
