//! A random solution of an open board, for a puzzle to be built around.

use super::sketch::Sketch;
use crate::board::Cell;
use crate::random::Random;
use crate::rules::RuleSet;

/// Up to this side every solution can be drawn, by asking the search. On wider boards one such
/// question can take hours.
const SEARCHED_SIDE: usize = 16;
const MOST_SWAPS: usize = 100_000;
const NO_SOLUTION: &str = "even the open board has no solution";

/// Whether the open board has a solution. It is not for region levels.
pub fn is_solvable(open: &Sketch<'_>) -> Result<bool, String> {
    if open.side <= SEARCHED_SIDE {
        return open.is_solvable_with(&[]);
    }
    Ok(open.queens <= open.side && (!is_torus(open) || !even_steps(open.side).is_empty()))
}

/// A wide torus has too few solutions for swaps to meet one.
fn is_torus(open: &Sketch<'_>) -> bool {
    open.variant.definition().rules == RuleSet::Toroidal
}

/// The queens of every colour. `None` if this attempt came to nothing.
pub fn plant(open: &Sketch<'_>, random: &mut Random) -> Result<Option<Vec<Cell>>, String> {
    let mut sketch = open.of_placements();
    if open.queens > open.side || open.side <= SEARCHED_SIDE && !sketch.is_solvable_with(&[])? {
        return Err(NO_SOLUTION.into());
    }
    let mut planted = Vec::new();
    for _ in 0..open.variant.goal().colours() {
        let mut queens = if open.side <= SEARCHED_SIDE {
            by_search(&sketch, random)?
        } else if is_torus(open) {
            by_even_steps(open.side, random)?
        } else {
            by_swaps(&sketch, random)
        };
        if queens.len() < open.queens {
            return Ok(None);
        }
        random.shuffle(&mut queens);
        queens.truncate(open.queens);
        queens.iter().for_each(|&queen| sketch.blocked.insert(queen));
        planted.extend(queens);
    }
    Ok(Some(planted))
}

/// Takes the cells in random order, keeping each that some solution still has.
fn by_search(sketch: &Sketch<'_>, random: &mut Random) -> Result<Vec<Cell>, String> {
    let (mut cells, mut queens): (Vec<Cell>, Vec<Cell>) =
        (sketch.blocked.complement().iter().collect(), Vec::new());
    random.shuffle(&mut cells);
    for cell in cells {
        let shares_line = queens.iter().any(|queen| queen.0 == cell.0 || queen.1 == cell.1);
        if queens.len() < sketch.queens
            && !shares_line
            && sketch.is_solvable_with(&[&queens[..], &[cell]].concat())?
        {
            queens.push(cell);
        }
    }
    Ok(queens)
}

/// Swaps the columns of two rows whenever that makes no more attacks. Empty if it gets stuck.
fn by_swaps(sketch: &Sketch<'_>, random: &mut Random) -> Vec<Cell> {
    let (side, rules) = (sketch.side, sketch.variant.definition().rules.on(sketch.side, &[]));
    let mut columns: Vec<usize> = (0..side).collect();
    random.shuffle(&mut columns);
    let trouble = |columns: &[usize], row: usize| {
        let attackers = (0..side)
            .filter(|&other| other != row && rules.attacks((row, columns[row]), (other, columns[other])));
        attackers.count() + usize::from(sketch.blocked.contains((row, columns[row])))
    };
    for _ in 0..MOST_SWAPS {
        let start = random.below(side);
        let Some(row) = (start..side).chain(0..start).find(|&row| trouble(&columns, row) > 0) else {
            return columns.into_iter().enumerate().collect();
        };
        let other = random.below(side);
        let before = trouble(&columns, row) + trouble(&columns, other);
        columns.swap(row, other);
        if trouble(&columns, row) + trouble(&columns, other) > before {
            columns.swap(row, other);
        }
    }
    Vec::new()
}

fn by_even_steps(side: usize, random: &mut Random) -> Result<Vec<Cell>, String> {
    let steps = even_steps(side);
    let (step, start) = (steps.get(random.below(steps.len())).ok_or(NO_SOLUTION)?, random.below(side));
    Ok((0..side).map(|row| (row, (start + row * step) % side)).collect())
}

/// On a torus, queens a fixed step apart are peaceful if the step and its two neighbours share no
/// factor with the side. Pólya showed that where there is no such step, there is no solution.
fn even_steps(side: usize) -> Vec<usize> {
    let is_coprime = |number: usize| {
        (2..=side).all(|factor| !side.is_multiple_of(factor) || !number.is_multiple_of(factor))
    };
    (2..side - 1).filter(|&step| (step - 1..=step + 1).all(is_coprime)).collect()
}
