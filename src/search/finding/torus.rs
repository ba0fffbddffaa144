//! Constructs solutions on a torus. From a side of about 40 they are too rare for a search to find one. All
//! arithmetic here is modulo the side.

use crate::board::{Cells, low_bits, ones};
use crate::rules::{Rule, Toroidal};
use crate::search::Visit;
use crate::search::{StopCheck, Stopped};

/// Below this, two different pairs of slopes can give the same solution.
const LEAST_SIDE_FOR_TWO_SLOPES: usize = 11;
const ROW_NANOSECONDS: usize = 3;

/// Visits the solutions on the usable cells that the constructions give, each once. There may be more.
pub fn build<'p>(usable: &Cells, stop: &mut StopCheck<'p>, visit: &mut Visit<'_, 'p>) -> Result<(), Stopped> {
    let side = usable.side();
    let Some(factor) = (2..=side).find(|&factor| side.is_multiple_of(factor)) else { return Ok(()) };
    let mut visit_from_zero = |column_of: &dyn Fn(usize) -> usize| {
        stop.poll(side * ROW_NANOSECONDS)?;
        visit(&(0..side).map(|row| (column_of(row) % side) as u8 + 1).collect::<Vec<u8>>(), stop)
    };
    for slope in 2..factor - 1 {
        for start in 0..factor {
            with_one_slope(usable, factor, slope, start, &mut visit_from_zero)?;
        }
    }
    if factor == side && side >= LEAST_SIDE_FOR_TWO_SLOPES {
        with_two_slopes(usable, &mut visit_from_zero)?;
    }
    Ok(())
}

/// A callback for each solution. It gets a function from a row to its column.
type Built<'a> = dyn FnMut(&dyn Fn(usize) -> usize) -> Result<(), Stopped> + 'a;

/// The queens at column = slope · row + start, for a slope from 2 to `factor` - 2, where `factor` is the
/// side's least prime factor. Rows that differ by a multiple of it can meet only each other, on any line.
/// So each such class of rows may be moved sideways on its own, by a multiple of `factor`.
fn with_one_slope(
    usable: &Cells,
    factor: usize,
    slope: usize,
    start: usize,
    built: &mut Built<'_>,
) -> Result<(), Stopped> {
    let side = usable.side();
    let shifts_of_class = |first_row: usize| -> Vec<usize> {
        let fits = |shift: &usize| {
            (first_row..side).step_by(factor).all(|row| usable.contains((row, (slope * row + shift) % side)))
        };
        (start..side).step_by(factor).filter(fits).collect()
    };
    let shifts: Vec<Vec<usize>> = (0..factor).map(shifts_of_class).collect();
    // A choice is a number with a digit for each class.
    for mut choice in 0..shifts.iter().map(Vec::len).product() {
        let next_shift = |fitting: &Vec<usize>| {
            let digit = choice % fitting.len();
            choice /= fitting.len();
            fitting[digit]
        };
        let chosen: Vec<usize> = shifts.iter().map(next_shift).collect();
        built(&|row| slope * row + chosen[row % factor])?;
    }
    Ok(())
}

/// On a prime side: rows whose number is a square take one slope, and the others take another. About one
/// pair of slopes in eight gives a solution, which may then be moved to any place on the torus.
fn with_two_slopes(usable: &Cells, built: &mut Built<'_>) -> Result<(), Stopped> {
    let side = usable.side();
    let squares = (0..side).fold(0_u64, |squares, root| squares | 1 << (root * root % side));
    for slopes in (0..side).flat_map(|first| (0..side).map(move |second| [first, second])) {
        let columns: Vec<usize> =
            (0..side).map(|row| slopes[(squares >> row & 1) as usize] * row % side).collect();
        if slopes[0] == slopes[1] || !is_solution(&columns) {
            continue;
        }
        for down in 0..side {
            for right in ones(shifts_that_fit(usable, &columns, down)) {
                built(&|row| columns[(side + row - down) % side] + right)?;
            }
        }
    }
    Ok(())
}

fn is_solution(columns: &[usize]) -> bool {
    let rule = Toroidal { side: columns.len() };
    let last_attacks = columns.iter().enumerate().try_fold(Default::default(), |attacks, (row, column)| {
        (rule.attacked(attacks, row) >> column & 1 == 0).then(|| rule.step(attacks, row, 1 << column))
    });
    last_attacks.is_some()
}

/// A bit for each move to the right that puts all the queens on usable cells, once they are moved `down`.
fn shifts_that_fit(usable: &Cells, columns: &[usize], down: usize) -> u64 {
    let (side, rows) = (usable.side(), usable.rows().iter().cycle().skip(down));
    rows.zip(columns)
        .fold(low_bits(side), |shifts, (row, column)| shifts & (row >> column | row << (side - column)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::tests::case_of;
    use crate::random::Random;
    use std::collections::HashSet;

    fn constructed(usable: &Cells) -> u64 {
        let mut built = Vec::new();
        let visited = build(usable, &mut StopCheck::new(&|| Ok(())), &mut |columns, _| {
            built.push(columns.to_vec());
            Ok(())
        });
        assert_eq!((visited, built.iter().collect::<HashSet<_>>().len()), (Ok(()), built.len()));
        built.len() as u64
    }

    fn by_oracle(usable: &Cells) -> u64 {
        let n = usable.side();
        case_of("toroidal-queens", n, n, usable.complement().iter().collect()).solutions().len() as u64
    }

    #[test]
    fn open_boards_get_no_more_than_their_published_counts() {
        // OEIS A051906. Up to 11, every solution has one slope.
        let published = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140_692, 0, 820_496];
        for (side, count) in (1..).zip(published).skip(1) {
            let built = constructed(&Cells::all(side));
            assert!(if side <= 12 { built == count } else { built <= count }, "{built} at {side}");
        }
    }

    #[test]
    fn a_board_of_a_few_built_solutions_has_those_that_the_oracle_finds() {
        // Each of the five classes of rows may stand in two places.
        let classes = (0..25).flat_map(|row| [0, 10].map(|shift| (row, (2 * row + 1 + shift) % 25)));
        let usable = Cells::of(25, classes);
        assert_eq!((constructed(&usable), by_oracle(&usable)), (32, 32));

        let mut boards_with_two_slopes = 0;
        for seed in 0..30 {
            let mut random = Random::new(seed, 0);
            let usable = Cells::of(13, (0..55).map(|_| (random.below(13), random.below(13)))).complement();
            assert!(constructed(&usable) <= by_oracle(&usable), "seed {seed}");
            boards_with_two_slopes += usize::from(with_two_slopes(&usable, &mut |_| Err(Stopped)).is_err());
        }
        assert!(boards_with_two_slopes > 10);
    }
}
