//! Counts the pairs that differ in every row: all pairs, minus those that agree in some row and in none below
//! it. Sorting both lists by their column in a row gives the pairs that agree there. Those are smaller lists
//! of the same kind, so the count is recursive.

use super::bitsets::Bitsets;
use super::histogram;
use super::lists::Lists;
use crate::board::MAX_SIDE;
use crate::search::{Machine, StopCheck, Stopped};

/// What a call costs, besides a nanosecond for each row of each member.
const CALL_NANOSECONDS: usize = 50;
/// Sorting costs more with each row left, and saves less. `Cutoffs::pairs_per_member` holds for the first
/// number of rows, and grows in proportion up to the second.
const ROWS_OF_CUTOFF: usize = 4;
const ROWS_OF_HIGHEST_CUTOFF: usize = 8;

/// The weighted pairs that differ in every row.
pub fn differing(
    lists: &Lists,
    side: usize,
    machine: &Machine,
    stop: &mut StopCheck<'_>,
) -> Result<u128, Stopped> {
    let (rows, members) = (lists.firsts.len(), lists.weights.len() + lists.second_count);
    stop.poll(CALL_NANOSECONDS + members * rows)?;
    let weight: u64 = lists.weights.iter().map(|&weight| u64::from(weight)).sum();
    let mut pairs = u128::from(weight) * lists.second_count as u128;
    if rows == 0 || pairs == 0 {
        return Ok(pairs);
    }
    if rows <= histogram::MOST_ROWS
        && histogram::cells(side, rows) <= machine.cutoffs.histogram_cells_per_member * members
    {
        return Ok(histogram::differing(lists, side));
    }
    let worth_sorting = machine.cutoffs.pairs_per_member * rows.min(ROWS_OF_HIGHEST_CUTOFF) / ROWS_OF_CUTOFF;
    if lists.weights.len() as u128 * lists.second_count as u128 <= (worth_sorting * members) as u128 {
        return Ok(pairs - machine.backend.run(Bitsets { lists, side, stop })?);
    }
    for row in 0..rows {
        let (firsts, seconds) = (ByColumn::new(&lists.firsts[row]), ByColumn::new(&lists.seconds[row]));
        for column in (1..=side).filter(|&column| !firsts.on(column).is_empty()) {
            let agreeing = lists.part(row + 1, firsts.on(column), seconds.on(column));
            pairs -= differing(&agreeing, side, machine, stop)?;
        }
    }
    Ok(pairs)
}

/// A list's members, sorted by their column in one row.
struct ByColumn {
    members: Vec<u32>,
    ends: [u32; MAX_SIDE + 2],
}

impl ByColumn {
    fn new(columns: &[u8]) -> Self {
        let mut ends = [0; MAX_SIDE + 2];
        columns.iter().for_each(|&column| ends[usize::from(column) + 1] += 1);
        (1..ends.len()).for_each(|column| ends[column] += ends[column - 1]);
        let mut members = vec![0; columns.len()];
        for (index, &column) in (0..).zip(columns) {
            let next = &mut ends[usize::from(column)];
            members[*next as usize] = index;
            *next += 1;
        }
        Self { members, ends }
    }

    fn on(&self, column: usize) -> &[u32] {
        &self.members[self.ends[column - 1] as usize..self.ends[column] as usize]
    }
}
