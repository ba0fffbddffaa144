//! Counts a colour by testing each of its placements on the even rows against each on the odd rows.
//!
//! Those on the even rows are bits of long bitsets (`bundles`), and those on the odd rows are short
//! numbers (`codes`). A code picks a bitset from each of a few tables, and their intersection is the
//! placements that fit it (`tables`). Those are counted in the lanes of a vector (`tally`).

mod bundles;
mod codes;
mod tables;
mod tally;

pub use bundles::{Bundles, PLACEMENTS_PER_LANE};
pub use codes::Codes;

use super::counts::CountMatrix;
use super::lattice::Lattice;
use crate::board::Cell;
use crate::search::aligned::AlignedLanes;
use crate::search::{Machine, StopCheck, Stopped};
use codes::{Survivors, Threat};
use tally::Tally;

/// The heavier colour is left to `frontier` if it has more queens than this. The lighter one has 16 at
/// most, so a code never needs more than eight digits.
pub const MOST_QUEENS: usize = 14;

/// The buffers for counting one colour, which are reused.
#[derive(Default)]
pub struct Meeting {
    /// The codes that the first leader leaves, those that the second leaves of them, and so on.
    survivors: Vec<Survivors>,
    tables: AlignedLanes<u64>,
}

impl Meeting {
    /// Adds the pairs that fit to `counts`. `lattice` is that of the codes. False if there was no pair
    /// to test.
    pub fn count(
        &mut self,
        bundles: &Bundles,
        codes: &Codes,
        lattice: &Lattice,
        counts: &mut CountMatrix,
        machine: &Machine,
        stop: &mut StopCheck<'_>,
    ) -> Result<bool, Stopped> {
        let all = codes.first_groups(counts.odd_sets);
        let (mut last_leaders, mut has_tested): (&[Cell], bool) = (&[], false);
        for bundle in &bundles.0 {
            let lanes = bundle.groups.partition_point(|&group| usize::from(group) < counts.even_sets);
            if lanes == 0 {
                continue;
            }
            let leaders = &bundle.leaders[..];
            self.survivors.resize_with(leaders.len(), Survivors::default);
            let unchanged = leaders.iter().zip(last_leaders).take_while(|(new, old)| new == old).count();
            for (level, &leader) in leaders.iter().enumerate().skip(unchanged) {
                let (earlier, later) = self.survivors.split_at_mut(level);
                let from = earlier.last().map_or(all, Survivors::groups);
                later[0].refill(from, Threat::new(leader, lattice, &codes.columns), machine.backend);
                stop.poll(50 + from.total() / 2)?;
            }
            last_leaders = leaders;
            let survivors = self.survivors.last().map_or(all, Survivors::groups);
            if survivors.total() > 0 {
                has_tested = true;
                machine.backend.run(Tally {
                    bundle,
                    lanes,
                    codes: survivors,
                    lattice,
                    columns: &codes.columns,
                    counts,
                    tables: &mut self.tables,
                    cutoffs: &machine.cutoffs,
                    stop,
                })?;
            }
        }
        Ok(has_tested)
    }
}
