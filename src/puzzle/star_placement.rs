//! The check of a placement that has several stars in each row.

use super::{Puzzle, from_one, short_name};
use crate::board::{Cell, Cells};
use crate::rules::touch;
use crate::words::counted;

/// `columns` has those of the first row's stars, then those of the second, and so on.
pub fn check(puzzle: &Puzzle, columns: &[u64]) -> Result<(), String> {
    let (n, side, stars) = (puzzle.n, puzzle.n as usize, puzzle.stars() as usize);
    if columns.len() as u64 != puzzle.k {
        let given = counted(columns.len(), "column");
        return Err(format!("it has {given}, but needs {}: {stars} for each row in turn", puzzle.k));
    }
    let name = |cell: Cell| format!("{:?}", <[u64; 2]>::from(from_one(cell)));
    let mut placed = Cells::none(side);
    for (row, &column) in columns.iter().enumerate().map(|(place, column)| (place / stars, column)) {
        if !(1..=n).contains(&column) {
            return Err(format!(
                "the star at [{}, {column}] is off the board: columns count from 1 to {n}",
                row + 1
            ));
        }
        let star = (row, column as usize - 1);
        if placed.contains(star) {
            return Err(format!("the star at {} is given twice", name(star)));
        }
        if let Some(other) = placed.iter().find(|&other| touch(other, star)) {
            return Err(format!("the stars at {} and {} touch", name(other), name(star)));
        }
        placed.insert(star);
    }
    if let Some(cell) = puzzle.blocked().find(|&cell| placed.contains(cell)) {
        return Err(format!("the star at {} is on a blocked cell", name(cell)));
    }
    if let Some(cell) = puzzle.fixed().find(|&cell| !placed.contains(cell)) {
        return Err(format!("the fixed star at {} is left out", name(cell)));
    }
    let (mut in_column, mut in_region) = (vec![0; side], vec![0; side]);
    for (row, column) in placed.iter() {
        in_column[column] += 1;
        in_region[usize::from(puzzle.regions[row * side + column])] += 1;
    }
    let crowded = |counts: &[usize]| counts.iter().copied().enumerate().find(|&(_, count)| count > stars);
    let (group, count) = match (crowded(&in_column), crowded(&in_region)) {
        (Some((column, count)), _) => (format!("column {}", column + 1), count),
        (_, Some((region, count))) => (format!("region {}", short_name(&puzzle.region_names[region])), count),
        _ => return Ok(()),
    };
    Err(format!("{group} has {count} stars, but needs {stars}"))
}
