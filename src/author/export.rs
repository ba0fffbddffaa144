//! Region levels for other programs: as JSON, and as puzz.link's addresses.

use crate::board::{Cell, Cells};
use crate::input::{Doubt, Spec};
use crate::levels::Difficulty;
use crate::puzzle::{Placement, Puzzle};
use serde::Serialize;

#[derive(Serialize)]
pub struct JsonLevels {
    pub levels: Vec<JsonLevel>,
}

#[derive(Serialize)]
pub struct JsonLevel {
    name: String,
    size: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u64>,
    /// Rows of numbers from 0.
    regions: Vec<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<&'static str>,
    /// Columns from 1, as in `Placement::columns`.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<u64>>,
}

/// The error says why neither form can hold the puzzle.
fn check(puzzle: &Puzzle) -> Result<(), String> {
    if !puzzle.variant.has_regions() {
        return Err(format!("it is {}, and not a region level", puzzle.variant));
    }
    if puzzle.is_open() { Ok(()) } else { Err("it has blocked cells or fixed queens".into()) }
}

impl JsonLevel {
    pub fn new(
        name: &str,
        puzzle: &Puzzle,
        grade: Option<Difficulty>,
        solution: Option<&Placement>,
    ) -> Result<Self, String> {
        check(puzzle).map(|()| Self {
            name: name.into(),
            size: puzzle.n,
            stars: Some(puzzle.stars()).filter(|&stars| stars > 1),
            regions: puzzle.regions.chunks(puzzle.n as usize).map(Vec::from).collect(),
            difficulty: grade.map(Difficulty::name),
            solution: solution.map(|solution| solution.columns().into()),
        })
    }
}

/// A line with the level's address. The error says why an address cannot hold the puzzle.
pub fn link(spec: &Spec) -> Result<String, String> {
    check(&spec.puzzle)?;
    if let Some((_, which)) = spec.notes.doubts().find(|&(doubt, _)| doubt == Doubt::DisconnectedRegion) {
        return Err(format!("{which}, and an address has only borders"));
    }
    let (n, stars) = (spec.puzzle.n, spec.puzzle.stars());
    Ok(format!("https://puzz.link/p?starbattle/{n}/{n}/{stars}/{}\n", borders(&spec.puzzle)))
}

/// The last part of a level's address, which `input/links.rs` describes.
pub fn borders(level: &Puzzle) -> String {
    let side = level.n as usize;
    let region = |(row, column): Cell| level.regions[row * side + column];
    let digits = |(down, right): (usize, usize)| {
        let edges = Cells::all(side).filter(|(row, column)| row + down < side && column + right < side);
        let bits: Vec<bool> =
            edges.iter().map(|cell| region(cell) != region((cell.0 + down, cell.1 + right))).collect();
        let digit = |five: &[bool]| {
            five.iter().zip([16, 8, 4, 2, 1]).map(|(&bit, value)| u32::from(bit) * value).sum()
        };
        bits.chunks(5).filter_map(|five| char::from_digit(digit(five), 32)).collect::<String>()
    };
    digits((0, 1)) + &digits((1, 0))
}
