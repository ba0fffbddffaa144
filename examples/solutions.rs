//! Draws the first two solutions of a board: `cargo run --example solutions -- superqueens 12`.

use queenset::{Puzzle, Solver, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let variant = arguments.next().map_or(Ok(Variant::NQueens), |tag| tag.parse())?;
    let n = arguments.next().map_or(Ok(8), |n| n.parse())?;
    let puzzle = Puzzle::builder(variant, n).build()?;
    for solution in Solver::new().solutions(&puzzle).take(2) {
        let solution = solution?;
        println!("{solution}");
        for (row, &queen) in solution.columns().iter().enumerate() {
            let symbol = |column: u64| match solution.white_columns().get(row) {
                _ if column == queen => " Q",
                Some(&white) if column == white => " W",
                _ => " .",
            };
            println!("{}", (1..=n).map(symbol).collect::<String>());
        }
    }
    Ok(())
}
