//! The sweep itself: makes each row's layer from the one before.
//!
//! A layer has a list for each column of the last queen, sorted by what is taken. Adding the same cell
//! to a sorted list leaves it sorted, so merging the lists groups a layer with no sorting or hashing.

use super::level::{RegionLevel, Taken};
use crate::board::MAX_SIDE;
use crate::search::{StopCheck, Stopped};

/// An entry, and as much again for a list's spare capacity.
pub const BYTES_PER_ENTRY: usize = 2 * size_of::<LayerEntry>();

/// What one list adds to a step of the merge.
const LIST_NANOSECONDS: usize = 5;

#[derive(Clone, Copy)]
struct LayerEntry {
    taken: Taken,
    /// Modulo 2^128. Sums and differences keep that, so the count is right whenever it fits.
    ways: u128,
}

/// By the last queen's column, from 1. Only the start, which has no queen, uses the first list.
type Layer = Vec<Vec<LayerEntry>>;

fn entries(layer: &Layer) -> usize {
    layer.iter().map(Vec::len).sum()
}

/// `None` if two layers in a row would hold more than `room` entries.
pub fn count(level: &RegionLevel, room: usize, stop: &mut StopCheck<'_>) -> Result<Option<u128>, Stopped> {
    let mut layer: Layer = vec![Vec::new(); level.side() + 1];
    layer[0].push(LayerEntry { taken: 0, ways: 1 });
    for row in 0..level.side() {
        let Some(next) = next_layer(level, row, &layer, room - entries(&layer), stop)? else {
            return Ok(None);
        };
        layer = next;
    }
    Ok(Some(layer.iter().flatten().fold(0, |total, entry| total.wrapping_add(entry.ways))))
}

fn next_layer(
    level: &RegionLevel,
    row: usize,
    layer: &Layer,
    mut room: usize,
    stop: &mut StopCheck<'_>,
) -> Result<Option<Layer>, Stopped> {
    let mut next: Layer = vec![Vec::new(); layer.len()];
    let mut unread: Vec<(usize, &[LayerEntry])> = layer.iter().map(Vec::as_slice).enumerate().collect();
    unread.retain(|(_, list)| !list.is_empty());
    let mut ways_by_column = [0_u128; MAX_SIDE + 2];
    while let Some(taken) = unread.iter().filter_map(|(_, list)| Some(list.first()?.taken)).min() {
        stop.poll(LIST_NANOSECONDS * layer.len())?;
        let mut all_ways = 0_u128;
        for (column, list) in &mut unread {
            let entry = list.first().filter(|entry| entry.taken == taken);
            let ways = entry.map_or(0, |entry| entry.ways);
            *list = &list[usize::from(entry.is_some())..];
            all_ways = all_ways.wrapping_add(ways);
            ways_by_column[*column] = ways;
        }
        // The start has no queen to touch.
        ways_by_column[0] = 0;
        for (column, taken) in level.moves(row, taken) {
            // All ways but those whose last queen is one column to either side.
            let ways = all_ways.wrapping_sub(ways_by_column[column]).wrapping_sub(ways_by_column[column + 2]);
            if ways != 0 {
                let Some(less) = room.checked_sub(1) else { return Ok(None) };
                room = less;
                next[column + 1].push(LayerEntry { taken, ways });
            }
        }
    }
    Ok(Some(next))
}
