//! A placement on a board of any size, and the check that says which rule it breaks.

use super::{Goal, Puzzle, short_name};
use crate::board::{Cell, MAX_LARGE_SIDE, MAX_SIDE};
use crate::rules::{Rules, touch};
use crate::words::counted;
use fixedbitset::FixedBitSet;
use std::fmt;

/// Row and column, from 1.
type Queen = (u64, u64);

/// Text is handed to a formatter in pieces of about this many bytes, as a call costs more than a column.
const WRITTEN_AT_ONCE: usize = 1 << 16;

/// Where the queens stand, on a board of any size. It prints as in reports: `2 4 1 3`, or with two colours
/// `2 4 1 3 / 3 1 4 2`. Placements are ordered lexicographically by their columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    /// The columns of each colour. Until it is checked, a parsed placement may have any length, and be off the board.
    pub(crate) colours: Vec<Vec<u64>>,
}

impl fmt::Display for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room = WRITTEN_AT_ONCE.min(3 * self.columns().len());
        let (mut text, mut digits) = (String::with_capacity(room), itoa::Buffer::new());
        for (colour, columns) in self.colours.iter().enumerate() {
            text.push_str(if colour > 0 { " / " } else { "" });
            for (row, &column) in columns.iter().enumerate() {
                if row > 0 {
                    text.push(' ');
                }
                text.push_str(digits.format(column));
                if text.len() > WRITTEN_AT_ONCE {
                    formatter.write_str(&text)?;
                    text.clear();
                }
            }
        }
        formatter.write_str(&text)
    }
}

impl Placement {
    /// Each row's column from 1, or 0 for a row with no queen. In 2n-queens these are the black queens.
    /// With several stars, it has those of the first row, then those of the second, and so on.
    pub fn columns(&self) -> &[u64] {
        &self.colours[0]
    }

    /// The same for the white queens of 2n-queens. It is empty in every other variant.
    pub fn white_columns(&self) -> &[u64] {
        self.colours.get(1).map_or(&[], Vec::as_slice)
    }

    /// The cells of the pieces of every colour. This must be a solution of the puzzle.
    pub(crate) fn cells(&self, puzzle: &Puzzle) -> impl Iterator<Item = Cell> {
        let in_row = puzzle.stars() as usize;
        self.colours.iter().flat_map(move |columns| queens(columns, in_row)).map(from_zero)
    }

    /// From the narrow columns that searches use, for one colour or for two.
    pub(crate) fn of(colours: &[&[u8]]) -> Self {
        Self {
            colours: colours.iter().map(|columns| columns.iter().copied().map(u64::from).collect()).collect(),
        }
    }

    /// As in a report: `2 4 1 3; 3 1 4 2`.
    pub(crate) fn join(placements: &[Self]) -> String {
        placements.iter().map(Self::to_string).collect::<Vec<_>>().join("; ")
    }

    /// Reads what `Display` writes, with any spacing and brackets.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let is_separator = |letter: char| {
            letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '[' | ']' | '(' | ')')
        };
        let column = |(row, word): (usize, &str)| match word.parse() {
            _ if row == MAX_LARGE_SIDE => Err("it has too many columns: the limit is 10,000,000".into()),
            Ok(column) => Ok(column),
            Err(_) => {
                let word = &word[..word.floor_char_boundary(40)];
                Err(format!("`{word}` is not a column; give each row's, as in \"2 4 1 3\""))
            }
        };
        let columns = |text: &str| -> Result<Vec<u64>, String> {
            text.split(is_separator).filter(|word| !word.is_empty()).enumerate().map(column).collect()
        };
        // A third colour is enough to show that there are too many.
        Ok(Self { colours: text.split('/').take(3).map(columns).collect::<Result<_, _>>()? })
    }

    /// The error says why this is not a solution. For classes up to symmetry, any member of a class is accepted.
    pub(crate) fn check(&self, puzzle: &Puzzle) -> Result<(), String> {
        match (puzzle.variant.goal() == Goal::TwoColours, &self.colours[..]) {
            (false, [columns]) => check_colour(puzzle, columns, puzzle.variant.definition().piece),
            (false, _) => Err(format!("{} has one colour, so its placement has no `/`", puzzle.variant)),
            (true, [black, white]) => {
                check_colour(puzzle, black, "black queen")?;
                check_colour(puzzle, white, "white queen")?;
                match queens(black, 1).zip(queens(white, 1)).find(|(black, white)| black == white) {
                    Some((cell, _)) => Err(format!("a black and a white queen are both on {}", name(cell))),
                    None => Ok(()),
                }
            }
            (true, _) => Err(format!("{} needs black's columns, then `/`, then white's", puzzle.variant)),
        }
    }
}

/// The pieces of one colour, where each row has `in_row` places in `columns`.
fn queens(columns: &[u64], in_row: usize) -> impl Iterator<Item = Queen> + '_ {
    let rows = (1..).flat_map(move |row: u64| std::iter::repeat_n(row, in_row));
    rows.zip(columns.iter().copied()).filter(|&(_, column)| column > 0)
}

fn from_zero((row, column): Queen) -> Cell {
    (row as usize - 1, column as usize - 1)
}

fn name((row, column): Queen) -> String {
    format!("[{row}, {column}]")
}

fn check_colour(puzzle: &Puzzle, columns: &[u64], noun: &str) -> Result<(), String> {
    let (Puzzle { n, k, .. }, in_row) = (puzzle, puzzle.stars() as usize);
    let queens = || queens(columns, in_row);
    if columns.len() as u64 != n * puzzle.stars() {
        return Err(match in_row {
            1 => {
                format!("the {noun}s are given for {}, but the board has {n}", counted(columns.len(), "row"))
            }
            _ => format!(
                "it has {}, but needs {k}: {in_row} for each row in turn",
                counted(columns.len(), "column")
            ),
        });
    }
    if let Some(queen) = queens().find(|queen| queen.1 > *n) {
        return Err(format!("the {noun} at {} is off the board: columns count from 1 to {n}", name(queen)));
    }
    let placed = columns.iter().filter(|&&column| column > 0).count();
    if placed as u64 != *k {
        let empty_row = columns.iter().position(|&column| column == 0).filter(|_| k == n);
        return Err(match empty_row {
            Some(row) => format!("row {} has no {noun}; columns count from 1", row + 1),
            None => format!("it has {}, but the puzzle has {k}", counted(placed, noun)),
        });
    }
    let is_taken =
        |&(row, column): &Queen| columns[(row as usize - 1) * in_row..][..in_row].contains(&column);
    if let Some(cell) = puzzle.blocked_cells().find(is_taken) {
        return Err(format!("the {noun} at {} is on a blocked cell", name(cell)));
    }
    if let Some(fixed) = puzzle.fixed_queens().find(|fixed| !is_taken(fixed)) {
        let (row, fixed) = (fixed.0, name(fixed));
        return Err(match queens().find(|queen| queen.0 == row && in_row == 1) {
            Some(queen) => {
                format!("the queen at {} shares row {row} with the fixed queen at {fixed}", name(queen))
            }
            None => format!("the fixed {noun} at {fixed} is left out"),
        });
    }
    let rules = puzzle.rules();
    let peaceful = if puzzle.side().is_none() { peaceful_start(columns) } else { 0 };
    for (index, lower) in queens().enumerate().skip(peaceful) {
        for upper in queens().take(index) {
            if upper == lower {
                return Err(format!("the {noun} at {} is given twice", name(upper)));
            }
            if let Some(how) = attack(puzzle, &rules, from_zero(upper), from_zero(lower)) {
                return Err(format!("the {noun}s at {} and {} {how}", name(upper), name(lower)));
            }
        }
    }
    let Some(regions) = rules.regions() else { return Ok(()) };
    let (mut in_column, mut in_region) = ([0; MAX_SIDE], [0; MAX_SIDE]);
    for cell in queens().map(from_zero) {
        in_column[cell.1] += 1;
        in_region[regions.of(cell)] += 1;
    }
    let crowded =
        |counts: [usize; MAX_SIDE]| counts.into_iter().enumerate().find(|&(_, count)| count > in_row);
    let (group, count) = match (crowded(in_column), crowded(in_region)) {
        (Some((column, count)), _) => (format!("column {}", column + 1), count),
        (_, Some((region, count))) => (format!("region {}", short_name(&puzzle.region_names[region])), count),
        _ => return Ok(()),
    };
    Err(format!("{group} has {count} {noun}s, but needs {in_row}"))
}

/// How many queens come before the first one that is attacked from above. A large board is always plain
/// n-queens, so this spares it the check of every pair.
fn peaceful_start(columns: &[u64]) -> usize {
    let n = columns.len();
    let [mut straight, mut rising, mut falling] = [(); 3].map(|()| FixedBitSet::with_capacity(2 * n + 1));
    let is_peaceful = |&(row, column): &Cell| {
        !(straight.put(column) | rising.put(row + column) | falling.put(n + row - column))
    };
    queens(columns, 1).map(from_zero).take_while(is_peaceful).count()
}

/// How two pieces attack each other, if they do. Several stars may share a column or a region.
fn attack(puzzle: &Puzzle, rules: &Rules, first: Cell, second: Cell) -> Option<String> {
    let region = |cell: Cell| rules.regions().map(|regions| regions.of(cell));
    match region(first).filter(|&own| Some(own) == region(second)) {
        _ if puzzle.stars() > 1 => touch(first, second).then(|| "touch".into()),
        _ if first.1 == second.1 => Some(format!("share column {}", first.1 + 1)),
        Some(shared) => Some(format!("share region {}", short_name(&puzzle.region_names[shared]))),
        None => rules.attack(first, second).map(String::from),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;
    use crate::random_puzzles::cases::{cases, seeded};
    use crate::random_puzzles::oracle::Case;
    use crate::random_puzzles::puzzle;
    use proptest::test_runner::TestRunner;

    /// Every way to give each of n rows a column or 0.
    fn all_columns(n: usize) -> Vec<String> {
        let longer = |start: String| (0..=n).map(move |column| format!("{start} {column}"));
        let all = (0..n).fold(vec![String::new()], |starts, _| starts.into_iter().flat_map(longer).collect());
        all.iter().map(|columns| columns.trim().to_owned()).collect()
    }

    fn accepted(case: &Case, claims: Vec<String>) -> Vec<String> {
        let puzzle = puzzle(case);
        claims.into_iter().filter(|claim| Placement::parse(claim).unwrap().check(&puzzle).is_ok()).collect()
    }

    #[test]
    fn just_the_oracles_solutions_are_accepted() {
        for variant in Variant::ALL {
            let agrees = |case: Case| {
                let ordinary = Case { variant: "n-queens", ..case.clone() };
                let claims = match variant {
                    // Too many pairs to try all, so each colour is a solution of the open board.
                    Variant::TwoNQueens => {
                        let open = Case { blocked: Vec::new(), ..ordinary.clone() }.solutions();
                        let pairs = |black| open.iter().map(move |white| format!("{black} / {white}"));
                        open.iter().flat_map(pairs).collect()
                    }
                    _ => all_columns(case.n),
                };
                let rules = if variant == Variant::UpToSymmetry { &ordinary } else { &case };
                assert_eq!(accepted(&case, claims), rules.solutions(), "{case:?}");
                Ok(())
            };
            TestRunner::new(seeded(25)).run(&cases(variant.tag(), 1..=5), agrees).unwrap();
        }
    }

    /// The smallest board on which superqueens have a solution.
    #[test]
    fn four_of_the_724_solutions_of_size_10_suit_superqueens() {
        let (blocked, fixed, regions) = Default::default();
        let ordinary = Case { variant: "n-queens", n: 10, k: 10, blocked, fixed, regions };
        let superqueens = Case { variant: "superqueens", ..ordinary.clone() };
        assert_eq!(accepted(&superqueens, ordinary.solutions()), superqueens.solutions());
        assert_eq!(superqueens.solutions().len(), 4);
    }
}
