//! Checks a placement that someone claims is a solution, and says which rule it breaks.

use super::{Goal, Puzzle, short_name};
use crate::board::Cell;
use crate::rules::Rules;
use crate::words::counted;
use std::str::FromStr;

/// Row and column, from 1.
type Queen = (u64, u64);

/// Written as solutions are listed: `2 4 1 3`, or `2 4 1 3 / 3 1 4 2`. Unlike a `Solution` it may be
/// of any length, and off the board.
#[derive(Clone, Debug)]
pub struct Placement {
    /// For each colour, each row's column, or 0 for a row with no queen.
    pub colours: Vec<Vec<u64>>,
}

impl FromStr for Placement {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_separator = |letter: char| letter.is_whitespace() || ",;[]()".contains(letter);
        let column = |word: &str| {
            word.parse().map_err(|_| format!("`{word}` is not a column; give each row's, as in \"2 4 1 3\""))
        };
        let columns = |text: &str| -> Result<Vec<u64>, String> {
            text.split(is_separator).filter(|word| !word.is_empty()).map(column).collect()
        };
        Ok(Self { colours: text.split('/').map(columns).collect::<Result<_, _>>()? })
    }
}

impl Placement {
    /// The error is the first reason why this is no solution. Up to symmetry, any member of a class is one.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), String> {
        match (puzzle.variant.goal() == Goal::TwoColours, &self.colours[..]) {
            (false, [columns]) => check_colour(puzzle, columns, "queen"),
            (false, _) => Err(format!("{} has one colour, so its placement has no `/`", puzzle.variant)),
            (true, [black, white]) => {
                check_colour(puzzle, black, "black queen")?;
                check_colour(puzzle, white, "white queen")?;
                match queens(black).zip(queens(white)).find(|(black, white)| black == white) {
                    Some((cell, _)) => Err(format!("a black and a white queen are both on {}", name(cell))),
                    None => Ok(()),
                }
            }
            (true, _) => Err(format!("{} needs black's columns, then `/`, then white's", puzzle.variant)),
        }
    }
}

fn queens(columns: &[u64]) -> impl Iterator<Item = Queen> + '_ {
    (1..).zip(columns.iter().copied()).filter(|&(_, column)| column > 0)
}

fn name((row, column): Queen) -> String {
    format!("[{row}, {column}]")
}

fn check_colour(puzzle: &Puzzle, columns: &[u64], noun: &str) -> Result<(), String> {
    let Puzzle { n, k, .. } = *puzzle;
    if columns.len() as u64 != n {
        let given = counted(columns.len(), "row");
        return Err(format!("the {noun}s are given for {given}, but the board has {n}"));
    }
    let queens: Vec<Queen> = queens(columns).collect();
    if let Some(&queen) = queens.iter().find(|&&(_, column)| column > n) {
        return Err(format!("the {noun} at {} is off the board: columns count from 1 to {n}", name(queen)));
    }
    if queens.len() as u64 != k {
        let empty_row = columns.iter().position(|&column| column == 0).filter(|_| k == n);
        return Err(match empty_row {
            Some(row) => format!("row {} has no {noun}; columns count from 1", row + 1),
            None => format!("it has {}, but the puzzle has {k}", counted(queens.len(), noun)),
        });
    }
    let is_taken = |&(row, column): &Queen| columns[row as usize - 1] == column;
    if let Some(cell) = puzzle.blocked_cells().find(is_taken) {
        return Err(format!("the {noun} at {} is on a blocked cell", name(cell)));
    }
    if let Some(fixed) = puzzle.fixed_queens().find(|fixed| !is_taken(fixed)) {
        return Err(match queens.iter().find(|queen| queen.0 == fixed.0) {
            Some(&queen) => {
                format!(
                    "the queen at {} shares row {} with the fixed queen at {}",
                    name(queen),
                    fixed.0,
                    name(fixed)
                )
            }
            None => format!("the fixed queen at {} is left out", name(fixed)),
        });
    }
    let rules = puzzle.rules();
    for (index, &lower) in queens.iter().enumerate() {
        for &upper in &queens[..index] {
            if let Some(how) = attack(puzzle, &rules, upper, lower) {
                return Err(format!("the {noun}s at {} and {} {how}", name(upper), name(lower)));
            }
        }
    }
    Ok(())
}

/// How two queens of different rows attack each other, if they do.
fn attack(puzzle: &Puzzle, rules: &Rules, first: Queen, second: Queen) -> Option<String> {
    let cell = |(row, column): Queen| -> Cell { (row as usize - 1, column as usize - 1) };
    let region = |queen: Queen| rules.regions().map(|regions| regions.of(cell(queen)));
    match region(first).filter(|&own| Some(own) == region(second)) {
        _ if first.1 == second.1 => Some(format!("share column {}", first.1)),
        Some(shared) => Some(format!("share region {}", short_name(&puzzle.region_names[shared]))),
        None => rules.attack(cell(first), cell(second)).map(String::from),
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
        claims
            .into_iter()
            .filter(|claim| claim.parse::<Placement>().unwrap().check(&puzzle).is_ok())
            .collect()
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
