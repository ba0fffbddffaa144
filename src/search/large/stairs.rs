//! A start for the local search where the fixed queens are part of a textbook's solution.
//!
//! Those solutions are staircases such as 2 4 6 8 …, which leave no diagonal to spare. So with a long run of
//! their rows fixed, there is often no completion but to go on in the same way.

use super::open::OpenLines;
use fixedbitset::FixedBitSet;

/// A column for each open row: the next step where a staircase leads into it, and else the rest in order.
pub fn continued(open: &OpenLines<'_>) -> Vec<u32> {
    let (side, mut columns, mut free) = (open.side(), open.fixed.clone(), open.free.clone());
    let mut is_left = FixedBitSet::with_capacity(side);
    open.columns.iter().for_each(|&column| is_left.insert(column as usize));
    // Turned on its side, such a solution is two staircases that take every other row.
    let steps = [1, 2].into_iter().flat_map(|gap| {
        let downward = (2 * gap..side).map(move |row| [row, row - gap, row - 2 * gap]);
        downward.clone().chain(downward.rev().map(|[low, middle, high]| [high, middle, low]))
    });
    for [row, last, before] in steps {
        // From 0, while `columns` counts from 1.
        let next = (2 * columns[last]).wrapping_sub(columns[before] + 1);
        let leads_here = columns[row] == 0 && columns[last] > 0 && columns[before] > 0;
        if leads_here
            && next < side as u32
            && is_left.contains(next as usize)
            && free.contains(row as u32, next)
        {
            columns[row] = next + 1;
            is_left.remove(next as usize);
            free.flip(row as u32, next);
        }
    }
    let mut rest = open.columns.iter().copied().filter(|&column| is_left.contains(column as usize));
    open.rows.iter().filter_map(|&row| columns[row as usize].checked_sub(1).or_else(|| rest.next())).collect()
}
