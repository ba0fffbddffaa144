//! Finds the stored row that each fresh row should be compared with.

use super::row::Row;
use std::collections::{HashMap, VecDeque};

/// Rows are paired if they agree in these columns, by the first list that pairs them. When a table is
/// put at the top of a file, every other table's id now belongs to its neighbour; so the digest counts
/// for more than the id.
const LIKENESSES: [fn(&Row) -> [&str; 4]; 5] = [
    |row| [&row.puzzle, &row.digest, &row.variant, &row.expected],
    |row| ["", &row.digest, &row.variant, &row.expected],
    |row| [&row.puzzle, &row.digest, "", ""],
    |row| ["", &row.digest, "", ""],
    |row| [&row.puzzle, "", "", ""],
];

/// For each fresh row, the place of its stored one. No place is given twice.
pub fn pair(stored: &[Row], fresh: &[Row]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; fresh.len()], vec![false; stored.len()]);
    for likeness in LIKENESSES {
        let mut waiting: HashMap<[&str; 4], VecDeque<usize>> = HashMap::new();
        for place in (0..stored.len()).filter(|&place| !is_taken[place]) {
            waiting.entry(likeness(&stored[place])).or_default().push_back(place);
        }
        // A bad file has no digest, so only its id can tell.
        waiting.retain(|[id, digest, ..], _| !id.is_empty() || !digest.is_empty());
        for (row, partner) in fresh.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = waiting.get_mut(&likeness(row)).and_then(VecDeque::pop_front);
            if let Some(place) = *partner {
                is_taken[place] = true;
            }
        }
    }
    partners
}
