//! Estimates the sizes of the sweep's layers from a seeded sample.
//!
//! Knuth's method would count a set of taken lines once for each entry that has it. So each sampled
//! entry counts for one over their number, which is found by searching back to the first row.

use super::level::{RegionLevel, Taken};
use crate::random::Random;

const SAMPLE_SIZE: usize = 24;
/// A search back that takes longer is counted as failed, which errs toward larger layers.
const STEPS_BACK_PER_ROW: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub struct LayerSizes {
    pub entries: f64,
    /// Different sets of taken lines.
    pub groups: f64,
    /// The entries of the largest two layers in a row.
    pub most_held: f64,
}

/// `reversed` is the same level in the other direction.
pub fn estimate(level: &RegionLevel, reversed: &RegionLevel) -> LayerSizes {
    let (side, mut random, mut layers) = (level.side(), Random::new(0, 0), LayerSizes::default());
    let (mut sample, mut groups, mut entries): (Vec<Taken>, f64, f64) = (vec![0], 1.0, 1.0);
    for row in 0..side {
        let children: Vec<Taken> =
            sample.iter().flat_map(|&taken| level.moves(row, taken)).map(|(_, taken)| taken).collect();
        let next_entries = groups * children.len() as f64 / sample.len() as f64;
        layers.groups += groups;
        layers.entries += next_entries;
        layers.most_held = layers.most_held.max(entries + next_entries);
        if children.is_empty() {
            break;
        }
        let drawn: Vec<Taken> = (0..SAMPLE_SIZE)
            .map(|part| children[(part * children.len() + random.below(children.len())) / SAMPLE_SIZE])
            .collect();
        let weight = |&taken: &Taken| 1.0 / entries_with(reversed, side - 1 - row, level.all ^ taken) as f64;
        let weights: Vec<f64> = drawn.iter().map(weight).collect();
        let mean_weight = weights.iter().sum::<f64>() / SAMPLE_SIZE as f64;
        (groups, entries) = (next_entries * mean_weight, next_entries);
        // Each is kept in proportion to its weight, so that the sample is fair among the groups.
        let mut wanted = 0.5;
        sample.clear();
        for (&taken, weight) in drawn.iter().zip(weights) {
            wanted += weight / mean_weight;
            sample.resize(wanted as usize, taken);
        }
    }
    layers
}

/// How many cells of the row lead on to a full placement; at least the one by which the sample came.
fn entries_with(reversed: &RegionLevel, row: usize, taken: Taken) -> usize {
    let leads_on = |&(column, taken): &(usize, Taken)| {
        can_finish(reversed, row + 1, column, taken, &mut (STEPS_BACK_PER_ROW * reversed.side()))
    };
    reversed.moves(row, taken).filter(leads_on).count().max(1)
}

fn can_finish(
    level: &RegionLevel,
    row: usize,
    last_column: usize,
    taken: Taken,
    steps_left: &mut usize,
) -> bool {
    *steps_left = steps_left.saturating_sub(1);
    row == level.side()
        || level.moves(row, taken).any(|(column, taken)| {
            *steps_left > 0
                && column.abs_diff(last_column) > 1
                && can_finish(level, row + 1, column, taken, steps_left)
        })
}
