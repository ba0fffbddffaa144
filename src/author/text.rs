//! A puzzle as the text of a file.

use crate::board::{Cells, Symmetry, low_bits};
use crate::puzzle::{Puzzle, Variant};

pub const REGION_NAMES: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz23456789@%&+";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Toml,
    /// n and the grid, with a tag above them where the grid alone would mean another variant.
    #[value(help = "The judge's form: n, then the grid")]
    Grid,
    /// The bare n of an open board; for k-queens, n and k.
    #[value(help = "The bare n of an open board")]
    Size,
}

impl Format {
    /// The format in which online judges usually give this variant to a program.
    pub fn of_judges(variant: Variant, is_open: bool) -> Self {
        if is_open && matches!(variant, Variant::Checker | Variant::TwoQueens) {
            Self::Size
        } else {
            Self::Grid
        }
    }

    /// The symbol that `write` uses for a free cell.
    pub fn free_symbol(self, variant: Variant) -> char {
        if self == Self::Grid && variant == Variant::TwoNQueens { '1' } else { '.' }
    }

    pub fn ending(self) -> &'static str {
        if self == Self::Toml { "toml" } else { "in" }
    }
}

/// Whether the reader would suspect that the grid's symbols mean something else, unless `free` is set. It does
/// if each row and column has one blocked cell, or if those fill a row or three quarters of the board.
pub fn needs_free_symbol(puzzle: &Puzzle) -> bool {
    let Some(side) = puzzle.side().filter(|_| puzzle.regions.is_empty()) else { return false };
    let blocked = Cells::of(side, puzzle.blocked.iter());
    let is_one_in_each = |lines: &Cells| lines.rows().iter().all(|line| line.is_power_of_two());
    let is_like_queens = is_one_in_each(&blocked) && is_one_in_each(&blocked.image(Symmetry::Transpose));
    side >= 4 && (is_like_queens || 4 * blocked.len() >= 3 * side * side)
        || blocked.rows().contains(&low_bits(side))
}

/// The error says why the format cannot hold the puzzle. It writes no expected value.
pub fn write(puzzle: &Puzzle, format: Format) -> Result<String, String> {
    let Puzzle { variant, n, k, .. } = *puzzle;
    let cells = |key: &str, cells: Vec<[u64; 2]>| {
        if cells.is_empty() || puzzle.regions.is_empty() {
            String::new()
        } else {
            format!("{key} = {cells:?}\n")
        }
    };
    Ok(match (format, variant) {
        (Format::Toml, _) => {
            let queens = match puzzle.stars() {
                1 if variant.takes_k() => format!("k = {k}\n"),
                1 => String::new(),
                stars => format!("stars = {stars}\n"),
            };
            let free = if needs_free_symbol(puzzle) { "free = \".\"\n" } else { "" };
            let grid = rows(puzzle, '.', '*', "");
            let blocked = cells("blocked", puzzle.blocked_cells().map(Into::into).collect());
            let fixed = cells("fixed", puzzle.fixed_queens().map(Into::into).collect());
            format!(
                "variant = \"{variant}\"\nn = {n}\n{queens}{free}grid = \"\"\"\n{grid}\"\"\"\n{blocked}{fixed}"
            )
        }
        _ if variant.has_regions() && !puzzle.is_open() => {
            return Err(
                "a region level with blocked cells or fixed queens can be written only as TOML".into()
            );
        }
        (Format::Size, _) if !puzzle.is_open() || !puzzle.regions.is_empty() => {
            return Err("a size describes only an open board".into());
        }
        (Format::Size, _) if variant.takes_k() => format!("{n} {k}\n"),
        (Format::Size, _) => format!("{n}\n"),
        (Format::Grid, Variant::TwoNQueens) => format!("{n}\n{}", rows(puzzle, '1', '0', " ")),
        (Format::Grid, Variant::NQueens) => format!("{n}\n{}", rows(puzzle, '.', '*', "")),
        (Format::Grid, Variant::StarBattle) => {
            format!("{variant}\n{n}\n{}\n{}", puzzle.stars(), rows(puzzle, '.', '*', ""))
        }
        (Format::Grid, _) if variant.takes_k() => {
            format!("{variant} {n} {k}\n{}", rows(puzzle, '.', '*', ""))
        }
        (Format::Grid, _) => format!("{variant}\n{n}\n{}", rows(puzzle, '.', '*', "")),
    })
}

/// A board that is too wide for a grid is open, and has no rows.
pub fn rows(puzzle: &Puzzle, free: char, blocked: char, gap: &str) -> String {
    let side = puzzle.side().unwrap_or(0);
    let symbol = |row: usize, column: usize| match puzzle.regions.get(row * side + column) {
        Some(&region) => REGION_NAMES[usize::from(region)].into(),
        None if puzzle.blocked.contains((row, column)) => blocked,
        None if puzzle.fixed.contains((row, column)) => 'Q',
        None => free,
    };
    let row = |row: usize| {
        let symbols: Vec<String> = (0..side).map(|column| symbol(row, column).to_string()).collect();
        symbols.join(gap) + "\n"
    };
    (0..side).map(row).collect()
}
