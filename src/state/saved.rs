//! The contents of a state folder, by puzzle. Work that was saved twice counts once.

use super::record::{BlockProgress, Finished, PlanId, Record};
use super::shard::Shard;
use crate::planning::{Identity, units_in};
use crate::puzzle::{Digest, Placement, Quantity};
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(Default)]
pub struct Saved {
    puzzles: HashMap<Digest, SavedPuzzle>,
    pub shards: BTreeSet<Shard>,
    /// One for each file with damaged records.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct SavedPuzzle {
    total: Option<Finished>,
    /// The highest bound at which a search stopped.
    pub bound: Option<Finished>,
    /// How many solutions were asked for, and those that were listed.
    first: Option<(usize, Vec<Placement>)>,
    /// Each plan's number of blocks, and its identity.
    pub plans: BTreeMap<PlanId, (u32, String)>,
    pub blocks: BTreeMap<PlanId, BTreeMap<u32, BlockProgress>>,
    /// What two records disagree about.
    pub conflict: Option<String>,
}

impl SavedPuzzle {
    pub fn first(&self, wanted: usize) -> Option<Vec<Placement>> {
        let (asked, solutions) = self.first.as_ref()?;
        (*asked >= wanted || solutions.len() < *asked)
            .then(|| solutions.iter().take(wanted).cloned().collect())
    }

    /// The count, if it is saved or follows from a plan whose blocks are all done. Shards leave only blocks.
    pub fn total(&self) -> Option<Finished> {
        self.total.clone().or_else(|| self.plans.keys().find_map(|plan| self.total_of(plan)))
    }

    /// This needs nothing but the records, so it also works for a plan whose method is gone.
    fn total_of(&self, plan: &PlanId) -> Option<Finished> {
        let ((blocks, identity), done) = (&self.plans[plan], self.blocks.get(plan)?);
        // A formula has no units, and its count does not come from its block.
        let Identity { method, units, divisor } =
            Identity::parse(identity).filter(|plan| !plan.units.is_empty())?;
        let units = units.into_iter().try_fold(0, u64::checked_add)?;
        let (mut sum, mut nanoseconds) = (0_i128, 0_u64);
        for block in 0..*blocks {
            let done = done.get(&block).filter(|done| done.units == units_in(block, *blocks, units))?;
            (sum, nanoseconds) = (sum.checked_add(done.sum)?, nanoseconds.saturating_add(done.nanoseconds));
        }
        let count = u128::try_from(sum).ok().filter(|sum| sum.checked_rem(divisor.into()) == Some(0))?
            / u128::from(divisor);
        (*blocks > 0).then(|| Finished {
            found: Quantity::Exactly(count.into()),
            method: method.into(),
            nanoseconds,
        })
    }

    fn add_finished(&mut self, new: Finished) {
        if new.found.bound().is_none() {
            let earlier = &self.total.get_or_insert_with(|| new.clone()).found;
            if *earlier != new.found {
                self.conflict = Some(format!("there are two totals, {earlier} and {}", new.found));
            }
        } else if self.bound.as_ref().is_none_or(|earlier| !earlier.found.proves(&new.found)) {
            self.bound = Some(new);
        }
        if let (Some(Finished { found: total, .. }), Some(Finished { found: bound, .. })) =
            (&self.total, &self.bound)
            && total.contradicts(bound)
        {
            self.conflict = Some(format!("the total is {total}, but at least {} were found", bound.least()));
        }
    }
}

impl Saved {
    pub fn of(&self, digest: Digest) -> Option<&SavedPuzzle> {
        self.puzzles.get(&digest)
    }

    pub fn add(&mut self, record: Record) {
        match record {
            Record::Version(_) => {}
            Record::Shard(shard) => drop(self.shards.insert(shard)),
            Record::Plan(digest, plan, blocks, identity) => {
                drop(self.puzzles.entry(digest).or_default().plans.insert(plan, (blocks, identity)))
            }
            Record::Block(digest, plan, progress) => {
                let puzzle = self.puzzles.entry(digest).or_default();
                let furthest =
                    puzzle.blocks.entry(plan).or_default().entry(progress.block).or_insert(progress);
                if furthest.units == progress.units && furthest.sum != progress.sum {
                    puzzle.conflict = Some(format!(
                        "block {} has two results, {} and {}",
                        progress.block, furthest.sum, progress.sum
                    ));
                } else if progress.units > furthest.units {
                    *furthest = progress;
                }
            }
            Record::First(digest, asked, solutions) => {
                let puzzle = self.puzzles.entry(digest).or_default();
                let earlier = puzzle.first.get_or_insert_with(|| (asked, solutions.clone()));
                let shared = asked.min(earlier.0);
                if !earlier.1.iter().take(shared).eq(solutions.iter().take(shared)) {
                    puzzle.conflict = Some("there are two lists of first solutions".into());
                } else if asked > earlier.0 {
                    *earlier = (asked, solutions);
                }
            }
            Record::Finished(digest, finished) => {
                self.puzzles.entry(digest).or_default().add_finished(finished)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_below_a_bound_is_a_conflict_in_either_order() {
        let record =
            |found| Record::Finished(Digest(1), Finished { found, method: "plain".into(), nanoseconds: 1 });
        let total = record(Quantity::Exactly(92.into()));
        for (solutions, conflicts) in [(92, false), (93, true)] {
            let bound = record(Quantity::AtLeast(solutions));
            for records in [[&total, &bound], [&bound, &total]] {
                let mut saved = Saved::default();
                records.into_iter().for_each(|record| saved.add(record.clone()));
                assert_eq!(saved.of(Digest(1)).unwrap().conflict.is_some(), conflicts);
            }
        }
    }
}
