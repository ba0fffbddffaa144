//! With few rows left, counts pairs from a histogram and compares none.
//!
//! The histogram has an axis for each row. Replacing each entry by "the total along this axis, less
//! me", one axis after another, turns "solutions equal to this" into "solutions that differ from
//! this in every row".

use super::lists::{Lists, Rows};

pub const MOST_ROWS: usize = 4;

pub fn cells(side: usize, rows: usize) -> usize {
    side.pow(rows as u32)
}

/// Lists are never longer than `u32::MAX`.
pub fn differing(lists: &Lists, side: usize) -> u128 {
    let rows = lists.firsts.len();
    let mut histogram = vec![0_u32; cells(side, rows)];
    for place in places(&lists.seconds, side) {
        histogram[place as usize] += 1;
    }
    for axis in 0..rows {
        let stride = cells(side, axis);
        let mut totals = vec![0; stride];
        for slab in histogram.chunks_exact_mut(stride * side) {
            if stride == 1 {
                let total: u32 = slab.iter().sum();
                slab.iter_mut().for_each(|entry| *entry = total - *entry);
                continue;
            }
            totals.fill(0);
            for line in slab.chunks_exact(stride) {
                totals.iter_mut().zip(line).for_each(|(total, entry)| *total += entry);
            }
            for line in slab.chunks_exact_mut(stride) {
                line.iter_mut().zip(&totals).for_each(|(entry, total)| *entry = total - *entry);
            }
        }
    }
    let firsts = places(&lists.firsts, side).into_iter().zip(&lists.weights);
    firsts.map(|(place, &weight)| u128::from(u64::from(histogram[place as usize]) * u64::from(weight))).sum()
}

fn places(rows: &Rows, side: usize) -> Vec<u32> {
    let mut places = vec![0; rows[0].len()];
    for columns in rows {
        places
            .iter_mut()
            .zip(columns)
            .for_each(|(place, &column)| *place = *place * side as u32 + u32::from(column) - 1);
    }
    places
}
